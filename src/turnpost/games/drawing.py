"""The SVG that every game's pictures are made of. `host.raster` says what a collage is."""

import re
from collections.abc import Iterable
from html import escape
from math import ceil, floor

FONT = "'Alegreya Sans', 'Gill Sans', Calibri, sans-serif"
BOLD, ITALIC, MIDDLE = 'font-weight="bold"', 'font-style="italic"', 'text-anchor="middle"'
_PLACE = re.compile(r'^<svg x="(-?\d+)" y="(-?\d+)" ')

Point = tuple[float, float]
Area = tuple[int, int, int, int]  # left, top, width and height


def text(x: float, y: float, words: str, size: float, style: str = "") -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in words)
    return (
        f'<text x="{x:g}" y="{y:g}" font-size="{size:g}" word-spacing="{size / 10:g}" {style}>'
        f"{escape(printable)}</text>"
    )


def line(path: str, colour: str, width: float, style: str = "") -> str:
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:g}" '
        f'stroke-linecap="round" stroke-linejoin="round" {style}/>'
    )


def through(points: Iterable[Point]) -> str:
    """A path of straight lines."""
    return "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in points)


def put(body: str, at: Point, scale: float = 1) -> str:
    return f'<g transform="translate({at[0]:.1f} {at[1]:.1f}) scale({scale:g})">{body}</g>'


def piece(body: str, place: Area, shown: Area, style: str = "") -> str:
    """One piece of a collage: the `shown` part of a drawing, fitted to a place in the picture."""
    (x, y, width, height), box = place, " ".join(map(str, shown))
    size = f'width="{width}" height="{height}" viewBox="{box}" {style}'.rstrip()
    return f'<svg x="{x}" y="{y}" {size}>{body}</svg>'


def cut_out(body: str, points: Iterable[Point], margin: int = 0) -> str:
    """The piece of a drawing that lies round these points."""
    xs, ys = zip(*points, strict=True)
    x, y = floor(min(xs)) - margin, floor(min(ys)) - margin
    area = x, y, ceil(max(xs)) + margin - x, ceil(max(ys)) + margin - y
    return piece(body, area, area)


def stamp(body: str, at: Point, reach: int) -> str:
    """A piece drawn round its own middle, so that it is rendered once for all its places."""
    x, y, side = round(at[0]) - reach, round(at[1]) - reach, 2 * reach
    return piece(body, (x, y, side, side), (-reach, -reach, side, side))


def collage(pieces: Iterable[str], width: int, height: int) -> str:
    """A whole picture, from the bottom piece up."""
    root = (
        f'<svg data-collage="" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'xmlns="http://www.w3.org/2000/svg" font-family="{FONT}">'
    )
    return "\n".join([root, *(" ".join(one.splitlines()) for one in pieces), "</svg>"])


def cropped(picture: str, shown: Area) -> str:
    """Part of a collage. Its pieces are only moved, so none has to be drawn again."""
    left, top, width, height = shown

    def moved(place: re.Match[str]) -> str:
        return f'<svg x="{int(place[1]) - left}" y="{int(place[2]) - top}" '

    return collage((_PLACE.sub(moved, one) for one in picture.split("\n")[1:-1]), width, height)


def described(picture: str, words: str) -> str:
    """The picture with a sentence that says what it shows, which is its alt text in a letter."""
    return picture.replace(">", f' role="img" aria-label="{escape(words)}">', 1)
