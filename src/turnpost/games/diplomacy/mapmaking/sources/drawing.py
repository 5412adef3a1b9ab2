"""What another judge's map shows, reduced to numbers and path data."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

# What a mark can be, if it is not a space.
LAND, WATER, CLOSED, WALL = "(land)", "(water)", "(closed)", "(wall)"

LARGEST = 5_000_000  # bytes in a map
NUMBER = r"-?(?:\d{1,7}(?:\.\d*)?|\.\d+)"


class Mark(NamedTuple):
    label: str
    element: str  # an SVG shape with no paint, such as `path d="M0 0h9v9z"`
    transform: str = ""
    scale: float = 1  # that of the transform, which a wall's thickness must undo


class Drawing(NamedTuple):
    seeds: dict[str, complex]  # a point in each space
    marks: Sequence[Mark] = ()  # from the bottom up
    view: tuple[float, ...] = ()  # left, top, width and height
    ground: str = LAND  # what lies under the marks


def beside(source: Path, name: str) -> bytes:
    """A file in the source's own folder, or nothing if it is missing or too large to be a map."""
    try:
        file = source.parent / Path(name).name
        return file.read_bytes() if file.is_file() and file.stat().st_size <= LARGEST else b""
    except (OSError, ValueError):
        return b""
