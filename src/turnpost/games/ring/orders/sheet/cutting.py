"""Where the allowance cuts a sheet, in mid-order if need be."""

from collections.abc import Sequence
from itertools import pairwise

from turnpost.games.contract import Order
from turnpost.games.ring.orders.clerk import Clerk, meaning_of
from turnpost.games.ring.orders.refusal import Refusal


def cut(clerk: Clerk, orders: Sequence[Order], allowance: int) -> list[Order | None]:
    """Each order as it will be carried out: whole, in part, or not at all (8.3)."""
    found: list[Order | None] = []
    left = allowance
    for order in orders:
        if order.cost <= max(left, 0):
            found.append(order)
        else:
            found.append(_longest_part(clerk, order, left) if left > 0 else None)
        left -= order.cost
    return found


def _longest_part(clerk: Clerk, order: Order, points: int) -> Order | None:
    meaning = meaning_of(order)
    row = clerk.parsed(order.text).words
    ends = [last.end for last, word in pairwise(row) if not word.joined and not last.is_mark]
    for end in reversed(ends):
        text = order.text[:end]
        if not clerk.is_english(text):
            continue
        try:
            part = clerk.read(text, meaning.who if meaning else None)
        except Refusal:
            continue
        if part.cost <= points:
            return part
    return None
