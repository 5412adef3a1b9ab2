"""Where the allowance cuts a sheet, in mid-order if need be."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from msgspec.structs import replace

from turnpost.games.contract import Order
from turnpost.games.ring.orders.order_reader import OrderReader, meaning_of
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.orders.syntax import words
from turnpost.games.ring.orders.work_budget import FOR_A_CUT, Effort, Spent

_PROMISE = re.compile(r'It is cut at (\d+) points to "(.*)", which means: (.*)')


def cut(roster: Roster, orders: Sequence[Order], allowance: int) -> list[Order | None]:
    """Each order as it will be carried out: whole, in part, or not at all (8.3)."""
    found: list[Order | None] = []
    left = allowance
    for order in orders:
        if order.cost <= max(left, 0):
            found.append(order)
        else:
            found.append(_part(roster, order, left, allowance) if left > 0 else None)
        left -= order.cost
    return found


def message(part: Order | None, allowance: int) -> str:
    if part is None:
        return f"It lies beyond your {allowance} points, and none of it will be carried out."
    return f'It is cut at {allowance} points to "{part.text}", which means: {part.reading}'


def _part(roster: Roster, order: Order, points: int, allowance: int) -> Order | None:
    reader = OrderReader(roster, Effort(FOR_A_CUT))
    try:
        return _as_promised(reader, order, allowance) or _longest(reader, order, points)
    except Spent:
        return None


def _as_promised(reader: OrderReader, order: Order, allowance: int) -> Order | None:
    """Version 1 stored a cut as this sentence alone, perhaps in a wording that is now held."""
    promise = _PROMISE.fullmatch(order.message)
    if not promise or int(promise[1]) != allowance:
        return None
    if _read(reader, order, order.text) and _read(reader, order, promise[2]):
        return None
    part = _read(reader, order, promise[3])
    return part and replace(part, text=promise[2])


def _longest(reader: OrderReader, order: Order, points: int) -> Order | None:
    row = words.split(order.text)
    ends = [last.end for last, word in pairwise(row) if not word.joined and not last.is_mark]

    @cache
    def longest_of(count: int) -> Order | None:
        """Among so many of its beginnings."""
        parts = (_read(reader, order, order.text[:end]) for end in reversed(ends[:count]))
        return next(filter(None, parts), None)

    def cost(count: int) -> int:
        part = longest_of(count)
        return part.cost if part else 0

    return longest_of(bisect_right(range(len(ends) + 1), points, key=cost) - 1)


def _read(reader: OrderReader, order: Order, text: str) -> Order | None:
    meaning = meaning_of(order)
    try:
        return reader.read(text, meaning.who if meaning else None)
    except Refusal:
        return None
