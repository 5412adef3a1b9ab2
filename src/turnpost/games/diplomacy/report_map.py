"""What a report's map shows: the position, and the orders that led to it."""

from collections.abc import Iterator

from turnpost.games import drawing
from turnpost.games.diplomacy import picture
from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.state import State


def draw(board: Board, state: State) -> str:
    position, name = state.position, state.position.when.name
    units, fleeing = [*position.units.values()], [d.unit for d in position.dislodged.values()]
    drawn = picture.draw(board, name, position.centres, units, [*_arrows(state)], dislodged=fleeing)
    words = f"The map for {name}, with every unit and who owns each centre."
    return drawing.described(drawn, words)


def _arrows(state: State) -> Iterator[picture.Arrow]:
    for result in (result for record in state.played for result in record.results):
        order, failed = result.order, result.why is not None
        if not result.illegal and order.verb != "waive" and order.verb != "name":
            yield picture.Arrow(result.power, order.verb, order.at, order.to, order.other, failed)
