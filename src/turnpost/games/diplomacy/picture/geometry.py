"""A variant's `map.toml`: the shape of every space, in pixels from the top left corner."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import Annotated

from msgspec import Meta, field

from turnpost.errors import TurnpostError
from turnpost.games.datafiles import Table, parse
from turnpost.games.diplomacy.board import Board, space_of
from turnpost.games.diplomacy.board_file import MAP_FILE, Coast, Name

LONGEST_SIDE = 4000
FAR = 260  # pixels; a longer link is hard to follow, so each end names the other

Pixel = Annotated[int, Meta(ge=0, le=LONGEST_SIDE)]
Side = Annotated[int, Meta(ge=600, le=LONGEST_SIDE)]
Point = tuple[Pixel, Pixel]
Corner = tuple[float, float]
Path = Annotated[str, Meta(pattern=r"^[MmLlHhVvCcSsQqTtAaZz0-9.,\s-]*\Z")]  # as in SVG


class Shape(Table, frozen=True):
    outline: Path
    box: tuple[Point, Point]  # the outline's top left and bottom right
    unit: Point
    label: Point  # the middle of the name
    lines: tuple[Name, ...]  # the name, as it is broken to fit
    size: Annotated[int, Meta(ge=6, le=60)]
    centre: Point | None = None
    coasts: dict[Coast, Point] = field(default_factory=dict)  # where fleets stand


class Link(Table, frozen=True):
    """A border that is drawn as a line, since the shapes do not show it truly."""

    between: tuple[str, str]  # locations
    along: Annotated[tuple[Point, ...], Meta(min_length=2)]


class Geometry(Table, frozen=True):
    width: Side
    height: Side
    spaces: dict[str, Shape]
    credits: str = ""
    closed: Path = ""  # land that is out of play
    frontiers: Path = ""  # round the powers' first territories
    waterways: Path = ""  # straits and canals that are too narrow to show as sea
    barriers: Path = ""  # between spaces that touch, but do not border
    links: tuple[Link, ...] = ()
    diagram: bool = False  # the spaces are tiles on blank paper

    def stand(self, location: str) -> Point:
        code, _, coast = location.partition("/")
        shape = self.spaces[code]
        return next((at for name, at in shape.coasts.items() if name == coast), shape.unit)

    def border(self, one: str, other: str) -> list[list[Corner]]:
        """Each unbroken stretch of the line between two spaces."""
        theirs = {corner for ring in rings(self.spaces[other].outline) for corner in ring}
        stretches = []
        for ring in rings(self.spaces[one].outline):
            start = next((n for n, corner in enumerate(ring) if corner not in theirs), 0)
            runs = groupby(ring[start:-1] + ring[:start], theirs.__contains__)
            stretches += [list(run) for shared, run in runs if shared]
        return [stretch for stretch in stretches if len(stretch) > 1]


def path(points: Iterable[Sequence[float]]) -> str:
    """An SVG path of straight lines, in the form that `rings` reads."""
    first, *rest = points
    steps = (f"{x1 - x0:g} {y1 - y0:g}" for (x0, y0), (x1, y1) in pairwise([first, *rest]))
    return f"M{first[0]:g} {first[1]:g}l{' '.join(steps)}"


def rings(outline: str) -> Iterator[list[Corner]]:
    """The closed rings of a path as `path` writes it."""
    for ring in outline.split("M")[1:]:
        x, y, *steps = map(float, ring.replace("l", " ").replace("z", "").split())
        corners = [(x, y)]
        for across, down in zip(steps[::2], steps[1::2], strict=True):
            corners.append((corners[-1][0] + across, corners[-1][1] + down))
        yield [*corners, corners[0]]


def inside(point: Corner, outline: str) -> bool:
    x, y = point
    crossings = sum(
        (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0)
        for ring in rings(outline)
        for (x0, y0), (x1, y1) in pairwise(ring)
    )
    return crossings % 2 == 1


def read(board: Board) -> Geometry:
    """The board's geometry, if it has a place for everything on the board."""
    geometry = parse(board.data, MAP_FILE, Geometry)
    linked = (space_of(at) for link in geometry.links for at in link.between)
    for code in (*geometry.spaces, *linked):
        if code not in board.spaces:
            raise TurnpostError(f'{MAP_FILE} draws "{code}", which is not a space of the variant.')
    for code, space in board.spaces.items():
        shape = geometry.spaces.get(code)
        if shape is None:
            fault = "is not drawn"
        elif space.centre and shape.centre is None:
            fault = "has no place for its centre"
        elif shape.coasts.keys() != space.coasts.keys():
            fault = "does not have the coasts that the variant gives it"
        elif any(low >= high for low, high in zip(*shape.box, strict=True)):
            fault = "has an empty box"
        else:
            continue
        raise TurnpostError(f"{MAP_FILE}: {space.name} ({code}) {fault}.")
    return geometry
