"""The work that one letter may cause. It is counted and not timed, since a game is pure."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from turnpost.errors import TurnpostError

T = TypeVar("T")


class Spent(TurnpostError):
    def __init__(self) -> None:
        super().__init__(
            "This letter is more work to read than the judge allows, so none of its orders "
            "was read. Send them again, one to a line, with less other text."
        )


class Effort:
    """A step is a microsecond or less. It is counted whether or not a cache spares it."""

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
