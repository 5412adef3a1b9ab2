"""The Ringbearer's way into Mordor, which depends on the cards that he holds.

A party that is seen at a gate finds the Nazgul waiting at the Crack of Doom. The Elven Rope needs
no gate, and Lembas takes the party from outside a gate to the Crack before any Nazgul can fly.
"""

from itertools import accumulate

from turnpost.games.ring.bots import duel_odds
from turnpost.games.ring.bots.duel_odds import Fighter
from turnpost.games.ring.bots.situation import Situation
from turnpost.games.ring.hexes import Hex, distance
from turnpost.games.ring.rules import CRACK
from turnpost.games.ring.view import Character

_GATES = ("Black Gate", "Minas Morgul")
_LAIR = 15  # points that are worth spending to avoid a Servant who would beat the party
_WATCHED = 4  # points that are worth spending to be spared a gate where Nazgul have been seen


def route(now: Situation, party: list[Character]) -> tuple[Hex, ...]:
    here, crack = party[0].hex, frozenset([now.hex(CRACK)])
    gates = [now.hex(gate) for gate in _GATES if gate in now.board.places]
    if has_rope(party) and (now.board.region[here] != "Mordor" or not now.board.cost(here)):
        doors = (hex for hex in now.board.grid.neighbours(now.hex(CRACK)) if now.board.cost(hex))
        in_sight = frozenset().union(*(now.board.grid.within(gate, 1) for gate in gates), doors)
        if over := now.board.route(here, crack, in_sight, rope=True):
            return over
    ways = [now.board.route(here, crack, frozenset([gate])) for gate in gates]
    lairs = {
        now.hex(one.site): _LAIR * duel_odds.toll(party, [Fighter(one.combat, one.endurance)])
        for one in now.rules.forces.servants.values()
        if one.site
    }

    def cost(way: tuple[Hex, ...]) -> float:
        seen = {s.hex for s in now.seen if s.race == "Nazgul" and s.several}
        watched = any(distance(hex, gate) <= 1 for hex in seen for gate in gates if gate in way)
        return _points(now, way)[-1] + _WATCHED * watched + sum(lairs.get(hex, 0) for hex in way)

    return min(filter(None, ways), key=cost, default=now.route(here, now.hex(CRACK)))


def stretch(now: Situation, party: list[Character]) -> tuple[Hex, ...]:
    """This turn's part of the route. With Lembas in hand, it ends where the last run can begin."""
    way, pace = route(now, party), min(one.points for one in party)
    spent, run = _points(now, way), pace + haste(now)
    if not way or spent[-1] <= run:
        return way
    reach = sum(points <= pace for points in spent)
    if haste(now) and all(map(now.board.cost, way)):
        reach = min(reach, 1 + sum(spent[-1] - points > run for points in spent))
    return way[: max(1, reach)]


def needs_haste(now: Situation, party: list[Character]) -> bool:
    way = stretch(now, party)
    return len(way) > 1 and _points(now, way)[-1] > min(one.points for one in party)


def is_entering(now: Situation, party: list[Character]) -> bool:
    """It ends this turn within a turn of the Crack of Doom, where Nazgul could still stop it."""
    way, crack = stretch(now, party), now.hex(CRACK)
    return bool(way) and way[-1] != crack and now.points(way[-1], crack) <= 5


def has_rope(party: list[Character]) -> bool:
    return any("Elven Rope" in one.items for one in party)


def haste(now: Situation) -> int:
    cards = (now.rules.cards[held.number] for held in now.view.cards if held.playable)
    return max((c.amount for c in cards if (c.effect, c.on) == ("haste", "character")), default=0)


def _points(now: Situation, way: tuple[Hex, ...]) -> list[int]:
    return list(accumulate(now.board.cost(hex, rope=True) or 0 for hex in way))
