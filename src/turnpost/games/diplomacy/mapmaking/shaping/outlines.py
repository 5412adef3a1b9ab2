"""Small tools for outlines."""

import numpy as np
import shapely
from shapely import Geometry, LineString, Polygon

from turnpost.games.diplomacy.picture.geometry import path

GRID = 0.5  # pixels; neighbours share their corners exactly, on this grid


def polygons(shape: Geometry) -> list[Polygon]:
    parts = shapely.get_parts(shapely.get_parts(shape))
    return [part for part in parts if isinstance(part, Polygon) and not part.is_empty]


def drawn(line: LineString, rough: bool) -> LineString:
    """The line with its corners rounded and, on land, wandering a little as real ones do."""
    points = rounded(shapely.get_coordinates(line.segmentize(3)), 12 if rough else 300)
    return LineString(points + wandering(points) if rough else points)


def rounded(points: np.ndarray, times: int) -> np.ndarray:
    for _ in range(times):
        points[1:-1] = (points[:-2] + 2 * points[1:-1] + points[2:]) / 4
    return points


def wandering(points: np.ndarray) -> np.ndarray:
    """How far each point strays. It depends only on the place, so lines that meet still meet."""
    (x, y), strayed = points.T, np.zeros_like(points)
    for length, height in ((19, 2.6), (7.3, 1.3), (3.1, 0.6)):
        across = np.sin(y / length + 1.7 * np.sin(x / length / 1.9))
        down = np.sin(x / length + 1.7 * np.sin(y / length / 2.3))
        strayed += height * np.column_stack([across, down])
    return strayed


def outline(shape: Geometry) -> str:
    rings = shapely.get_rings(polygons(shapely.orient_polygons(shape)) or Polygon())
    return "".join(path(shapely.get_coordinates(ring)[:-1].tolist()) + "z" for ring in rings)


def merged(lines: Geometry) -> str:
    """A path along the lines, which are joined where they meet."""
    return "".join(path(line.coords) for line in shapely.get_parts(shapely.line_merge(lines)))
