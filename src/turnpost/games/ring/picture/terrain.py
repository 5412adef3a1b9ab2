"""The land itself, which is the same in every picture: ground, water, roads and hex numbers."""

import zlib
from collections.abc import Iterable, Mapping
from functools import lru_cache

from turnpost.games.drawing import BOLD, MIDDLE, line, text
from turnpost.games.ring.board import Board
from turnpost.games.ring.hexes import Grid, Hex
from turnpost.games.ring.picture import scenery, symbols
from turnpost.games.ring.picture.svg import (
    COLUMN,
    CORNERS,
    INK,
    PAPER,
    ROW,
    Box,
    Piece,
    Point,
    cell_centre,
    centre,
    curve,
    extent,
)

Cells = Mapping[Point, Hex]  # by centre; a cell beyond the edge repeats the nearest hex

_TILE = 224  # a close-up's ground is cut from fixed squares, so that they recur
_ACROSS = ((0, -ROW), (COLUMN, -16), (COLUMN, 16), (0, ROW), (-COLUMN, 16), (-COLUMN, -16))
_ASHEN = "Mordor"


def ground(board: Board, window: Box, zoom: int) -> list[Piece]:
    if zoom == 1:
        return [_tile(board, extent(board.grid))]
    return [
        _tile(board, Box(x, y, _TILE, _TILE))
        for x in range(window.x - window.x % _TILE, window.right, _TILE)
        for y in range(window.y - window.y % _TILE, window.bottom, _TILE)
    ]


def compass(board: Board) -> list[Piece]:
    """In the southwest corner, if that is open sea."""
    box = Box(90, extent(board.grid).bottom - 216, 140, 150)
    at_sea = all(board.ground[hex] == "sea" for hex in _cells(board.grid, box).values())
    return [Piece(box, symbols.put(symbols.COMPASS, 70, 85, 130))] if at_sea else []


def number(board: Board, hex: Hex) -> Piece:
    """A hex's number again, to go over tracks and scenery. A closed hex's is pale on dark."""
    x, y = centre(hex)
    paper, ink = (PAPER, INK) if board.cost(hex) else (scenery.CLOSED, PAPER)
    patch = f'<rect width="24" height="10" rx="4" fill="{paper}" fill-opacity=".9"/>'
    digits = text(12, 7.6, hex, 11.5, f'{BOLD} {MIDDLE} fill="{ink}"')
    return Piece(Box(x - 12, y - 15, 24, 10), patch + digits)


@lru_cache(maxsize=128)
def _tile(board: Board, box: Box) -> Piece:
    cells = _cells(board.grid, box.grown(2 * ROW))
    reach = box.grown(24)
    shown = {at: hex for at, hex in cells.items() if at == centre(hex) and reach.holds(at)}
    parts = [
        f'<path d="M{box.x} {box.y}h{box.width}v{box.height}H{box.x}z" fill="{PAPER}"/>',
        _washes(board, cells),
        _waterways(board, reach),
        _sea(board, cells),
        _grid(board, shown),
        *(scenery.road(curve(way)) for way in _near(map(_centres, board.roads), reach)),
        *(scenery.ford(*at) for at, hex in shown.items() if hex in board.crossings),
        _scenery(board, shown),
        _numbers(board, shown, box),
    ]
    return Piece(box, "".join(parts), ground=True)


