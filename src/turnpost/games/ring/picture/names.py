"""Letters the names of places, regions and waters wherever the markers leave room."""

from collections.abc import Iterator, Mapping
from functools import lru_cache, partial

from turnpost.games.drawing import BOLD, ITALIC, MIDDLE, text
from turnpost.games.ring.board import Board
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.picture import symbols
from turnpost.games.ring.picture.layout import Layout, beside
from turnpost.games.ring.picture.marks import Mark
from turnpost.games.ring.picture.svg import (
    INK,
    PAPER,
    Box,
    Piece,
    Point,
    around,
    centre,
    text_width,
)

_WATER = f'{ITALIC} fill="#2c5f80"'
_REGION = f'{BOLD} fill="#8a4b38"'
_LEAST_NAMED = 4  # hexes of a region that must be in sight


def places(
    board: Board, layout: Layout, size: int, headings: Mapping[Hex, Mark]
) -> tuple[list[Piece], list[Hex]]:
    """The names, and the places that have no room for theirs. Citadels choose first."""
    pieces, unnamed = [], []
    for hex in sorted(headings, key=lambda hex: headings[hex].key != "Citadel"):
        x, y = centre(hex)
        symbol, words, key, _ = headings[hex]
        indent = size + 3 if key == "Citadel" else 3
        width, height = indent + text_width(words, size) + 2, size + 2
        under = [Box(x - width * part // 6, y + 14, width, height) for part in (3, 2, 4)]
        near = [*under, *beside((x, y + 4), width, height, 10)]
        further = beside((x, y), width, height, 20)
        rivals = [centre(other) for other in board.grid.within(hex, 6) & board.place_at.keys()]
        fitting = partial(_is_nearest, (x, y), rivals)
        if box := layout.place(filter(fitting, near)) or layout.place(filter(fitting, further)):
            flag = symbols.put(symbol, size / 2 + 2, size / 2 + 1, size) if key == "Citadel" else ""
            name = text(indent, size * 0.85, words, size, f'{BOLD} fill="{INK}"')
            pieces.append(Piece(box, _clearing(width, height) + flag + name))
        else:
            unnamed.append(hex)
    return pieces, unnamed


def _is_nearest(place: Point, places: list[Point], box: Box) -> bool:
    """A name that lay nearer to another place would be read as that one's."""
    gap = box.gap((place[0], place[1] + 4))
    return all(box.gap((x, y + 4)) >= gap for x, y in places)


def _clearing(width: int, height: int) -> str:
    """A patch of paper, so that a name is not read against numbers and peaks."""
    return f'<rect width="{width}" height="{height}" rx="5" fill="{PAPER}" fill-opacity=".9"/>'


def heartland(board: Board, region: str, window: Box) -> list[Point]:
    """The middles of a region's hexes in the window, the most central first."""
    return list(filter(window.holds, _inmost_first(board.regions.get(region, frozenset()))))


def lands(board: Board, layout: Layout, size: int) -> list[Piece]:
    """Regions, rivers and seas. One that finds no room is left out."""
    pieces: list[Piece] = []
    for name in board.regions:
        spots = heartland(board, name, layout.window)
        if name not in board.groups and len(spots) >= _LEAST_NAMED:
            pieces += _region(layout, name.upper(), spots, size + (3 if len(spots) > 70 else 0))
    for name, course in board.rivers.items():
        spots = list(filter(layout.window.holds, map(centre, course[1:-1])))
        middle_first = spots[len(spots) // 2 :] + spots[: len(spots) // 2][::-1]
        width = text_width(name, size) + 2
        banks = (Box(x + 6, y - 4, width, size + 3) for x, y in middle_first)
        if box := layout.place(box for box in banks if layout.free(box, tidy=True)):
            body = _clearing(width, size + 3) + text(3, size * 0.85, name, size, _WATER)
            pieces.append(Piece(box, body))
    for name, hex in board.seas.items():
        pieces += _sea(layout, name, centre(hex), size + 2)
    return pieces


@lru_cache(maxsize=128)
def _inmost_first(hexes: frozenset[Hex]) -> list[Point]:
    points = sorted(map(centre, hexes))
    count, sum_x, sum_y = len(points), sum(x for x, _ in points), sum(y for _, y in points)
    return sorted(
        points, key=lambda at: (at[0] * count - sum_x) ** 2 + (at[1] * count - sum_y) ** 2
    )


def _region(layout: Layout, name: str, spots: list[Point], size: int) -> Iterator[Piece]:
    spacing = size // 6
    extent = around(spots)
    upright = extent.height > 3 * extent.width + 250
    too_long = text_width(name, size) + spacing * len(name) > extent.width and not upright
    rows = name.rsplit(" ", 1) if too_long else [name]
    length = max(text_width(row, size) + spacing * len(row) for row in rows) + 6
    depth = size * len(rows) + 2
    style = f'{_REGION} {MIDDLE} letter-spacing="{spacing}"'
    body = "".join(
        text(length / 2, size * (n + 0.88), row, size, style) for n, row in enumerate(rows)
    )
    width, height = length, depth
    if upright:
        width, height = depth, length
        body = f'<g transform="translate(0 {length}) rotate(-90)">{body}</g>'
    choices = (Box(x - width // 2, y + 3 - height // 2, width, height) for x, y in spots[:40])
    if box := layout.place(box for box in choices if layout.free(box, tidy=True)):
        layout.take(box.grown(8))  # two names side by side would read as one
        yield Piece(box, _clearing(width, height) + body)


def _sea(layout: Layout, name: str, at: Point, size: int) -> Iterator[Piece]:
    width = text_width(name, size) + 2 * len(name)
    if box := layout.place([Box(at[0] - width // 2, at[1] - size // 2, width, size + 4)]):
        style = f'{_WATER} {MIDDLE} letter-spacing="2"'
        yield Piece(box, text(width / 2, size * 0.85, name, size, style))
