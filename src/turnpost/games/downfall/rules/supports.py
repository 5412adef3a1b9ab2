"""Supports that come to nothing before any fighting. Rules 32 and 36."""

from turnpost.games.downfall.events import Why
from turnpost.games.downfall.ids import LAMEDON
from turnpost.games.downfall.order import FigureOrder
from turnpost.games.downfall.rules import relations
from turnpost.games.downfall.rules.turn import Move


def void(move: Move) -> None:
    state = move.state
    for figure, order in move.live("support"):
        if not _matches(move, order):
            move.failed[figure.id] = Why("unmatched")
        elif relations.kept_apart(state, figure.power, order.other.power):
            move.failed[figure.id] = Why("lord-supports")
        elif figure.at == LAMEDON and state.dead_moves is None:
            move.failed[figure.id] = Why("dead-cut-support")


def _matches(move: Move, support: FigureOrder) -> bool:
    unit, order = move.state.figures.get(support.other.id), move.orders.get(support.other.id)
    if unit is None or unit.dislodged:
        return False
    if order and order.verb == "move" and unit.id not in move.barred:
        return support.to == order.to and unit.id not in move.failed
    return not support.to and not unit.aboard
