"""Routes the lines that stand for borders."""

from collections.abc import Sequence

from turnpost.games.diplomacy.board import Board

BENDS = (0, 0.12, -0.12, 0.24, -0.24, 0.4, -0.4, 0.6, -0.6)  # as a share of the line's length


def ends(board: Board, one: str, other: str) -> list[tuple[str, str]]:
    """The locations that a border joins: one pair, unless fleets cross it by several coasts."""
    afloat = [
        (at, to)
        for at in board.coasts.get(one, (one,))
        for to in board.coasts.get(other, (other,))
        if to in board.fleet.get(at, ()) or at in board.fleet.get(to, ())
    ]
    return afloat or [(one, other)]


def route(
    start: complex, end: complex, obstacles: Sequence[complex], clear: float, corner: complex
) -> list[complex]:
    """The straightest curve that keeps clear of the obstacles, and between 0 and the corner."""
    near = [at for at in obstacles if abs(at - (start + end) / 2) < abs(end - start) + clear]

    def cost(bend: float) -> float:
        points = _curve(start, end, bend)
        close = sum(max(0, 1 - min(abs(at - point) for point in points) / clear) for at in near)
        outside = any(
            not (0 < at.real < corner.real and 0 < at.imag < corner.imag) for at in points
        )
        return 2 * close + abs(bend) + 1000 * (outside and bend != 0)

    return _curve(start, end, min(BENDS, key=cost) if cost(0) else 0)


def _curve(start: complex, end: complex, bend: float) -> list[complex]:
    shares = (step / 16 for step in range(17))
    return [start + (end - start) * complex(s, 4 * bend * s * (1 - s)) for s in shares]


def pixel(at: complex) -> tuple[int, int]:
    return round(at.real), round(at.imag)
