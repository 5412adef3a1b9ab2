"""An order is not entered when a line that seems to belong to it is not understood.

"On second thoughts, no." under an order may take it back, and nobody but its writer can say. So the
order comes back refused, with itself as a suggestion. This serves every game.
"""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from turnpost.games import lines
from turnpost.games.contract import Amendment, Order, Sheet, Suggestion
from turnpost.games.installed import AnyGame
from turnpost.text import fold

_MOST_PARTED = 5  # each costs another reading
_OPENING = 6  # words
_CORRECTION = re.compile(
    r"\b(cancel|scra(p|tch)|strike|ignore|disregard|forget|instead|actually|rather|oops|meant?"
    r"|wrong|mistake|second thoughts?)\b|^(unless|only if|except)\b|\b(no|not|nope|dont)$"
)
_QUALIFICATION = re.compile(r"\b(no|not|never|dont|if|unless|except|maybe|perhaps)\b")


def read_orders(
    game: AnyGame, view: Any, text: str, sheet: Sheet, without: Collection[str] = ()
) -> Amendment:
    """As the game reads them. An order that is part of a text in `without` is left out."""
    whole = game.read_orders(view, text, sheet)
    if not (whole.ignored or without or any(order.status == "refused" for order in whole.read)):
        return whole
    remarks = _remarks(text, whole)
    read = [order for order in whole.read if not any(contains(x, order.text) for x in without)]
    read = [_doubted(order, remarks[order]) if order in remarks else order for order in read]
    read = _with_openings(game, view, text, read)
    ignored = tuple(line for line in whole.ignored if line not in remarks.values())
    if not (remarks or without):
        return replace(whole, read=tuple(read))
    sure = "\n\n".join(order.text for order in read if order.status != "refused")
    rest = game.read_orders(view, sure, sheet)
    refused = [order for order in read if order.status == "refused"]
    return replace(rest, read=(*rest.read, *refused), ignored=ignored)


def contains(whole: str, part: str) -> bool:
    """Word for word, whatever the case, punctuation or line breaks."""
    return f" {fold(part)} " in _padded(whole)


@lru_cache(8)  # one long text is searched for many parts
def _padded(text: str) -> str:
    return f" {fold(text)} "


def has_line(whole: str, line: str) -> bool:
    return contains(whole, lines.unmarked(line))


def _remarks(text: str, amendment: Amendment) -> dict[Order, str]:
    """The ignored line that stands under each order, if it may bear on it."""
    ignored = {fold(line): line for line in amendment.ignored}
    orders = [(fold(each.text), each) for each in amendment.read if each.status != "refused"]
    written = [(at, line) for at, line in enumerate(text.split("\n")) if line.strip()]
    found = {}
    for (top, above), (at, below) in pairwise(written):
        remark, ending = ignored.get(fold(lines.unmarked(below))), fold(lines.unmarked(above))
        if remark and ending not in ignored and _may_bear_on_it(remark, touching=at == top + 1):
            for words, order in orders:
                if ending and (f" {words}".endswith(f" {ending}") or ending.endswith(f" {words}")):
                    found[order] = remark
    return found


def _may_bear_on_it(line: str, touching: bool) -> bool:
    words = fold(line)
    if not words or line.endswith(":"):  # a ruled line, or a heading for what follows
        return not words and touching and lines.is_sign(line)
    courteous = lines.is_courteous(line)
    if not touching:
        return not courteous and bool(_CORRECTION.search(" ".join(words.split()[:_OPENING])))
    if _CORRECTION.search(words) or courteous:
        return bool(_CORRECTION.search(words))
    name = " " not in words or (len(words.split()) <= 3 and (line.istitle() or line.isupper()))
    keyword = line.split()[0].isupper() and len(words.split()[0]) > 2  # as PHASE or MAP
    return bool(_QUALIFICATION.search(words)) or not (name or keyword)


def _doubted(order: Order, remark: str) -> Order:
    message = "The line under it was not understood, and may belong to it."
    suggestion = Suggestion(order.text, left_out=remark)
    return Order(order.text, status="refused", message=message, suggestions=(suggestion,))


def _with_openings(game: AnyGame, view: Any, text: str, read: list[Order]) -> list[Order]:
    """Where two lines were taken as one and refused, the first is suggested if it is an order."""
    written = [lines.unmarked(line) for line in text.split("\n") if line.strip()]
    openings: dict[Order, str] = {}
    refused = [each for each in read if each.status == "refused" and not each.later]
    for order in refused[:_MOST_PARTED]:
        for first, second in pairwise(written):
            if order.text.startswith(f"{first} {second}"):
                openings[order] = first
    if not openings:
        return read
    alone = game.read_orders(view, "\n\n".join(openings.values()), Sheet()).read
    sound = {order.text for order in alone if order.status != "refused"}
    return [
        _suggesting(order, openings[order]) if openings.get(order) in sound else order
        for order in read
    ]


def _suggesting(order: Order, opening: str) -> Order:
    if any(each.text == opening for each in order.suggestions):
        return order
    last = Suggestion(opening, left_out=order.text.removeprefix(opening).strip())
    return replace(order, suggestions=(*order.suggestions[:2], last))
