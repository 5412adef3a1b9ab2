"""Small signs for the borders that have rules of their own."""

from cmath import phase, rect
from collections.abc import Iterator, Sequence
from math import degrees, tau
from typing import NamedTuple

from turnpost.games.diplomacy.board import Board, space_of
from turnpost.games.diplomacy.picture.geometry import Geometry, inside
from turnpost.games.diplomacy.picture.inks import INK, text
from turnpost.games.drawing import BOLD, MIDDLE, Point, put


class Sign(NamedTuple):
    letter: str
    meaning: str


ONE_WAY = Sign("1", "One way")
WEAK = Sign("W", "Weak crossing")
_POINTER = "M7 -8l14 8l-14 8z"


def drawn(board: Board, geometry: Geometry) -> Iterator[str]:
    for (one, other), signs in _on_borders(board).items():
        middle, way = _crossing(geometry, one, other)
        for number, (sign, targets) in enumerate(sorted(signs.items())):
            at, pointer = middle + rect(24 * number, phase(way * 1j)), ""  # side by side
            if len(targets) == 1:  # it holds in one direction only
                turn = degrees(phase(way if targets == [other] else -way))
                pointer = f'<path d="{_POINTER}" fill="{INK}" transform="rotate({turn:.0f})"/>'
            yield put(pointer + _plate(sign), (at.real, at.imag))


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


def _crossing(geometry: Geometry, one: str, other: str) -> tuple[complex, complex]:
    """The middle of a border, and the direction in which it is crossed from one to the other."""
    for link in geometry.links:
        ends = tuple(map(space_of, link.between))
        if {*ends} == {one, other}:
            way = complex(*link.along[-1]) - complex(*link.along[0])
            return _middle(link.along), way if ends[0] == one else -way
    try:
        at = _middle(max(geometry.border(one, other), key=len))
    except ValueError:  # the outlines have curves, or do not meet
        start, end = (complex(*geometry.spaces[code].unit) for code in (one, other))
        return (start + end) / 2, end - start
    around = (at + rect(15, tau * step / 24) for step in range(24))
    beyond = geometry.spaces[other].outline
    return at, sum((spot - at for spot in around if inside((spot.real, spot.imag), beyond)), 0j)


def _middle(line: Sequence[Point]) -> complex:
    first, *inner, last = (complex(*at) for at in line)
    between = (first + last) / 2
    return min(inner, key=lambda at: abs(at - between), default=between)


def _plate(sign: Sign) -> str:
    plate = f'<rect x="-9" y="-9" width="18" height="18" rx="3" fill="{INK}" stroke="#fff"/>'
    return plate + text((0, 4.5), sign.letter, 15, "#fff", f"{BOLD} {MIDDLE}")
