"""The geometry of the sheet: flat-topped hexes numbered CCRR, even columns half a hex lower."""

import math
from functools import cache, lru_cache
from typing import Literal, get_args

Hex = str
Direction = Literal[
    "north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"
]

COLUMNS = 56
ROWS = 46
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)
HEXES: tuple[Hex, ...] = tuple(
    f"{column:02}{row:02}" for column in range(1, COLUMNS + 1) for row in range(1, ROWS + 1)
)
COLUMN_WIDTH = math.sqrt(3) / 2  # in hex heights

# Counting half rows makes odd and even columns alike: hex -> (column, half rows down).
_POSITION = {hex: (int(hex[:2]), 2 * int(hex[2:]) + 1 - int(hex[:2]) % 2) for hex in HEXES}
_AT = {position: hex for hex, position in _POSITION.items()}
_SIDES: dict[Direction, tuple[int, int]] = {
    "north": (0, -2),
    "northeast": (1, -1),
    "southeast": (1, 1),
    "south": (0, 2),
    "southwest": (-1, 1),
    "northwest": (-1, -1),
}


def on_map(hex: Hex) -> bool:
    return hex in _POSITION


@cache
def centre(hex: Hex) -> tuple[float, float]:
    """How far east and south the middle of a hex lies, in hex heights."""
    column, half_rows = _POSITION[hex]
    return column * COLUMN_WIDTH, half_rows / 2


@cache
def neighbours(hex: Hex) -> tuple[Hex, ...]:
    """The adjacent hexes that are on the map, clockwise from north."""
    x, y = _POSITION[hex]
    return tuple([_AT[x + dx, y + dy] for dx, dy in _SIDES.values() if (x + dx, y + dy) in _AT])


def distance(a: Hex, b: Hex) -> int:
    ax, ay = _POSITION[a]
    bx, by = _POSITION[b]
    across, down = abs(ax - bx), abs(ay - by)
    return across if across >= down else (across + down) // 2


def step(hex: Hex, direction: Direction) -> Hex | None:
    """The next hex that way, or None off the map. East and west zigzag along one row number."""
    x, y = _POSITION[hex]
    if direction in _SIDES:
        dx, dy = _SIDES[direction]
    else:
        dx, dy = (1 if direction == "east" else -1), (1 if x % 2 else -1)
    return _AT.get((x + dx, y + dy))


def bearing(a: Hex, b: Hex) -> Direction:
    """The nearest of the eight directions from a to b; north if they are the same hex."""
    (ax, ay), (bx, by) = centre(a), centre(b)
    return DIRECTIONS[round(math.atan2(bx - ax, ay - by) / (math.pi / 4)) % 8]


def opposite(direction: Direction) -> Direction:
    return DIRECTIONS[(DIRECTIONS.index(direction) + 4) % 8]


@lru_cache(maxsize=2048)
def within(hex: Hex, radius: int) -> frozenset[Hex]:
    """Every hex of the map at most `radius` away, this one included."""
    x, y = _POSITION[hex]
    radius = min(radius, COLUMNS + ROWS)
    return frozenset(
        _AT[x + dx, y + dy]
        for dx in range(-radius, radius + 1)
        for dy in range(abs(dx) - 2 * radius, 2 * radius - abs(dx) + 1, 2)
        if (x + dx, y + dy) in _AT
    )


@lru_cache(maxsize=64)
def outside(hexes: frozenset[Hex]) -> frozenset[Hex]:
    return frozenset(HEXES) - hexes


@lru_cache(maxsize=8192)
def toward(a: Hex, b: Hex) -> tuple[Hex, ...]:
    """The neighbours of a, the most nearly in a straight line to b first."""
    bx, by = _POSITION[b]

    def squared_gap(hex: Hex) -> int:
        x, y = _POSITION[hex]
        return 3 * (x - bx) ** 2 + (y - by) ** 2

    return tuple(sorted(neighbours(a), key=squared_gap))


def off_line(hex: Hex, a: Hex, b: Hex) -> int:
    """A measure, good only for comparing, of how far a hex lies from the line through a and b."""
    (x, y), (ax, ay), (bx, by) = _POSITION[hex], _POSITION[a], _POSITION[b]
    return abs((bx - ax) * (y - ay) - (by - ay) * (x - ax))
