"""Finds room for labels, so that none hides a marker or another label."""

import math
from collections.abc import Iterable, Iterator

from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.picture.svg import Box, Point, cell

_CELL = 2
_MARKER = 25  # how far the widest reaches from the middle of its hex


class _Cover:
    """Which parts of a window are covered, as a row of bits for every few units of height."""

    def __init__(self, window: Box) -> None:
        self._window = window
        self.rows = [0] * (window.height // _CELL + 1)

    def _cells(self, box: Box) -> tuple[slice, int]:
        x, y = box.x - self._window.x, box.y - self._window.y
        left, right = max(x, 0) // _CELL, max(x + box.width + _CELL - 1, 0) // _CELL
        top, bottom = max(y, 0) // _CELL, max(y + box.height + _CELL - 1, 0) // _CELL
        return slice(top, bottom), (1 << right) - (1 << left)

    def add(self, box: Box) -> None:
        rows, bits = self._cells(box)
        self.rows[rows] = [row | bits for row in self.rows[rows]]

    def meets(self, box: Box) -> bool:
        rows, bits = self._cells(box)
        return any(map(bits.__and__, self.rows[rows]))


class Layout:
    def __init__(self, window: Box) -> None:
        self.window = window
        self._taken = _Cover(window)
        self._solid = _Cover(window)  # what is drawn over a leader, as a hex's number is not
        self._lines = _Cover(window)  # tracks and leaders: better not covered, but they may be
        self._leaders = _Cover(window)  # a card whose leader is covered seems to be another's

    def copy(self) -> "Layout":
        """For trying an arrangement out."""
        other = Layout(self.window)
        for mine, theirs in zip(self._covers(), other._covers(), strict=True):
            theirs.rows = [*mine.rows]
        return other

    def _covers(self) -> tuple[_Cover, ...]:
        return self._taken, self._solid, self._lines, self._leaders

    def take(self, box: Box, solid: bool = True) -> None:
        self._taken.add(box)
        if solid:
            self._solid.add(box)

    def keep_clear(self, hexes: Iterable[Hex]) -> None:
        """No label may lie on them, though a leader may cross them."""
        for hex in hexes:
            self._taken.add(cell(hex))

    def spare(self, a: Point, b: Point) -> None:
        """Ask labels to keep off the line from a to b."""
        for x, y in _along(a, b):
            self._lines.add(Box(x - 3, y - 3, 6, 6))

    def lead(self, a: Point, b: Point) -> None:
        self.spare(a, b)
        for x, y in _along(a, b):
            self._leaders.add(Box(x - 1, y - 1, 2, 2))

    def hides_a_leader(self, box: Box) -> bool:
        return self._leaders.meets(box)

    def crosses(self, a: Point, b: Point) -> bool:
        """Whether a line from the marker at a would pass under something on its way to b."""
        beyond = (point for point in _along(a, b)[:-1] if math.dist(a, point) > _MARKER)
        return any(self._solid.meets(Box(x, y, 1, 1)) for x, y in beyond)

    def free(self, box: Box, tidy: bool) -> bool:
        window = self.window
        return (
            window.x < box.x < window.right - box.width
            and window.y < box.y < window.bottom - box.height
            and not self._taken.meets(box)
            and not (tidy and self._lines.meets(box))
        )

    def place(self, choices: Iterable[Box]) -> Box | None:
        """Take the first box that is free, if possible one that covers no line."""
        fallback = None
        for box in choices:
            if self.free(box, tidy=True):
                self.take(box)
                return box
            if fallback is None and self.free(box, tidy=False):
                fallback = box
        if fallback:
            self.take(fallback)
        return fallback


def beside(at: Point, width: int, height: int, gap: int) -> Iterator[Box]:
    """The spots round a point, `gap` away from it: at its sides first, then at its corners."""
    x, y = at
    near = gap * 3 // 4
    for left, top in (
        (x + gap, y - height // 2),
        (x - gap - width, y - height // 2),
        (x - width // 2, y + gap),
        (x - width // 2, y - gap - height),
        (x + near, y + near),
        (x + near, y - near - height),
        (x - near - width, y + near),
        (x - near - width, y - near - height),
        (x + gap, y - 4),
        (x + gap, y + 4 - height),
        (x - gap - width, y - 4),
        (x - gap - width, y + 4 - height),
    ):
        yield Box(left, top, width, height)


def aslant(at: Point, width: int, height: int, gap: int) -> Iterator[Box]:
    """The spots between those `beside` a point, whose lines may slip past its neighbours."""
    x, y = at
    long, short = gap * 9 // 10, gap * 4 // 10
    for dx, dy in ((long, short), (short, long)):
        for left in (x + dx, x - dx - width):
            yield Box(left, y + dy, width, height)
            yield Box(left, y - dy - height, width, height)


def _along(a: Point, b: Point) -> list[Point]:
    dx, dy = b[0] - a[0], b[1] - a[1]
    steps = max(abs(dx), abs(dy)) // 6 + 1
    return [(a[0] + dx * n // steps, a[1] + dy * n // steps) for n in range(steps + 1)]
