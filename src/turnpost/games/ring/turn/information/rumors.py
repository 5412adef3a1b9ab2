"""The pool of rumors: some planted by each side, six true, and no telling which (6.1.3)."""

from collections.abc import Mapping
from typing import NamedTuple

from turnpost.games.contract import GM
from turnpost.games.ring import prose
from turnpost.games.ring.events import Event, Kind
from turnpost.games.ring.hexes import within
from turnpost.games.ring.meaning import Rumor
from turnpost.games.ring.rules import SIDES
from turnpost.games.ring.turn.news import record
from turnpost.games.ring.turn.position import Position

_HEXES_A_TURN = 4  # hexes a turn, which keeps an invented rumor plausible


class _Entry(NamedTuple):
    kind: Kind
    planter: str
    rumor: Rumor


def spread(position: Position, planted_by: Mapping[str, list[Rumor]]) -> None:
    tables = position.rules.tables
    subjects = [name for name, printed in position.rules.characters.items() if printed.rumored]
    true_ones = tables.rumors_heard * len(SIDES) - tables.rumors_planted * len(SIDES)
    pool: dict[str, _Entry] = {
        f"true/{slot}": _Entry("true rumor", "", _truth(position, name))
        for slot, name in enumerate(position.dice.shuffle("rumored", subjects)[:true_ones])
    }
    for side in SIDES:
        planted = planted_by[side]
        for slot in range(tables.rumors_planted):
            key = f"{side}/{slot}"
            if slot < len(planted):
                pool[key] = _Entry("planted rumor", side, _reworded(position, key, planted[slot]))
            else:
                pool[key] = _Entry("invented rumor", "", _invented(position, key, subjects))
    lots = position.dice.shuffle("rumors", pool)
    for index, side in enumerate(SIDES):
        # In the order of their written form, which tells nothing of where each came from.
        drawn = (pool[key] for key in lots[index :: len(SIDES)])
        heard = sorted(drawn, key=lambda entry: prose.rumor(entry.rumor))
        position.state.sides[side].rumors = [entry.rumor for entry in heard]
        for kind, planter, rumor in heard:
            record(position, Event(kind, side=side, other=planter, rumor=rumor), GM)


def _truth(position: Position, name: str) -> Rumor:
    one = position.state.characters.get(name)
    return Rumor(name, position.board.region[one.hex] if one else "")


def _reworded(position: Position, key: str, rumor: Rumor) -> Rumor:
    """A true rumor never names a whole nation, so a planted one may not either."""
    if regions := position.board.groups.get(rumor.region):
        return Rumor(rumor.name, position.dice.choose(f"rumor/{key}/region", regions))
    return rumor


def _invented(position: Position, key: str, subjects: list[str]) -> Rumor:
    name = position.dice.choose(f"rumor/{key}/name", subjects)
    printed, turns_gone = position.rules.characters[name], position.state.turn
    if turns_gone > 3 and position.dice.roll(f"rumor/{key}/dead", 12) == 1:
        return Rumor(name)
    radius = 0 if printed.stays else _HEXES_A_TURN * min(turns_gone + 1, 5)
    land = within(position.rules.hex_of(printed.start), radius) & position.board.region.keys()
    return Rumor(name, position.board.region[position.dice.choose(f"rumor/{key}/hex", land)])
