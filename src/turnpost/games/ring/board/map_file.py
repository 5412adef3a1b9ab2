"""Reads the text of a map file and refuses one that does not describe a whole board."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Annotated

import msgspec

from turnpost.errors import TurnpostError
from turnpost.games.datafiles import Table, parse
from turnpost.games.ring.hexes import LONGEST_SIDE, Grid, Hex, distance, grid_of
from turnpost.text import clean

FILE = "map.toml"
GROUND = {
    ".": "clear",
    "f": "forest",
    "h": "hills",
    "p": "pass",
    "m": "marsh",
    "^": "mountain",
    "~": "sea",
}
CLOSED = ("mountain", "sea")
NO_REGION = "~"

Name = Annotated[str, msgspec.Meta(min_length=1)]
Points = Annotated[int, msgspec.Meta(ge=1, le=99)]
Side = Annotated[int, msgspec.Meta(ge=1, le=LONGEST_SIDE)]


class Costs(Table, frozen=True):
    clear: Points
    road: Points
    forest: Points
    hills: Points
    pass_: Points = msgspec.field(name="pass")
    marsh: Points
    river: Annotated[int, msgspec.Meta(ge=0, le=99)]
    rope: Points


class Grids(Table, frozen=True):
    terrain: str
    regions: str
    columns: Side = 56
    rows: Side = 46

    @property
    def grid(self) -> Grid:
        return grid_of(self.columns, self.rows)


class RegionEntry(Table, frozen=True):
    name: Name
    letter: Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9]\Z")]
    group: str = ""
    aliases: tuple[Name, ...] = ()


class Place(Table, frozen=True):
    name: Name
    hex: Hex
    aliases: tuple[Name, ...] = ()
    citadel: Annotated[int, msgspec.Meta(ge=0)] = 0  # the defence multiple, 0 if it is none


class RiverEntry(Table, frozen=True):
    name: Name
    course: str
    fords: tuple[Hex, ...] = ()
    aliases: tuple[Name, ...] = ()


class RoadEntry(Table, frozen=True):
    name: Name
    course: str


class MapFile(Table, frozen=True):
    costs: Costs
    grids: Grids
    regions: tuple[RegionEntry, ...]
    places: tuple[Place, ...]
    rivers: tuple[RiverEntry, ...] = ()
    roads: tuple[RoadEntry, ...] = ()
    seas: dict[str, Hex] = msgspec.field(default_factory=dict)
    group_aliases: dict[str, tuple[str, ...]] = msgspec.field(default_factory=dict)


def read(text: str) -> tuple[MapFile, dict[Hex, str], dict[Hex, str]]:
    """The checked file, the ground of every hex, and the region of every land hex."""
    text = clean(text)
    file = parse({FILE: text}, FILE, MapFile)
    ground = _grid(text, file.grids, "terrain", GROUND)
    region = _regions(text, file, ground)
    _check_places(file, ground)
    _check_courses(file, ground)
    _check_names(file)
    return file, ground, region


def other_names(file: MapFile) -> Iterator[tuple[str, str]]:
    """Each alias with the name that it stands for."""
    for entries in (file.places, file.regions, file.rivers):
        for entry in entries:
            yield from ((alias, entry.name) for alias in entry.aliases)
    for group, aliases in file.group_aliases.items():
        yield from ((alias, group) for alias in aliases)


def _fault(message: str) -> TurnpostError:
    return TurnpostError(f"{FILE}: {message}.")


def _grid(text: str, grids: Grids, key: str, meanings: Mapping[str, str]) -> dict[Hex, str]:
    grid: str = getattr(grids, key)
    first_line = text.count("\n", 0, max(text.find(grid), 0)) + 1
    cells: dict[Hex, str] = {}
    row = 0
    for number, line in enumerate(grid.split("\n"), first_line):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        row += 1
        label, *blocks = line.split()
        signs = "".join(blocks)
        where = f"line {number} (grids.{key})"
        if label != f"{row:02}":
            raise _fault(f"{where} should begin with the row number {row:02}")
        if len(signs) != grids.columns:
            raise _fault(
                f"{where} has {len(signs)} hexes and needs {grids.columns} (grids.columns)"
            )
        for column, sign in enumerate(signs, 1):
            if sign not in meanings:
                raise _fault(f"{where} has the unknown sign {sign!r} in column {column:02}")
            cells[f"{column:02}{label}"] = meanings[sign]
    if row != grids.rows:
        raise _fault(f"grids.{key} has {row} rows and needs {grids.rows} (grids.rows)")
    return cells


def _regions(text: str, file: MapFile, ground: Mapping[Hex, str]) -> dict[Hex, str]:
    names = {NO_REGION: ""}
    for entry in file.regions:
        if entry.letter in names:
            raise _fault(f"regions {names[entry.letter]} and {entry.name} share a letter")
        names[entry.letter] = entry.name
    cells = _grid(text, file.grids, "regions", names)
    region = {hex: name for hex, name in cells.items() if ground[hex] != "sea"}
    for hex, name in region.items():
        if not name:
            raise _fault(f"grids.regions gives the land hex {hex} no region")
    drawn = set(region.values())
    for entry in file.regions:
        if entry.name not in drawn:
            raise _fault(f"grids.regions gives {entry.name} no land")
    return region


def _check_places(file: MapFile, ground: Mapping[Hex, str]) -> None:
    taken: dict[Hex, str] = {}
    for place in file.places:
        if place.hex not in ground:
            raise _fault(f"places: {place.name} is in {place.hex}, which is off the map")
        if ground[place.hex] in CLOSED:
            raise _fault(f"places: {place.name} is in {place.hex}, which is {ground[place.hex]}")
        if place.hex in taken:
            raise _fault(f"places: {taken[place.hex]} and {place.name} share {place.hex}")
        taken[place.hex] = place.name
    for name, hex in file.seas.items():
        if ground.get(hex) != "sea":
            raise _fault(f"seas: {name} is in {hex}, which is not sea")


def _check_courses(file: MapFile, ground: Mapping[Hex, str]) -> None:
    for river in file.rivers:
        course = _course(f"rivers: {river.name}", river.course, ground)
        for ford in river.fords:
            if ford not in course:
                raise _fault(f"rivers: {river.name} does not run through its ford {ford}")
    for road in file.roads:
        _course(f"roads: {road.name}", road.course, ground)


def _course(where: str, text: str, ground: Mapping[Hex, str]) -> list[Hex]:
    course = text.split()
    if len(course) < 2:
        raise _fault(f"{where} needs a course of two hexes or more")
    for hex in course:
        if hex not in ground:
            raise _fault(f"{where} runs through {hex}, which is off the map")
        if ground[hex] in CLOSED:
            raise _fault(f"{where} runs through {hex}, which is {ground[hex]}")
    for a, b in pairwise(course):
        if distance(a, b) != 1:
            raise _fault(f"{where} goes from {a} to {b}, which are not adjacent")
    return course


def _check_names(file: MapFile) -> None:
    """A place may share its name with a region. No other name may mean two things."""
    groups = sorted({entry.group for entry in file.regions} - {""})
    for group in file.group_aliases:
        if group not in groups:
            raise _fault(f"group_aliases: no region is in the group {group}")
    others = [river.name for river in file.rivers] + [alias for alias, _ in other_names(file)]
    for entries in (file.places, file.regions):
        seen = set()
        for name in [entry.name for entry in entries] + groups + others:
            if name.casefold() in seen:
                raise _fault(f"the name {name} is given twice")
            seen.add(name.casefold())
