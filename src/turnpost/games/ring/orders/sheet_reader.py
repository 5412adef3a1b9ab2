"""Reading a letter onto a sheet, and a sheet into the turn."""

from collections.abc import Sequence

from turnpost.errors import TurnpostError
from turnpost.games.amending import Amender, refused
from turnpost.games.contract import Amendment, Order, Sheet
from turnpost.games.ring import standing_searches
from turnpost.games.ring.meaning import Meaning, Recall, Rumor
from turnpost.games.ring.orders import letter
from turnpost.games.ring.orders.letter import Unsure
from turnpost.games.ring.orders.order_reader import FOR_A_LETTER, OrderReader, meaning_of
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.orders.sheet import over_allowance, receipt, replacing
from turnpost.games.ring.orders.sheet.allowance import allowance_of, searches_due
from turnpost.games.ring.rules import Rules
from turnpost.games.ring.view import View
from turnpost.games.work_budget import Effort, Spent

MOST_ORDERS = 200
_TOO_MUCH = "This letter is too much work to read, so none of it was. Send shorter ones."


class SheetReader:
    def __init__(self, rules: Rules, foretell: receipt.Foretell | None = None) -> None:
        self.rules, self.foretell = rules, foretell

    def amend(self, view: View, text: str, sheet: Sheet) -> Amendment:
        """Suggestions come last, so that the work they take crowds out no order."""
        reader = OrderReader(self._roster(view, sheet.orders), Effort(FOR_A_LETTER))
        new = Amender(sheet, [*map(meaning_of, sheet.orders)])
        try:
            read, ignored = letter.read(reader, text)
            wiser = self._roster(view, [*sheet.orders, *_taken(read)])
            if wiser.recalled > reader.roster.recalled:  # it may also order those Nazgul
                reader = OrderReader(wiser, reader.effort)
                read, ignored = letter.read(reader, text)
            replacing.give_way(reader, new, _taken(read))
        except TurnpostError as error:
            why = _TOO_MUCH if isinstance(error, Spent) else str(error)
            new = Amender(sheet, [*map(meaning_of, sheet.orders)])
            read, ignored = [refused(f"{text[:60].strip()}...", why)], ()
        for one in read:
            if isinstance(one, Order):
                self._enter(new, one)
            elif held := letter.advised(reader, one):
                new.read.append(held)
            else:
                ignored += (one.text,)
        allowance = allowance_of(self.rules, view)
        priced = receipt.priced(reader.roster, new.orders, allowance, self.foretell)
        return new.done(priced, ignored)

    def in_force(self, view: View, sheet: Sheet, allowance: int) -> list[Meaning]:
        """The sheet as it is cut at that allowance, less standing searches, with no GM's order."""
        roster = self._roster(view, sheet.orders)
        allowance -= standing_searches.total(searches_due(roster, sheet.orders))
        parts = over_allowance.cut(roster, sheet.orders, allowance)
        return [meaning for part in parts if part and (meaning := meaning_of(part))]

    def _enter(self, sheet: Amender[Meaning | None], order: Order) -> None:
        meaning, most = meaning_of(order), self.rules.tables.rumors_planted
        same = [n for n, (had, _) in sheet.kept.items() if _identity(had) == _identity(order)]
        if order.status == "refused":
            sheet.read.append(order)
        elif same:  # it keeps its place, in the terser wording
            had = sheet.kept[same[0]][0]
            terser = min(had, order, key=lambda one: one.cost)
            sheet.kept[same[0]] = terser, meaning
            sheet.read = [terser if one is had else one for one in (*sheet.read, had)]
        elif _rumors(order) and sum(map(_rumors, [*sheet.orders, order])) > most:
            why = f"You may plant {most} rumors a turn. To make room, DELETE one."
            sheet.read.append(refused(order.text, why))
        elif len(sheet.kept) >= MOST_ORDERS:
            sheet.read.append(
                refused(order.text, f"A sheet may have at most {MOST_ORDERS} orders.")
            )
        else:
            sheet.enter(order, meaning)

    def _roster(self, view: View, orders: Sequence[Order]) -> Roster:
        meanings = filter(None, map(meaning_of, orders if view.lent else ()))
        recalls = [step for one in meanings for step in one.plan if isinstance(step, Recall)]
        recalled = frozenset(name for step in recalls for name in step.names or view.lent)
        return Roster(self.rules, view, recalled)


def _taken(read: Sequence[Order | Unsure]) -> list[Order]:
    return [one for one in read if isinstance(one, Order) and one.status != "refused"]


def _identity(order: Order) -> str:
    return order.meaning or " ".join(order.reading.lower().split())


def _rumors(order: Order) -> int:
    meaning = None if order.cost else meaning_of(order)
    return sum(isinstance(step, Rumor) for step in meaning.plan) if meaning else 0
