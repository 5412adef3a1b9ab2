"""Turns a layout the right way up, by whatever is known of where its spaces lie."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files
from math import cos, radians
from statistics import fmean

from turnpost.games.datafiles import folder_data
from turnpost.games.diplomacy.board import SHIPPED, Board
from turnpost.games.diplomacy.mapmaking.spread import Places
from turnpost.games.diplomacy.picture import geometry
from turnpost.text import fold

COMPASS = {"north": -1j, "south": 1j, "east": 1, "west": -1}
ENOUGH = 5  # known places; fewer may be namesakes


def known(board: Board, seeds: Places) -> Places:
    """Where some of the spaces lie: by the source, a shipped board or the world's time zones."""
    if len(seeds) >= min(ENOUGH, len(board.spaces)):
        return seeds
    names = {code: fold(space.name) for code, space in board.spaces.items()}
    found = (
        {code: atlas[name] for code, name in names.items() if name in atlas} for atlas in _atlases()
    )
    best = max(found, key=len)
    return best if len(best) >= ENOUGH else {}


def righting(board: Board, places: Places, lying: Places) -> Callable[[complex], complex]:
    """The turn about 0, mirrored or not, that best fits what is known, or else the names."""
    pairs = list(_matched(places, lying)) or list(_named(board, places))
    plain = sum(wanted * now.conjugate() for now, wanted in pairs)
    mirrored = sum(wanted * now for now, wanted in pairs)
    flip = abs(mirrored) > abs(plain)
    turn = (mirrored if flip else plain) or 1

    def righted(at: complex) -> complex:
        return (at.conjugate() if flip else at) * turn / abs(turn)

    return righted


def _matched(places: Places, lying: Places) -> Iterator[tuple[complex, complex]]:
    """Only the directions between known places count, so one far namesake does little harm."""
    codes = sorted(lying)
    for number, one in enumerate(codes):
        for other in codes[:number]:
            if apart := lying[one] - lying[other]:
                yield places[one] - places[other], apart / abs(apart)


def _named(board: Board, places: Places) -> Iterator[tuple[complex, complex]]:
    """A north coast faces north, and North Foo lies north of South Foo, or else of the middle."""
    middle = sum(places.values()) / len(places)
    names = {code: fold(space.name) for code, space in board.spaces.items()}
    rest = {
        code: re.sub(r"(north|south|east|west)(ern)?", "", names[code]).strip() for code in names
    }
    for code, name in names.items():
        fellows = [places[other] for other in names if rest[other] == rest[code]]
        origin = sum(fellows) / len(fellows) if len(fellows) > 1 else middle
        for word, way in COMPASS.items():
            if word in name and (away := places[code] - origin):
                yield away / abs(away), way
            for to in sorted(board.fleet_reach.get(f"{code}/{word[0]}c", ())):
                away = places[to] - places[code]
                yield away / (abs(away) or 1) / 3, way


@cache
def shipped() -> list[tuple[Board, geometry.Geometry]]:
    boards = (Board(folder_data(folder)) for folder in sorted(SHIPPED.iterdir()) if folder.is_dir())
    return [(board, geometry.read(board)) for board in boards]


@cache
def _atlases() -> list[Places]:
    drawn = [
        {
            fold(board.spaces[code].name): complex(*shape.unit)
            for code, shape in shapes.spaces.items()
        }
        for board, shapes in shipped()
    ]
    return [*drawn, _world()]


def _world() -> Places:
    """The cities that name time zones, and their countries."""
    countries = {row[0]: row[1] for row in _table("iso3166.tab")}
    found: dict[str, list[tuple[float, float]]] = {}
    for country, where, zone, *_ in _table("zone.tab"):
        north, east = re.findall(r"[+-]\d+", where)
        at = float(f"{east[:4]}.{east[4:]}"), float(f"{north[:3]}.{north[3:]}")
        for name in (countries[country], zone.rpartition("/")[2].replace("_", " ")):
            found.setdefault(fold(name), []).append(at)
    return {
        name: complex(fmean(e for e, _ in each) * cos(radians(35)), -fmean(n for _, n in each))
        for name, each in found.items()
    }


def _table(name: str) -> list[list[str]]:
    lines = files("tzdata").joinpath("zoneinfo", name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]
