"""Reading a letter onto a sheet, and a sheet into the turn."""

from collections.abc import Sequence

from turnpost.errors import TurnpostError
from turnpost.games.contract import Amendment, Order, Sheet
from turnpost.games.ring import standing_searches
from turnpost.games.ring.meaning import Meaning, Recall, Rumor
from turnpost.games.ring.orders import letter
from turnpost.games.ring.orders.letter import Unsure
from turnpost.games.ring.orders.order_reader import OrderReader, meaning_of
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.orders.sheet import amending, cutting, receipt
from turnpost.games.ring.orders.sheet.allowance import allowance_of, searches_due
from turnpost.games.ring.orders.work_budget import FOR_A_LETTER, Effort, Spent
from turnpost.games.ring.rules import Rules
from turnpost.games.ring.view import View

MOST_ORDERS = 200
_TOO_MUCH = "This letter is too much work to read, so none of it was. Send shorter ones."


class SheetReader:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def amend(self, view: View, text: str, sheet: Sheet) -> Amendment:
        """Suggestions come last, so that the work they take crowds out no order."""
        effort = Effort(FOR_A_LETTER)
        reader, orders = OrderReader(self._roster(view, sheet.orders), effort), list(sheet.orders)
        try:
            read, ignored = letter.read(reader, text)
            wiser = self._roster(view, [*orders, *_taken(read)])
            if wiser.recalled > reader.roster.recalled:  # it may also order those Nazgul
                reader = OrderReader(wiser, effort)
                read, ignored = letter.read(reader, text)
            orders, replaced = amending.give_way(reader, orders, _taken(read))
        except (Spent, TurnpostError) as error:
            whole = letter.refused(f"{text[:60].strip()}...", str(error) or _TOO_MUCH)
            read, ignored, replaced = [whole], (), []
        places = [self._enter(one, orders) if isinstance(one, Order) else one for one in read]
        priced = receipt.priced(reader.roster, orders, allowance_of(self.rules, view))
        shown: list[Order] = []
        for place in places:
            if not isinstance(place, Unsure):
                shown.append(priced.orders[place] if isinstance(place, int) else place)
            elif held := letter.advised(reader, place):
                shown.append(held)
            else:
                ignored += (place.text,)
        return Amendment(priced, tuple(shown), tuple(replaced), ignored)

    def in_force(self, view: View, sheet: Sheet, allowance: int) -> list[Meaning]:
        """The sheet as it is cut at that allowance, less standing searches, with no GM's order."""
        roster = self._roster(view, sheet.orders)
        allowance -= standing_searches.total(searches_due(roster, sheet.orders))
        parts = cutting.cut(roster, sheet.orders, allowance)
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

    def _roster(self, view: View, orders: Sequence[Order]) -> Roster:
        meanings = filter(None, map(meaning_of, orders if view.lent else ()))
        recalls = [step for one in meanings for step in one.plan if isinstance(step, Recall)]
        recalled = frozenset(name for step in recalls for name in step.names or view.lent)
        return Roster(self.rules, view, recalled)


def _taken(read: Sequence[Order | Unsure]) -> list[Order]:
    return [one for one in read if isinstance(one, Order) and one.status != "refused"]


def _rumors(order: Order) -> int:
    meaning = None if order.cost else meaning_of(order)
    return sum(isinstance(step, Rumor) for step in meaning.plan) if meaning else 0
