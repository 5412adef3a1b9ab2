"""Migrating a cut that version 1 stored, as a sentence alone. No receipt now writes that one."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from turnpost.games.contract import Order

_CUT = re.compile(r'It is cut at (\d+) points to "(.*)", which means: (.*)')


def stored_cut(order: Order, allowance: int, read: Callable[[str], Order | None]) -> Order | None:
    """The part that its receipt promised, where today's language cannot find that again."""
    cut = _CUT.fullmatch(order.message)
    if not cut or int(cut[1]) != allowance or (read(order.text) and read(cut[2])):
        return None
    part = read(cut[3])
    return part and replace(part, text=cut[2], message=order.message)
