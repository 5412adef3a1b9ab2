"""Measures how truly a map shows its board."""

from itertools import combinations, pairwise
from typing import NamedTuple

from turnpost.games.diplomacy.board import Board, space_of
from turnpost.games.diplomacy.mapmaking.lettering import Setting
from turnpost.games.diplomacy.mapmaking.spread import borders
from turnpost.games.diplomacy.mapmaking.survey import SHORTEST, Survey
from turnpost.games.diplomacy.picture.geometry import Geometry, inside, rings

Pairs = set[tuple[str, ...]]


class Measures(NamedTuple):
    touching: Pairs  # borders that are seen as such
    lines: Pairs  # borders that are drawn as lines
    barred: Pairs  # spaces that touch across a barrier
    wrong: Pairs  # borders that are not shown, and what looks like a border but is none
    overlaps: Pairs  # spaces whose names overlap
    astray: set[str]  # spaces whose unit stands outside them


def measure(board: Board, geometry: Geometry) -> Measures:
    survey, wanted = Survey(geometry, board.seas), set[tuple[str, ...]](borders(board))
    barrier = {frozenset(edge) for ring in rings(geometry.barriers) for edge in pairwise(ring[:-1])}
    meeting = [(tuple(sorted(two)), edge) for edge, two in survey.sides.items() if len(two) == 2]
    unbarred = {pair for pair, edge in meeting if edge not in barrier}
    touching = {pair for pair in unbarred & wanted if survey.lengths[pair] >= SHORTEST}
    lines = {tuple(sorted(map(space_of, link.between))) for link in geometry.links}
    names = {
        code: (shape.label, Setting(shape.lines, shape.size, 0).half)
        for code, shape in sorted(geometry.spaces.items())
    }
    return Measures(
        touching,
        lines,
        barred=survey.lengths.keys() - unbarred,
        wrong=(wanted - touching - lines) | ((unbarred | lines) - wanted),
        overlaps={
            (one, other)
            for (one, (a, a_half)), (other, (b, b_half)) in combinations(names.items(), 2)
            if all(abs(a[axis] - b[axis]) < a_half[axis] + b_half[axis] - 2 for axis in (0, 1))
        },
        astray={
            code for code, shape in geometry.spaces.items() if not inside(shape.unit, shape.outline)
        },
    )
