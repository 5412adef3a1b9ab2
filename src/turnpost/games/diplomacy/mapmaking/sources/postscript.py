"""Reads the PostScript maps of DPjudge and njudge as text. Nothing in them is run.

The places of the spaces are in comments (DPjudge), in a NAME.info file (mapit), or where their
names are shown. Outlines are read only from maps made by DPeye, which are plain lists of points.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.mapmaking.sources.drawing import (
    CLOSED,
    LAND,
    NUMBER,
    WALL,
    WATER,
    Drawing,
    Mark,
    beside,
)

MOST_NAMES, MOST_LAYERS = 8, 20
AT = rf"({NUMBER})[ \t]+({NUMBER})[ \t]+"
LISTED = re.compile(rf"^%?[ \t]*{AT}\|?(\w+)[ \t|]+(?:[^|\n]*\|(?=.*\|))?([^|\n]*)", re.MULTILINE)
SHOWN = re.compile(rf"^{AT}moveto\s+1 -1 scale\s+\(([^()\n]*)\)", re.MULTILINE)
STEP = re.compile(rf"^[ \t]*((?:{NUMBER}[ \t]+){{2,6}})([mlc])[ \t]*$", re.MULTILINE)
FILLS = {"LandBrown": LAND, "SeaBlue": WATER, "MountainGrey": CLOSED, "IceGrey": CLOSED}


def drawings(board: Board, source: Path) -> Iterator[Drawing]:
    for name in _names(source):
        text = _text(source, f"{name}.ps") or _text(source, f"{name}.cmap.ps")
        listed = text.partition("% INFO")[2].partition("% MAP")[0] or _text(source, f"{name}.info")
        seeds = {
            code: complex(float(x), -float(y))
            for x, y, short, full in LISTED.findall(listed)
            if (code := board.find(short) or board.find(full))
        } or {
            code: complex(float(x), float(y))
            for x, y, shown in SHOWN.findall(text)
            if (code := board.find(shown))
        }
        yield from _drawings(text, seeds)


def _text(source: Path, name: str) -> str:
    return beside(source, name).decode("latin-1").replace("\r\n", "\n")


def _names(source: Path) -> list[str]:
    """The map's own name, and then those of the maps that it is built on."""
    if source.suffix != ".map":
        return [source.name.removeprefix("map.")]
    names = [source.stem]
    for name in names:
        used = re.findall(r"(?im)^(?:MAP|USES?)[ \t]+([\w-]+)", _text(source, f"{name}.map"))
        names += [each for each in dict.fromkeys(used) if each not in names]
        del names[MOST_NAMES:]
    return names


def _drawings(text: str, seeds: dict[str, complex]) -> Iterator[Drawing]:
    """One in which only black lines are borders, and one in which rivers are too."""
    yield Drawing(seeds)
    form = _procedure(text, "MapForm", "<<", "\n>>")
    matrix = re.search(rf"/Matrix \[ ({NUMBER}) 0 0 {NUMBER} {AT}\]\s+/BBox \[ 0 0 {AT}", form)
    ground = re.search("LandBrown|SeaBlue", form)
    if not (matrix and ground):
        return
    scale, left, bottom, across, up = map(float, matrix.groups())
    view = left, -bottom - scale * up, scale * across, scale * up
    names = dict.fromkeys(re.findall(r"\bInclude\w+", form)[:MOST_LAYERS])
    layers = [_procedure(text, name) for name in names]
    black = [layer for layer in layers if "BorderBlack" in layer or " f r" in layer]
    for chosen in (black, layers)[: 1 + (black != layers)] if min(view[2:]) > 0 else ():
        marks = [mark for layer in chosen for mark in _marks(text, layer)]
        yield Drawing(seeds, marks, view, FILLS[ground[0]])


def _marks(text: str, layer: str) -> Iterator[Mark]:
    """A layer sets a scale and a colour, and names the procedures that hold its outlines."""
    scaled, filled = re.search(rf"\t{AT}x\n", layer), re.search(r"\ts (\w+) f r", layer)
    scale = abs(float(scaled[1])) or 1 if scaled else 1
    transform, fill = f"scale({scale} -{scale})", FILLS.get(filled[1]) if filled else None
    for name in dict.fromkeys(re.findall(r"\bOutline\w+", layer)[:MOST_LAYERS]):
        steps = STEP.findall(_procedure(text, name))
        for line in "".join(verb.upper() + numbers for numbers, verb in steps).split("M")[1:]:
            element = f'path d="M{line}{"z" if fill else ""}"'
            if fill:
                yield Mark(fill, element, transform)
            yield Mark(WALL, element, transform, scale)


def _procedure(text: str, name: str, opening: str = "{", closing: str = "\n}") -> str:
    return text.partition(f"\n/{name} {opening}")[2].partition(closing)[0]
