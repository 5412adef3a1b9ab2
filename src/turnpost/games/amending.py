"""A sheet as one letter amends it: what is kept, what is read, and what is replaced."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from msgspec.structs import replace

from turnpost.games.contract import Amendment, Order, Sheet

T = TypeVar("T")


class Amender(Generic[T]):
    """Each order is kept with its meaning, under a number: below zero if from an earlier letter."""

    def __init__(self, sheet: Sheet, meanings: Sequence[T]) -> None:
        self.kept = dict(enumerate(zip(sheet.orders, meanings, strict=True), -len(meanings)))
        self.read: list[Order] = []
        self.replaced: list[Order] = []

    @property
    def orders(self) -> tuple[Order, ...]:
        return tuple(order for order, _ in self.kept.values())

    def enter(self, order: Order, meaning: T, rivals: Iterable[int] = ()) -> None:
        for rival in rivals:
            earlier, had = self.kept.pop(rival)
            self.replaced += [earlier] * (had != meaning)
            if had != meaning and rival >= 0:
                warning = f'It replaces "{earlier.text}", above it in the letter.'
                order = replace(order, warnings=(*order.warnings, warning))
        self.kept[len(self.read)] = order, meaning
        self.read.append(order)

    def done(self, sheet: Sheet, ignored: Iterable[str]) -> Amendment:
        """`sheet` has `orders` as the receipt is to show them."""
        shown = dict(zip(self.orders, sheet.orders, strict=True))
        read = tuple(shown.get(order, order) for order in self.read)
        return Amendment(sheet, read, tuple(self.replaced), tuple(ignored))


def refused(text: str, why: str) -> Order:
    return Order(text, status="refused", message=why)
