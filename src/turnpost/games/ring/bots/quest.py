"""The Ringbearer's journey.

The road is chosen on turn 1, and is remembered by the interrupt that waits at its far end.
"""

from collections.abc import Iterator
from itertools import pairwise

from turnpost.games.ring import prose
from turnpost.games.ring.bots import duel_odds
from turnpost.games.ring.bots.situation import Situation
from turnpost.games.ring.hexes import Hex, distance
from turnpost.games.ring.rules import CRACK
from turnpost.games.ring.view import Character
from turnpost.text import capital

# The stages of each road, by the region in which the way into Mordor must be chosen.
_ROADS = {
    "Dagorlad": ("Gladden Fields", "3923"),
    "Emyn Muil": ("Redhorn Pass", "Lorien", "3528"),
    "Anorien": ("Gap of Rohan", "Edoras", "3533"),
    "East Emnet": ("Gladden Fields", "Lorien", "3324"),
    "Lebennin": ("Gap of Rohan", "Erech", "Linhir"),
    "Rhun": ("Old Ford", "4422", "5429"),
}
_SOUTHERN = ("Emyn Muil", "Anorien", "Lebennin")
_WAYS_IN = {
    "via the Black Gate": ("Minas Morgul",),
    "via Cirith Ungol": ("Black Gate",),
    "avoiding the Black Gate and Minas Morgul": ("Black Gate", "Minas Morgul"),
}
_ESCORTS = (
    ("Sam",),
    ("Sam", "Aragorn"),
    ("Sam", "Legolas"),
    ("Sam", "Aragorn", "Gimli"),
    ("Sam", "Legolas", "Gimli"),
    ("Sam", "Aragorn", "Legolas", "Gimli"),
)
# Gandalf is seen from too far off, and Boromir covets the Ring.
_TRUSTED = ("Frodo", "Sam", "Merry", "Pippin", "Aragorn", "Legolas", "Gimli")
_BACKTRACK = 8  # points further from Mordor that a stage may lie and still be worth making for
_NO_TIME_TO_REST = 15


def set_out(now: Situation, bearer: Character) -> Iterator[str]:
    """The others leave by the other road, to draw off the hunt."""
    doorstep = now.dice.choose("road", _ROADS)
    escort = _ESCORTS[now.dice.roll("escort", len(_ESCORTS)) - 1]
    fork, feint = "the High Pass", "the Redhorn Pass"
    if doorstep in _SOUTHERN:
        fork, feint = "Hollin", "Lorien"
    party = [bearer, *now.idle(lambda one: one.name in escort and one is not bearer)]
    yield now.order(party, f"Scout to {fork}", now.hex(CRACK))
    yield f"Interrupt when {bearer.name} reaches {fork}."
    yield f"Interrupt when the Ringbearer enters {prose.the(doorstep)}."
    if others := now.idle(lambda one: one.name in (*_TRUSTED, "Boromir")):
        yield now.order(others, f"Scout to {feint}")


def go_on(now: Situation, bearer: Character) -> Iterator[str]:
    party = [bearer, *(o for o in now.idle_at(bearer.hex) if o.name in _TRUSTED and o != bearer)]
    heir = max(party, key=lambda one: now.rules.characters[one.name].ring)
    if now.view.ring and now.view.ring.worn:
        yield f"{bearer.name}: Take off the Ring."
    elif heir is not bearer:
        yield f"{bearer.name}: Give the Ring to {heir.name}."
    crack = now.hex(CRACK)
    if bearer.hex == crack:
        yield now.order(party, "Destroy the Ring")
    elif _should_rest(now, party):
        yield now.order(party, "Rest")
    else:
        yield now.order(party, capital(_journey(now, party)), crack)


