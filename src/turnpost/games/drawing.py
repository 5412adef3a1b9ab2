"""The SVG that every game's pictures are made of. `host.raster` says what a collage is."""

from collections.abc import Iterable
from html import escape

FONT = "'Alegreya Sans', 'Gill Sans', Calibri, sans-serif"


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


def collage(pieces: Iterable[str], width: int, height: int) -> str:
    """A whole picture. Each piece is a nested `<svg x y width height>`."""
    root = (
        f'<svg data-collage="" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'xmlns="http://www.w3.org/2000/svg" font-family="{FONT}">'
    )
    return "\n".join([root, *(" ".join(one.splitlines()) for one in pieces), "</svg>"])
