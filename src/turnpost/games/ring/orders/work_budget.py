"""The work that one letter may cause. It is counted and not timed, since a game is pure."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")

FOR_A_LETTER = 2_000_000
FOR_A_CUT = 300_000


class Spent(Exception):
    """The budget has run out."""


class Effort:
    """A step is about a quarter of a microsecond: benchmarks/orders.py has the worst cases."""

    def __init__(self, steps: int) -> None:
        self.left = steps
        self._done: dict[Hashable, Any] = {}

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise Spent

    def once(self, steps: int, work: Callable[..., T], *arguments: Hashable) -> T:
        """Paid for the first time in a letter, even if the process has kept the result from
        another, so that every process stops at the same line."""
        key = (work, arguments)
        if key not in self._done:
            self.spend(steps)
            self._done[key] = work(*arguments)
        result: T = self._done[key]
        return result
