"""Whether a movement order could succeed in a position, whatever else is ordered.

A wrong kind of unit, or a wrong coast for a unit that is named, is put right: the space says
which unit is meant.
"""

from collections.abc import Mapping
from functools import cached_property

from turnpost.games.diplomacy.board import Board, space_of
from turnpost.games.diplomacy.judging.results import Checked, Why
from turnpost.games.diplomacy.judging.routes import linked, routes
from turnpost.games.diplomacy.order import UnitOrder
from turnpost.games.diplomacy.position import Unit


def step(board: Board, unit: Unit, to: str) -> str | Why:
    """The location that a unit reaches in one move with no convoy."""
    space = space_of(to)
    if space in (board.army if unit.kind == "A" else board.fleet_reach)[unit.at]:
        if unit.kind == "A" or space not in board.coasts:
            return space
        named = board.coasts[space] if to == space else (to,)
        coasts = [coast for coast in named if coast in board.fleet[unit.at]]
        if len(coasts) == 1:
            return coasts[0]
        return Why("which-coast", space) if coasts else Why("wrong-coast", to)
    if space == space_of(unit.at):
        return Why("own-space", space)
    shut = (space_of(unit.at), space) in board.shut
    return misplaced(board, unit.kind, space) or Why("shut" if shut else "not-adjacent", space)


def misplaced(board: Board, kind: str, space: str) -> Why | None:
    terrain = board.spaces[space].kind
    if kind == "A":
        return Why("army-at-sea", space) if terrain == "sea" else None
    return Why("fleet-inland", space) if terrain == "land" else None


class MoveChecker:
    def __init__(self, board: Board, units: Mapping[str, Unit]) -> None:
        self.board = board
        self.units = units

    @cached_property
    def fleets(self) -> frozenset[str]:
        """The spaces in which a fleet stands that could convoy."""
        held = self.board.carriers.intersection(self.units)
        return frozenset(space for space in held if self.units[space].kind == "F")

    def check(self, power: str, order: UnitOrder) -> Checked:
        verb = order.verb
        if verb not in ("hold", "move", "support", "convoy"):
            return order, Why("no-verb" if verb == "name" else "wrong-phase")
        space = space_of(order.at)
        unit = self.units.get(space)
        if unit is None or unit.power != power:
            return order, Why("not-yours" if unit else "no-unit", space)
        if verb == "hold":
            return UnitOrder("hold", unit.at, unit.kind), None
        legal = self._move(unit, order) if verb == "move" else self._help(unit, order)
        return (order, legal) if isinstance(legal, Why) else (legal, None)

    def _move(self, unit: Unit, order: UnitOrder) -> UnitOrder | Why:
        for space in order.through:
            if space not in self.board.carriers:
                return Why("not-a-sea", space)
        if order.way == "convoy" and unit.kind == "F":
            return Why("not-an-army", space_of(unit.at))
        to = step(self.board, unit, order.to)
        if isinstance(to, Why) and order.way != "land":
            to = self._by_sea(unit, to, self.fleets)
        if isinstance(to, Why):
            return to
        return UnitOrder("move", unit.at, unit.kind, to, way=order.way, through=order.through)

    def _by_sea(self, unit: Unit, why: Why, fleets: frozenset[str]) -> str | Why:
        """Where a convoy could take a unit that cannot step there."""
        if unit.kind == "A" and why.reason in ("not-adjacent", "shut"):
            if linked(self.board, unit.at, why.place, fleets):
                return why.place
            if linked(self.board, unit.at, why.place, self.board.carriers):
                return Why("no-fleets", why.place)
        return why

    def _help(self, unit: Unit, order: UnitOrder) -> UnitOrder | Why:
        origin = space_of(order.other)
        other = self.units.get(origin)
        if other is None:
            return Why("no-unit", origin)
        judge = self._support if order.verb == "support" else self._convoy
        to = judge(unit, other, order.to)
        if isinstance(to, Why):
            return to
        return UnitOrder(order.verb, unit.at, unit.kind, to, other.at, other.kind)

    def _support(self, unit: Unit, other: Unit, to: str) -> str | Why:
        if other is unit:
            return Why("self-support")
        aim = space_of(to or other.at)
        if aim not in self.board.reach(unit.kind, unit.at):
            weak = (unit.kind, space_of(unit.at), aim) in self.board.weak
            return Why("weak-crossing" if weak else "out-of-reach", aim)
        if not to:
            return ""
        reached = step(self.board, other, to)
        if isinstance(reached, Why):
            if reached.reason == "which-coast":
                return aim
            reached = self._by_sea(other, reached, self.fleets - {unit.at})
        return Why("cannot-go", to) if isinstance(reached, Why) else reached

    def _convoy(self, unit: Unit, other: Unit, to: str) -> str | Why:
        if unit.at not in self.fleets:
            return Why("not-at-sea")
        if other.kind != "A":
            return Why("not-an-army", space_of(other.at))
        to = space_of(to)
        if to == other.at or to in self.board.seas:
            return Why("cannot-go", to)
        if any(unit.at in route for route in routes(self.board, other.at, to, self.fleets)):
            return to
        return Why("off-route", to)
