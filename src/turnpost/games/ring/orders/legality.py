"""Whether the rules allow an order, whatever the position."""

from collections.abc import Iterator

from turnpost.games.refusal import Refusal
from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import Meaning
from turnpost.games.ring.orders.explain.nouns import pick_text
from turnpost.games.ring.orders.mixed_forces import atoms
from turnpost.games.ring.orders.refusal import UNCONDITIONAL, Nonsense
from turnpost.games.ring.orders.roster import steps_of
from turnpost.games.ring.orders.sense import logic, owners
from turnpost.games.ring.orders.sense.scene import Scene
from turnpost.games.ring.orders.sense.side_actions import TRADES
from turnpost.games.ring.prose import side_name, the
from turnpost.games.ring.rules import EventCard
from turnpost.text import capital, listed

_NEED_A_FORCE = m.Movement | m.Escape | m.Join | m.Lead | m.Separate | m.Seize | m.Take
_NOT_FOR_ARMIES = m.Wear | m.Unwear | m.Destroy | m.Seize | m.Take | m.Give | m.Drop | m.Escape
_PLACELESS = m.Not | m.Holds | m.Mobilized | m.HasCard | m.CardPlayed | m.Searchable
_TARGETS = {
    "character": "one of your characters",
    "captive": "one of your captured characters",
    "army": "one of your armies",
    "enemy": "an enemy character",
}


def check(scene: Scene, meaning: Meaning) -> None:
    steps, who = steps_of(meaning), meaning.who
    waits = meaning.branches or meaning.kind == "standing"
    if waits and any(isinstance(step, TRADES) for step in steps):
        raise Refusal(UNCONDITIONAL)
    bargains = [isinstance(step, (*TRADES, m.Recall)) for step in steps]
    if any(bargains) and not all(bargains):
        raise Nonsense("A trade or a recall is an order by itself. Give it its own line.")
    for step in steps:
        if not who and isinstance(step, _NEED_A_FORCE | m.Avoid | m.Confine | m.Garrison):
            raise Nonsense(
                'Who is to do this? Begin with the force, as in "Gandalf: March to Edoras".'
            )
        if who and isinstance(step, _NOT_FOR_ARMIES) and owners.form_of(scene, who) == "armies":
            raise Refusal("Only a character can do that. Name one.")
        if isinstance(step, m.Play):
            _card(scene, step)
        if isinstance(step, m.Give) and who and who.names == (step.to,):
            raise Refusal(f"{step.to} is to give it, so name someone else to have it.")
    if who:
        _abilities(scene, who, steps)
    for branch in meaning.branches:
        _there(scene, branch.plan, branch.condition)
    _there(scene, meaning.plan, None)
    if sum(isinstance(step, m.Rumor) for step in steps) > scene.rules.tables.rumors_planted:
        raise Refusal(f"You may plant {scene.rules.tables.rumors_planted} rumors a turn.")


def _abilities(scene: Scene, who: m.Pick, steps: list[m.Step]) -> None:
    ratings = scene.rules.characters
    named = [name for atom in atoms(who) for name in atom.names if name in ratings]
    if any(isinstance(step, m.Fly) for step in steps) and not owners.is_nazgul(scene, who):
        grounded = [
            n
            for n in named or scene.roster.names(who)
            if n not in ratings or ratings[n].race != "Nazgul"
        ]
        if grounded or (scene.view.blank and not (who.beside or who.bearer)):
            walkers = listed(map(the, grounded)) if named else pick_text(scene.rules, who)
            raise Nonsense(f"Only Nazgul may fly. {capital(walkers)} must March or Scout.")
    homebound = [name for name in named if ratings[name].stays]
    if homebound and any(isinstance(step, m.Move | m.Pursue | m.Shadow) for step in steps):
        raise Refusal(f"{homebound[0]} never leaves {ratings[homebound[0]].start}.")
    peaceful = [name for name in named if ratings[name].peaceful]
    if peaceful and any(isinstance(step, m.Attack | m.Pursue | m.Ambush) for step in steps):
        only_they = peaceful == named and not who.others
        attacks = [type(step).__name__ for step in steps if isinstance(step, m.Attack)]
        if only_they and attacks:
            raise Refusal(f"{peaceful[0]} never starts a fight, so he cannot {attacks[0]}.")
        scene.warn(f"{peaceful[0]} never starts a fight.")


def _there(scene: Scene, plan: tuple[m.Step, ...], condition: m.Condition | None) -> None:
    """ "There" is where the condition comes true, and a Nazgul lands only where it is guided."""
    flies = m.Fly(m.There()) in plan
    if not (flies or any(isinstance(step, m.Move) and m.There() in step.legs for step in plan)):
        return
    ways = logic.alternatives(condition) if condition else ()
    placed = [[test for test in logic.terms(way) if _has_a_place(test)] for way in ways]
    if not placed or not all(placed):
        scene.warn('"There" may be nowhere, since no condition gives it a place. Name the goal.')
    elif flies and any(all(map(_is_from_afar, tests)) for tests in placed):
        scene.warn(
            "A Nazgul cannot fly after an enemy, so it stays put unless you have a force in that "
            "hex, or a search found someone there. "
            'Send it to a friend: "if Gorbag spots Hobbits, Fly to Gorbag".'
        )


def _has_a_place(test: m.Condition) -> bool:
    return not (
        isinstance(test, _PLACELESS) or (isinstance(test, m.Compare) and test.measure == "turn")
    )


def _is_from_afar(test: m.Condition) -> bool:
    if isinstance(test, m.Happens) and test.event in ("enter", "leave"):
        return test.who is not None and test.who.whose == "enemy"
    return isinstance(test, m.Spotted) and test.within != 0


def _card(scene: Scene, step: m.Play) -> None:
    """With no game running, hands are not checked, so most faults with a card are only noted."""
    card = scene.rules.cards[step.cards[0]]
    forbidden = card.effect == "mind_battle" and scene.view.side not in card.sides
    for fault in _card_faults(scene, card, step):
        if forbidden or not scene.view.blank:
            raise Refusal(f"{card.name} {fault}")
        scene.warn(f"{card.name} {fault}")


def _card_faults(scene: Scene, card: EventCard, step: m.Play) -> Iterator[str]:
    if scene.view.side not in card.sides:
        yield f"is not for {side_name(scene.view.side)} to play. It can be traded."
    if card.on and not (step.on and _suits(scene, card.on, step.on)):
        yield f'needs a target: add "on" and name {_TARGETS[card.on]}.'
    if card.at and not (step.at and _is_a(scene, card.at, step.at)):
        yield f'needs a place: add "at" and name one {card.at}.'
    if step.on and not card.on:
        yield f"is not played on anyone. {card.text}"
    if step.at and not card.at and step.at.names != (card.place,):
        yield f"is not played at a place of your choice. {card.text}"


def _suits(scene: Scene, wanted: str, on: m.Pick) -> bool:
    form = "armies" if wanted == "army" else "characters"
    if wanted == "enemy":
        return len(on.names) == 1
    return on.whose == "own" and owners.form_of(scene, on) in (form, "any") and not on.names[1:]


def _is_a(scene: Scene, wanted: str, at: m.Area) -> bool:
    board, name = scene.rules.board, at.names[0]
    if wanted == "region":
        return name in board.regions and name not in board.groups
    return name.isdigit() or name in board.places
