"""What a receipt says of a whole sheet: the cut, the forecasts, and the warnings."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from turnpost.games.contract import Order, Sheet
from turnpost.games.ring import standing_searches
from turnpost.games.ring.meaning import Meaning
from turnpost.games.ring.orders.order_reader import meaning_of
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.orders.sentences import warning
from turnpost.games.ring.orders.sheet import over_allowance, precedence
from turnpost.games.ring.orders.sheet.allowance import searches_due
from turnpost.games.ring.rules import SAURON

# Marks a warning that depends on the other orders, and so is made anew with each letter. Stored
# sheets hold it, and mail_templates/parts/sheet.txt takes it off.
_OF_THE_SHEET = "Note: "


class Foretold(NamedTuple):
    forecasts: list[list[str]]  # for each order
    warnings: list[list[str]]  # likewise
    notes: list[str]


Foretell = Callable[[Roster, Sequence[Meaning | None]], Foretold]
"""The forecast plays the turn, which itself reads orders, so the game hands it in."""


def priced(
    roster: Roster, orders: Sequence[Order], allowance: int, foretell: Foretell | None
) -> Sheet:
    searches = searches_due(roster, orders)
    taken = standing_searches.total(searches)
    allowance -= taken
    parts = over_allowance.cut(roster, orders, allowance)
    meanings = [meaning_of(part) if part else None for part in parts]
    foretold = Foretold([[]] * len(parts), [[]] * len(parts), [])
    if foretell and not roster.view.blank:
        foretold = foretell(roster, meanings)
    overridden = precedence.warnings(roster, meanings)
    shown = []
    for n, (order, part) in enumerate(zip(orders, parts, strict=True)):
        own = [text for text in order.warnings if not text.startswith(_OF_THE_SHEET)]
        anew = dict.fromkeys(
            [*overridden[n], *_of_searches(roster, meanings[n]), *foretold.warnings[n]]
        )
        shown.append(
            replace(
                order,
                status="ok" if part is order else "cut",
                message="" if part is order else warning("cut", part, allowance),
                forecast="\n".join(foretold.forecasts[n]),
                warnings=(*own, *(_OF_THE_SHEET + text for text in anew)),
            )
        )
    total = sum(order.cost for order in orders)
    notes = [warning("searches_take", searches, allowance)] if searches else []
    notes += [warning("over", total, allowance)] if total > allowance else []
    least = roster.rules.tables.mind_battle_allowance - taken
    if roster.view.side == SAURON and min(total, allowance) > least:
        notes.append(_mind_battle(roster, orders, least))
    return Sheet(tuple(shown), total, allowance, (*notes, *foretold.notes))


def _of_searches(roster: Roster, order: Meaning | None) -> list[str]:
    if order and order.kind == "standing" and roster.rules.tables.standing_searches_pay:
        return [warning("search_goes_on") for _ in standing_searches.searches_in(order)]
    return []


def _mind_battle(roster: Roster, orders: Sequence[Order], least: int) -> str:
    parts = over_allowance.cut(roster, orders, least)
    n, part = next((n, part) for n, part in enumerate(parts) if part is not orders[n])
    return warning("mind_battle", least, n + 1, part, any(one.cost for one in orders[n + 1 :]))
