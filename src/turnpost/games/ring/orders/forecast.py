"""The routes for a receipt's picture."""

from turnpost.games.contract import Sheet
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.orders.sheet.allowance import allowance_of
from turnpost.games.ring.orders.sheet.outlooks import SheetOutlook
from turnpost.games.ring.orders.sheet_reader import SheetReader
from turnpost.games.ring.rules import Rules
from turnpost.games.ring.view import View


def tracks(rules: Rules, view: View, sheet: Sheet) -> dict[str, tuple[Hex, ...]]:
    """The hexes that each force will cross, under its label or its characters' names."""
    meanings = SheetReader(rules).in_force(view, sheet, allowance_of(rules, view))
    return {
        ", ".join(outlook.names): tuple(outlook.track)
        for found in SheetOutlook(Roster(rules, view), meanings).by_order
        for outlook in found
        if outlook.goes
    }
