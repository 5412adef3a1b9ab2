"""Cutting a line that has several orders on it."""

import re
from collections.abc import Callable

_PAUSE = re.compile(r",|(?<!\bst)(?<!\b[a-z])\.(?=\s)|\s(?:and|&|/|\|)\s|/(?=[af] )", re.IGNORECASE)
_FRESH_UNIT = re.compile(r"\s+(?=(?:a|f|army|fleet|build|remove|disband|waive)\b)", re.IGNORECASE)


def at_pauses(text: str) -> list[str]:
    return [piece.strip() for piece in _PAUSE.split(text) if piece.strip(" .")]


def at_units(text: str, is_order: Callable[[str], bool]) -> list[str]:
    """Orders with only a space between them. Each must be whole, and as long as it can be."""
    pieces, orders = _FRESH_UNIT.split(text), []
    while pieces:
        heads = ((count, " ".join(pieces[:count])) for count in range(min(len(pieces), 4), 0, -1))
        count, head = next((each for each in heads if is_order(each[1])), (0, ""))
        if not count:
            return []
        orders.append(head)
        del pieces[:count]
    return orders
