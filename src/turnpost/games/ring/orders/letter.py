"""The orders in a letter's text."""

import re
from typing import NamedTuple

from turnpost.games import lines
from turnpost.games.amending import refused
from turnpost.games.contract import Order
from turnpost.games.refusal import Refusal
from turnpost.games.ring.orders.order_or_chat import Likeness
from turnpost.games.ring.orders.order_reader import OrderReader
from turnpost.games.ring.orders.refusal import Nonsense, Unread
from turnpost.games.ring.orders.suggest import choosing, faults
from turnpost.games.work_budget import Spent

_STOP = re.compile(r"(?<=[.;!])\s+")
_NO_SUGGESTIONS = "There are too many such lines in this letter to suggest a meaning for each."


class Unsure(NamedTuple):
    """A line that is no order as it stands, and that a suggestion may mend."""

    text: str
    fault: Nonsense


def read(reader: OrderReader, text: str) -> tuple[list[Order | Unsure], tuple[str, ...]]:
    """The orders, refused ones among them, and the lines that are none."""
    likeness = Likeness(reader)
    found = lines.split(text, likeness)
    orders: list[Order | Unsure] = []
    ignored = [*found.ignored]
    typed = {" ".join(line.split()) for line in text.splitlines()} - {""}
    for line in (one for whole in found.orders for one in _unjoined(likeness, whole, typed)):
        if len(line) > lines.LONGEST_ORDER:
            why = f"An order may have at most {lines.LONGEST_ORDER} characters."
            orders.append(refused(f"{line[:60]}...", why))
        elif likeness.resembles(line, courteous=False):
            orders += _orders(reader, line)
        else:  # an item of a list, or a letter's only line, may be chat too
            ignored.append(line)
    return orders, tuple(ignored)


def advised(reader: OrderReader, line: Unsure) -> Order | None:
    """Refused, with suggestions while there is effort left for them. None if it is only chat."""
    text, unread = line.text, isinstance(line.fault, Unread)
    why = faults.fault(reader, text) if unread else str(line.fault)
    try:
        advice = choosing.advise(reader, text)
    except Spent:
        return refused(text, f"{why} {_NO_SUGGESTIONS}")
    if unread and not (advice.is_close or Likeness(reader).is_plain_order(text)):
        return None
    if unread and not advice.suggestions:
        why = f"{why} {advice.fault or faults.example(reader, text)}"
    return Order(text, status="refused", message=why, suggestions=advice.suggestions)


def _unjoined(likeness: Likeness, line: str, typed: set[str]) -> list[str]:
    """A long line of free English looks wrapped. It must not take the next order down with it."""
    if len(line) > lines.LONGEST_ORDER or line in typed or likeness.reads(line):
        return [line]
    for gap in reversed([*re.finditer(" ", line)]):
        head, last = line[: gap.start()], line[gap.end() :]
        if last in typed and likeness.begins_order(last) and not likeness.reads(head):
            return [*_unjoined(likeness, head, typed), last]
    return [line]


def _orders(reader: OrderReader, line: str) -> list[Order | Unsure]:
    try:
        return [reader.read(line)]
    except Nonsense as fault:
        if why := faults.never_allowed(line):
            return [refused(line, why)]
        return [*_several(reader, line)] or [Unsure(line, fault)]
    except Refusal as refusal:
        return [refused(line, str(refusal))]


def _several(reader: OrderReader, line: str) -> list[Order]:
    """Orders on one line, if a stop ends each and the next says whom it is for."""
    texts: list[str] = []
    for part in _STOP.split(line):
        texts += [
            part if not texts or Likeness(reader).opens_order(part) else f"{texts.pop()} {part}"
        ]
    try:
        found = [reader.read(text) for text in texts if texts[1:]]
    except Refusal:
        return []
    # An "if" or "always" may be meant for the next as well.
    ended = (
        o.kind in ("standard", "other") or (o.kind != "standing" and o.text[-1] != ";")
        for o in found[:-1]
    )
    return found if all(ended) else []
