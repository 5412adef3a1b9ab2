"""Reading a letter onto a sheet, and a sheet into the turn."""

from collections.abc import Sequence

from turnpost.games.contract import Amendment, Order, Sheet
from turnpost.games.ring.meaning import Meaning, Recall, Rumor
from turnpost.games.ring.orders import letter
from turnpost.games.ring.orders.clerk import Clerk, meaning_of
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.orders.sheet import amending, cutting, receipt
from turnpost.games.ring.rules import Rules
from turnpost.games.ring.view import View

MOST_ORDERS = 200


def allowance_of(rules: Rules, view: View) -> int:
    return rules.tables.special_allowance if view.prompt else view.allowance


class Reader:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def amend(self, view: View, text: str, sheet: Sheet) -> Amendment:
        clerk = self._clerk(view, sheet.orders)
        read, ignored = letter.read(clerk, text)
        wiser = self._clerk(view, [*sheet.orders, *read])
        if wiser.roster.recalled > clerk.roster.recalled:  # the letter may also order those Nazgul
            clerk = wiser
            read, ignored = letter.read(clerk, text)
        new = [order for order in read if order.status != "refused"]
        orders, replaced = amending.give_way(clerk, sheet.orders, new)
        places: list[int | Order] = [self._enter(order, orders) for order in read]
        priced = receipt.priced(clerk, orders, allowance_of(self.rules, view))
        shown = (priced.orders[place] if isinstance(place, int) else place for place in places)
        return Amendment(priced, tuple(shown), tuple(replaced), ignored)

    def in_force(self, view: View, sheet: Sheet, allowance: int) -> list[Meaning]:
        """The sheet as it is cut at that allowance. Orders for the GM are left out."""
        parts = cutting.cut(self._clerk(view, sheet.orders), sheet.orders, allowance)
        return [meaning for part in parts if part and (meaning := meaning_of(part))]

    def _enter(self, order: Order, orders: list[Order]) -> int | Order:
        """The order's place on the sheet, or the order as refused."""
        if order.status == "refused":
            return order
        known = [amending.identity(other) for other in orders]
        if amending.identity(order) in known:
            place = known.index(amending.identity(order))
            if order.cost < orders[place].cost:  # the same order, more tersely put
                orders[place] = order
            return place
        most = self.rules.tables.rumors_planted
        if _rumors(order) and sum(map(_rumors, [*orders, order])) > most:
            message = f"You may plant {most} rumors a turn. To make room, DELETE one."
            return letter.refused(order.text, message)
        if len(orders) >= MOST_ORDERS:
            message = f"A sheet may have at most {MOST_ORDERS} orders."
            return letter.refused(order.text, message)
        orders.append(order)
        return len(orders) - 1

    def _clerk(self, view: View, orders: Sequence[Order]) -> Clerk:
        meanings = filter(None, map(meaning_of, orders if view.lent else ()))
        recalls = [step for one in meanings for step in one.plan if isinstance(step, Recall)]
        recalled = frozenset(name for step in recalls for name in step.names or view.lent)
        return Clerk(Roster(self.rules, view, recalled))


def _rumors(order: Order) -> int:
    meaning = None if order.cost else meaning_of(order)
    return sum(isinstance(step, Rumor) for step in meaning.plan) if meaning else 0
