"""What will come of a sheet. The turn's own code plays it, on a position made from one view.

enemies         what the side knows of the armies in a hex
known_position  the view as a state, with stand-ins for the enemy
rehearsal       the turn's movement, played on that state
routes          the way that a plan lays out, for warnings and for later turns
outlooks        what comes of each force's order
battles         whom the armies fight, and at what cost
consequences    what else an order brings about
timing          conditions that come too late in a turn
foretelling     all this, as the receipt words it
"""

from turnpost.games.contract import Sheet
from turnpost.games.ring.forecast.foretelling import foretell
from turnpost.games.ring.forecast.outlooks import SheetOutlook
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.orders.sheet.allowance import allowance_of
from turnpost.games.ring.orders.sheet_reader import SheetReader
from turnpost.games.ring.rules import Rules
from turnpost.games.ring.view import View

__all__ = ["SheetOutlook", "foretell", "tracks"]


def tracks(rules: Rules, view: View, sheet: Sheet) -> dict[str, tuple[Hex, ...]]:
    """The hexes that each force will cross, under its label or its characters' names.

    Those that go on with an earlier turn's order are among them.
    """
    meanings = SheetReader(rules).in_force(view, sheet, allowance_of(rules, view))
    return {
        ", ".join(outlook.names): tuple(outlook.track)
        for outlook in SheetOutlook(Roster(rules, view), meanings).every
        if outlook.goes
    }
