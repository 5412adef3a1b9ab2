"""Whether an order can be given in this position. Only the side's own view is consulted."""

from turnpost.games.refusal import Refusal
from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import RING, Meaning
from turnpost.games.ring.orders.explain.nouns import cards_text, item_text, pick_text, where_text
from turnpost.games.ring.orders.mixed_forces import atoms
from turnpost.games.ring.orders.roster import Roster, moves, steps_of
from turnpost.games.ring.orders.sense.scene import Scene
from turnpost.games.ring.prose import the
from turnpost.games.ring.rules import CRACK
from turnpost.text import capital, listed

_MUST_WAIT = m.Search | m.Rumor | m.GiveCards | m.Cede | m.Lend | m.Recall | m.Cancel | m.Reveal


def check(scene: Scene, meaning: Meaning) -> None:
    """What cannot be done now is refused. What may yet become possible is only warned of."""
    if meaning.who:
        _must_exist(scene.roster, meaning.who)
        _addressed(scene, meaning)
    if scene.view.prompt:
        _answer(scene.roster, meaning, scene.view.prompt.forces)
    for step in steps_of(meaning):
        at_once = step in meaning.plan and meaning.kind != "standing"
        fault = _act(scene, step) if isinstance(step, m.Act) else None
        if fault and at_once:
            raise Refusal(fault)
        if warning := fault or (at_once and _hindrance(scene.roster, meaning, step)):
            scene.warn(warning)
        if warning := _no_goal(scene.roster, step):
            scene.warn(warning)


def _must_exist(roster: Roster, pick: m.Pick) -> None:
    rules, armies = roster.rules, roster.view.armies
    yours = listed(f"{army.label} at {rules.board.describe(army.hex)}" for army in armies)
    yours = f" Your armies are {yours}." if yours else ""
    for atom in atoms(pick):
        for name in () if atom.prisoner else filter(None, (*atom.names, atom.led_by)):
            if name in roster.recalled:
                continue
            unit = roster.characters.get(name) or roster.armies.get(name)
            if unit is None and name in rules.characters:
                raise Refusal(capital(f"{the(name)} is dead."))
            if unit is None:
                raise Refusal(f"You have no army {name}.{yours}")
            if atom.names and atom.area and unit.hex not in roster.finder.hexes(atom.area):
                where, really = where_text(rules, atom.area), rules.board.describe(unit.hex)
                fault = capital(f"{the(name)} is not {where}, but at {really}.")
                raise Refusal(f'{fault} To go there first, write "March to".')
        if atom.led_by and not roster.select(atom):
            raise Refusal(capital(f"{the(atom.led_by)} is with no such army.{yours}"))
        if not roster.select(atom) and roster.recalled.isdisjoint(atom.names):
            kind = pick_text(rules, atom).removeprefix("any of ").partition(" ")[2]
            raise Refusal(f"You have no {kind}.{yours * (atom.form == 'armies')}")


def _addressed(scene: Scene, meaning: Meaning) -> None:
    names = scene.roster.names(meaning.who)
    captives = [one.name for one in scene.view.characters if one.captive and one.name in names]
    if captives and moves(meaning) and m.Escape() not in steps_of(meaning):
        scene.warn(f"{listed(captives)} cannot move until free. A prisoner can be told to Escape.")
    if part := meaning.part:
        armies = [army for army in scene.view.armies if army.label in names]
        sizes = (a.troops.get(part.people, 0) if part.people else a.strength for a in armies)
        most = max(sizes, default=0)
        if part.strength > most or not most:
            beside = sum(army.hex == armies[0].hex for army in scene.view.armies if armies) > 1
            when = " It is split before any other army joins it." * beside
            raise Refusal(f"That army has only {most} {part.people or 'strength points'}.{when}")


def _answer(roster: Roster, meaning: Meaning, near: tuple[str, ...]) -> None:
    if meaning.kind in ("standing", "interrupt"):
        raise Refusal("An answer to an interrupt cannot hold a standing order or an interrupt.")
    if any(isinstance(step, _MUST_WAIT) for step in steps_of(meaning)):
        raise Refusal("Trades, searches, rumors and cancellations must wait for the next turn.")
    if far := [name for name in roster.names(meaning.who) if name not in near]:
        allowed = listed(near) or "nobody"
        raise Refusal(f"{listed(far)} cannot be reached in time. You may order {allowed}.")


