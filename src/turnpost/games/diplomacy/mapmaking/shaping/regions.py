"""Paints a drawing on a grid, and settles which space each square belongs to."""

import io
from collections.abc import Iterator
from typing import Any

import numpy as np
import resvg_py
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.mapmaking.sources.drawing import CLOSED, LAND, WALL, WATER, Drawing

Grid = NDArray[Any]

FINE, COARSE = 200, 110  # squares across a space of middling size
FEWEST, MOST = 500, 1700  # along the longer side
NO_SPACE = (WALL, LAND, WATER, CLOSED)
_WALL, _LAND, _WATER, _CLOSED = range(len(NO_SPACE))


class Regions:
    def __init__(self, labels: list[str], grid: Grid) -> None:
        self.labels, self.grid = labels, grid

    def touching(self) -> set[tuple[str, str]]:
        pairs = (pair for pair in _meetings(self.grid) if pair[0] >= len(NO_SPACE))
        return {(self.labels[one], self.labels[other]) for one, other in pairs}

    def has_every_space(self) -> bool:
        areas = np.bincount(self.grid.ravel(), minlength=len(self.labels))
        return bool(areas[len(NO_SPACE) :].min() >= 20)


def of(board: Board, drawing: Drawing, across: int = FINE) -> Regions:
    labels = [*NO_SPACE, *sorted(board.spaces)]
    left, top, width, height = drawing.view
    scale = np.clip(across * len(board.spaces) ** 0.5, FEWEST, MOST) / max(width, height)
    grid = _painted(drawing, labels, scale)
    seeds = {}
    for code, at in drawing.seeds.items():
        square = np.array([at.imag - top, at.real - left]) * scale
        seeds[labels.index(code)] = np.clip(square, 0, np.array(grid.shape) - 1).astype(int)
    _sow(grid, seeds, {labels.index(code) for code in board.seas})
    grid = _without_slivers(grid)
    areas = np.bincount(grid.ravel(), minlength=len(labels))
    for label, (row, column) in seeds.items():
        if areas[label] < 60:
            rows, columns = np.ogrid[: grid.shape[0], : grid.shape[1]]
            grid[np.hypot(rows - row, columns - column) < 12] = label
    _give_away(board, grid, labels)
    return Regions(labels, np.where(grid == _LAND, _CLOSED, grid))


def _painted(drawing: Drawing, labels: list[str], scale: float) -> Grid:
    """Each label is painted in the colour whose number is its own."""
    left, top, width, height = drawing.view
    colours = {label: f"#{number:06x}" for number, label in enumerate(labels)}
    parts = []
    for mark in drawing.marks:
        paint = f'fill="{colours[mark.label]}"'
        if mark.label == WALL:
            thick = 3 / scale / mark.scale
            paint = f'fill="none" stroke="#000" stroke-linecap="square" stroke-width="{thick:f}"'
        parts.append(f'<{mark.element} transform="{mark.transform}" {paint}/>')
    size = f'width="{max(9, round(width * scale))}" height="{max(9, round(height * scale))}"'
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{left} {top} {width} {height}" '
        f'shape-rendering="crispEdges">{"".join(parts)}</svg>'
    )
    try:
        png = resvg_py.svg_to_bytes(svg, background=colours[drawing.ground], skip_system_fonts=True)
    except ValueError:
        return np.full((9, 9), _CLOSED)
    pixels = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), dtype=np.int32)
    grid = pixels[..., 1] * 256 + pixels[..., 2]
    return np.where(grid < len(labels), grid, _WALL)


def _sow(grid: Grid, seeds: dict[int, Grid], seas: set[int]) -> None:
    """A space that was not painted takes the walled stretch of land or water at its seed."""
    painted = set(np.unique(grid))
    for terrain in (_LAND, _WATER):
        own = [n for n in seeds if n not in painted and (n in seas) == (terrain == _WATER)]
        if not own or terrain not in painted:
            continue
        stretches, _ = ndimage.label(grid == terrain)
        roomy = (np.bincount(stretches.ravel()) > 60)[stretches] & (stretches > 0)
        far, nearest = ndimage.distance_transform_edt(~roomy, return_indices=True)
        sown: dict[int, list[int]] = {}
        for label in own:
            if far[*seeds[label]] < 30:
                sown.setdefault(stretches[*nearest[:, *seeds[label]]], []).append(label)
        boxes = ndimage.find_objects(stretches)
        for stretch, sharing in sown.items():
            box = boxes[stretch - 1]
            squares = np.argwhere(stretches[box] == stretch) + [side.start for side in box]
            away = [((squares - seeds[label]) ** 2).sum(axis=1) for label in sharing]
            grid[*squares.T] = np.array(sharing)[np.argmin(away, axis=0)]


def _without_slivers(grid: Grid) -> Grid:
    """Walls, cracks and specks go to whatever solid ground is nearest."""
    solid = np.where(np.isin(grid, (_LAND, _WATER)), _even(grid, 11), _even(grid, 3))
    solid &= grid != _WALL
    pieces, _ = ndimage.label(solid)
    solid &= (np.bincount(pieces.ravel()) > 25)[pieces]
    if not solid.any():
        return grid
    nearest = ndimage.distance_transform_edt(~solid, return_distances=False, return_indices=True)
    return np.asarray(grid[*nearest])


def _even(grid: Grid, side: int) -> Grid:
    """Where a square of this side holds one label only."""
    return np.asarray(ndimage.minimum_filter(grid, side) == ndimage.maximum_filter(grid, side))


def _give_away(board: Board, grid: Grid, labels: list[str]) -> None:
    """A stretch with no seed joins a space if that makes true borders, and no false ones."""
    wanted = {
        number: {number, *map(labels.index, board.neighbours[code])}
        for number, code in enumerate(labels)
        if code in board.spaces
    }
    met = set(_meetings(grid))
    for terrain in (_LAND, _WATER):
        stretches, _ = ndimage.label(grid == terrain)
        for stretch, box in enumerate(ndimage.find_objects(stretches), 1):
            around = tuple(slice(max(0, each.start - 1), each.stop + 1) for each in box)
            inside = stretches[around] == stretch
            near = set(grid[around][ndimage.binary_dilation(inside)].tolist()) & wanted.keys()
            best, best_gain = None, (0, terrain == _LAND)  # water may join a sea for no gain
            for label in (label for label in wanted if near <= wanted[label]):
                made = {(min(label, each), max(label, each)) for each in near - {label}} - met
                alike = (labels[label] in board.seas) == (terrain == _WATER)
                archipelago = label in near and len(made) > 1
                if (alike or archipelago) and (len(made), label in near) > best_gain:
                    best, best_gain = label, (len(made), label in near)
            if best is not None:
                grid[around][inside] = best
                met |= {(min(best, each), max(best, each)) for each in near}


def _meetings(grid: Grid) -> Iterator[tuple[int, int]]:
    for one, other in ((grid[1:], grid[:-1]), (grid[:, 1:], grid[:, :-1])):
        differ = one != other
        pairs = np.sort(np.column_stack([one[differ], other[differ]]), axis=1)
        yield from set(map(tuple, pairs.tolist()))
