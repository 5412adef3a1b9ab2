"""Finds room in each space for its unit, its name and its centre."""

from functools import cache
from textwrap import wrap

import numpy as np
import shapely
from PIL import ImageFont
from shapely import Geometry

from tools.mapmaker.earth import polygons
from turnpost.games.diplomacy.board_file import Space
from turnpost.text import fold

UNIT, CENTRE = np.array([18, 19]), np.array([12, 12])  # half the width and height
LAND_SIZES, SEA_SIZES = (18, 16, 14, 13), (18, 16, 14)
STEP = 3  # pixels between the places that are tried
OVERLAP = 1000  # the cost of covering something, in pixels away from the best place


class Room:
    """The places in and round one space, and what it costs to put a box at each."""

    def __init__(
        self, shape: Geometry, sea: Geometry | None, frame: Geometry, taken: list[np.ndarray]
    ) -> None:
        main = max(polygons(shape), key=lambda part: part.area)
        inner = shapely.maximum_inscribed_circle(main, 1)
        roomy = main.buffer(-0.7 * inner.length)
        self.heart = shapely.get_coordinates(shapely.shortest_line(roomy, main.centroid))[0]
        if sea is not None and sea.intersects(main):  # so that no fleet is seen far inland
            shore = main.buffer(-min(0.7 * inner.length, 20)) & (sea & main.buffer(2)).buffer(30)
            line = shapely.shortest_line(shore or main, shapely.Point(self.heart))
            self.harbour = shapely.get_coordinates(line)[0]
        else:
            self.harbour = self.heart
        left, top, right, bottom = (main.buffer(30) & frame).bounds
        xs, ys = np.arange(int(left), right, STEP), np.arange(int(top), bottom, STEP)
        self.grid = np.stack(np.meshgrid(xs, ys, indexing="ij"), axis=-1)
        inside = shapely.contains_xy(shape.buffer(-2), self.grid[..., 0], self.grid[..., 1])
        self.sums = np.pad(inside.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
        self.size = np.array(frame.bounds[2:])
        self.taken = [box for box in taken if main.distance(shapely.Point(box[:2])) < 120]

    def costs(self, half: np.ndarray, near: np.ndarray, pull: float) -> np.ndarray:
        across, down = (half / STEP).round().astype(int)
        (x0, x1), (y0, y1) = (
            (
                np.clip(np.arange(count) - reach, 0, count),
                np.clip(np.arange(count) + reach + 1, 0, count),
            )
            for count, reach in zip(self.grid.shape, (across, down), strict=False)
        )
        sums = self.sums
        inside = sums[x1][:, y1] - sums[x0][:, y1] - sums[x1][:, y0] + sums[x0][:, y0]
        costs = 400 * (1 - inside / ((2 * across + 1) * (2 * down + 1)))
        costs += pull * np.linalg.norm(self.grid - near, axis=-1)
        costs += OVERLAP * ((self.grid < half + 3) | (self.grid > self.size - half - 3)).any(-1)
        return costs + sum(self.covering(half, box) for box in self.taken)

    def covering(self, half: np.ndarray, box: np.ndarray) -> np.ndarray:
        return OVERLAP * (abs(self.grid - box[:2]) < half + box[2:]).all(-1)

    def best(self, costs: np.ndarray, half: np.ndarray) -> tuple[float, np.ndarray]:
        at = np.unravel_index(costs.argmin(), costs.shape)
        return costs[at], np.concatenate([self.grid[at], half])


def arrange(
    room: Room, code: str, space: Space, font: str, town: np.ndarray, unit: np.ndarray | None
) -> tuple[dict[str, object], list[np.ndarray]]:
    """The entries for map.toml, and the boxes that they fill."""
    standing = room.costs(UNIT, room.harbour, 0.6) if unit is None else room.costs(UNIT, unit, 50)
    marking = room.costs(CENTRE, town, 0.15)
    names = [
        (lines, size, half, room.costs(half, room.heart, 0.3) + penalty)
        for lines, size, half, penalty in _settings(code, space, font)
    ]
    plans = []
    for _ in range(24 if standing.size < 6000 else 4):
        first, stand = room.best(standing, UNIT)
        standing = standing + room.covering(np.array([3, 3]), np.array([*stand[:2], 2, 2]))
        for lines, size, half, naming in names:
            cost, label = room.best(naming + room.covering(half, stand), half)
            boxes = {"unit": stand, "label": label}
            if space.centre:
                clear = marking + room.covering(CENTRE, stand) + room.covering(CENTRE, label)
                more, boxes["centre"] = room.best(clear, CENTRE)
                cost += more
            plans.append((first + cost, boxes, lines, size))
    _, boxes, lines, size = min(plans, key=lambda plan: plan[0])
    entries = {key: [int(box[0]), int(box[1])] for key, box in boxes.items()}
    return {**entries, "lines": lines, "size": size}, list(boxes.values())


def _settings(code: str, space: Space, font: str) -> list[tuple[list[str], int, np.ndarray, float]]:
    """Each way to set the name: its lines, size, half extent and ugliness."""
    breaks = {tuple(wrap(space.name, width, break_long_words=False)) for width in (40, 14, 10, 6)}
    plain = fold(space.name).replace(" ", "").startswith(code) or code in fold(space.name).split()
    hint = [] if plain else [f"({code})"]
    settings = []
    for broken in sorted(breaks):
        lines = [*broken, *hint]
        for smaller, size in enumerate(SEA_SIZES if space.kind == "sea" else LAND_SIZES):
            width = max(map(_font(font, size).getlength, lines))
            half = np.array([width / 2 + 2, len(lines) * size / 2])
            settings.append((lines, size, half, 10.0 * smaller + 4 * len(broken)))
    return settings


@cache
def _font(file: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size)
