"""The Ringbearer's journey.

The road is chosen on turn 1, and is remembered by the interrupt that waits at its far end.
"""

from collections.abc import Iterator
from itertools import pairwise

from turnpost.games.ring import prose
from turnpost.games.ring.bots import duel_odds, way_in
from turnpost.games.ring.bots.situation import Situation, stacks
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
_ESCORTS = (
    ("Sam", "Aragorn", "Gandalf"),
    ("Sam", "Aragorn", "Gandalf", "Legolas"),
    ("Sam", "Aragorn", "Gandalf", "Gimli"),
    ("Sam", "Aragorn", "Legolas", "Gimli"),
    ("Sam", "Aragorn", "Gandalf", "Legolas", "Gimli"),
)
_TRUSTED = ("Frodo", "Sam", "Merry", "Pippin", "Aragorn", "Gandalf", "Legolas", "Gimli")
_HELPERS = ("Gandalf", "Aragorn", "Boromir", "Legolas", "Gimli", "Faramir")
_FIRST_CALL = 5  # the turn, before which those who left as decoys are not called back
_LONGEST_WAIT = 3  # turns
_BACKTRACK = 8  # points further from Mordor that a stage may lie and still be worth making for
_NO_TIME_TO_REST = 15
_SAFE_TOLL = 0.6


def party_of(now: Situation) -> list[Character]:
    """The Ringbearer, and then those who go with him, once he has his orders."""
    if (bearer := now.bearer) is None:
        return []
    goal = now.goals.get(bearer.name)
    alike = [o for o in now.free.values() if (o.hex, now.goals.get(o.name)) == (bearer.hex, goal)]
    return sorted(alike, key=lambda one: one is not bearer)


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
    if others := now.idle(lambda one: one.name in (*_TRUSTED, "Boromir") and one.name != "Gandalf"):
        yield now.order(others, f"Scout to {feint}")


def go_on(now: Situation, bearer: Character) -> Iterator[str]:
    trusted = (*_TRUSTED, *_HELPERS) if now.nearing_the_end() else _TRUSTED
    party = [bearer, *(o for o in now.idle_at(bearer.hex) if o.name in trusted and o != bearer)]
    heir = max(party, key=lambda one: now.rules.characters[one.name].ring)
    if now.view.ring and now.view.ring.worn:
        yield f"{bearer.name}: Take off the Ring."
    elif heir is not bearer:
        yield f"{bearer.name}: Give the Ring to {heir.name}."
    crack = now.hex(CRACK)
    helpers = [] if now.view.prompt else _helpers(now, party)
    if bearer.hex == crack:
        yield now.order(party, "Destroy the Ring")
    elif _should_rest(now, party, helpers):
        yield now.order(party, "Rest")
    else:
        yield now.order(party, capital(_journey(now, party)), crack)
    if distance(bearer.hex, crack) <= 1 and not (now.view.ring and now.view.ring.worn):
        yield f"{heir.name}: If attacked by Orcs, put on the Ring and destroy the Ring."
    for band in stacks(helpers):
        yield now.order(band, f"Scout to {bearer.name}", bearer.hex)


def _helpers(now: Situation, party: list[Character]) -> list[Character]:
    """Those who can make up an escort that has grown too weak for the watch in Mordor."""
    here, crack = party[0].hex, now.hex(CRACK)
    strong = way_in.has_rope(party) or _toll_of_watch(now, party) < _SAFE_TOLL
    if strong or now.view.turn < _FIRST_CALL:
        return []
    turns = max(_LONGEST_WAIT, now.points(here, crack) // party[0].points)
    return [
        one
        for one in now.idle(lambda one: one.name in _HELPERS and one not in party)
        if now.board.cost(here) and now.points(one.hex, here) <= turns * one.points
        if one.name != "Boromir" or now.nearing_the_end()
    ]


def _toll_of_watch(now: Situation, party: list[Character]) -> float:
    """Of those who are always there: a Nazgul at a gate, and two more and an Orc at a door."""
    nazgul, orc = (duel_odds.hunter(now, race) for race in ("Nazgul", "Orc"))
    return duel_odds.toll(party, [nazgul, nazgul, nazgul, orc])


def _should_rest(now: Situation, party: list[Character], helpers: list[Character]) -> bool:
    """For a grave wound anywhere. Before the gates of Mordor, for any wound, and for help."""
    here = party[0].hex
    wounded = [] if now.has_card("Athelas") else [one for one in party if one.wounds]
    wanted = any(one.endurance - one.wounds <= 1 for one in wounded)
    if now.nearing_the_end() and not way_in.has_rope(party):
        wanted = bool(helpers) or any(one.combat > 2 for one in wounded)
    hunted = duel_odds.hunters_near(now, here, 3) or now.points(here, now.hex(CRACK)) <= 7
    return wanted and not (hunted or now.view.prompt) and now.view.turn < _NO_TIME_TO_REST


def _journey(now: Situation, party: list[Character]) -> str:
    here, crack = party[0].hex, now.hex(CRACK)
    if stages := _stages(now, here):
        way = "to " + ", then ".join(map(now.name, stages))
        soon = now.route(here, stages[0])[: party[0].points]
    else:
        soon = way_in.stretch(now, party)
        way = "-".join(soon) + ", then destroy the Ring" * (crack in soon)
    first, hunters = _first_fight(now, party), duel_odds.hunters_near(now, here, 2)
    strong = duel_odds.toll(party, [duel_odds.hunter(now, "Nazgul")] * 2) < 1
    inside = any(now.board.region[hex] == "Mordor" for hex in soon)
    if (strong and inside) or (hunters and duel_odds.toll(party, hunters) < _SAFE_TOLL):
        return f"{first}march {way}"
    # A scout would wait for ever before an army in a pass, though it cannot see hobbits.
    if inside or any(seen.form == "armies" and seen.hex in soon for seen in now.view.sightings):
        return f"{first}march {way}" + "; if attacked, scout" * (crack not in soon)
    if len(party) == 1:
        return f"{first}scout {way}; if attacked by Orcs, put on the Ring"
    return f"{first}scout {way}"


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
