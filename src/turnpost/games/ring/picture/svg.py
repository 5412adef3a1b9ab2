"""Where hexes lie in a picture, how much room things take, and the pieces of its collage.

Lengths are in board units: pixels of the whole-board map. A close-up has two pixels to the unit.
"""

import math
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from turnpost.games import drawing
from turnpost.games.ring.hexes import Grid, Hex

Point = tuple[int, int]

# Whole numbers, so that every hex is drawn with the same pixels, which compress well.
COLUMN, ROW = 28, 32
CORNERS = ((-9, -16), (9, -16), (19, 0), (9, 16), (-9, 16), (-19, 0))

PAPER = "#f4ead0"
CARD = "#fffcf2"
INK = "#33261a"

# The widths of the bold letters in ems, near enough. The other faces are narrower.
_WIDTHS = {
    letter: width
    for letters, width in {
        " ',.:;il": 0.26, "Ij()-": 0.31, "frt?J": 0.34, "cs": 0.39, "Lvz": 0.44,
        "0123456789+\N{MULTIPLICATION SIGN}Faexy": 0.48,
        "ESTgko": 0.5, "Cbdhnpqu": 0.53, "ABKPRVYZ": 0.59,
        "DGOQUX": 0.65, "HNw": 0.7, "Mm": 0.81,
    }.items()
    for letter in letters
}  # fmt: skip
_WIDEST = 0.91


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def grown(self, by: int) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def gap(self, point: Point) -> float:
        x, y = point
        return math.hypot(max(self.x - x, 0, x - self.right), max(self.y - y, 0, y - self.bottom))

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] <= self.right and self.y <= point[1] <= self.bottom


class Piece(NamedTuple):
    """A drawing and where it goes. `body` is drawn from the corner of `box`, unless `ground`."""

    box: Box
    body: str
    ground: bool = False  # the body is opaque, uses board positions and is clipped to the box


def extent(grid: Grid) -> Box:
    """The whole board, with room for a heading and a legend if it is very small."""
    return Box(8, 14, COLUMN * max(grid.columns, 12) + 12, ROW * max(grid.rows, 10) + 20)


def cell_centre(column: int, row: int) -> Point:
    return column * COLUMN, row * ROW + (0 if column % 2 else ROW // 2)


@cache
def centre(hex: Hex) -> Point:
    return cell_centre(int(hex[:2]), int(hex[2:]))


def cell(hex: Hex) -> Box:
    """The brick that stands for a hex. Such bricks tile the board, as its hexes do."""
    x, y = centre(hex)
    return Box(x - COLUMN // 2, y - ROW // 2, COLUMN, ROW)


def around(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


@lru_cache(maxsize=2048)
def text_width(words: str, size: float) -> int:
    return round(size * sum(_WIDTHS.get(letter, _WIDEST) for letter in words)) + 1


def curve(points: list[Point], closed: bool = False) -> str:
    """A path that rounds off every corner between the points."""
    ring = [points[-1], *points, points[0]] if closed else [points[0], *points, points[-1]]
    middles = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in pairwise(ring)]
    bends = (
        f"Q{x} {y} {mx:g} {my:g}" for (x, y), (mx, my) in zip(points, middles[1:], strict=True)
    )
    return f"M{middles[0][0]:g} {middles[0][1]:g}{''.join(bends)}{'z' if closed else ''}"


def collage(pieces: Iterable[Piece], sheet: Box, zoom: int) -> str:
    """The picture that shows `sheet`."""
    placed = []
    for (x, y, width, height), body, ground in pieces:
        place = (x - sheet.x) * zoom, (y - sheet.y) * zoom, width * zoom, height * zoom
        left, top, kind = (x, y, 'data-inks=""') if ground else (0, 0, 'overflow="visible"')
        placed.append(drawing.piece(body, place, (left, top, width, height), kind))
    return drawing.collage(placed, sheet.width * zoom, sheet.height * zoom)