def _should_rest(now: Situation, party: list[Character]) -> bool:
    hurt = any(one.wounds and one.endurance - one.wounds <= 2 for one in party)
    hunted = duel_odds.danger(now, party[0].hex, 3) or now.board.region[party[0].hex] == "Mordor"
    return hurt and not hunted and not now.view.prompt and now.view.turn < _NO_TIME_TO_REST


def _journey(now: Situation, party: list[Character]) -> str:
    here, might = party[0].hex, duel_odds.might(party)
    if stages := _stages(now, here):
        way, route = ", then ".join(map(now.name, stages)), now.route(here, stages[0])
    else:
        way, route = _way_in(now, party)
    soon = route[: party[0].points]
    if now.hex(CRACK) in soon:
        way += ", then destroy the Ring"
    first = _first_fight(now, party)
    if 0 < duel_odds.danger(now, here, 2) < might:
        return f"{first}march to {way}"
    # A scout would wait for ever before an army in a pass, though it cannot see hobbits.
    if any(seen.form == "armies" and seen.hex in soon for seen in now.view.sightings) or (
        now.hex("Cirith Ungol") in soon
    ):
        return f"{first}march to {way}" + "; if attacked, scout" * (might < duel_odds.STRONG)
    if might < duel_odds.ORC / 2 and len(soon) < len(route):
        return f"{first}scout to {way}; if attacked by Orcs, put on the Ring"
    return f"{first}scout to {way}"


def _first_fight(now: Situation, party: list[Character]) -> str:
    """A fight to be had before setting out: to free a friend, or to be rid of Gollum."""
    if race := duel_odds.beatable_guards(now, party):
        return f"attack the {prose.plural(race)}, then "
    friends = any(one.captive and one.race == "Hobbit" for one in now.view.characters)
    shadowed = now.strangers(party[0].hex, 0, "Hobbit") and not friends
    return "attack the enemy Hobbit, then " if shadowed and len(party) > 1 else ""


def _stages(now: Situation, here: Hex) -> list[Hex]:
    """The next stage of the chosen road, and the one after if it may be begun this turn."""
    crack = now.hex(CRACK)
    road = next((_ROADS[end] for end in _ROADS if now.stands(end)), ())
    left = [
        stage
        for stage, after in pairwise([*map(now.hex, road), crack])
        if now.points(here, after) > now.points(stage, after)
        if now.points(here, crack) + _BACKTRACK > now.points(stage, crack)
        if not any(seen.hex == stage for seen in now.view.sightings)
    ]
    return left[:1] if not left or now.points(here, left[0]) > 5 else [*left, crack][:2]


def _way_in(now: Situation, party: list[Character]) -> tuple[str, tuple[Hex, ...]]:
    """The shortest, allowing for the gates being watched. The Elven Rope needs no gate."""
    here, crack = party[0].hex, now.hex(CRACK)
    if now.board.region[here] == "Mordor":
        return now.name(crack), now.route(here, crack)
    rope, might = any("Elven Rope" in one.items for one in party), duel_odds.might(party)
    gates = [now.hex(gate) for gate in ("Black Gate", "Minas Morgul")]
    ways = []
    for words, shunned in _WAYS_IN.items():
        avoid = frozenset(map(now.hex, shunned))
        route = now.board.route(here, frozenset([crack]), avoid, rope) or ()
        used = [gate for gate in gates if gate in route]
        if route and len(used) + len(shunned) == len(gates):
            watch = sum(_cost_of_gate(now, gate, might) for gate in used)
            points = sum(now.board.cost(hex, rope) or 0 for hex in route)
            ways.append((points + watch, words, route))
    _, words, route = min(ways)
    return f"{now.name(crack)} {words}", route


def _cost_of_gate(now: Situation, gate: Hex, might: float) -> float:
    """The detour, in points, that is worth making to be spared this gate's watchers."""
    watched = any(seen.race == "Nazgul" and distance(seen.hex, gate) <= 1 for seen in now.seen)
    return min(10, 6 * duel_odds.STRONG / might) * (2 if watched else 1)
