"""The points that a sheet has to spend."""

from collections.abc import Sequence

from turnpost.games.contract import Order
from turnpost.games.ring import standing_searches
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
    kept = roster.standing_after([one for one in map(meaning_of, orders) if one])
    return [order for order in standing_searches.charged(roster.rules, view, kept) if order.cost]
