"""Traces the regions of a grid as outlines, at a scale that leaves room for units and names."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import shapely
from shapely import Geometry, LineString

from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.mapmaking.shaping.outlines import GRID, polygons, rounded, wandering
from turnpost.games.diplomacy.mapmaking.shaping.regions import NO_SPACE, Grid, Regions

ROOM = 7500  # square pixels, which three spaces in four should have
EVEN_ROOM = 12_000  # the same, where spaces are much of a size
NARROWEST, WIDEST, MOST_PIXELS = 900, 3800, 8_000_000


def shapes(board: Board, regions: Regions, invented: bool) -> tuple[int, int, dict[str, Geometry]]:
    """The map's width and height, and the shape of each region."""
    rows, columns = np.nonzero(regions.grid >= len(NO_SPACE))
    grid = regions.grid[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    small = np.quantile(np.bincount(grid.ravel())[len(NO_SPACE) :], 0.25)
    scale = max(np.sqrt((EVEN_ROOM if invented else ROOM) / small), NARROWEST / min(grid.shape))
    scale = min(scale, WIDEST / max(grid.shape), np.sqrt(MOST_PIXELS / grid.size))
    size = np.maximum(np.round(np.array(grid.shape[::-1]) * scale), 600)
    scales = size / grid.shape[::-1]

    lines = [shapely.box(0, 0, *size).boundary]
    for line in _lines(grid):
        points = shapely.get_coordinates(line)
        points = rounded(points, min(len(points) ** 2 // 60, 120) if invented else 10) * scales
        if invented:
            points = _roughened(points, size, _is_sea(board, regions.labels, grid, line))
        lines.append(LineString(points).simplify(0.7))
    shares = defaultdict(list)
    for face in polygons(shapely.polygonize([shapely.union_all(lines, grid_size=GRID)])):
        middle = shapely.get_coordinates(shapely.maximum_inscribed_circle(face, 1))[0]
        column, row = (middle / scales).astype(int)
        shares[regions.labels[grid[row, column]]].append(face)
    found = {label: shapely.coverage_union_all(faces) for label, faces in shares.items()}
    return int(size[0]), int(size[1]), found


def _lines(grid: Grid) -> Iterator[LineString]:
    """The lines between regions, each running from one meeting of three to the next."""
    upright = np.argwhere(grid[:, 1:] != grid[:, :-1])[:, ::-1] + np.array([1, 0])
    level = np.argwhere(grid[1:] != grid[:-1])[:, ::-1] + np.array([0, 1])
    sides = [np.stack([at, at + step], axis=1) for at, step in ((upright, (0, 1)), (level, (1, 0)))]
    yield from shapely.get_parts(
        shapely.line_merge(shapely.multilinestrings(np.concatenate(sides)))
    )


def _is_sea(board: Board, labels: list[str], grid: Grid, line: LineString) -> bool:
    start, end = shapely.get_coordinates(line)[:2].astype(int)
    column, row = np.minimum(start, end)
    across = grid[row, column - 1] if start[0] == end[0] else grid[row - 1, column]
    return {labels[grid[row, column]], labels[across]} <= board.seas


def _roughened(points: np.ndarray, size: np.ndarray, at_sea: bool) -> np.ndarray:
    """Coasts and land borders wander. Lines at sea only follow their ends."""
    inland = np.clip(np.minimum(points, size - points).min(axis=1) / 20, 0, 1)[:, None]
    strayed = (wandering(points) + 1.6 * wandering(points / 2.7)) * inland * 0.8
    if at_sea:
        strayed = np.linspace(strayed[0], strayed[-1], len(points))
    return np.asarray(points + strayed)
