"""Marks the borders that the shapes alone would get wrong."""

from collections.abc import Iterator, Sequence
from math import dist

from turnpost.games.diplomacy.board import Board, space_of
from turnpost.games.diplomacy.picture.geometry import FAR, Geometry, Link
from turnpost.games.diplomacy.picture.inks import INK, text
from turnpost.games.drawing import BOLD, MIDDLE, Point, line, put, through

LINKS = {
    "Border": ("#6b4a8c", ""),
    "Border for armies": ("#9a6a1c", 'stroke-dasharray="9 5"'),
    "Border for fleets": ("#2f7fb0", 'stroke-dasharray="1 5"'),
}


def drawn(board: Board, geometry: Geometry) -> Iterator[str]:
    if geometry.barriers:
        yield _barrier(geometry.barriers)
    for link in geometry.links:
        if not _is_far(geometry, link):
            yield _link(link.along, _sort(board, link))
    far = [(link, _sort(board, link)) for link in geometry.links if _is_far(geometry, link)]
    for link, sort in far:
        colour, dashes = LINKS[sort]
        yield line(through(link.along), colour, 1.5, f'opacity=".4" {dashes}')
    for link, sort in far:
        yield put(_tag(link.between[1], sort), link.along[0])
        yield put(_tag(link.between[0], sort), link.along[-1])


def key(board: Board, geometry: Geometry) -> Iterator[tuple[str, str]]:
    if geometry.barriers:
        yield _barrier("M-12 0h30"), "No border"
    for sort in sorted({_sort(board, link) for link in geometry.links}):
        yield _link([(-18, 0), (18, 0)], sort), sort
    if any(_is_far(geometry, link) for link in geometry.links):
        yield _tag("abc", "Border"), "Borders on abc"


def _is_far(geometry: Geometry, link: Link) -> bool:
    return dist(link.along[0], link.along[-1]) > FAR * (2.5 if geometry.diagram else 1)


def _tag(location: str, sort: str) -> str:
    half, colour = round(4 + 3.4 * len(location)), LINKS[sort][0]
    plate = f'<rect x="-{half}" y="-8" width="{2 * half}" height="16" rx="8" fill="{colour}"/>'
    return plate + text((0, 4), location, 14, "#fff", f"{BOLD} {MIDDLE}")


def _sort(board: Board, link: Link) -> str:
    ways = (link.between, link.between[::-1])
    if not any(to in board.fleet.get(at, ()) for at, to in ways):
        return "Border for armies"
    ashore = any(space_of(to) in board.army.get(space_of(at), ()) for at, to in ways)
    return "Border" if ashore else "Border for fleets"


def _link(along: Sequence[Point], sort: str) -> str:
    (colour, dashes), path = LINKS[sort], through(along)
    ends = (
        f'<circle cx="{x}" cy="{y}" r="4.5" fill="{colour}" stroke="#fff"/>'
        for x, y in (along[0], along[-1])
    )
    return line(path, "#fff", 5, 'opacity=".7"') + line(path, colour, 2.8, dashes) + "".join(ends)


def _barrier(path: str) -> str:
    return line(path, INK, 8) + line(path, "#c9c5b8", 3.5)
