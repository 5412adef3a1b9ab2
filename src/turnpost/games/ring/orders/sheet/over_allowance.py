"""Cutting a sheet that costs more than its allowance, in mid-order if need be."""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise

from turnpost.games.contract import Order
from turnpost.games.refusal import Refusal
from turnpost.games.ring.orders.order_reader import OrderReader, meaning_of
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.orders.sheet import version_1
from turnpost.games.ring.orders.syntax import words
from turnpost.games.work_budget import Effort, Spent

FOR_A_CUT = 300_000  # steps of `Effort`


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


def _part(roster: Roster, order: Order, points: int, allowance: int) -> Order | None:
    """The longest beginning of the order that reads, and that the points pay for."""
    reader, meaning = OrderReader(roster, Effort(FOR_A_CUT)), meaning_of(order)
    row = words.split(order.text)
    ends = [last.end for last, word in pairwise(row) if not word.joined and not last.is_mark]

    def read(text: str) -> Order | None:
        with suppress(Refusal):
            return reader.read(text, meaning.who if meaning else None)
        return None

    @cache
    def longest_of(count: int) -> Order | None:
        """Among so many of its beginnings."""
        return next(filter(None, (read(order.text[:end]) for end in reversed(ends[:count]))), None)

    def cost(count: int) -> int:
        return part.cost if (part := longest_of(count)) else 0

    with suppress(Spent):
        stored = version_1.stored_cut(order, allowance, read)
        return stored or longest_of(bisect_right(range(len(ends) + 1), points, key=cost) - 1)
    return None
