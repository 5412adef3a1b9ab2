"""Writes a geometry as the text of map.toml."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from msgspec import to_builtins

from turnpost.games.diplomacy.picture.geometry import Geometry


def text(geometry: Geometry, comment: str) -> str:
    top = to_builtins(geometry)
    spaces, links = top.pop("spaces"), top.pop("links")
    lines = [f"# {comment}", "", *_entries(top)]
    if links:
        lines += ["links = [", *(f"    {_value(link)}," for link in links), "]"]
    for code, shape in sorted(spaces.items()):
        lines += ["", f"[spaces.{code}]", *_entries(shape)]
    return "\n".join(lines) + "\n"


def path(points: Iterable[Sequence[float]]) -> str:
    """An SVG path of straight lines, in the form that `geometry.rings` reads."""
    first, *rest = points
    steps = (f"{x1 - x0:g} {y1 - y0:g}" for (x0, y0), (x1, y1) in pairwise([first, *rest]))
    return f"M{first[0]:g} {first[1]:g}l{' '.join(steps)}"


def _entries(table: dict[str, Any]) -> Iterator[str]:
    return (f"{key} = {_value(value)}" for key, value in table.items() if value)


def _value(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(_entries(value)) + " }"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", " ")
