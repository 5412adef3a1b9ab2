"""Dice that anyone can check once the seed is published."""

import hmac
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T", str, int)


@dataclass(frozen=True)
class Dice:
    """One attempt at one turn.

    A roll is a function of what it is for, not the next of a stream, so a changed order rerolls
    nothing else. The same purpose gives the same roll: name each one fully.
    """

    seed: bytes
    turn: int = 0
    attempt: int = 0

    def number(self, purpose: str) -> int:
        message = f"{self.turn}/{self.attempt}/{purpose}".encode()
        return int.from_bytes(hmac.digest(self.seed, message, "sha256"))

    def for_bot(self, seat: str, asked: int) -> "Dice":
        """Dice that tell nothing of these. `asked` counts the seat's earlier letters this turn."""
        seed = hmac.digest(self.seed, f"bot/{seat}/{asked}".encode(), "sha256")
        return Dice(seed, self.turn, self.attempt)

    def roll(self, purpose: str, sides: int = 6) -> int:
        return self.number(purpose) % sides + 1

    def choose(self, purpose: str, items: Iterable[T]) -> T:
        """One of the items, whatever order they come in."""
        ordered = sorted(items)
        return ordered[self.number(purpose) % len(ordered)]

    def shuffle(self, purpose: str, items: Iterable[T]) -> list[T]:
        """Each item draws its own lot, so adding or removing one leaves the rest in order."""
        return sorted(items, key=lambda item: self.number(f"{purpose}/{item}"))
