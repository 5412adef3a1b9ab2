"""A retreat phase."""

from collections.abc import Iterable
from itertools import permutations

from turnpost.games.diplomacy.board import Board, space_of
from turnpost.games.diplomacy.judging.legality import step
from turnpost.games.diplomacy.judging.movement import one_each
from turnpost.games.diplomacy.judging.results import Checked, Given, Played, Result, Why
from turnpost.games.diplomacy.order import UnitOrder
from turnpost.games.diplomacy.position import Position, Unit


def check(board: Board, position: Position, power: str, order: UnitOrder) -> Checked:
    if order.verb not in ("move", "retreat", "disband") or order.way == "convoy":
        return order, Why("no-verb" if order.verb == "name" else "wrong-phase")
    space = space_of(order.at)
    dislodged = position.dislodged.get(space)
    if dislodged is None or dislodged.unit.power != power:
        return order, Why("not-dislodged", space)
    unit = dislodged.unit
    if order.verb == "disband":
        return UnitOrder("disband", unit.at, unit.kind), None
    to = step(board.given(position.units, position.when.season), unit, order.to)
    if isinstance(to, Why):
        return order, to
    if to not in dislodged.retreats:
        return order, Why("occupied" if space_of(to) in position.units else "closed", space_of(to))
    return UnitOrder("retreat", unit.at, unit.kind, to), None


def play(board: Board, position: Position, given: Given) -> Played:
    checked, orders = one_each([check(board, position, power, order) for power, order in given])
    collided = _collided(board, orders.values())
    results = []
    for (power, _), (order, why) in zip(given, checked, strict=True):
        failed = Why("collided", space_of(order.to)) if order in collided else None
        results.append(Result(power, order, why or failed, illegal=why is not None))
    units, disbanded = dict(position.units), []
    for space, dislodged in sorted(position.dislodged.items()):
        unit = dislodged.unit
        order = orders.get(space) or UnitOrder("disband", unit.at, unit.kind)
        if space not in orders:
            results.append(Result(unit.power, order, unordered=True))
        if order.to and order not in collided:
            units[space_of(order.to)] = Unit(unit.power, unit.kind, order.to)
        else:
            disbanded.append(unit)
    return Played(results, Position(position.when, units, position.centres), disbanded)


def _collided(board: Board, orders: Iterable[UnitOrder]) -> set[UnitOrder]:
    """Retreats to one space all fail, but a weak crossing stops only another (DATC 10.K)."""
    weak = {o: (o.kind, space_of(o.at), space_of(o.to)) in board.weak for o in orders if o.to}
    return {
        one
        for one, other in permutations(weak, 2)
        if space_of(one.to) == space_of(other.to) and weak[one] >= weak[other]
    }
