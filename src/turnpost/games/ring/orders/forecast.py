"""The routes for a receipt's picture."""

from turnpost.games.contract import Sheet
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.orders.position.projection import outlooks
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.orders.sheet import precedence
from turnpost.games.ring.orders.sheet.allowance import allowance_of
from turnpost.games.ring.orders.sheet_reader import SheetReader
from turnpost.games.ring.rules import Rules
from turnpost.games.ring.view import View


def tracks(rules: Rules, view: View, sheet: Sheet) -> dict[str, tuple[Hex, ...]]:
    """The hexes that each force will cross, under its label or its characters' names."""
    meanings = SheetReader(rules).in_force(view, sheet, allowance_of(rules, view))
    roster = Roster(rules, view)
    governing = precedence.governing(roster, meanings)
    return {
        ", ".join(outlook.names): tuple(outlook.track)
        for n, meaning in enumerate(meanings)
        for outlook in outlooks(
            roster, meaning, precedence.moved(roster, governing, n, meaning), meanings
        )
        if len(set(outlook.track)) > 1
    }
