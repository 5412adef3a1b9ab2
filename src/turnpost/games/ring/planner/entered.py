"""The orders that are on the sheet already, and what a new move would take off them."""

from collections.abc import Iterator

from msgspec import Struct

from turnpost.games.amending import Amender
from turnpost.games.contract import Order, Sheet
from turnpost.games.refusal import Refusal
from turnpost.games.ring.forecast import SheetOutlook
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.orders.order_reader import OrderReader, meaning_of
from turnpost.games.ring.orders.sheet import replacing
from turnpost.games.work_budget import Spent


class Track(Struct):
    names: list[str]
    hexes: list[Hex]


class Entered(Struct):
    text: str
    cost: int
    saved: dict[
        str, int
    ]  # each unit that it moves, and the points freed by a new move for that one
    tracks: list[Track]


def of(reader: OrderReader, sheet: Sheet) -> Iterator[Entered]:
    meanings = [meaning_of(order) for order in sheet.orders]
    foreseen = SheetOutlook(reader.roster, meanings).by_order
    for order, meaning, outlooks in zip(sheet.orders, meanings, foreseen, strict=True):
        names = reader.roster.names(meaning.who) if meaning else []
        freed = {name: _freed(reader, order, name) for name in names}
        saved = {name: points for name, points in freed.items() if points is not None}
        tracks = [Track(one.names, one.track) for one in outlooks if one.goes]
        yield Entered(order.text, order.cost, saved, tracks)


def _freed(reader: OrderReader, order: Order, name: str) -> int | None:
    """None if the order would stand beside the new move, or the sheet is too long to find out."""
    sheet = Amender(Sheet((order,)), [meaning_of(order)])
    try:
        replacing.give_way(reader, sheet, [reader.read(f"{name}: Scout north 1 then south 1")])
    except (Refusal, Spent):
        return None
    return sheet.replaced[0].cost if sheet.replaced else None
