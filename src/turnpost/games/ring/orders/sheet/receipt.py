"""What a receipt says of a whole sheet: the cut, the forecasts, and the warnings."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from turnpost.games.contract import Order, Sheet
from turnpost.games.ring import meaning as m
from turnpost.games.ring import standing_searches
from turnpost.games.ring.orders.order_reader import meaning_of
from turnpost.games.ring.orders.position import battles
from turnpost.games.ring.orders.position.projection import Outlook
from turnpost.games.ring.orders.roster import Roster, moves, steps_of
from turnpost.games.ring.orders.sentences import forecast, warning
from turnpost.games.ring.orders.sheet import consequences, over_allowance
from turnpost.games.ring.orders.sheet.allowance import searches_due
from turnpost.games.ring.orders.sheet.outlooks import SheetOutlook
from turnpost.games.ring.rules import SAURON

# Marks a warning that depends on the other orders, and so is made anew with each letter. Stored
# sheets hold it, and mail_templates/parts/sheet.txt takes it off.
_OF_THE_SHEET = "Note: "


def priced(roster: Roster, orders: Sequence[Order], allowance: int) -> Sheet:
    searches = searches_due(roster, orders)
    taken = standing_searches.total(searches)
    allowance -= taken
    parts = over_allowance.cut(roster, orders, allowance)
    whole = SheetOutlook(roster, [meaning_of(part) if part else None for part in parts])
    shown = []
    for n, (order, part) in enumerate(zip(orders, parts, strict=True)):
        own = [text for text in order.warnings if not text.startswith(_OF_THE_SHEET)]
        anew = dict.fromkeys(consequences.warnings(whole, n))
        shown.append(
            replace(
                order,
                status="ok" if part is order else "cut",
                message="" if part is order else warning("cut", part, allowance),
                forecast="\n".join(_forecasts(whole, whole.by_order[n])),
                warnings=(*own, *(_OF_THE_SHEET + text for text in anew)),
            )
        )
    total = sum(order.cost for order in orders)
    notes = [warning("searches_take", searches, allowance)] if searches else []
    notes += [warning("over", total, allowance)] if total > allowance else []
    least = roster.rules.tables.mind_battle_allowance - taken
    if roster.view.side == SAURON and min(total, allowance) > least:
        notes.append(_mind_battle(roster, orders, least))
    if not (roster.view.blank or roster.view.prompt):
        notes += [*_standing_battles(whole), *_idle(whole)]
    return Sheet(tuple(shown), total, allowance, tuple(notes))


def _forecasts(whole: SheetOutlook, found: list[Outlook]) -> Iterator[str]:
    """A line for each force's way, and one for each battle on it."""
    for outlook in found:
        names = outlook.names if found[1:] else []
        if way := f"{forecast('way', outlook, names)} {forecast('duty', outlook)}".strip():
            yield way
        for contact in whole.contacts[outlook] if outlook.strength else ():
            yield forecast(
                "battle", battles.battle(outlook, contact, whole.contacts), names, outlook.now
            )


def _standing_battles(whole: SheetOutlook) -> Iterator[str]:
    """No order on the sheet shows these, and there is still time to stop them."""
    for label, found in sorted(whole.by_standing.items()):
        for outlook in found:
            for contact in whole.contacts[outlook][:1]:
                if contact.turn == outlook.now and contact.attacks != "no":
                    battle = battles.battle(outlook, contact, whole.contacts)
                    yield forecast("standing_battle", label, battle, outlook.names, outlook.now)


def _mind_battle(roster: Roster, orders: Sequence[Order], least: int) -> str:
    parts = over_allowance.cut(roster, orders, least)
    n, part = next((n, part) for n, part in enumerate(parts) if part is not orders[n])
    return warning("mind_battle", least, n + 1, part, any(one.cost for one in orders[n + 1 :]))


def _idle(whole: SheetOutlook) -> list[str]:
    roster, view = whole.roster, whole.roster.view
    busy = {name for order in view.standing if moves(order.meaning) for name in order.forces}
    for meaning in whole.sheet:
        if moves(meaning) or any(isinstance(s, m.Join | m.Lead) for s in steps_of(meaning)):
            busy.update(roster.names(meaning.who))
    free = [
        c
        for c in view.characters
        if not (c.follows or c.captive or roster.rules.characters[c.name].stays)
    ]
    idle = [c.name for c in free if not c.carries_on]
    idle += [army.label for army in view.armies if not army.carries_on]
    idle = [name for name in idle if name not in busy and name not in whole.given]
    return [warning("idle", idle)] if idle else []
