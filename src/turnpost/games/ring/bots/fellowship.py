"""The Fellowship: a small party takes the Ring, and the rest act as decoys or lead armies."""

from collections.abc import Iterator

from turnpost.games.ring import prose
from turnpost.games.ring.bots import cards, defence, duel_odds, quest, warfare
from turnpost.games.ring.bots.situation import Situation, stacks
from turnpost.games.ring.hexes import Hex, distance
from turnpost.games.ring.meaning import Escape, FightOrder
from turnpost.games.ring.view import Character

_CAPTAINS = ("Gandalf", "Aragorn", "Boromir", "Legolas", "Gimli")
_RIDE = 8  # hexes that are worth riding to a rescue


def orders(now: Situation) -> list[list[str]]:
    ring = [*_ring(now), *_rescue(now)]
    others = [*_decoys(now), *_captains(now)]
    war = list(defence.orders(now))
    return [ring, list(cards.play(now)), others, war, list(_precautions(now))]


def answer(now: Situation) -> Iterator[str]:
    if now.bearer and now.can_order(now.bearer.name):
        yield from quest.go_on(now, now.bearer)


def _ring(now: Situation) -> Iterator[str]:
    ring = now.view.ring
    if now.bearer:
        yield from (quest.set_out if now.view.turn == 1 else quest.go_on)(now, now.bearer)
    elif ring and (finders := now.idle_at(ring.hex)):
        yield now.order(finders, "Pick up the Ring")


def _rescue(now: Situation) -> Iterator[str]:
    """Friends are freed where that is easy. With the Ring lost, everyone near goes after it."""
    seekers = now.idle(lambda one: one.name in (*_CAPTAINS, "Sam", "Merry", "Pippin", "Frodo"))
    for band in stacks(seekers):
        hobbits = [] if now.view.ring else now.strangers(band[0].hex, _RIDE, "Hobbit")
        if race := duel_odds.beatable_guards(now, band):
            yield now.order(band, f"Attack the {prose.plural(race)}")
        elif hobbits:
            yield now.order(band, _recovery(now, band, hobbits[0].hex))


def _recovery(now: Situation, band: list[Character], hex: Hex) -> str:
    """A strange hobbit with no guard is Gollum, who drops the Ring if he is beaten."""
    if now.points(band[0].hex, hex) >= min(one.points for one in band):
        return f"March to {now.name(hex)}"
    if hex != band[0].hex:
        return f"March to {now.name(hex)}, then pursue enemy Hobbits"
    if any(one.captive and one.race == "Hobbit" for one in now.view.characters):
        return "Pursue enemy Hobbits"
    return "Attack the enemy Hobbit, then pick up the Ring"


def _decoys(now: Situation) -> Iterator[str]:
    """For all that the enemy knows, any hobbit may be the Ringbearer."""
    for band in stacks(now.idle(lambda one: one.race == "Hobbit")):
        names = {one.name for one in band}
        if names == {"Gollum"}:
            goal = now.hex("Grey Havens")  # as far from the Ring as he can be sent
        elif now.bearer and names & {"Frodo", "Sam"}:
            yield now.order(band, f"Scout to {now.bearer.name}")
            continue
        elif now.has_card("Entmoot"):
            goal = now.hex("Fangorn")
        else:
            goal = now.hex("Minas Morgul" if now.stands("Dagorlad") else "Black Gate")
        if band[0].hex != goal:
            yield now.order(band, f"Scout to {now.name(goal)}", goal)


def _captains(now: Situation) -> Iterator[str]:
    journeys: dict[tuple[Hex, Hex], list[Character]] = {}
    for one in now.idle(lambda one: one.name in _CAPTAINS):
        journeys.setdefault((one.hex, now.hex(_post(now, one))), []).append(one)
    for (here, goal), band in journeys.items():
        if here != goal:
            yield now.order(band, f"Scout to {now.name(goal)}", goal)
    yield from warfare.take_command(now, _CAPTAINS)


def _post(now: Situation, one: Character) -> str:
    if one.name == "Aragorn" and now.has_card("The Dead Awaken"):
        return "Erech"
    if one.name == "Gandalf" and "Rohan" not in now.view.mobilized and now.holds("Edoras"):
        return "Edoras"
    held = [name for name in defence.KEYS if now.holds(name)] or ["Lorien"]
    if one.name == "Boromir":
        return held[0]
    return min(held, key=lambda name: distance(one.hex, now.hex(name)))


def _precautions(now: Situation) -> Iterator[str]:
    if not now.has_standing(Escape):
        yield "All characters: If captured, escape."
    if not now.has_standing(FightOrder) and "Frodo" in now.free:
        yield "Standing: Frodo: Fight last."
