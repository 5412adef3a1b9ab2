"""Finds room in each space for its unit, its name and its centre."""

from collections.abc import Mapping

import numpy as np
import shapely
from shapely import Geometry

from turnpost.games.diplomacy.board_file import Coast, Space
from turnpost.games.diplomacy.mapmaking import lettering
from turnpost.games.diplomacy.mapmaking.shaping.outlines import outline, polygons
from turnpost.games.diplomacy.picture.geometry import Point, Shape

UNIT, CENTRE = np.array([18, 19]), np.array([12, 12])  # half the width and height
STEP = 3  # pixels between the places that are tried
OVERLAP = 1000  # the cost of covering something, in pixels away from the best place
REACH = 110  # pixels from the best place, beyond which none is tried


def furnish(
    spaces: Mapping[str, Space],
    shapes: Mapping[str, Geometry],
    size: tuple[int, int],
    coasts: Mapping[str, dict[Coast, Point]],
    towns: Mapping[str, np.ndarray] | None = None,
    units: Mapping[str, np.ndarray] | None = None,
) -> dict[str, Shape]:
    """`towns` and `units` say where a centre or a unit should be, if anywhere in particular."""
    frame = shapely.box(0, 0, *size)
    taken = [np.array([*at, *UNIT]) for stands in coasts.values() for at in stands.values()]
    sea = shapely.union_all([shapes[code] for code, space in spaces.items() if space.kind == "sea"])
    found = {}
    for code in sorted(spaces, key=lambda code: shapes[code].area):  # the cramped go first
        town, unit = (towns or {}).get(code), (units or {}).get(code)
        one_coast = spaces[code].kind == "coast" and code not in coasts
        wanted = [at for at in (town, unit) if at is not None]
        room = Room(shapes[code], sea if one_coast else None, frame, taken, wanted)
        boxes, name = _arrange(room, code, spaces[code], town, unit)
        taken += boxes
        left, top, right, bottom = map(round, shapes[code].bounds)
        stand, label, *centre = ((int(box[0]), int(box[1])) for box in boxes)
        found[code] = Shape(
            outline=outline(shapes[code]),
            box=((left, top), (right, bottom)),
            unit=stand,
            label=label,
            lines=name.lines,
            size=name.size,
            centre=centre[0] if centre else None,
            coasts=coasts.get(code, {}),
        )
    return found


class Room:
    """The places in and round one space, and what it costs to put a box at each."""

    def __init__(
        self,
        shape: Geometry,
        sea: Geometry | None,
        frame: Geometry,
        taken: list[np.ndarray],
        wanted: list[np.ndarray],
    ) -> None:
        main = max(polygons(shape), key=lambda part: part.area)
        inner = shapely.maximum_inscribed_circle(main, 1)
        roomy = main.buffer(-0.7 * inner.length)
        self.heart = shapely.get_coordinates(shapely.shortest_line(roomy, main.centroid))[0]
        if sea and sea.intersects(main):  # so that no fleet is seen far inland
            shore = main.buffer(-min(0.7 * inner.length, 20)) & (sea & main.buffer(2)).buffer(30)
            line = shapely.shortest_line(shore or main, shapely.Point(self.heart))
            self.harbour = shapely.get_coordinates(line)[0]
        else:
            self.harbour = self.heart
        window = shapely.multipoints([self.heart, self.harbour, *wanted]).envelope.buffer(REACH)
        left, top, right, bottom = (main.buffer(45) & frame & window).bounds
        xs, ys = np.arange(int(left), right, STEP), np.arange(int(top), bottom, STEP)
        self.grid = np.stack(np.meshgrid(xs, ys, indexing="ij"), axis=-1)
        inside = shapely.contains_xy(shape.buffer(-2), self.grid[..., 0], self.grid[..., 1])
        self.outside = OVERLAP * ~inside  # for a unit or a centre, whose middle must be inside
        self.sums = np.pad(inside.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
        self.size = np.array(frame.bounds[2:])
        self.taken = [
            box
            for box in taken
            if left - 120 < box[0] < right + 120 and top - 80 < box[1] < bottom + 80
        ]

    def costs(self, half: np.ndarray, near: np.ndarray, pull: float) -> np.ndarray:
        across, down = (half / STEP).round().astype(int)
        (x0, x1), (y0, y1) = (
            np.clip(np.add.outer((-reach, reach + 1), np.arange(count)), 0, count)
            for count, reach in zip(self.grid.shape, (across, down), strict=False)
        )
        sums = self.sums
        inside = sums[x1][:, y1] - sums[x0][:, y1] - sums[x1][:, y0] + sums[x0][:, y0]
        costs = 400 * (1 - inside / ((2 * across + 1) * (2 * down + 1)))
        costs += pull * np.linalg.norm(self.grid - near, axis=-1)
        costs += OVERLAP * ((self.grid < half + 3) | (self.grid > self.size - half - 3)).any(-1)
        return np.asarray(costs + sum(self.covering(half, box) for box in self.taken))

    def covering(self, half: np.ndarray, box: np.ndarray) -> np.ndarray:
        across = abs(self.grid[:, 0, 0] - box[0]) < half[0] + box[2]
        down = abs(self.grid[0, :, 1] - box[1]) < half[1] + box[3]
        return np.outer(OVERLAP * across, down)

    def best(self, costs: np.ndarray, half: np.ndarray) -> tuple[float, np.ndarray]:
        at = np.unravel_index(costs.argmin(), costs.shape)
        return costs[at], np.concatenate([self.grid[at], half])


def _arrange(
    room: Room, code: str, space: Space, town: np.ndarray | None, unit: np.ndarray | None
) -> tuple[list[np.ndarray], lettering.Setting]:
    """The boxes of the unit, the name and any centre, and how the name is set."""
    standing = room.costs(UNIT, room.harbour, 0.6) + 2 * room.outside
    if unit is not None:
        standing = room.costs(UNIT, unit, 50)
    marking = room.costs(CENTRE, room.heart if town is None else town, 0.15) + room.outside
    names = []
    for name in lettering.settings(code, space):
        half = np.array(name.half)
        naming = room.costs(half, room.heart, 0.3) + name.ugliness
        names.append((naming.min(), name, half, naming))
    names.sort(key=lambda each: each[0])
    plans, cheapest = [], np.inf
    for _ in range(24):
        first, stand = room.best(standing, UNIT)
        standing = standing + room.covering(np.array([3, 3]), np.array([*stand[:2], 2, 2]))
        for least, name, half, naming in names:
            if first + least >= cheapest:
                break
            cost, label = room.best(naming + room.covering(half, stand), half)
            boxes = [stand, label]
            if space.centre:
                clear = marking + room.covering(CENTRE, stand) + room.covering(CENTRE, label)
                more, centre = room.best(clear, CENTRE)
                cost, boxes = cost + more, [*boxes, centre]
            plans.append((first + cost, boxes, name))
            cheapest = min(cheapest, first + cost)
    return min(plans, key=lambda plan: plan[0])[1:]
