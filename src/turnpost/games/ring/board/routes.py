"""Cheapest routes across a board, given what each hex costs to enter."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from turnpost.games.ring.hexes import Grid, Hex, distance, off_line

_FIELDS_KEPT = 128  # about 8 bytes a hex each


class Router:
    """Finds routes. `costs` holds the open hexes only.

    The search runs on list indexes, which is several times faster than on hex numbers.
    """

    def __init__(self, grid: Grid, costs: Mapping[Hex, int]) -> None:
        self._grid = grid
        self._costs = [costs.get(hex, 0) for hex in grid.hexes]
        self._field = lru_cache(maxsize=_FIELDS_KEPT)(self._spread)

    def route(
        self, start: Hex, goals: frozenset[Hex], avoid: frozenset[Hex]
    ) -> tuple[Hex, ...] | None:
        if start in goals:
            return ()
        # Most routes never meet what they would avoid, and so can share one field.
        direct = self._descend(start, goals, self._field(goals, frozenset()))
        if direct is None or avoid.isdisjoint(direct):
            return direct
        return self._descend(start, goals - avoid, self._field(goals, avoid))

    def _spread(self, goals: frozenset[Hex], avoid: frozenset[Hex]) -> list[int]:
        """For each hex, the points to enter it and go on to a goal; 0 where there is no way."""
        adjacent, index_of = self._grid.adjacent, self._grid.index
        unvisited = self._costs.copy()
        for hex in avoid:
            unvisited[index_of[hex]] = 0
        field = [0] * len(unvisited)
        waiting: defaultdict[int, list[list[int]]] = defaultdict(list)
        waiting[0].append([index_of[hex] for hex in goals])
        while waiting:
            points = min(waiting)
            for group in waiting.pop(points):
                for index in group:
                    # A hex costs the same from every side, so its first visit is its cheapest.
                    if unvisited[index]:
                        field[index] = total = points + unvisited[index]
                        unvisited[index] = 0
                        waiting[total].append(adjacent[index])
        return field

    def _descend(
        self, start: Hex, goals: frozenset[Hex], field: list[int]
    ) -> tuple[Hex, ...] | None:
        adjacent, index_of, hexes = self._grid.adjacent, self._grid.index, self._grid.hexes
        if not any(field[index] for index in adjacent[index_of[start]]):
            return None
        _, aim = min((distance(start, goal), goal) for goal in goals)
        path: list[Hex] = []
        here = start
        while here not in goals:
            around = adjacent[index_of[here]]
            least = min([field[index] for index in around if field[index]])
            best = [hexes[index] for index in around if field[index] == least]
            here = min(best, key=lambda hex: off_line(hex, start, aim))
            path.append(here)
        return tuple(path)
