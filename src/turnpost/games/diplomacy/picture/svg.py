"""The map's inks and lettering, and how a drawing is cut into the pieces of a collage."""

from collections.abc import Iterable
from math import ceil, floor

from turnpost.games import drawing

Point = tuple[float, float]

INK = "#2e261e"
PAPER = "#fbf6e8"
RED = "#c4161c"
BOLD, ITALIC, MIDDLE = 'font-weight="bold"', 'font-style="italic"', 'text-anchor="middle"'


def text(at: Point, words: str, size: float, colour: str = INK, style: str = "") -> str:
    return drawing.text(*at, words, size, f'fill="{colour}" {style}')


def through(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in points)


def put(body: str, at: Point, scale: float = 1) -> str:
    return f'<g transform="translate({at[0]:.1f} {at[1]:.1f}) scale({scale:g})">{body}</g>'


def piece(body: str, points: Iterable[Point], margin: int = 0) -> str:
    """One line of the collage: the part of a drawing that lies round these points."""
    xs, ys = zip(*points, strict=True)
    x, y = floor(min(xs)) - margin, floor(min(ys)) - margin
    width, height = ceil(max(xs)) + margin - x, ceil(max(ys)) + margin - y
    size = f'width="{width}" height="{height}"'
    return f'<svg x="{x}" y="{y}" {size} viewBox="{x} {y} {width} {height}">{body}</svg>'


def stamp(body: str, at: Point, reach: int) -> str:
    """A piece drawn round its own middle, so that it is rendered once for all its places."""
    x, y, side = round(at[0]) - reach, round(at[1]) - reach, 2 * reach
    size = f'width="{side}" height="{side}"'
    return f'<svg x="{x}" y="{y}" {size} viewBox="{-reach} {-reach} {side} {side}">{body}</svg>'
