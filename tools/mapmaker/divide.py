"""Shares out land and water among the seeds: each point goes to the nearest seed of its stretch."""

from collections import defaultdict

import numpy as np
import shapely
from shapely import Geometry, LineString, Point, Polygon

from tools.mapmaker.sketch import FILE, Sketch
from turnpost.errors import TurnpostError
from turnpost.games.diplomacy.mapmaking.shaping.outlines import GRID, drawn, polygons

CLOSED, LAKE = "(closed)", "(lake)"
CRUMB = 9  # square pixels; rounding leaves such faces along a coast

Seeds = list[tuple[str, Point]]


def divide(
    sketch: Sketch, seas: set[str], land: list[Polygon], water: list[Polygon]
) -> dict[str, Geometry]:
    """The shape of every space, and of the land that is out of play."""
    stretches, frame = land + water, shapely.box(0, 0, sketch.width, sketch.height)
    sown: dict[int, Seeds] = defaultdict(list)
    for code, places in {
        **sketch.seeds,
        **({CLOSED: sketch.closed} if sketch.closed else {}),
    }.items():
        first, among = (len(land), water) if code in seas else (0, land)
        points = [point for point in shapely.points(sketch.pixels(places)) if frame.contains(point)]
        if not points:
            raise TurnpostError(f"{FILE}: every seed of {code} is off the map.")
        for point in points:
            sown[first + int(np.argmin(shapely.distance(among, point)))].append((code, point))

    lines = [stretch.boundary for stretch in stretches]
    for number, seeds in sown.items():
        within = stretches[number].buffer(1)
        lines += [line & within for line in _borders(seeds, sketch, rough=number < len(land))]
    faces = polygons(shapely.polygonize([shapely.union_all(lines, grid_size=GRID)]))

    tree = shapely.STRtree(stretches)
    homes = [int(tree.nearest(face.representative_point())) for face in faces]
    owners: dict[int, str] = {}
    for number, seeds in sown.items():
        own = [
            index
            for index, home in enumerate(homes)
            if home == number and faces[index].area > CRUMB
        ]
        for code, point in seeds:
            index = min(own, key=lambda index: faces[index].distance(point))
            if owners.setdefault(index, code) != code:
                raise TurnpostError(f"{FILE}: seeds of {code} and {owners[index]} are too close.")
    dry = [home < len(land) for home in homes]
    _spread(faces, owners, homes)
    _spread(faces, owners, dry)
    _spread(
        faces, owners, [index in owners or face.area < CRUMB for index, face in enumerate(faces)]
    )

    shares = defaultdict(list)
    for index, face in enumerate(faces):
        shares[owners.get(index, CLOSED if dry[index] else LAKE)].append(face)
    shapes = shapely.coverage_simplify(
        [shapely.coverage_union_all(share) for share in shares.values()],
        1.3,
        simplify_boundary=False,
    )
    return {code: shape for code, shape in zip(shares, shapes, strict=True) if code != LAKE}


def _borders(seeds: Seeds, sketch: Sketch, rough: bool) -> list[LineString]:
    if len({code for code, _ in seeds}) < 2:
        return []
    if len({point for _, point in seeds}) < len(seeds):
        raise TurnpostError(f"{FILE}: two seeds near those of {seeds[0][0]} are the same.")
    beyond = shapely.box(0, 0, sketch.width, sketch.height).buffer(50)
    points = shapely.multipoints([point for _, point in seeds])
    cells = defaultdict(list)
    for (code, _), cell in zip(
        seeds, shapely.voronoi_polygons(points, extend_to=beyond, ordered=True).geoms, strict=True
    ):
        cells[code].append(cell)
    edges = shapely.union_all([shapely.union_all(share).boundary for share in cells.values()])
    return [drawn(line, rough) for line in shapely.get_parts(shapely.line_merge(edges & beyond))]


def _spread(faces: list[Polygon], owners: dict[int, str], sorts: list[int] | list[bool]) -> None:
    """Give each face with no seed to the neighbour of its sort with which it shares most border."""
    tree = shapely.STRtree(faces)
    while True:
        taken = {}
        for index, face in enumerate(faces):
            if index in owners:
                continue
            shared = [
                ((face.boundary & faces[other].boundary).length, owners[other])
                for other in tree.query(face)
                if other in owners and sorts[other] == sorts[index]
            ]
            if shared and max(shared)[0]:
                taken[index] = max(shared)[1]
        if not taken:
            return
        owners.update(taken)
