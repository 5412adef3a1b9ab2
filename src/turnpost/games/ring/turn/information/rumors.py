"""The pool of rumors: some planted by each side, six true, and no telling which (6.1.3)."""

from collections.abc import Mapping

from msgspec.structs import replace

from turnpost.games.contract import GM
from turnpost.games.ring import prose
from turnpost.games.ring.events import Event
from turnpost.games.ring.meaning import Rumor
from turnpost.games.ring.rules import SIDES
from turnpost.games.ring.turn.news import record
from turnpost.games.ring.turn.position import Position

_HEXES_A_TURN = 4  # hexes a turn, which keeps an invented rumor plausible


def spread(turn: Position, planted_by: Mapping[str, list[Rumor]]) -> None:
    tables = turn.rules.tables
    subjects = [name for name, printed in turn.rules.characters.items() if printed.rumored]
    true_ones = tables.rumors_heard * len(SIDES) - tables.rumors_planted * len(SIDES)
    pool = {
        f"true/{slot}": Event("true rumor", rumor=_truth(turn, name))
        for slot, name in enumerate(turn.dice.shuffle("rumored", subjects)[:true_ones])
    }
    for side in SIDES:
        planted = planted_by[side]
        for slot in range(tables.rumors_planted):
            key = f"{side}/{slot}"
            if slot < len(planted):
                rumor = _reworded(turn, key, planted[slot])
                pool[key] = Event("planted rumor", other=side, rumor=rumor)
            else:
                pool[key] = Event("invented rumor", rumor=_invented(turn, key, subjects))
    lots = turn.dice.shuffle("rumors", pool)
    for index, side in enumerate(SIDES):
        # In the order of their written form, which tells nothing of where each came from.
        drawn = (pool[key] for key in lots[index :: len(SIDES)])
        heard = sorted(drawn, key=lambda event: prose.rumor(event.rumor) if event.rumor else "")
        turn.state.sides[side].rumors = [event.rumor for event in heard if event.rumor]
        for event in heard:
            record(turn, replace(event, side=side), GM)


def _truth(turn: Position, name: str) -> Rumor:
    one = turn.state.characters.get(name)
    return Rumor(name, turn.board.region[one.hex] if one else "")


def _reworded(turn: Position, key: str, rumor: Rumor) -> Rumor:
    """A true rumor never names a whole nation, so a planted one may not either."""
    if regions := turn.board.groups.get(rumor.region):
        return Rumor(rumor.name, turn.dice.choose(f"rumor/{key}/region", regions))
    return rumor


def _invented(turn: Position, key: str, subjects: list[str]) -> Rumor:
    name = turn.dice.choose(f"rumor/{key}/name", subjects)
    printed, turns_gone = turn.rules.characters[name], turn.state.turn
    if turns_gone > 3 and turn.dice.roll(f"rumor/{key}/dead", 12) == 1:
        return Rumor(name)
    radius = 0 if printed.stays else _HEXES_A_TURN * min(turns_gone + 1, 5)
    land = (
        turn.board.grid.within(turn.rules.hex_of(printed.start), radius) & turn.board.region.keys()
    )
    return Rumor(name, turn.board.region[turn.dice.choose(f"rumor/{key}/hex", land)])
