"""Cutting a line that has several orders on it."""

import re
from collections.abc import Callable

_PAUSE = re.compile(
    r"(?:^|\s)[0-9]{1,2}[.)]\s"  # the numbers of a list
    r"|[,;]|(?<!\bst)(?<!\b[a-z])\.(?=\s)|\s(?:and|&|/|\|)\s|/(?=[af] |\w{3}-)",
    re.IGNORECASE,
)
_FRESH_UNIT = re.compile(
    r"\s+(?=(?:a|f|army|fleet|build|remove|disband|waive)\b)"
    r"|(?<!\b[af])(?<=\S)(?<!army)(?<!fleet)\s+(?=\w{3}-\w{3})",
    re.IGNORECASE,
)
_MOST_PARTS = 6  # of one order, or of several that share their words


def at_pauses(text: str) -> list[str]:
    return [piece.strip() for piece in _PAUSE.split(text) if piece.strip(" .")]


def at_units(text: str, is_order: Callable[[str], bool]) -> list[str]:
    """Orders with only a space between them."""
    return _longest(_FRESH_UNIT, text, is_order)


def at_some_pauses(text: str, is_order: Callable[[str], bool]) -> list[str]:
    """Orders that may have pauses within them, as "A Gal & A Boh S Sil" has."""
    return _longest(_PAUSE, text, lambda head: ";" not in head and is_order(head))


def _longest(gap: re.Pattern[str], text: str, is_order: Callable[[str], bool]) -> list[str]:
    """Each order must be whole, and as long as it can be. Otherwise there are none."""
    edges = [0, *(edge for found in gap.finditer(text) for edge in found.span()), len(text)]
    parts = [(a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if text[a:b].strip(" .")]
    orders = []
    while parts:
        counts = range(min(len(parts), _MOST_PARTS), 0, -1)
        heads = ((count, text[parts[0][0] : parts[count - 1][1]].strip()) for count in counts)
        count, head = next((each for each in heads if is_order(each[1])), (0, ""))
        if not count:
            return []
        orders.append(head)
        del parts[:count]
    return orders
