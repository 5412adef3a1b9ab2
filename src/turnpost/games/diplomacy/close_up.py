"""The part of a map that lies round one space, large enough to be read on a phone."""

from difflib import get_close_matches

from turnpost.errors import TurnpostError
from turnpost.games import drawing
from turnpost.games.diplomacy.board import Board, space_of
from turnpost.games.diplomacy.picture import geometry
from turnpost.text import fold, listed

# The window's width and height, in pixels of the map. At the most, a phone shows names at 11.
_LEAST, _MOST = 500, 620
_MARGIN = 60


def of(board: Board, whole: str, place: str) -> str:
    """`whole` is the picture of the board. The space's neighbours are shown too, if they fit."""
    code, shapes = _space(board, place), geometry.read(board)
    x, y = shapes.spaces[code].unit
    near = [shapes.spaces[other].unit for other in board.neighbours[code]]
    reach = max((max(abs(across - x), abs(down - y)) for across, down in near), default=0)
    side = min(max(2 * (reach + _MARGIN), _LEAST), _MOST, shapes.width, shapes.height)
    left = min(max(x - side // 2, 0), shapes.width - side)
    top = min(max(y - side // 2, 0), shapes.height - side)
    picture = drawing.cropped(whole, (left, top, side, side))
    words = f"A close-up of {board.labels[code]} and the spaces round it, with their units."
    return drawing.described(picture, words)


def _space(board: Board, place: str) -> str:
    name = fold(space_of(place))
    if code := board.find(name) or board.find(name.removeprefix("the ")):
        return code
    begun = {code for known, code in board.names.items() if name and known.startswith(name)}
    if len(begun) == 1:
        return begun.pop()
    alike = (board.names[known] for known in get_close_matches(name, board.names, cutoff=0.7))
    names = sorted(board.labels[code] for code in begun or set(alike))[:5]
    hint = f"Did you mean {listed(names, 'or')}?" if names else "Name one space."
    raise TurnpostError(f'"{place}" is not on the map. {hint}')
