"""The phase before the first moves, in which some powers choose among opening units."""

from collections.abc import Iterable

from turnpost.games.diplomacy.board import Board, space_of
from turnpost.games.diplomacy.judging.adjustments import new_unit
from turnpost.games.diplomacy.judging.results import Checked, Given, Played, Result, Why
from turnpost.games.diplomacy.order import UnitOrder
from turnpost.games.diplomacy.position import Position, Unit


def choice(board: Board, power: str, orders: Iterable[UnitOrder]) -> tuple[str, ...] | None:
    """The first of a power's choices that has all these units."""
    wanted = {f"{order.kind} {order.at}" for order in orders}
    return next((units for units in board.powers[power].choices if wanted <= set(units)), None)


def check(board: Board, power: str, order: UnitOrder, earlier: Iterable[UnitOrder] = ()) -> Checked:
    if order.verb not in ("build", "name"):
        return order, Why("wrong-phase")
    placed = new_unit(board, order)
    if isinstance(placed, Why):
        return order, placed
    if choice(board, power, [*earlier, placed]) is None:
        return order, Why("not-offered", space_of(order.at))
    return placed, None


def play(board: Board, position: Position, given: Given) -> Played:
    taken: dict[str, list[UnitOrder]] = {power: [] for power in board.powers}
    results = []
    for power, written in given:
        order, why = check(board, power, written, taken[power])
        results.append(Result(power, order, why, illegal=why is not None))
        if not why:
            taken[power].append(order)
    units = dict(position.units)
    for power, orders in taken.items():
        for kind, at in map(str.split, choice(board, power, orders) or ()):
            units[space_of(at)] = Unit(power, kind, at)
            if UnitOrder("build", at, kind) not in orders:
                results.append(Result(power, UnitOrder("build", at, kind), unordered=True))
    return Played(results, Position(position.when, units, position.centres))
