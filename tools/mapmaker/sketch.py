"""A variant's `sketch.toml`, and the projection that it describes.

Places are written "latitude,longitude", several to a string with spaces between. An invented
land has no `middle`, and its places are "x,y" in pixels.
"""

import re
from typing import Annotated, Literal

import numpy as np
import shapely
from msgspec import Meta, field

from turnpost.errors import TurnpostError
from turnpost.games.datafiles import Table
from turnpost.games.diplomacy.board_file import Coast
from turnpost.games.diplomacy.picture.geometry import Side

FILE = "sketch.toml"
EARTH_RADIUS = 6371  # km

Positive = Annotated[float, Meta(gt=0)]


class Lens(Table, frozen=True):
    """Enlarges a crowded part of the map."""

    at: str
    degrees: Positive
    zoom: Annotated[float, Meta(gt=0, le=3)]


class Stroke(Table, frozen=True):
    along: str
    pixels: Positive


class Sketch(Table, frozen=True):
    width: Side
    height: Side
    seeds: dict[str, str]  # by space; its centre is drawn near the first
    middle: str = ""
    km_per_pixel: Positive = 1
    land: tuple[str, ...] = ()  # polygons, in place of the Earth's
    detail: Literal["10m", "50m", "110m"] = "50m"
    closed: str = ""  # seeds of land that is out of play
    countries: tuple[tuple[str, ...], ...] = ()  # groups whose real outer border is kept
    areas: tuple[str, ...] = ()  # polygons that are kept in the same way
    lenses: tuple[Lens, ...] = ()
    add_land: tuple[Stroke, ...] = ()
    add_water: tuple[Stroke, ...] = ()
    waterways: tuple[str, ...] = ()
    territories: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by power
    coasts: dict[str, dict[Coast, str]] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)  # where they stand, if not left to the tool

    def pixels(self, places: str) -> np.ndarray:
        if self.middle:
            return self.project(_degrees(places))
        return _pairs(places, (1e4, 1e4), "an x,y such as 300,120")

    def stroke(self, stroke: Stroke) -> shapely.Geometry:
        points = self.pixels(stroke.along)
        return shapely.LineString([points[0], *points]).buffer(stroke.pixels / 2)

    def project(self, points: np.ndarray) -> np.ndarray:
        """Longitudes and latitudes as pixels, by Lambert's equal-area projection."""
        moved = points.copy()
        for lens in self.lenses:
            at = _degrees(lens.at)[0]
            away = points - at
            far = np.hypot(away[:, 0] * np.cos(np.radians(at[1])), away[:, 1]) / lens.degrees
            moved += away * ((lens.zoom - 1) * np.exp(-(far**2)))[:, None]
        east0, north0 = np.radians(_degrees(self.middle)[0])
        east, north = np.radians(moved[:, 0]) - east0, np.radians(moved[:, 1])
        facing = np.sin(north0) * np.sin(north) + np.cos(north0) * np.cos(north) * np.cos(east)
        scale = np.sqrt(2 / (1 + facing)) * EARTH_RADIUS / self.km_per_pixel
        x = np.cos(north) * np.sin(east)
        y = np.cos(north0) * np.sin(north) - np.sin(north0) * np.cos(north) * np.cos(east)
        return np.column_stack([self.width / 2 + scale * x, self.height / 2 - scale * y])


def _degrees(places: str) -> np.ndarray:
    return _pairs(places, (90, 180), "a latitude,longitude such as 48.9,2.3")[:, ::-1]


def _pairs(places: str, limits: tuple[float, float], form: str) -> np.ndarray:
    points = []
    for place in re.sub(r"\s*,\s*", ",", places).split() or [""]:
        try:
            first, second = map(float, place.split(","))
        except ValueError:
            first = second = np.nan
        if not (abs(first) <= limits[0] and abs(second) <= limits[1]):
            raise TurnpostError(f'{FILE}: "{place}" is not {form}.')
        points.append((first, second))
    return np.array(points)
