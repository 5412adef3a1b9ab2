"""Blows the spaces up like bubbles in a frame, each touching just its neighbours in the mesh.

Each triangle of the mesh is cut into six, of which two go to the space at each corner. The points
then move to give each space its due area and short borders, while no piece may turn over.
"""

from collections.abc import Callable
from itertools import pairwise
from math import tau

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse
from scipy.sparse.linalg import spsolve

from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.mapmaking import bearings
from turnpost.games.diplomacy.mapmaking.shaping.mesh import Mesh, mesh
from turnpost.games.diplomacy.mapmaking.sources.drawing import WALL, Drawing, Mark
from turnpost.games.diplomacy.mapmaking.spread import Places
from turnpost.games.drawing import through

Points = NDArray[np.complex128]
Numbers = NDArray[np.float64]

# The weights of the energy's parts.
SIZE = 3.0  # for a space that is too large or too small
TENSION, SHORT = 0.5, 0.0012  # for a long border, and a very short one
STIFFNESS = 0.012  # for a thin piece


WIDE = 1.12  # the frame is this much wider than a square of its area


def drawing(board: Board, places: Places, known: Places) -> Drawing:
    made = mesh(board, places)
    foam = Foam(board, made)
    for softness in (0.1, 0.01):
        foam.settle(softness, 250)
    codes = sorted(board.spaces)
    foam.turn(bearings.righting(board, dict(zip(codes, foam.points, strict=False)), known))
    foam.square = True
    for softness in (0.01, 0.001, 0.00001):
        foam.settle(softness, 300)
    marks = [
        Mark(
            made.labels[piece[0]],
            f'path d="{through((100 * at.real, 100 * at.imag) for at in foam.points[piece])}z"',
        )
        for piece in foam.pieces
    ]
    across, down = 100 * abs(foam.points.real).max(), 100 * abs(foam.points.imag).max()
    seeds = {code: 100 * complex(at) for code, at in zip(codes, foam.points, strict=False)}
    return Drawing(seeds, marks, (-across, -down, 2 * across, 2 * down), WALL)


class Foam:
    def __init__(self, board: Board, made: Mesh) -> None:
        numbers: dict[tuple[int, ...], int] = {(n,): n for n in range(len(made.labels))}

        def point(*vertices: int) -> int:
            return numbers.setdefault(tuple(sorted(vertices)), len(numbers))

        pieces = []  # a space's own point first
        for three in made.triangles:
            for a, b, c in (three, (*three[1:], three[0]), (three[2], *three[:2])):
                pieces += [(a, point(a, b), point(a, b, c)), (a, point(a, b, c), point(a, c))]
        self.pieces = np.array(pieces)
        backwards = pairwise([made.rim[0], *reversed(made.rim)])
        self.rim = np.array([each for a, b in backwards for each in (a, point(a, b))])
        self.inner = np.setdiff1d(np.arange(len(numbers)), self.rim)
        self.due = np.full(len(made.labels), 0.2)  # for what fills a hole
        self.due[: len(board.spaces)] = [_due(board, code) for code in sorted(board.spaces)]
        self.radius, self.square, self.side = np.sqrt(self.due.sum() / np.pi), False, 1
        self.angles = np.linspace(0, tau, len(self.rim), endpoint=False)
        self.points = np.zeros(len(numbers), complex)
        self._stretch()

    def _stretch(self) -> None:
        """Tutte's drawing, with each point amid its neighbours, in which nothing crosses."""
        starts, ends = self.pieces.ravel(), np.roll(self.pieces, 1, axis=1).ravel()
        joined = sparse.coo_array((np.ones(len(starts)), (starts, ends))).tocsr()
        springs = sparse.csgraph.laplacian(joined + joined.T).tocsr()[self.inner]
        self.points[self.rim] = self._frame(self.angles)
        pull = -springs[:, self.rim] @ self.points[self.rim]
        self.points[self.inner] = spsolve(springs[:, self.inner].astype(complex).tocsc(), pull)

    def turn(self, righted: Callable[[complex], complex]) -> None:
        self.points = np.array([righted(at) for at in self.points])
        self.angles = np.angle(self.points[self.rim])
        self.side = 1 if (righted(1j) / righted(1)).imag > 0 else -1

    def settle(self, softness: float, rounds: int) -> None:
        def energy(state: Numbers) -> tuple[float, Numbers]:
            self._take(state)
            total, slope = self._energy(softness)
            along = (self._frame(self.angles + 1e-6) - self.points[self.rim]) / 1e-6
            sliding = (slope[self.rim] * along.conj()).real / self.radius
            return total, np.concatenate([sliding, slope[self.inner].view(float)])

        start = np.concatenate([self.angles * self.radius, self.points[self.inner].view(float)])
        options = {"maxiter": rounds, "maxls": 50}
        self._take(optimize.minimize(energy, start, jac=True, method="L-BFGS-B", options=options).x)

    def _take(self, state: Numbers) -> None:
        self.angles = state[: len(self.rim)] / self.radius
        self.points[self.rim] = self._frame(self.angles)
        self.points[self.inner] = state[len(self.rim) :].copy().view(complex)

    def _frame(self, angles: Numbers) -> Points:
        x, y = np.cos(angles), np.sin(angles)
        if not self.square:
            return np.asarray(self.radius * (x + 1j * y))
        return np.asarray(
            0.91 * self.radius * (x * WIDE + 1j * y / WIDE) / (x**6 + y**6) ** (1 / 6)
        )

    def _energy(self, softness: float) -> tuple[float, Points]:
        """And its slope at each point. Areas are kept above 0 as in Garanzha's untangling."""
        corners, owners = self.points[self.pieces], self.pieces[:, 0]
        facing = np.roll(corners, 1, axis=1) - np.roll(corners, -1, axis=1)  # the opposite sides
        signed = self.side * (facing[:, 1].conj() * facing[:, 2]).imag / 2
        root = np.hypot(signed, softness)
        area = np.where(signed > 0, signed + root, softness**2 / (root + abs(signed))) / 2
        share = np.bincount(owners, area) / self.due
        squares = facing.real**2 + facing.imag**2
        thinness, border = squares.sum(axis=1) / area, squares[:, 0] + 0.002
        total = (
            SIZE * (share + 1 / share).sum()
            + STIFFNESS * thinness.sum()
            + (TENSION * border + SHORT / border).sum()
        )
        by_area = SIZE * ((1 - share**-2) / self.due)[owners] - STIFFNESS * thinness / area
        by_side = 2 * STIFFNESS * facing / area[:, None]
        by_side[:, 0] += 2 * (TENSION - SHORT / border**2) * facing[:, 0]
        by_corner = (self.side * by_area * area / root / 2)[:, None] * 1j * facing
        by_corner += np.roll(by_side, -1, axis=1) - np.roll(by_side, 1, axis=1)
        across, down = (
            np.bincount(self.pieces.ravel(), part.ravel())
            for part in (by_corner.real, by_corner.imag)
        )
        return total, np.asarray(across + 1j * down)


def _due(board: Board, code: str) -> float:
    """A space with many borders needs more room."""
    return (0.55 + 0.08 * len(board.neighbours[code])) * (1.4 if code in board.seas else 1)
