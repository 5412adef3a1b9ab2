"""Mountains, passes, rivers, woods and fortresses, drawn from the data that the rules use."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from math import dist

from turnpost.games.diplomacy.picture import geometry
from turnpost.games.diplomacy.picture.counters import centre
from turnpost.games.diplomacy.picture.geometry import Geometry
from turnpost.games.diplomacy.picture.inks import INK, text
from turnpost.games.diplomacy.picture.land import waterway
from turnpost.games.downfall.ids import FORNOST, GUNDABAD, LAMEDON
from turnpost.games.downfall.world_map import Border, WorldMap
from turnpost.games.drawing import BOLD, MIDDLE, Point, cut_out, line, put, stamp, through

ROCK, RIVER, WOOD = "#6b5a48", "#4b93bd", "#7da05a"
PEAK_GAP, PASS_GAP = 11, 20  # pixels

_PEAK = (
    f'<path d="M-9 6L0 -10L9 6z" fill="#b9a88f" stroke="{ROCK}" stroke-linejoin="round"/>'
    f'<path d="M0 -10L9 6H2z" fill="{ROCK}"/>'
)
_WALLS = "M-13 12v-26h6v4h4v-4h6v4h4v-4h6v26z"
_SOMETIMES = (
    f'<circle r="11" fill="none" stroke="{INK}" stroke-width="1.4" stroke-dasharray="3 3"/>'
)


def _fortress(fill: str = "#8d8478") -> str:
    return f'<path d="{_WALLS}" fill="{fill}" stroke="{INK}" stroke-width="1.2"/>'


def _gate(key: str) -> str:
    edge = f'stroke="{ROCK}" stroke-width="2"'
    badge = f'<rect x="-12" y="-9" width="24" height="18" rx="9" fill="#fff" {edge}/>'
    return badge + text((0, 4.5), key, 14, INK, f"{BOLD} {MIDDLE}")


def _ford(path: str) -> str:
    return line(path, RIVER, 2.6, 'stroke-dasharray="5 5"')


KEY = (
    (put(_PEAK, (0, 1)) + put(_PEAK, (12, 3)), "Mountains"),
    (put(_gate("4"), (8, 0)), "Pass"),
    (put(_fortress(), (8, 0), 0.85), "Fortress"),
    (put(_fortress("#d7ecb0"), (8, 0), 0.85), "Elven fortress"),
    (put(_SOMETIMES, (8, 0)), "A centre for some"),
    (
        f'<rect x="-6" y="-11" width="28" height="22" fill="{WOOD}" opacity=".45"/>',
        "Closed to armies",
    ),
    (line("M-6 4l26 -8", RIVER, 4), "Anduin"),
    (waterway("M-6 4l26 -8"), "Open to fleets"),
    (_ford("M-6 4l26 -8"), "Elrond's rivers"),
)


@lru_cache(maxsize=4)
def scenery(world: WorldMap) -> tuple[Geometry, str, list[str]]:
    """The shapes, what lies under the arrows, and the passes' badges, which go over them."""
    shapes, terrain = geometry.read(world.board), world.terrain

    def along(borders: Iterable[Border]) -> str:
        return "".join(through(stretch) for pair in borders for stretch in shapes.border(*pair))

    wilds = "".join(shapes.spaces[at].outline for at in sorted(terrain.wilds))
    gaps = {key: _middle(shapes, way.between) for key, way in terrain.passes.items()}
    parts = [
        f'<path d="{wilds}" fill="{WOOD}" opacity=".45"/>',
        line(along(terrain.anduin), RIVER, 4),
        waterway(along([*terrain.upriver, *terrain.vetoed[1:]])),
        _ford(along(terrain.fords)),
        *_mountains(world, shapes, [*gaps.values()]),
        *_centres(world, shapes),
    ]
    ground = cut_out("".join(parts), [(0, 0), (shapes.width, shapes.height)])
    return shapes, ground, [stamp(_gate(key), at, 14) for key, at in gaps.items()]


def _mountains(world: WorldMap, shapes: Geometry, gaps: list[Point]) -> Iterator[str]:
    ranges = (*world.terrain.mountains, *(way.between for way in world.terrain.passes.values()))
    peaks: list[Point] = []
    for at in (at for border in ranges for at in _points(shapes, border)):
        clear = all(dist(at, gap) > PASS_GAP for gap in gaps)
        if clear and all(dist(at, peak) > PEAK_GAP for peak in peaks):
            peaks.append(at)
    yield from (put(_PEAK, at) for at in sorted(peaks, key=lambda at: at[1]))


def _centres(world: WorldMap, shapes: Geometry) -> Iterator[str]:
    for code, shape in shapes.spaces.items():
        if shape.centre and code in world.walled:
            walls = _fortress("#d7ecb0") if code in world.terrain.havens else _fortress()
            yield put(walls + centre(), shape.centre)
        if shape.centre and code in (FORNOST, GUNDABAD, LAMEDON):
            yield put(_SOMETIMES, shape.centre)


def _points(shapes: Geometry, border: Border) -> Iterator[Point]:
    """Close together, all along it."""
    for stretch in shapes.border(*border):
        for (x0, y0), (x1, y1) in pairwise(stretch):
            steps = round(dist((x0, y0), (x1, y1))) or 1
            yield from (
                (x0 + (x1 - x0) * n / steps, y0 + (y1 - y0) * n / steps) for n in range(steps)
            )


def _middle(shapes: Geometry, border: Border) -> Point:
    points = [*_points(shapes, border)]
    return points[len(points) // 2]
