"""Furnishes outlines with units, names and coasts, and marks the borders that they get wrong."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product

import numpy as np
import shapely
from msgspec.structs import replace
from shapely import Point

from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.board_file import Coast
from turnpost.games.diplomacy.mapmaking import lettering, links
from turnpost.games.diplomacy.mapmaking.shaping import place
from turnpost.games.diplomacy.mapmaking.shaping.outlines import merged, outline, polygons
from turnpost.games.diplomacy.mapmaking.sources.drawing import CLOSED
from turnpost.games.diplomacy.mapmaking.spread import borders, pairs_of
from turnpost.games.diplomacy.mapmaking.survey import SHORTEST, Survey
from turnpost.games.diplomacy.picture.geometry import FAR, Geometry, Link

Outlines = Mapping[str, shapely.Geometry]


def chart(board: Board, width: int, height: int, shapes: Outlines) -> Geometry | None:
    if not shapes.keys() >= board.spaces.keys():
        return None
    coasts = {code: dict(_coasts(board, code, shapes)) for code in board.coasts}
    spaces = place.furnish(board.spaces, shapes, (width, height), coasts)
    closed = outline(shapes.get(CLOSED, shapely.Polygon()))
    geometry = Geometry(width, height, spaces, closed=closed)
    survey, wanted = Survey(geometry, board.seas), borders(board)
    seen = [pair for pair in wanted if survey.lengths.get(pair, 0) >= SHORTEST]
    drawn = survey.moves()
    by_water, by_land = pairs_of(board.fleet), pairs_of(board.army)
    rivers = (by_water - pairs_of(drawn["fleet"])).intersection(seen)
    straits = (pairs_of(drawn["army"]) - by_land).intersection(seen)
    overstated = (pairs_of(drawn["fleet"]) - by_water) | straits
    mainland = {code: _mainland(shapes[code]) for code in board.spaces}
    plain = {(one, other) for one, other in seen if mainland[one].intersects(mainland[other])}
    unclear = [pair for pair in wanted if pair not in plain or pair in overstated]
    return replace(
        geometry,
        waterways=_along(shapes, rivers | straits),
        barriers=_along(shapes, survey.lengths.keys() - set(wanted)),
        links=tuple(_links(board, geometry, shapes, unclear)),
    )


def _mainland(shape: shapely.Geometry) -> shapely.Geometry:
    """Without the far parts, which nobody would know for the same space."""
    main = max(polygons(shape), key=lambda part: part.area)
    return shapely.MultiPolygon([part for part in polygons(shape) if part.distance(main) < 100])


def _along(shapes: Outlines, pairs: Iterable[tuple[str, ...]]) -> str:
    """A path along the lines between these spaces."""
    shared = (shapes[one].boundary & shapes[other].boundary for one, other in sorted(pairs))
    return "".join(map(merged, shared))


def _coasts(board: Board, code: str, shapes: Outlines) -> Iterator[tuple[Coast, tuple[int, int]]]:
    """A fleet on a coast stands just inside the space, amid the shore of that coast's own seas."""
    reach = {name: board.fleet_reach[f"{code}/{name}"] for name in board.spaces[code].coasts}
    inside = shapes[code].buffer(-7) or shapes[code]
    spots = shapely.points(shapely.get_coordinates(inside.boundary.segmentize(4)))
    taken: list[Point] = []
    for name, near in reach.items():
        others = {to for each, ends in reach.items() if each != name for to in ends}
        own = (near & board.seas) - others or near - others or near or {code}
        water = shapely.union_all([shapes[to] for to in sorted(own)])
        shore = shapes[code].boundary & water or water
        costs = 5 * shapely.distance(spots, shore) + shapely.distance(spots, shore.centroid)
        for other in taken:
            costs += 20 * np.maximum(0, 40 - shapely.distance(spots, other))
        taken.append(spots[costs.argmin()])
        yield name, (round(taken[-1].x), round(taken[-1].y))


def _links(
    board: Board, geometry: Geometry, shapes: Outlines, unseen: list[tuple[str, str]]
) -> Iterator[Link]:
    """Each runs from well inside one space to well inside the other, clear of what is there."""
    drawn = geometry.spaces.values()
    busy = [complex(*at) for shape in drawn for at in (shape.unit, shape.label, shape.centre) if at]
    for shape in drawn:
        across, down = lettering.Setting(shape.lines, shape.size, 0).half
        corners = product((10 - across, across - 10), (8 - down, down - 8))
        busy += [complex(*shape.label) + complex(*corner) for corner in corners]
        busy += [complex(*at) for at in shape.coasts.values()]
    for pair in unseen:
        for ends in links.ends(board, *pair):
            starts, stops = (_moorings(geometry, shapes, end) for end in ends)
            crowding = [
                20 * np.maximum(0, 30 - abs(spots[:, None] - np.array(busy)).min(axis=1))
                for spots in (starts, stops)
            ]
            costs = abs(starts[:, None] - stops) + crowding[0][:, None] + crowding[1]
            first, last = np.unravel_index(costs.argmin(), costs.shape)
            start, stop = complex(starts[first]), complex(stops[last])
            curve = [start, stop]
            if abs(start - stop) <= FAR:
                curve = links.route(start, stop, busy, 15, complex(geometry.width, geometry.height))
            busy += [start, stop]
            yield Link(ends, tuple(map(links.pixel, curve)))


def _moorings(geometry: Geometry, shapes: Outlines, location: str) -> np.ndarray:
    code, _, coast = location.partition("/")
    main = max(polygons(shapes[code]), key=lambda part: part.area)
    inside = main.buffer(-16) or main.buffer(-4) or main
    spots = shapely.get_coordinates(inside.boundary.segmentize(8)) @ np.array([1, 1j])
    away = abs(spots - complex(*geometry.stand(location)))
    return np.asarray(spots[away < away.min() + 30] if coast else spots)
