"""What a report's map shows: the position, and the orders that led to it."""

from collections.abc import Iterator

from turnpost.games import drawing
from turnpost.games.diplomacy import picture
from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.state import State


def draw(board: Board, state: State) -> str:
    position = state.position
    units = [picture.Unit(u.power, u.kind, u.at) for u in position.units.values()]
    fleeing = (each.unit for each in position.dislodged.values())
    units += [picture.Unit(u.power, u.kind, u.at, dislodged=True) for u in fleeing]
    drawn = picture.draw(board, position.when.name, position.centres, units, list(_arrows(state)))
    words = f"The map for {position.when.name}, with every unit and who owns each centre."
    return drawing.described(drawn, words)


def _arrows(state: State) -> Iterator[picture.Arrow]:
    for result in (result for record in state.played for result in record.results):
        order, failed = result.order, result.why is not None
        if not result.illegal and order.verb != "waive" and order.verb != "name":
            yield picture.Arrow(result.power, order.verb, order.at, order.to, order.other, failed)
