"""Amending a sheet by a letter. An illegal order is refused, and any earlier one stands."""

from typing import Protocol

from msgspec import json
from msgspec.structs import replace

from turnpost.games.amending import Amender, refused
from turnpost.games.contract import Amendment, Sheet
from turnpost.games.contract import Order as Entry
from turnpost.games.diplomacy.orders.dialect import T
from turnpost.games.diplomacy.orders.letter import Letter
from turnpost.games.refusal import Refusal, SheetFull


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
    new = Amender(sheet, orders)
    for reading in letter.readings:
        try:
            if isinstance(reading.order, str):
                raise Refusal(reading.order)
            order, kept = checker.identify(reading.order), new.kept.items()
            rivals = [n for n, (_, had) in kept if checker.displaces(order, had, n < 0)]
            order, entry = checker.admit(order, [had for n, (_, had) in kept if n not in rivals])
        except SheetFull as why:
            new.read.append(refused(reading.text, str(why)))
        except Refusal as why:
            new.read.append(letter.refused(reading, str(why)))
        else:
            warnings, meaning = (*reading.warnings, *entry.warnings), json.encode(order).decode()
            entry = replace(entry, text=reading.text, warnings=warnings, meaning=meaning)
            new.enter(entry, order, rivals)
    notes = checker.notes([order for _, order in new.kept.values()])
    return new.done(Sheet(new.orders, notes=tuple(notes)), letter.ignored)