def _act(scene: Scene, step: m.Act) -> str | None:
    view = scene.view
    match step:
        case m.Play(cards, on):
            if on and on.whose == "own" and not on.itself:
                _must_exist(scene.roster, on)
            return _not_held(scene, [cards]) or _no_tidings(scene, step)
        case m.Discard(cards) | m.GiveCards(cards) | m.Reveal(cards=cards):
            return _not_held(scene, [(number,) for number in cards])
        case m.Search(regions):
            return _search(scene, regions)
        case m.Cede(forces) | m.Lend(forces):
            _must_exist(scene.roster, forces)
        case m.Recall(names) if not view.lent or not set(names) <= set(view.lent):
            return f"You have lent {listed(map(the, view.lent)) or 'no Nazgul'}."
        case m.Cancel():
            return _cancel(scene.roster, step)
    return None


def _not_held(scene: Scene, cards: list[tuple[int, ...]]) -> str | None:
    hand = [card.number for card in scene.view.cards]
    for numbers in cards:
        if set(numbers).isdisjoint(hand):
            missing = cards_text(scene.rules, numbers)
            return f"You do not hold {missing}. Your hand is {listed(hand) or 'empty'}."
    return None


def _no_tidings(scene: Scene, play: m.Play) -> str | None:
    card, characters = scene.rules.cards[play.cards[0]], scene.rules.characters
    named = characters.get(play.on.names[0]) if play.on and play.on.names else None
    if card.effect == "tidings" and (not named or named.race == "Hobbit"):
        return f"{card.name} must name a character who is not a hobbit."
    return None


def _search(scene: Scene, regions: tuple[str, ...]) -> str | None:
    card = scene.view.search
    if not card:
        return "There is no search card this turn."
    if card.searchers == "Nazgul" and not scene.roster.names(m.Pick(races=("Nazgul",))):
        return "This turn's search card is for Nazgul, and you control none."
    off = [region for region in regions if region not in card.regions]
    fault = f"This turn's search card has {listed(card.regions)}, but not {listed(off, 'or')}."
    if off and len(off) < len(regions):
        scene.warn(fault)
    return fault if off and len(off) == len(regions) else None


def _cancel(roster: Roster, step: m.Cancel) -> str | None:
    standing = roster.view.standing
    labels = [order.label for order in standing]
    yours = f"Yours are {listed(labels)}." if labels else "You have none."
    if unknown := [label for label in step.labels if label not in labels]:
        return f"There is no standing order {unknown[0]}. {yours}"
    if any(roster.cancels(step, order) for order in standing):
        return None
    return f"No standing order or interrupt fits. {yours} For this sheet, write DELETE or CLEAR."


def _hindrance(roster: Roster, meaning: Meaning, step: m.Step) -> str | None:
    """A deed is tried all turn, so what hinders it now may pass."""
    view, names = roster.view, roster.names(meaning.who)
    doers = [one for one in view.characters if one.name in names or not meaning.who]
    needed = step.items if isinstance(step, m.Give | m.Drop) else ()
    for item in (RING,) if isinstance(step, m.Wear | m.Unwear | m.Destroy) else needed:
        if not any(item in one.items for one in doers):
            return f"Nobody {'addressed' if names else 'of yours'} has {item_text(item)} now."
    if isinstance(step, m.Release | m.Frisk | m.Identify | m.HandOver) and not view.prisoners:
        return "You hold no prisoners now."
    if isinstance(step, m.Escape) and not any(one.captive for one in doers):
        return "Nobody addressed is a prisoner now."
    here = {figure.hex for figure in roster.select(meaning.who)}
    if not here or moves(meaning):
        return None
    if isinstance(step, m.Destroy) and roster.rules.hex_of(CRACK) not in here:
        return "The Ring can be destroyed only at the Crack of Doom."
    if other := _partner(step):
        _must_exist(roster, other)
        if here.isdisjoint(figure.hex for figure in roster.select(other)):
            return capital(f"{pick_text(roster.rules, other)} is in another hex. They must meet.")
    return None


def _no_goal(roster: Roster, step: m.Step) -> str | None:
    legs = (
        step.legs if isinstance(step, m.Move) else (step.goal,) if isinstance(step, m.Fly) else ()
    )
    for area in (leg.area for leg in legs if isinstance(leg, m.To | m.Toward)):
        hexes = roster.finder.hexes(area, as_goal=True)
        friend = area.around
        if not hexes and friend and friend.whose == "own" and not friend.prisoner:
            return "It may have nowhere to go, since you have no such force now."
        if hexes and isinstance(step, m.Fly) and not any(map(roster.rules.board.cost, hexes)):
            return f"A Nazgul cannot land there: it is {roster.rules.board.terrain[min(hexes)]}."
    return None


def _partner(step: m.Step) -> m.Pick | None:
    match step:
        case m.Join(other) | m.Lead(other) | m.HandOver(other):
            return other
        case m.Give(_, to):
            return m.Pick(names=(to,))
    return None