def _cells(grid: Grid, box: Box) -> Cells:
    def nearest(column: int, row: int) -> Hex:
        return f"{min(max(column, 1), grid.columns):02}{min(max(row, 1), grid.rows):02}"

    return {
        cell_centre(column, row): nearest(column, row)
        for row in range(box.y // ROW, box.bottom // ROW + 1)
        for column in range(box.x // COLUMN, box.right // COLUMN + 1)
    }


def _luck(point: Point) -> int:
    """A number that looks random and is always the same for one spot."""
    return zlib.crc32(str(point).encode()) * 2654435761 >> 24


def _shaken(point: Point, by: int) -> Point:
    luck, span = _luck(point), 2 * by + 1
    return point[0] + luck % span - by, point[1] + luck // span % span - by


def _outline(centres: Iterable[Point]) -> str:
    """A freehand line round a set of cells."""
    inside = set(centres)
    onward: dict[Point, Point] = {}
    for x, y in sorted(inside):
        for side, (dx, dy) in enumerate(_ACROSS):
            if (x + dx, y + dy) not in inside:
                (ax, ay), (bx, by) = CORNERS[side], CORNERS[(side + 1) % 6]
                onward[x + ax, y + ay] = (x + bx, y + by)
    loops = []
    while onward:
        corner, loop = next(iter(onward)), []
        while corner in onward:
            loop.append(_shaken(corner, 3))
            corner = onward.pop(corner)
        loops.append(curve(loop, closed=True))
    return "".join(loops)


def _washes(board: Board, cells: Cells) -> str:
    ashen = _outline(at for at, hex in cells.items() if board.region.get(hex) == _ASHEN)
    washes = []
    for kind, colour in scenery.WASHES.items():
        outline = _outline(at for at, hex in cells.items() if board.ground[hex] == kind)
        washes.append(f'<path d="{outline}" fill="{colour}"/>')
    return "".join(washes) + f'<path d="{ashen}" fill="{scenery.ASH}"/>'


def _sea(board: Board, cells: Cells) -> str:
    sea = {at for at, hex in cells.items() if board.ground[hex] == "sea"}
    deep = [(x, y) for x, y in sea if all((x + dx, y + dy) in sea for dx, dy in _ACROSS)]
    waves = "".join(scenery.wave(*_shaken(at, 6)) for at in sorted(deep) if _luck(at) % 7 == 0)
    return (
        f'<path d="{_outline(sea)}" fill="{scenery.SHALLOWS}" stroke="{scenery.SHORE}" '
        f'stroke-width="1.4"/><path d="{_outline(deep)}" fill="{scenery.SEA}"/>'
        + line(waves, scenery.WAVE, 1)
    )


def _centres(course: Iterable[Hex]) -> list[Point]:
    """Rivers and roads run a little below the middle of a hex, clear of its number."""
    return [(x, y + 4) for x, y in map(centre, course)]


def _near(ways: Iterable[list[Point]], box: Box) -> list[list[Point]]:
    reach = box.grown(ROW)
    return [way for way in ways if any(map(reach.holds, way))]


def _waterways(board: Board, box: Box) -> str:
    ways = []
    for course in board.rivers.values():
        ahead = reversed(board.grid.toward(course[-1], course[-2]))
        outlet = [hex for hex in ahead if board.ground[hex] == "sea"][:1]
        ways.append([_shaken(point, 3) for point in _centres([*course, *outlet])])
    # The longer the river, the broader.
    return "".join(scenery.river(curve(way), 2 + len(way) / 20) for way in _near(ways, box))


def _grid(board: Board, shown: Cells) -> str:
    edges: list[str] = []
    borders: list[str] = []
    for (x, y), hex in shown.items():
        for side in (0, 1, 2):  # the other three belong to the neighbours
            dx, dy = _ACROSS[side]
            beside = shown.get((x + dx, y + dy))
            if beside and hex in board.region and beside in board.region:
                (ax, ay), (bx, by) = CORNERS[side], CORNERS[side + 1]
                edge = f"M{x + ax} {y + ay}l{bx - ax} {by - ay}"
                (edges if board.region[hex] == board.region[beside] else borders).append(edge)
    grid = f'<path d="{"".join(edges)}" stroke="{scenery.GRID}" stroke-width=".6"/>'
    return grid + scenery.border("".join(borders))


def _scenery(board: Board, shown: Cells) -> str:
    """From north to south, so that nearer peaks stand in front."""
    drawn = []
    wet = {hex for course in board.rivers.values() for hex in course}
    for at, hex in sorted(shown.items(), key=lambda cell: cell[0][::-1]):
        if hex not in board.place_at and hex not in wet:
            dark = board.region.get(hex) == _ASHEN
            drawn.append(scenery.feature(board.terrain[hex], *at, _luck(at), dark))
    return "".join(drawn)


def _numbers(board: Board, shown: Cells, box: Box) -> str:
    """Only those that reach into the box, since lettering is slow even where it is cut off."""
    reach = box.grown(12)
    numbers = "".join(
        f'<text x="{x}" y="{y - 7}">{hex}</text>'
        for (x, y), hex in shown.items()
        if board.cost(hex) and reach.holds((x, y - 10))
    )
    return f'<g font-size="10.5" text-anchor="middle" fill="{scenery.NUMBER}">{numbers}</g>'
