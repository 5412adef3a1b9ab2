"""The orders in a letter's text."""

import re

from turnpost.errors import TurnpostError
from turnpost.games import lines
from turnpost.games.contract import Order
from turnpost.games.ring.orders.clerk import Clerk
from turnpost.games.ring.orders.likeness import Likeness
from turnpost.games.ring.orders.refusal import Refusal, SeveralForces

_GAP = re.compile(
    r"[.;!]\s+(?:and\s+)?|,\s+(?:and\s+|while\s+)?|\s+(?:and|while|/|\|)\s+", re.IGNORECASE
)
_DESIGNATED = re.compile(r"[^.;:]{1,40}:")
_MOST_GAPS = 40


def read(clerk: Clerk, text: str) -> tuple[list[Order], tuple[str, ...]]:
    """The orders, refused ones among them, and the lines that are none."""
    try:
        found = lines.split(text, Likeness(clerk))
    except TurnpostError as error:
        return [refused(f"{text[:60].strip()}...", str(error))], ()
    return [order for line in found.orders for order in _orders(clerk, line)], found.ignored


def refused(text: str, why: str) -> Order:
    return Order(text, status="refused", message=why)


def _orders(clerk: Clerk, line: str) -> list[Order]:
    if len(line) > lines.LONGEST_ORDER:
        why = f"An order may have at most {lines.LONGEST_ORDER} characters."
        return [refused(f"{line[:60]}...", why)]
    try:
        return [clerk.read(line)]
    except Refusal as refusal:
        anywhere = isinstance(refusal, SeveralForces) or not clerk.is_english(line)
        return _several(clerk, line, anywhere) or [refused(line, str(refusal))]


def _several(clerk: Clerk, line: str, anywhere: bool) -> list[Order]:
    """Orders run together on one line, if each is whole and owes nothing to the one before.

    Unless `anywhere`, they are parted only at a full stop or before a designation with a colon.
    """
    likeness, gaps = Likeness(clerk), list(_GAP.finditer(line))[:_MOST_GAPS]
    found: list[Order] = []
    start = 0
    try:
        for n, gap in enumerate(gaps):
            head, rest = line[start : gap.start()], line[gap.end() :]
            openings = [line[gap.end() : later.start()] for later in gaps[n + 1 : n + 5]]
            if not (likeness.reads(head) and any(map(likeness.opens_order, [*openings, rest]))):
                continue
            order = clerk.read(head)
            afresh = gap[0].startswith(".") or _DESIGNATED.match(rest)
            if not afresh and (not anywhere or order.kind not in ("standard", "other")):
                return []  # its "if" or "always" may be meant for the next as well
            found.append(order)
            start = gap.end()
        return [*found, clerk.read(line[start:])] if found else []
    except Refusal:
        return []
