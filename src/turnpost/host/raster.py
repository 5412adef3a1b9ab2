"""Turns a game's SVG into a small PNG, with the shipped font and no other.

Any SVG will do, but resvg takes about a second over a detailed board. So a game may send a collage:
a root marked `data-collage`, and then, a line each, nested `<svg x y width height>` pieces at whole
pixels that inherit nothing. Each piece is drawn once, remembered, and pasted wherever it recurs.
An opaque piece marked `data-inks` is printed in only the colours that it names, which packs small.
"""

import html
import io
import re
import threading
from functools import lru_cache

import resvg_py
from cachetools import LRUCache, cached
from PIL import Image, ImageColor

from turnpost.errors import TurnpostError
from turnpost.resources import FONT_FILES

FONT = "Alegreya Sans"

# The pixels of a few dozen pictures fill the first. Packed, thousands of pieces fit in the second.
_PIXEL_BYTES_KEPT, _PACKED_BYTES_KEPT = 28_000_000, 20_000_000
_COLLAGE = re.compile(r'<svg data-collage="" width="(\d+)" height="(\d+)"')
_PIECE = re.compile(r'<svg x="(-?\d+)" y="(-?\d+)" ')
_LABEL = re.compile(r' aria-label="([^"]*)"')
_INK = re.compile(r'"(#[0-9a-f]{6})"')


@lru_cache(maxsize=4)  # in an open game, every seat gets the same map
def png(svg: str) -> bytes:
    """The picture on white, in 128 colours. The same SVG always gives the same bytes."""
    image = _collage(svg) or _on_white(_unpacked(_draw(svg)))
    file = io.BytesIO()
    image.quantize(128, Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=4)
    return file.getvalue()


def description(svg: str) -> str:
    """What the picture shows, in words, if its root has an `aria-label`."""
    label = _LABEL.search(svg.partition(">")[0])
    return html.unescape(label[1]) if label else ""


def _collage(svg: str) -> Image.Image | None:
    root = _COLLAGE.match(svg)
    if not root:
        return None
    image = Image.new("RGB", (int(root[1]), int(root[2])), "white")
    for line in svg.strip().split("\n")[1:-1]:
        at = _PIECE.match(line)
        if not at:
            return None
        piece = _piece('<svg xmlns="http://www.w3.org/2000/svg" ' + line[at.end() :])
        image.paste(piece, (int(at[1]), int(at[2])), piece if piece.mode == "RGBA" else None)
    return image


def _bytes_in(piece: Image.Image) -> int:
    return piece.width * piece.height * (1 if piece.mode == "P" else 4)


@cached(LRUCache(_PIXEL_BYTES_KEPT, getsizeof=_bytes_in), lock=threading.Lock())
def _piece(svg: str) -> Image.Image:
    _, drawn = _packed(svg)
    image = _unpacked(drawn)
    if image.getchannel("A").getextrema() == (255, 255):
        image = image.convert("RGB")  # pasted with no blending
        if "data-inks" in svg[: svg.index(">")]:
            image = image.quantize(palette=_inks(svg), dither=Image.Dither.NONE)
    return image


@cached(
    LRUCache(_PACKED_BYTES_KEPT, getsizeof=lambda kept: sum(map(len, kept))), lock=threading.Lock()
)
def _packed(svg: str) -> tuple[str, bytes]:
    """With its SVG, which takes up room too."""
    return svg, _draw(svg)


def _unpacked(drawn: bytes) -> Image.Image:
    return Image.open(io.BytesIO(drawn), formats=["PNG"]).convert("RGBA")


def _inks(svg: str) -> Image.Image:
    palette = Image.new("P", (1, 1))
    inks = sorted(set(_INK.findall(svg)))[:256]
    palette.putpalette([part for ink in inks for part in ImageColor.getrgb(ink)])
    return palette


def _on_white(image: Image.Image) -> Image.Image:
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper


def _draw(svg: str) -> bytes:
    try:
        return resvg_py.svg_to_bytes(
            svg_string=svg,
            skip_system_fonts=True,
            font_files=[str(file) for file in FONT_FILES],
            font_family=FONT,
            serif_family=FONT,
            sans_serif_family=FONT,
            cursive_family=FONT,
            fantasy_family=FONT,
            monospace_family=FONT,
        )
    except ValueError as error:
        raise TurnpostError(f"A picture could not be drawn: {error}") from None
