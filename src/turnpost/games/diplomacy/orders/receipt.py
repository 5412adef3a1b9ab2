"""Amending a power's sheet by a letter. An illegal order is refused, and any earlier one stands."""

from msgspec import json

from turnpost.games.contract import Amendment, Sheet
from turnpost.games.contract import Order as Entry
from turnpost.games.diplomacy import prose
from turnpost.games.diplomacy.board import space_of
from turnpost.games.diplomacy.orders import letter
from turnpost.games.diplomacy.orders.clerk import Clerk
from turnpost.games.diplomacy.orders.order import Order
from turnpost.games.diplomacy.orders.reader import Reader
from turnpost.games.diplomacy.state import View

_SLOTS = {"no-builds", "no-removals"}
_HOW_TO_SWAP = (
    " To change your mind, DELETE an order on the sheet, or CLEAR it, in the same letter."
)


def orders_of(sheet: Sheet) -> list[Order]:
    return [json.decode(entry.meaning, type=Order) for entry in sheet.orders]


def amend(reader: Reader, view: View, text: str, sheet: Sheet) -> Amendment:
    board = reader.board
    clerk = Clerk(board, view.state.position if view.state else None, view.seat)
    readings, ignored = letter.read(letter.Standard(reader), text)
    # An order from an earlier letter is numbered below zero.
    kept = dict(enumerate(zip(sheet.orders, orders_of(sheet), strict=True), -len(sheet.orders)))
    read: list[Entry] = []
    replaced: list[Entry] = []
    for number, (words, written) in enumerate(readings):
        if isinstance(written, str):
            read.append(Entry(words, status="refused", message=written))
            continue
        rivals = [n for n, (_, had) in kept.items() if clerk.displaces(written, had, n < 0)]
        order, why = clerk.check(written, [had for n, (_, had) in kept.items() if n not in rivals])
        if why:
            help_ = _HOW_TO_SWAP if why.reason in _SLOTS and kept else ""
            message = prose.why(board, order, why) + help_
            read.append(Entry(words, status="refused", message=message))
            continue
        gone = {n: entry for n in rivals for entry, had in [kept.pop(n)] if had != order}
        replaced += gone.values()
        twice = [
            f'It replaces "{e.text}", above it in the letter.' for n, e in gone.items() if n >= 0
        ]
        entry = Entry(
            words,
            kind="standard",
            reading=prose.reading(board, order, clerk.placing),
            warnings=(*_corrections(reader, written, order), *twice),
            meaning=json.encode(order).decode(),
        )
        kept[number] = entry, order
        read.append(entry)
    entries = tuple(entry for entry, _ in kept.values())
    notes = clerk.notes(
        [order for _, order in kept.values()], view.state.edition if view.state else ""
    )
    return Amendment(Sheet(entries, notes=tuple(notes)), tuple(read), tuple(replaced), ignored)


def _corrections(reader: Reader, written: Order, order: Order) -> list[str]:
    """Where a unit is not as the player wrote it."""
    warnings = []
    for said, said_at, kind, at in (
        (written.kind, written.at, order.kind, order.at),
        (written.other_kind, written.other, order.other_kind, order.other),
    ):
        name = prose.place(reader.board, space_of(at))
        if said and said != kind:
            warnings.append(f"The unit in {name} is {'an army' if kind == 'A' else 'a fleet'}.")
        elif "/" in at and "/" in said_at and said_at != at:
            warnings.append(f"The fleet in {name} is on the {prose.COASTS[at[-2:]]}.")
    return warnings
