"""Amending a sheet by a letter. An illegal order is refused, and any earlier one stands."""

from typing import Protocol

from msgspec import json
from msgspec.structs import replace

from turnpost.games.contract import Amendment, Sheet
from turnpost.games.contract import Order as Entry
from turnpost.games.diplomacy.orders.dialect import T
from turnpost.games.diplomacy.orders.letter import Letter
from turnpost.games.diplomacy.orders.refusal import Refusal, SheetFull


class Checker(Protocol[T]):
    """A game's checks of one seat's orders. They raise `Refusal`."""

    def identify(self, written: T) -> T:
        """The order, made exact enough to say which others it displaces."""

    def displaces(self, new: T, had: T, from_earlier_letter: bool) -> bool: ...

    def admit(self, order: T, others: list[T]) -> tuple[T, Entry]:
        """The order as it will stand beside these, and its kind, reading and warnings."""

    def notes(self, orders: list[T]) -> list[str]:
        """What a sheet leaves undone, and where it works against itself."""


def amend(sheet: Sheet, orders: list[T], letter: Letter[T], checker: Checker[T]) -> Amendment:
    """`orders` are the meanings of the sheet's entries."""
    # An order from an earlier letter is numbered below zero.
    kept = dict(enumerate(zip(sheet.orders, orders, strict=True), -len(orders)))
    read, replaced = list[Entry](), list[Entry]()
    for number, reading in enumerate(letter.readings):
        try:
            if isinstance(reading.order, str):
                raise Refusal(reading.order)
            order = checker.identify(reading.order)
            rivals = [n for n, (_, had) in kept.items() if checker.displaces(order, had, n < 0)]
            others = [had for n, (_, had) in kept.items() if n not in rivals]
            order, entry = checker.admit(order, others)
        except SheetFull as why:
            read.append(Entry(reading.text, status="refused", message=str(why)))
            continue
        except Refusal as why:
            read.append(letter.refused(reading, str(why)))
            continue
        warnings = (*reading.warnings, *entry.warnings)
        for rival in rivals:
            earlier, had = kept.pop(rival)
            if had != order:
                replaced.append(earlier)
                if rival >= 0:
                    warnings += (f'It replaces "{earlier.text}", above it in the letter.',)
        meaning = json.encode(order).decode()
        read.append(replace(entry, text=reading.text, warnings=warnings, meaning=meaning))
        kept[number] = read[-1], order
    notes = checker.notes([order for _, order in kept.values()])
    amended = Sheet(tuple(entry for entry, _ in kept.values()), notes=tuple(notes))
    return Amendment(amended, tuple(read), tuple(replaced), tuple(letter.ignored))
