"""What a side does, with no force addressed: cards, searches, trades, rumors and cancellations."""

from typing import Any

from msgspec.structs import replace

from turnpost.games.refusal import Refusal
from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import SELF, Area, Pick
from turnpost.games.ring.orders.mixed_forces import atoms, changed
from turnpost.games.ring.orders.refusal import Nonsense
from turnpost.games.ring.orders.sense import force_actions, nouns, owners, places
from turnpost.games.ring.orders.sense.owners import Noun
from turnpost.games.ring.orders.sense.scene import Parts, Scene, rule
from turnpost.games.ring.prose import side_name
from turnpost.games.ring.rules import FELLOWSHIP, SARUMAN, SAURON
from turnpost.games.ring.standing_searches import price_key

TRADES = (m.GiveCards, m.Cede, m.Lend)
Card = tuple[int, ...]  # the numbers that it could have


@rule
def card(scene: Scene, parts: Parts) -> Card:
    number, deck = parts.get("NUMBER"), scene.rules.cards
    named: Card = parts.get("CARD_NAME")
    if number is None:
        return named
    if number not in deck:
        raise Refusal(f"There is no card {number}. They run from 1 to {len(deck)}.")
    if named and number not in named:
        raise Refusal(f"Card {number} is {deck[number].name}, not {deck[named[0]].name}.")
    return (number,)


@rule
def cards(scene: Scene, parts: Parts) -> list[Card]:
    owners.must_be_definite(Noun(joiner="or" * ("or" in parts.all("LAST"))))
    return parts.all("card")


def _one_each(scene: Scene, parts: Parts) -> tuple[int, ...]:
    """Cards to part with: of those that share a name, one in hand."""
    hand, chosen = {one.number for one in scene.view.cards}, list[int]()
    for numbers in parts.get("cards"):
        fresh = {*numbers} - {*chosen}
        chosen += [min(fresh & hand or fresh)] if fresh else []
    return tuple(chosen)


@rule
def play(scene: Scene, parts: Parts) -> None:
    noun, at = parts.get("forces"), parts.get("site")
    on = owners.whole(scene, noun, "own") if noun else None
    if (on or at) and parts.get("cards")[1:]:
        scene.doubt("Say what each card is played on.")
    carried = {item for one in scene.view.characters for item in one.items}
    for numbers in parts.get("cards"):
        is_carried = scene.rules.cards[numbers[0]].name in carried
        if "use" in parts and not scene.has("card") and (is_carried or not scene.has("CARD_NAME")):
            scene.doubt('An item works for whoever carries it. For a card, write "Play".')
        if on and on.names and on.area and scene.rules.cards[numbers[0]].at and not at:
            on, at = replace(on, area=None), on.area
        scene.charge("card", parts.first.start, parts.terms[1].end)
        scene.plan.append(m.Play(numbers, on or _addressed(scene, numbers[0]), at))


def _addressed(scene: Scene, card: int) -> Pick | None:
    """In "Sam: play Sting", the card is played on Sam."""
    who, wanted = scene.who, scene.rules.cards[card].on
    if not who or who.others or who.names[1:] or wanted in ("", "enemy"):
        return None
    if wanted == "army":
        return who if owners.addresses_armies(scene) else None
    return replace(who, area=None) if who.names and not owners.addresses_armies(scene) else None


@rule
def discard(scene: Scene, parts: Parts) -> None:
    scene.plan.append(m.Discard(_one_each(scene, parts)))


@rule
def search(scene: Scene, parts: Parts) -> None:
    if scene.view.side == FELLOWSHIP:
        raise Nonsense('Only Sauron and Saruman search. Your characters can "Scout".')
    card = scene.view.search
    regions: list[str] = []
    if "it" in parts and not scene.place:
        raise Nonsense('"It" has nothing to stand for here. Name the region.')
    for name in (
        scene.place.names
        if scene.place and "it" in parts
        else (s.names[0] for s in parts.all("site"))
    ):
        members = scene.rules.board.groups.get(name, ())
        on_card = [region for region in members if card and region in card.regions]
        regions += on_card or members or [places.region(scene, name, "A search is of")]
    if not regions and not card:
        scene.warn("Each region on the search card is paid for, once a game is running.")
    if scene.who and not scene.conditioned:
        scene.warn("The search card says who searches. No force of yours is moved by it.")
    if "or" in parts.all("LAST"):
        scene.warn("Each of these regions is paid for, and searched if it is on the card.")
    paid = dict.fromkeys(regions) or (card.regions if card else ())
    scene.charges += map(price_key, paid)
    scene.plan.append(m.Search(tuple(dict.fromkeys(regions))))


@rule
def trade(scene: Scene, parts: Parts) -> None:
    side = _other_side(scene, parts)
    step = (
        m.GiveCards(_one_each(scene, parts), side)
        if "cards" in parts
        else _cede(scene, parts.get("roll"), side)
    )
    if "lend" in parts and not isinstance(step, m.Lend):
        raise Refusal('Only Sauron lends, and only Nazgul. To part with it for good, write "Give".')
    scene.plan.append(step)


def _other_side(scene: Scene, parts: Parts) -> str:
    if (side := parts.get("SIDE")) == scene.view.side:
        raise Nonsense(f"You are {side_name(side)}. Name another side.")
    return str(side)


