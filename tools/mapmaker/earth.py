"""The land and water of a sketch, from Natural Earth's countries."""

from pathlib import Path

import shapefile
import shapely
from shapely import Geometry, LineString, Polygon

from tools.mapmaker.sketch import FILE, Sketch
from turnpost.errors import TurnpostError
from turnpost.games.diplomacy.mapmaking.shaping.outlines import drawn, polygons

SPECK = 110  # square pixels; smaller islands and lakes are left out


def pieces(sketch: Sketch, folder: Path | None) -> tuple[list[Polygon], list[Polygon]]:
    """The stretches of land, cut along the borders that the sketch keeps, and those of water."""
    frame = shapely.box(0, 0, sketch.width, sketch.height)
    countries = _countries(sketch, folder, frame) if sketch.middle else {}
    shores = (drawn(LineString(sketch.pixels(shore)), rough=True) for shore in sketch.land)
    invented = [shapely.make_valid(Polygon(shore.coords)) for shore in shores]
    land = shapely.union_all([*countries.values(), *invented, *map(sketch.stroke, sketch.add_land)])
    land -= shapely.union_all([sketch.stroke(stroke) for stroke in sketch.add_water])
    land = shapely.union_all([part for part in polygons(land & frame) if part.area > SPECK])
    water = [part for part in polygons(frame - land) if part.area > SPECK]
    rest = frame - shapely.union_all(water)

    kept = [shapely.make_valid(Polygon(sketch.pixels(area))) for area in sketch.areas]
    for group in sketch.countries:
        for name in group:
            if name not in countries:
                known = ", ".join(sorted(countries))
                raise TurnpostError(f'{FILE}: "{name}" is not on this map, which has {known}.')
        kept.append(shapely.union_all([countries[name] for name in group]))
    stretches = []
    for area in kept:
        stretches += polygons(rest & area)
        rest -= area
    return [part for part in stretches + polygons(rest) if part.area > 1], water


def _countries(sketch: Sketch, folder: Path | None, frame: Polygon) -> dict[str, Geometry]:
    if folder is None:
        raise TurnpostError("A map of the Earth needs --earth.")
    name = f"ne_{sketch.detail}_admin_0_countries.shp"
    file = next(folder.rglob(name), None)
    if file is None:
        raise TurnpostError(f"There is no {name} in {folder}.")
    found = {}
    with shapefile.Reader(file, encodingErrors="replace") as reader:
        for entry in reader.iterShapeRecords():
            parts = polygons(shapely.transform(shapely.geometry.shape(entry.shape), sketch.project))
            # What lies at the far side of the globe is projected as a ring round everything.
            near = [part for part in parts if frame.intersects(part.exterior)]
            if near:
                whole = shapely.union_all(shapely.make_valid(near))
                found[entry.record["ADMIN"].strip("\0 ")] = whole & frame
    return found
