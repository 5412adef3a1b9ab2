"""Marks the borders that the shapes alone would get wrong."""

from collections.abc import Iterator, Sequence

from turnpost.games.diplomacy.board import Board, space_of
from turnpost.games.diplomacy.picture.geometry import Geometry, Link
from turnpost.games.diplomacy.picture.inks import INK
from turnpost.games.drawing import Point, line, through

LINKS = {
    "Border": ("#6b4a8c", ""),
    "Border for armies": ("#9a6a1c", 'stroke-dasharray="9 5"'),
    "Border for fleets": ("#2f7fb0", 'stroke-dasharray="1 5"'),
}


def drawn(board: Board, geometry: Geometry) -> Iterator[str]:
    if geometry.barriers:
        yield _barrier(geometry.barriers)
    for link in geometry.links:
        yield _link(link.along, _sort(board, link))


def key(board: Board, geometry: Geometry) -> Iterator[tuple[str, str]]:
    if geometry.barriers:
        yield _barrier("M-12 0h30"), "No border"
    for sort in sorted({_sort(board, link) for link in geometry.links}):
        yield _link([(-18, 0), (18, 0)], sort), sort


def _sort(board: Board, link: Link) -> str:
    one, other = link.between
    if other not in board.fleet.get(one, ()):
        return "Border for armies"
    return "Border" if space_of(other) in board.army.get(space_of(one), ()) else "Border for fleets"


def _link(along: Sequence[Point], sort: str) -> str:
    (colour, dashes), path = LINKS[sort], through(along)
    ends = (
        f'<circle cx="{x}" cy="{y}" r="4.5" fill="{colour}" stroke="#fff"/>'
        for x, y in (along[0], along[-1])
    )
    return line(path, "#fff", 5, 'opacity=".7"') + line(path, colour, 2.8, dashes) + "".join(ends)


def _barrier(path: str) -> str:
    return line(path, INK, 8) + line(path, "#c9c5b8", 3.5)
