"""Reads jDip's SVG maps. They are untrusted, so only shapes and their numbers are taken."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstring

from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.mapmaking.sources.drawing import (
    LAND,
    NUMBER,
    WATER,
    Drawing,
    Mark,
    beside,
)

SHAPES = {
    "path": ("d",),
    "polygon": ("points",),
    "polyline": ("points",),
    "rect": ("x", "y", "width", "height"),
    "circle": ("cx", "cy", "r"),
    "ellipse": ("cx", "cy", "rx", "ry"),
}
MOST_MAPS, DEEPEST = 8, 20
FIGURES = re.compile(r"[MmLlHhVvCcSsQqTtAaZzEe0-9.,+\s-]+", re.ASCII)
TRANSFORM = re.compile(r"(?:matrix|translate|scale|rotate)\s*\([Ee0-9.,+\s-]+\)", re.ASCII)


def drawings(board: Board, source: Path) -> Iterator[Drawing]:
    """Two for each map that variants.xml names: the shapes that are seen, and those clicked on."""
    names = (each.get("URI", "") for each in _parsed(source, source.name).iter("MAP_DEFINITION"))
    for name in list(dict.fromkeys(names))[:MOST_MAPS]:
        root = _parsed(source, name)
        seeds, view = dict(_units(board, root)), _view(root)
        styles = "".join(style.text or "" for style in root.iterfind(".//{*}style"))
        unfilled = set(re.findall(r"\.([\w-]{1,40})\s*\{[^{}]{0,200}?fill\s*:\s*none", styles))
        yield Drawing(seeds)
        for layer in ("MapLayer", "MouseLayer") if view else ():
            group = root.find(f".//*[@id='{layer}']")
            hollow = unfilled if layer == "MapLayer" else set()
            marks = [] if group is None else list(_marks(board, group, hollow, Mark(LAND, ""), 0))
            if any(mark.label in board.spaces for mark in marks):
                yield Drawing(seeds, marks, view)


def _parsed(source: Path, name: str) -> Element:
    try:
        return fromstring(beside(source, name))
    except (ParseError, ValueError, LookupError):
        return Element("nothing")


def _numbers(*texts: str) -> list[float]:
    return [float(number) for text in texts for number in re.findall(NUMBER, text)]


def _view(root: Element) -> tuple[float, ...]:
    view = _numbers(root.get("viewBox") or f"0 0 {root.get('width')} {root.get('height')}")
    return tuple(view) if len(view) == 4 and min(view[2:]) > 0 else ()


def _units(board: Board, root: Element) -> Iterator[tuple[str, complex]]:
    for province in root.iterfind(".//{*}PROVINCE"):
        code, unit = board.find(province.get("name", "")), province.find("{*}UNIT")
        at = [] if unit is None else _numbers(unit.get("x", ""), unit.get("y", ""))
        if code and len(at) == 2:
            yield code, complex(*at)


def _marks(
    board: Board, element: Element, unfilled: set[str], outer: Mark, depth: int
) -> Iterator[Mark]:
    tag, classes = element.tag.rpartition("}")[2], element.get("class", "")
    code = board.find(element.get("id", "").removeprefix("_"))
    label = code or outer.label
    if not code and re.search("water|sea", classes):
        label = label if label in board.seas else WATER
    transform = " ".join([outer.transform, *TRANSFORM.findall(element.get("transform", ""))])
    paint = element.get("fill", "") + element.get("style", "").replace(" ", "")
    hollow = unfilled & set(classes.split()) or paint.startswith("none") or "fill:none" in paint
    if not code and (hollow or re.search(r"[-/][nsewx]c\Z", element.get("id", ""))):
        return
    if tag == "g" and depth < DEEPEST:
        for child in element:
            yield from _marks(board, child, unfilled, Mark(label, "", transform), depth + 1)
    elif tag in SHAPES:
        given = ((key, element.get(key, "")) for key in SHAPES[tag])
        figures = (f'{key}="{value}"' for key, value in given if FIGURES.fullmatch(value))
        yield Mark(label, " ".join([tag, *figures]), transform.strip())
