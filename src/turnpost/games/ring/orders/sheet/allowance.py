"""The points that a sheet has to spend."""

from collections.abc import Sequence

from turnpost.games.contract import Order
from turnpost.games.ring import standing_searches
from turnpost.games.ring.meaning import Cancel
from turnpost.games.ring.orders.order_reader import meaning_of
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.rules import Rules
from turnpost.games.ring.view import Standing, View


def allowance_of(rules: Rules, view: View) -> int:
    """Before standing searches are paid for."""
    if view.prompt:
        return rules.tables.special_allowance
    return view.allowance + standing_searches.total(view.standing)


def searches_due(roster: Roster, orders: Sequence[Order]) -> list[Standing]:
    """The standing searches that are paid for before any order: those that it does not cancel."""
    view = roster.view
    if view.prompt or not standing_searches.total(view.standing):
        return []
    meanings = filter(None, (meaning_of(order) for order in orders if not order.cost))
    cancels = [step for one in meanings for step in one.plan if isinstance(step, Cancel)]
    kept = [order for order in view.standing if not _ended(roster, order, cancels)]
    return [order for order in standing_searches.charged(roster.rules, view, kept) if order.cost]


def _ended(roster: Roster, order: Standing, cancels: Sequence[Cancel]) -> bool:
    """One that is cancelled for some of its forces goes on for the rest."""
    fitting = [cancel for cancel in cancels if roster.cancels(cancel, order)]
    freed = {n for c in fitting for n in (roster.names(c.forces) if c.forces else order.forces)}
    return bool(fitting) and freed.issuperset(order.forces)
