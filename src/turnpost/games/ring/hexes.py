"""The geometry of a board: flat-topped hexes numbered CCRR, even columns half a hex lower.

Distances and bearings are the same on any board. Whatever meets an edge belongs to a `Grid`.
"""

import math
from functools import cache, cached_property, lru_cache
from typing import Literal, get_args

Hex = str
Direction = Literal[
    "north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"
]

LONGEST_SIDE = 99  # a column and a row have two digits each
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)
COLUMN_WIDTH = math.sqrt(3) / 2  # in hex heights

_SIDES: dict[Direction, tuple[int, int]] = {
    "north": (0, -2),
    "northeast": (1, -1),
    "southeast": (1, 1),
    "south": (0, 2),
    "southwest": (-1, 1),
    "northwest": (-1, -1),
}


class Grid:
    """The hexes of a board of some size. `hex in grid` says whether any text is one of them."""

    def __init__(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        digits = [f"{number:02}" for number in range(LONGEST_SIDE + 1)]
        self._at = {
            (column, _half_rows(column, row)): digits[column] + digits[row]
            for column in range(1, columns + 1)
            for row in range(1, rows + 1)
        }
        self.hexes: tuple[Hex, ...] = tuple(self._at.values())  # in order of their numbers
        self._all = frozenset(self.hexes)
        self.neighbours = cache(self._neighbours)
        self.within = lru_cache(maxsize=2048)(self._within)
        self.outside = lru_cache(maxsize=64)(self._outside)
        self.toward = lru_cache(maxsize=8192)(self._toward)

    def __contains__(self, text: str) -> bool:
        return text in self._all

    @cached_property
    def index(self) -> dict[Hex, int]:
        """Where each is in `hexes`."""
        return {hex: index for index, hex in enumerate(self.hexes)}

    @cached_property
    def adjacent(self) -> list[list[int]]:
        """The neighbours of each hex, all by index."""
        index = self.index
        return [[index[beside] for beside in self.neighbours(hex)] for hex in self.hexes]

    def step(self, hex: Hex, direction: Direction) -> Hex | None:
        """The next hex that way, or None off the map. East and west zigzag along one row number."""
        x, y = _position(hex)
        if direction in _SIDES:
            dx, dy = _SIDES[direction]
        else:
            dx, dy = (1 if direction == "east" else -1), (1 if x % 2 else -1)
        return self._at.get((x + dx, y + dy))

    def _neighbours(self, hex: Hex) -> tuple[Hex, ...]:
        """The adjacent hexes that are on the map, clockwise from north."""
        (x, y), at = _position(hex), self._at
        return tuple([at[x + dx, y + dy] for dx, dy in _SIDES.values() if (x + dx, y + dy) in at])

    def _within(self, hex: Hex, radius: int) -> frozenset[Hex]:
        """Every hex of the map at most `radius` away, this one included."""
        (x, y), at = _position(hex), self._at
        radius = min(radius, self.columns + self.rows)
        return frozenset(
            at[x + dx, y + dy]
            for dx in range(-radius, radius + 1)
            for dy in range(abs(dx) - 2 * radius, 2 * radius - abs(dx) + 1, 2)
            if (x + dx, y + dy) in at
        )

    def _outside(self, hexes: frozenset[Hex]) -> frozenset[Hex]:
        return self._all - hexes

    def _toward(self, a: Hex, b: Hex) -> tuple[Hex, ...]:
        """The neighbours of a, the most nearly in a straight line to b first."""
        bx, by = _position(b)

        def squared_gap(hex: Hex) -> int:
            x, y = _position(hex)
            return 3 * (x - bx) ** 2 + (y - by) ** 2

        return tuple(sorted(self.neighbours(a), key=squared_gap))


@lru_cache(maxsize=8)
def grid_of(columns: int, rows: int) -> Grid:
    """Boards of one size share a grid, and so what it has worked out."""
    return Grid(columns, rows)


def _half_rows(column: int, row: int) -> int:
    """How far down a hex is. Counting half rows makes odd and even columns alike."""
    return 2 * row + 1 - column % 2


@cache
def _position(hex: Hex) -> tuple[int, int]:
    column = int(hex[:2])
    return column, _half_rows(column, int(hex[2:]))


@cache
def centre(hex: Hex) -> tuple[float, float]:
    """How far east and south the middle of a hex lies, in hex heights."""
    column, half_rows = _position(hex)
    return column * COLUMN_WIDTH, half_rows / 2


def distance(a: Hex, b: Hex) -> int:
    ax, ay = _position(a)
    bx, by = _position(b)
    across, down = abs(ax - bx), abs(ay - by)
    return across if across >= down else (across + down) // 2


def bearing(a: Hex, b: Hex) -> Direction:
    """The nearest of the eight directions from a to b; north if they are the same hex."""
    (ax, ay), (bx, by) = centre(a), centre(b)
    return DIRECTIONS[round(math.atan2(bx - ax, ay - by) / (math.pi / 4)) % 8]


def opposite(direction: Direction) -> Direction:
    return DIRECTIONS[(DIRECTIONS.index(direction) + 4) % 8]


def off_line(hex: Hex, a: Hex, b: Hex) -> int:
    """A measure, good only for comparing, of how far a hex lies from the line through a and b."""
    (x, y), (ax, ay), (bx, by) = _position(hex), _position(a), _position(b)
    return abs((bx - ax) * (y - ay) - (by - ay) * (x - ax))
