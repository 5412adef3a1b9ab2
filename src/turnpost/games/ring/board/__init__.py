"""The board: what is in each hex, what the names mean, and what it costs to get about."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from itertools import accumulate

import msgspec

from turnpost.errors import TurnpostError
from turnpost.games.ring.board import map_file
from turnpost.games.ring.board.map_file import Place
from turnpost.games.ring.board.routes import Router
from turnpost.games.ring.hexes import Grid, Hex

__all__ = ["Board", "Place"]


class Board:
    """Built from the text of a map file, and never changed."""

    def __init__(self, text: str) -> None:
        file, ground, region = map_file.read(text)
        self._file = file
        self.grid: Grid = file.grids.grid
        self.ground: Mapping[Hex, str] = ground  # the terrain as it would be with no roads
        self.region: Mapping[Hex, str] = region
        self.places: Mapping[str, Place] = {place.name: place for place in file.places}
        self.place_at: Mapping[Hex, Place] = {place.hex: place for place in file.places}
        self.aliases: Mapping[str, str] = dict(map_file.other_names(file))
        self.rivers: Mapping[str, tuple[Hex, ...]] = {
            river.name: tuple(river.course.split()) for river in file.rivers
        }
        self.seas: Mapping[str, Hex] = file.seas  # where each name is written on the map
        self.roads: tuple[tuple[Hex, ...], ...] = tuple(
            tuple(road.course.split()) for road in file.roads
        )
        named = zip((road.name for road in file.roads), self.roads, strict=True)
        self.courses: Mapping[str, tuple[Hex, ...]] = {**dict(named), **self.rivers}  # to follow

    @cached_property
    def terrain(self) -> Mapping[Hex, str]:
        """A pass stays a pass, whatever road climbs it."""
        paved = {hex: "road" for road in self.roads for hex in road if self.ground[hex] != "pass"}
        return {**self.ground, **paved}

    @cached_property
    def crossings(self) -> frozenset[Hex]:
        """The river hexes that cost no more than dry ones: fords, bridges and places."""
        fords = {hex for river in self._file.rivers for hex in river.fords}
        return self._wet & fords.union(self.place_at, *self.roads)

    @cached_property
    def groups(self) -> Mapping[str, tuple[str, ...]]:
        groups: dict[str, tuple[str, ...]] = {}
        for entry in self._file.regions:
            if entry.group:
                groups[entry.group] = (*groups.get(entry.group, ()), entry.name)
        return groups

    @cached_property
    def regions(self) -> Mapping[str, frozenset[Hex]]:
        """The hexes of each region, and of each group of regions."""
        hexes = defaultdict(list)
        for hex, name in self.region.items():
            hexes[name].append(hex)
        regions = {entry.name: frozenset(hexes[entry.name]) for entry in self._file.regions}
        for group, members in self.groups.items():
            regions[group] = frozenset(hex for member in members for hex in hexes[member])
        return regions

    def area(self, name: str) -> frozenset[Hex]:
        """The hexes that a hex number or a name covers. A region wins over a place of its name."""
        name = self.aliases.get(name, name)
        if name in self.regions:
            return self.regions[name]
        if name in self.places:
            return frozenset([self.places[name].hex])
        if name in self.courses:
            return frozenset(self.courses[name])
        if name in self.grid:
            return frozenset([name])
        raise TurnpostError(f"{name} is not on the map.")

    def goal(self, name: str) -> frozenset[Hex]:
        """The hexes at which a journey to this name ends. A place wins over a region."""
        place = self.places.get(self.aliases.get(name, name))
        return frozenset([place.hex]) if place else self.area(name)

    def within_points(self, start: Hex, goal: Hex, points: int) -> list[Hex]:
        """The part of the cheapest way to a goal that these points pay for."""
        way = self.route(start, frozenset([goal])) or ()
        spent = accumulate(self._costs[hex] for hex in way)
        return [hex for hex, total in zip(way, spent, strict=True) if total <= points]

    def describe(self, hex: Hex) -> str:
        if hex in self.place_at:
            return f"{self.place_at[hex].name} ({hex})"
        return f"{hex} in {self.region[hex]}" if hex in self.region else f"{hex} at sea"

    def cost(self, hex: Hex, rope: bool = False) -> int | None:
        """The points to enter a hex, or None if it is closed."""
        return (self._roped_costs if rope else self._costs).get(hex)

    def route(
        self,
        start: Hex,
        goals: frozenset[Hex],
        avoid: frozenset[Hex] = frozenset(),
        rope: bool = False,
    ) -> tuple[Hex, ...] | None:
        """The cheapest way to any goal, without the start, or None if there is none.

        It enters no hex of `avoid`, even a goal. Of equal ways it takes the straightest.
        """
        return (self._roped_router if rope else self._router).route(start, goals, avoid)

    @cached_property
    def _wet(self) -> frozenset[Hex]:
        return frozenset(hex for course in self.rivers.values() for hex in course)

    @cached_property
    def _costs(self) -> dict[Hex, int]:
        points = msgspec.to_builtins(self._file.costs)
        costs = {hex: points[kind] for hex, kind in self.terrain.items() if kind in points}
        for hex in self._wet - self.crossings:
            costs[hex] += self._file.costs.river
        return costs

    @cached_property
    def _roped_costs(self) -> dict[Hex, int]:
        mountains = (hex for hex, kind in self.ground.items() if kind == "mountain")
        return self._costs | dict.fromkeys(mountains, self._file.costs.rope)

    @cached_property
    def _router(self) -> Router:
        return Router(self.grid, self._costs)

    @cached_property
    def _roped_router(self) -> Router:
        return Router(self.grid, self._roped_costs)
