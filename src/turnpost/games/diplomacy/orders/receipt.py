"""Amending a power's sheet by a letter. An illegal order is refused, and any earlier one stands."""

from msgspec import json

from turnpost.games.contract import Amendment, Sheet
from turnpost.games.contract import Order as Entry
from turnpost.games.diplomacy import prose
from turnpost.games.diplomacy.board import COASTS, space_of
from turnpost.games.diplomacy.orders import work
from turnpost.games.diplomacy.orders.clerk import Clerk
from turnpost.games.diplomacy.orders.letter import Letter
from turnpost.games.diplomacy.orders.order import Order
from turnpost.games.diplomacy.orders.reader import Reader
from turnpost.games.diplomacy.orders.standard import Standard
from turnpost.games.diplomacy.view import View

_SLOTS = {"no-builds", "no-removals"}
_HOW_TO_SWAP = (
    " To change your mind, DELETE an order on the sheet, or CLEAR it, in the same letter."
)


def orders_of(sheet: Sheet) -> list[Order]:
    return [json.decode(entry.meaning, type=Order) for entry in sheet.orders]


def amend(reader: Reader, view: View, text: str, sheet: Sheet) -> Amendment:
    board = reader.board
    clerk = Clerk(board, view.state.position if view.state else None, view.seat)
    letter = Letter(Standard(reader.counting(work.Work(work.READING)), clerk), text)
    # An order from an earlier letter is numbered below zero.
    kept = dict(enumerate(zip(sheet.orders, orders_of(sheet), strict=True), -len(sheet.orders)))
    read: list[Entry] = []
    replaced: list[Entry] = []
    for number, reading in enumerate(letter.readings):
        written = reading.order
        if isinstance(written, str):
            read.append(letter.refused(reading, written))
            continue
        rivals = [n for n, (_, had) in kept.items() if clerk.displaces(written, had, n < 0)]
        order, why = clerk.check(written, [had for n, (_, had) in kept.items() if n not in rivals])
        if why:
            message = prose.refusal(board, order, why)
            if why.reason in _SLOTS and kept:  # it is clear enough, but the sheet is full
                read.append(Entry(reading.text, status="refused", message=message + _HOW_TO_SWAP))
            else:
                read.append(letter.refused(reading, message))
            continue
        gone = {n: entry for n in rivals for entry, had in [kept.pop(n)] if had != order}
        replaced += gone.values()
        twice = [
            f'It replaces "{e.text}", above it in the letter.' for n, e in gone.items() if n >= 0
        ]
        entry = Entry(
            reading.text,
            kind="standard",
            reading=prose.reading(board, order, clerk.placing),
            warnings=(*reading.warnings, *_corrections(reader, written, order), *twice),
            meaning=json.encode(order).decode(),
        )
        kept[number] = entry, order
        read.append(entry)
    entries = tuple(entry for entry, _ in kept.values())
    notes = clerk.notes(
        [order for _, order in kept.values()], view.state.edition if view.state else ""
    )
    amended = Sheet(entries, notes=tuple(notes))
    return Amendment(amended, tuple(read), tuple(replaced), tuple(letter.ignored))


def _corrections(reader: Reader, written: Order, order: Order) -> list[str]:
    """Where a unit is not as the player wrote it."""
    warnings = []
    for said, said_at, kind, at in (
        (written.kind, written.at, order.kind, order.at),
        (written.other_kind, written.other, order.other_kind, order.other),
    ):
        name = reader.board.labels[space_of(at)]
        if said and said != kind:
            warnings.append(f"The unit in {name} is {'an army' if kind == 'A' else 'a fleet'}.")
        elif "/" in at and "/" in said_at and said_at != at:
            warnings.append(f"The fleet in {name} is on the {COASTS[at[-2:]]}.")
    return warnings