def _cede(scene: Scene, noun: Noun, side: str) -> m.Step:
    owners.must_be_definite(noun)
    pick = owners.whole(scene, noun, "own")
    if any(atom.whose == "enemy" for atom in atoms(pick)):
        pick = force_actions.prisoners(scene, noun)
        if not (pick.names and set(pick.names) <= {held.name for held in scene.view.prisoners}):
            raise Nonsense("That force is not yours to give.")
    pick = (scene.who or pick) if pick.itself else pick
    if {scene.view.side, side} == {FELLOWSHIP, SAURON} and not pick.prisoner:
        raise Refusal(
            "The Fellowship and Sauron may not trade characters or armies with each other."
        )
    lent = owners.is_nazgul(scene, pick) and scene.view.side == SAURON
    return m.Lend(pick) if lent else m.Cede(pick, side)


@rule
def recall(scene: Scene, parts: Parts) -> None:
    owners.must_be_definite(parts.get("roll"))
    pick = owners.whole(scene, parts.get("roll"), "own")
    if scene.view.side != SAURON or not owners.is_nazgul(scene, pick):
        raise Nonsense("Only Sauron recalls, and only the Nazgul that he has lent to Saruman.")
    if parts.get("SIDE") not in (None, SARUMAN):
        raise Refusal("Nazgul are lent only to Saruman.")
    names = [name for atom in atoms(pick) for name in atom.names]
    if pick.but:
        lent = scene.roster.names(changed(pick, area=None)) if scene.view.blank else scene.view.lent
        if not (names := [name for name in names or lent if name not in pick.but]):
            raise Refusal("That leaves no Nazgul to recall.")
    scene.plan.append(m.Recall(tuple(names)))


@rule
def reveal(scene: Scene, parts: Parts) -> None:
    side, claim = _other_side(scene, parts), parts.get("statement")
    if isinstance(claim, m.Spotted) and claim.what.area:
        claim = m.At(changed(claim.what, area=None), claim.what.area)
    if claim and not isinstance(claim, m.At | m.Is):
        raise Refusal('A claim says where someone is, or how, as in "that Gandalf is at Edoras".')
    if claim and claim.who == SELF:
        if not scene.who:
            raise Nonsense("Name whom it is about.")
        claim = replace(claim, who=scene.who)
    if claim:
        step = m.Reveal(side, "claim", claim=claim)
    elif "cards" in parts:
        step = m.Reveal(side, "cards", cards=_one_each(scene, parts))
    elif "forces" in parts:
        step = m.Reveal(side, "sightings", owners.whole(scene, parts.get("forces"), "enemy"))
    elif "facts" in parts:
        pick, strength = parts.get("facts")
        ours = pick.whose == "own"
        step = m.Reveal(side, "forces" if ours else "sightings", pick, strength and ours)
    else:
        step = m.Reveal(side, parts.get("TOPIC"))
    scene.plan.append(step)


@rule
def facts(scene: Scene, parts: Parts) -> tuple[Pick, bool]:
    """Whose, and whether their strength as well as their hex."""
    pick = owners.whole(scene, parts.get("forces") or nouns.names(scene, parts), "near")
    if parts.all("FACT") == ["strength"]:
        scene.warn("A force's strength is never revealed without its hex.")
    return (scene.who or Pick()) if pick == SELF else pick, "strength" in parts.all("FACT")


@rule
def rumors(scene: Scene, parts: Parts) -> m.Meaning:
    if scene.says("standing"):
        scene.warn("A rumor is planted for one turn. Send it again each turn.")
    return m.Meaning("other", plan=tuple(parts.all("tale")))


@rule
def tale(scene: Scene, parts: Parts) -> m.Rumor:
    site: Area | None = parts.get("site")
    region = site.names[0] if site else ""
    if region in scene.rules.board.groups:
        scene.warn(f"No true rumor names {region}, so yours will name one of its regions.")
    elif region:
        region = places.region(scene, region, "A rumor gives")
    return m.Rumor(nouns.character(scene, parts), region)


@rule
def cancel(scene: Scene, parts: Parts) -> m.Meaning:
    if scene.says("this_turn"):
        scene.doubt("A cancellation is for good. It cannot be for one turn.")
    if "everything" in parts:
        scene.doubt("Every standing order and interrupt? To empty this turn's sheet, write CLEAR.")
    if labels := parts.all("ORDER"):
        owners.must_be_definite(Noun(joiner="or" * ("or" in parts.all("LAST"))))
        return m.Meaning("other", plan=(m.Cancel(tuple(dict.fromkeys(labels))),))
    if "NAME" in parts and "forces" in parts:
        raise Nonsense('Name the force once, as in "Cancel standing orders for Frodo".')
    noun = nouns.names(scene, parts) if "NAME" in parts else parts.get("forces")
    about = (*parts.get("area").names,) if "area" in parts else tuple(parts.all("ITEM"))
    kinds = set(parts.all("KIND"))
    kind: Any = kinds.pop() if len(kinds) == 1 else "any"
    step = m.Cancel((), noun and owners.whole(scene, noun, "own"), kind, about)
    return m.Meaning("other", plan=(step,))
