"""Small signs for the borders that have rules of their own."""

from collections.abc import Iterator
from math import atan2, degrees, dist
from typing import NamedTuple

from turnpost.games.diplomacy.board import Board, space_of
from turnpost.games.diplomacy.picture.geometry import Geometry
from turnpost.games.diplomacy.picture.inks import INK, text
from turnpost.games.drawing import BOLD, MIDDLE, Point, put


class Sign(NamedTuple):
    letter: str
    meaning: str


ONE_WAY = Sign("1", "One way")
WEAK = Sign("W", "Weak crossing")


def drawn(board: Board, geometry: Geometry) -> Iterator[str]:
    for (one, other), signs in _on_borders(board).items():
        x, y = _middle(geometry, one, other)
        for number, (sign, targets) in enumerate(sorted(signs.items())):
            at, pointer = (x + 20 * number, y), ""
            if len(targets) == 1:  # it holds in one direction only
                across, down = geometry.spaces[targets[0]].unit
                turn = degrees(atan2(down - y, across - x))
                pointer = (
                    f'<path d="M7 -8l14 8l-14 8z" fill="{INK}" transform="rotate({turn:.0f})"/>'
                )
            yield put(pointer + _plate(sign), at)


def key(board: Board) -> Iterator[tuple[str, str]]:
    used = {sign for signs in _on_borders(board).values() for sign in signs}
    return ((put(_plate(sign), (10, 0)), sign.meaning) for sign in sorted(used))


def _on_borders(board: Board) -> dict[tuple[str, ...], dict[Sign, list[str]]]:
    """Each border's signs, and the spaces on the way into which each holds."""
    found: dict[tuple[str, ...], dict[Sign, list[str]]] = {}
    for code, space in board.spaces.items():
        ways = {(end, ONE_WAY) for end in space.one_way}
        ways |= {(end, WEAK) for ends in space.weak.values() for end in ends}
        ways |= {(end, _shut(season)) for season, ends in space.shut_in.items() for end in ends}
        for end, sign in sorted(ways):
            found.setdefault(tuple(sorted((code, end))), {}).setdefault(sign, []).append(end)
    return found


def _shut(season: str) -> Sign:
    return Sign(season[0].upper(), f"Shut in {season}")


def _middle(geometry: Geometry, one: str, other: str) -> Point:
    lines = [
        link.along for link in geometry.links if set(map(space_of, link.between)) == {one, other}
    ]
    ends = [geometry.spaces[one].unit, geometry.spaces[other].unit]
    try:
        points = max([*lines] or geometry.border(one, other) or [ends], key=len)
    except ValueError:  # an outline with curves
        points = ends
    (x0, y0), (x1, y1) = points[0], points[-1]
    between = (x0 + x1) / 2, (y0 + y1) / 2
    return min(points[1:-1], key=lambda at: dist(at, between), default=between)


def _plate(sign: Sign) -> str:
    plate = f'<rect x="-9" y="-9" width="18" height="18" rx="3" fill="{INK}" stroke="#fff"/>'
    return plate + text((0, 4.5), sign.letter, 15, "#fff", f"{BOLD} {MIDDLE}")
