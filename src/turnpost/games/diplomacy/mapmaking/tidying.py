"""Tidies a diagram, so that few lines cross and no tiles overlap."""

from cmath import rect
from collections.abc import Mapping, Sequence
from itertools import combinations

from turnpost.games.diplomacy.mapmaking.spread import Places

ROUNDS = 6
MOST_BORDERS = 16  # a space with more stays where it is


def uncrossed(places: Places, neighbours: Mapping[str, set[str]]) -> Places:
    """Moves each space in turn to wherever, among its neighbours, its lines cross the fewest."""
    at = dict(places)
    lines = [(a, b) for a, near in neighbours.items() for b in sorted(near) if a < b]
    for _ in range(ROUNDS):
        for code, near in neighbours.items():
            if not 0 < len(near) <= MOST_BORDERS:
                continue
            ends = [at[other] for other in sorted(near)]
            amid = sum(ends) / len(ends)
            others = [
                (at[a], at[b])
                for a, b in lines
                if code not in (a, b) and min(abs(at[a] - amid), abs(at[b] - amid)) < 2
            ]
            if _crossings(at[code], ends, others):
                spots = [at[code], amid, *((amid + 2 * end) / 3 for end in ends)]
                spots += [amid + rect(0.7, turn) for turn in range(6)]
                at[code] = min(spots, key=lambda spot: _crossings(spot, ends, others))
    return at


def _crossings(start: complex, ends: list[complex], lines: list[tuple[complex, complex]]) -> int:
    return sum(
        _turn(start, end, a) * _turn(start, end, b) < 0 > _turn(a, b, start) * _turn(a, b, end)
        for end in ends
        for a, b in lines
        if end not in (a, b)
    )


def _turn(a: complex, b: complex, c: complex) -> float:
    """Its sign says on which side of the line from a to b lies c."""
    return ((b - a).conjugate() * (c - a)).imag


def parted(places: Places, lines: Sequence[tuple[str, str]], room: float) -> Places:
    """Pushes tiles apart and off the lines between others, gently, so that none jumps a line."""
    at = dict(places)
    for turn in range(1, 17):
        apart = room * min(1, turn / 10)
        close = [(a, b) for a, b in combinations(at, 2) if abs(at[a] - at[b]) < 1.6 * apart]
        passed = [
            (code, a, b)
            for a, b in (lines if turn < 14 else ())
            for code in at
            if code not in (a, b)
            and abs(2 * at[code] - at[a] - at[b]) < abs(at[a] - at[b]) < 5 * room
        ]
        for _ in range(15):
            for code, a, b in passed:
                along = (at[b] - at[a]) / (abs(at[b] - at[a]) or 1) or 1
                aside = ((at[code] - at[a]) / along).imag
                push = 1j * along * max(0, apart / 2 - abs(aside)) * (0.2 if aside > 0 else -0.2)
                at[code], at[a], at[b] = at[code] + push, at[a] - push / 2, at[b] - push / 2
            for a, b in close:
                between = at[a] - at[b] or 1
                push = between * max(0, apart / abs(between) - 1) * 0.4
                at[a], at[b] = at[a] + push, at[b] - push
    return at
