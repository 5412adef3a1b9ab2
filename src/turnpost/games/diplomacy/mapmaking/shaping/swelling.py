"""Enlarges the smallest spaces of a traced map at their neighbours' cost, as a lens would."""

import numpy as np
from scipy import ndimage

from turnpost.games.diplomacy.mapmaking.shaping.regions import NO_SPACE, Grid, Regions

THIN = 5  # the lens is worked out on one square in this many, each way
ROUNDS = 30


def swollen(regions: Regions) -> Regions:
    """The grid is bent smoothly, so what touched still touches."""
    grid = regions.grid
    even = np.indices(grid[::THIN, ::THIN].shape).astype(float)
    origins = even.copy()  # where each square came from
    wanted = np.quantile(np.bincount(grid.ravel())[len(NO_SPACE) :], 0.33) / THIN**2
    reach = 0.55 * np.sqrt(wanted)
    for _ in range(ROUNDS):
        now = _at(grid, origins * THIN)
        areas = np.bincount(now.ravel(), minlength=len(regions.labels))
        want = np.log(np.maximum(1, wanted / (areas + 1)))
        want[: len(NO_SPACE)] = 0
        pressure = ndimage.gaussian_filter(want[now], reach)
        flow = np.clip(np.gradient(pressure) * np.array(0.5 * reach**2), -reach / 4, reach / 4)
        flow[0, [0, -1]] = flow[1, :, [0, -1]] = 0
        origins = _bent(origins, even + flow)
    fine = np.indices(grid.shape, dtype=np.float32)
    return Regions(regions.labels, _at(grid, fine + THIN * _bent(origins - even, fine / THIN)))


def _bent(field: Grid, places: Grid) -> Grid:
    return np.array(
        [ndimage.map_coordinates(axis, places, order=1, mode="nearest") for axis in field]
    )


def _at(grid: Grid, places: Grid) -> Grid:
    return np.asarray(ndimage.map_coordinates(grid, places, order=0, mode="nearest"))
