"""Makes the text of map.toml from a sketch."""

from pathlib import Path

import shapely

from tools.mapmaker import divide, earth
from tools.mapmaker.sketch import FILE, Sketch
from turnpost.errors import TurnpostError
from turnpost.games.diplomacy import toml_text
from turnpost.games.diplomacy.board_file import Variant
from turnpost.games.diplomacy.mapmaking.shaping import place
from turnpost.games.diplomacy.mapmaking.shaping.outlines import merged, outline
from turnpost.games.diplomacy.picture.geometry import Geometry, path


def chart(variant: Variant, sketch: Sketch, natural_earth: Path | None) -> str:
    _check(variant, sketch)
    seas = {code for code, space in variant.spaces.items() if space.kind == "sea"}
    shapes = divide.divide(sketch, seas, *earth.pieces(sketch, natural_earth))
    ashore = shapely.union_all([shape for code, shape in shapes.items() if code not in seas])
    frontiers = [
        shapely.union_all([shapes[code] for code in codes]).boundary - ashore.boundary
        for codes in sketch.territories.values()
    ]
    coasts = {
        code: {name: tuple(map(round, sketch.pixels(at)[0])) for name, at in stands.items()}
        for code, stands in sketch.coasts.items()
    }
    towns, units = (
        {code: sketch.pixels(places)[0] for code, places in given.items()}
        for given in (sketch.seeds, sketch.units)
    )
    size = sketch.width, sketch.height
    geometry = Geometry(
        *size,
        spaces=place.furnish(variant.spaces, shapes, size, coasts, towns, units),
        credits="Coastlines from Natural Earth" if sketch.middle else "",
        closed=outline(shapes.get(divide.CLOSED, shapely.Polygon())),
        frontiers=merged(shapely.union_all(frontiers)),
        waterways="".join(path(sketch.pixels(way).round()) for way in sketch.waterways),
    )
    return toml_text.write(geometry, f"Drawn by tools/mapmaker from {FILE}.")


def _check(variant: Variant, sketch: Sketch) -> None:
    within = [code for codes in sketch.territories.values() for code in codes]
    for code in [*sketch.seeds, *sketch.coasts, *sketch.units, *within]:
        if code not in variant.spaces:
            raise TurnpostError(f'{FILE}: "{code}" is not a space of the variant.')
    for code in variant.spaces:
        if code not in sketch.seeds:
            raise TurnpostError(f'{FILE}: "{code}" has no seeds.')
