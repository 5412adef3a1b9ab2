"""Spreads the spaces over a plane, each about one step from its neighbours.

A place is a complex number: x + yj, with y running down the picture.
"""

from cmath import rect
from collections.abc import Mapping
from itertools import combinations
from random import Random
from statistics import median

from turnpost.games.diplomacy.board import Board, Borders, space_of
from turnpost.games.diplomacy.judging.routes import distances

Places = dict[str, complex]
Steps = Mapping[str, Mapping[str, int]]

ROUNDS = 24
MOSTLY = 0.7


def pairs_of(moves: Borders) -> set[tuple[str, str]]:
    """The spaces at the ends of each move, the lesser first."""
    ends = ((space_of(at), space_of(to)) for at, near in moves.items() for to in near)
    return {(min(pair), max(pair)) for pair in ends if pair[0] != pair[1]}


def borders(board: Board) -> list[tuple[str, str]]:
    return sorted(pairs_of(board.neighbours))


def neighbours(board: Board) -> dict[str, set[str]]:
    """As the board's own, but a one-way border counts at both ends."""
    found: dict[str, set[str]] = {code: set() for code in sorted(board.spaces)}
    for one, other in borders(board):
        found[one].add(other)
        found[other].add(one)
    return found


def spread(board: Board, known: Places) -> Places:
    """By where the spaces are known to lie, if most are, and otherwise by their borders."""
    lengths = [abs(known[a] - known[b]) for a, b in borders(board) if a in known and b in known]
    if len(known) < MOSTLY * len(board.spaces) or not any(lengths):
        return _by_moves(board)
    step = median(filter(None, lengths))
    places = {code: at / step for code, at in known.items()}
    for number, (code, near) in enumerate(neighbours(board).items()):
        if code not in places:
            beside = [places[other] for other in sorted(near) if other in places] or [0j]
            amid = complex(median(at.real for at in beside), median(at.imag for at in beside))
            places[code] = amid + rect(0.3, number)
    return places


def evened(board: Board, places: Places) -> Places:
    """Draws in the spaces that lie far from their neighbours, but not across the whole board."""
    even = dict(places)
    near = [(a, b) for a, b in borders(board) if abs(places[a] - places[b]) < 4.5]
    for _ in range(8):
        for a, b in near:
            apart = even[a] - even[b] or 1
            pull = apart * max(0, 1 - 1.4 / abs(apart)) / 20
            even[a], even[b] = even[a] - pull, even[b] + pull
    return even


def _by_moves(board: Board) -> Places:
    """Distances follow the count of moves: Zheng, Pawar and Goodman's descent on stress."""
    steps = _steps(board)
    dice, codes = Random(0), sorted(board.spaces)
    places = _first_guess(steps, dice)
    pairs = [(one, other, steps[one][other]) for one, other in combinations(codes, 2)]
    dice.shuffle(pairs)
    for turn in range(ROUNDS):
        rate = 20 * (0.03 / 20) ** (turn / (ROUNDS - 1))
        for one, other, wanted in pairs:
            apart = places[one] - places[other] or 1e-3
            move = apart * (1 - wanted / abs(apart)) * min(rate / wanted**2, 1) / 2
            places[one] -= move
            places[other] += move
        pairs.reverse()
    return places


def _steps(board: Board) -> Steps:
    """The moves from each space to each other. What cannot be reached lies just beyond the rest."""
    near = neighbours(board)
    found = {code: distances(near, [code]) for code in near}
    beyond = max(max(row.values()) for row in found.values()) // 2 + 2
    return {code: {to: row.get(to, beyond) for to in found} for code, row in found.items()}


def _first_guess(steps: Steps, dice: Random) -> Places:
    """Each axis runs between two spaces that are far apart, so that the map starts unfolded."""
    west = max(steps, key=lambda code: sum(steps[code].values()))
    east = max(steps, key=lambda code: steps[west][code])
    north = max(steps, key=lambda code: min(steps[west][code], steps[east][code]))
    south = max(
        steps, key=lambda code: 2 * steps[north][code] - abs(_along(steps, code, west, east))
    )
    return {
        code: complex(_along(steps, code, west, east), _along(steps, code, north, south))
        + complex(dice.random(), dice.random()) / 10
        for code in steps
    }


def _along(steps: Steps, code: str, start: str, end: str) -> float:
    return (steps[start][code] ** 2 - steps[end][code] ** 2) / (2 * steps[start][end] or 1)
