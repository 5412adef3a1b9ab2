"""What the layout of a letter's parts, and the orders in them, say of which belong together."""

from bisect import bisect_left
from collections.abc import Callable

from turnpost.games.diplomacy.ahead.parts import OneOrder, Part
from turnpost.games.diplomacy.board import space_of
from turnpost.games.diplomacy.order import UnitOrder

_ADJUSTMENTS = ("build", "waive", "name")


class Ties:
    """Parts are named by their places in the list. `among_moves` if they are under no heading."""

    def __init__(
        self,
        parts: list[Part],
        one_order: OneOrder,
        among_moves: bool,
        spend: Callable[[int], None],
    ) -> None:
        self._parts, self._one_order, self._among_moves = parts, one_order, among_moves
        self.spend = spend
        self._keywords = [at for at, part in enumerate(parts) if part.kind != "orders"]
        self.closed: set[int] = set()  # the IFs that have an ENDIF
        waiting: list[int] = []
        for at, part in enumerate(parts):
            if part.kind == "if" and part.gap in ("line", "blank") and self.ends_line(at):
                waiting.append(at)
            elif part.kind == "end" and part.gap in ("line", "blank") and waiting:
                level = [each for each in waiting if parts[each].indent <= part.indent] or waiting
                self.closed.add(level[-1])
                del waiting[waiting.index(level[-1]) :]

    def is_order(self, at: int) -> bool:
        return 0 <= at < len(self._parts) and self._parts[at].kind == "orders"

    def ends_line(self, at: int) -> bool:
        return all(part.line > self._parts[at].line for part in self._parts[at + 1 : at + 2])

    def is_indented_under(self, at: int) -> bool:
        """Whether what follows the part is."""
        return any(part.indent > self._parts[at].indent for part in self._parts[at + 1 : at + 2])

    def has_trailing_if(self, at: int) -> bool:
        return any((p.kind, p.gap) == ("if", "space") for p in self._parts[at + 1 : at + 2])

    def else_after(self, at: int) -> Part | None:
        """An ELSE that follows with only orders between."""
        start = bisect_left(self._keywords, at)
        following = (self._parts[each] for each in self._keywords[start : start + 1])
        return next((part for part in following if part.kind == "else"), None)

    def is_for_now(self, at: int) -> bool:
        """Such an order can have no condition."""
        verbs = {order.verb for order in self._orders(at)}
        return self._among_moves and bool(verbs & {"move", "hold", "support", "convoy"})

    def tied(self, others: list[int], at: int) -> bool:
        """Whether it borrows their verb, as in "Build F Bre, A Par", or one helps the other."""
        shared = any(order.verb == "name" for order in self._orders(max([at, *others[-1:]])))
        return (shared and self._parts[at].gap not in ("line", "blank")) or any(
            _helps(a, b) or _helps(b, a) for a, b in self._pairs(others, at)
        )

    def same_unit(self, others: list[int], at: int) -> bool:
        pairs = self._pairs(others, at)
        return any(
            a.verb not in _ADJUSTMENTS and space_of(a.at) == space_of(b.at) for a, b in pairs
        )

    def rivals(self, others: list[int], at: int) -> bool:
        """Whether it could be given in place of one of them."""
        both = (
            a.verb in _ADJUSTMENTS and b.verb in _ADJUSTMENTS for a, b in self._pairs(others, at)
        )
        return self.same_unit(others, at) or any(both)

    def _pairs(self, others: list[int], at: int) -> list[tuple[UnitOrder, UnitOrder]]:
        self.spend(len(others))
        return [(a, b) for a in self._orders(at) for each in others for b in self._orders(each)]

    def _orders(self, at: int) -> tuple[UnitOrder, ...]:
        return self._one_order(self._parts[at].text) if self.is_order(at) else ()


def _helps(helper: UnitOrder, helped: UnitOrder) -> bool:
    aim = space_of(helped.to) if helped.verb == "move" else ""
    return (space_of(helper.other), space_of(helper.to)) == (space_of(helped.at), aim) != ("", "")
