"""The map of a position, as SVG. It knows the board, and nothing of the rules."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from turnpost.games.diplomacy.board import Board, space_of
from turnpost.games.diplomacy.picture import counters, geometry, land
from turnpost.games.diplomacy.picture.additions import Additions
from turnpost.games.diplomacy.picture.arrows import Arrow, Arrows, beside
from turnpost.games.diplomacy.picture.legend import legend
from turnpost.games.diplomacy.position import Unit
from turnpost.games.drawing import collage, cut_out, stamp

__all__ = ["Arrow", "draw"]

_NONE = Additions()


def draw(
    board: Board,
    title: str,
    owners: Mapping[str, str],
    units: Sequence[Unit],
    arrows: Sequence[Arrow] = (),
    additions: Additions = _NONE,
    dislodged: Sequence[Unit] = (),
) -> str:
    """`owners` gives each owned centre's power. The arrows are the orders that led to this."""
    shapes, ground, borders, names = _unchanging(board)
    styles = {**counters.styles(board), **additions.styles}
    washes, flags = [], []
    for code, power in sorted(owners.items()):
        shape, style = shapes.spaces[code], styles[power]
        if code not in board.seas:  # or it would pass for land
            wash = f'<path d="{shape.outline}" fill="{style.wash}"/>'
            washes.append(cut_out(wash, shape.box, 1))
        flags.append(stamp(counters.centre(style), shape.centre or shape.unit, 11))
    standing = []
    for unit in sorted(units):
        counter = counters.unit(unit.kind, styles[unit.power])
        standing.append(stamp(counter, shapes.stand(unit.at), 24))
    for unit in sorted(dislodged):
        counter = counters.dislodged(unit.kind, styles[unit.power])
        standing.append(stamp(counter, beside(shapes.stand(unit.at)), 22))
    occupied = {space_of(unit.at) for unit in (*units, *dislodged)}
    orders = Arrows(board, shapes, arrows).pieces(styles, occupied)
    band, height = legend(board, shapes, title, owners, styles, additions)
    pieces = [ground, *washes, borders, *additions.scenery, *orders, *names, *flags, *standing]
    return collage([*pieces, *additions.marks, *band], shapes.width, height)


@lru_cache(maxsize=4)
def _unchanging(board: Board) -> tuple[geometry.Geometry, str, str, list[str]]:
    shapes = geometry.read(board)
    return (
        shapes,
        land.ground(board, shapes),
        land.borders(board, shapes),
        land.names(board, shapes),
    )
