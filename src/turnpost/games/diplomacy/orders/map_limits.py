"""With no game running, the orders that the map alone rules out."""

from turnpost.games.diplomacy.board import Board, space_of
from turnpost.games.diplomacy.judging.adjustments import buildable, new_unit
from turnpost.games.diplomacy.judging.legality import MoveChecker, misplaced, step
from turnpost.games.diplomacy.judging.results import Why
from turnpost.games.diplomacy.order import UnitOrder
from turnpost.games.diplomacy.position import Unit


def impossible(board: Board, order: UnitOrder) -> Why | None:
    """The order is tried with every unit that it could mean, and a fleet in every sea."""
    for kind, at in ((order.kind, order.at), (order.other_kind, order.other)):
        if kind and (why := misplaced(board, kind, space_of(at))):
            return why
    units = _could_be(board, order.kind, order.at)
    tries: list[object] = []
    if order.verb == "build":
        tries = [new_unit(board, order)]
    elif order.verb == "retreat":
        tries = [step(board, unit, order.to) for unit in units]
    elif order.verb in ("move", "support", "convoy"):
        afloat = {sea: Unit("", "F", sea) for sea in board.carriers}
        for unit in units:
            for other in _could_be(board, order.other_kind, order.other) or [unit]:
                standing = afloat | {space_of(other.at): other, space_of(unit.at): unit}
                tries.append(MoveChecker(board, standing).check("", order)[1])
    whys = [each for each in tries if isinstance(each, Why)]
    return whys[0] if whys and len(whys) == len(tries) else None


def _could_be(board: Board, kind: str, at: str) -> list[Unit]:
    units = [Unit("", *unit) for unit in buildable(board, space_of(at)) if kind in ("", unit[0])]
    return [unit for unit in units if unit.kind == "A" or unit.at == at or at not in board.fleet]
