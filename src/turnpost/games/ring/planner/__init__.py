"""The page on which a player plans a turn, made from the side's view and its sheet so far.

Python works out what may be ordered, at what price and what pace. The scripts only add these up,
and find routes as `board/routes.py` does.
"""

import sys
from pathlib import Path

from msgspec import Struct

from turnpost.games import webpage
from turnpost.games.contract import Sheet
from turnpost.games.ring.orders.order_reader import FOR_A_LETTER, OrderReader
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.orders.sheet.allowance import allowance_of
from turnpost.games.ring.orders.sheet_reader import SheetReader
from turnpost.games.ring.planner import atlas, entered, stacks
from turnpost.games.ring.planner.offers import Offers
from turnpost.games.ring.rules import Rules
from turnpost.games.ring.view import View
from turnpost.games.work_budget import Effort

_SCRIPTS = (
    "hexes.js",
    "routes.js",
    "orders.js",
    "viewport.js",
    "overlay.js",
    "panel.js",
    "page.js",
)


class Tables(Struct):
    """All that the scripts know."""

    turn: int
    last_turn: int
    allowance: int
    word: int  # the price of each further hex of a path
    atlas: atlas.Atlas
    stacks: list[stacks.Stack]
    entered: list[entered.Entered]


def page(rules: Rules, view: View, sheet: Sheet) -> str:
    when = f"{'Interrupt in turn' if view.prompt else 'Turn'} {view.turn}"
    data = tables(rules, view, sheet)
    return webpage.write(Path(__file__).parent, _SCRIPTS, data, side=view.side, when=when)


def tables(rules: Rules, view: View, sheet: Sheet) -> Tables:
    judge = SheetReader(rules)
    sheet = judge.amend(view, "", sheet).sheet
    roster = Roster(rules, view)
    meanings = judge.in_force(view, sheet, allowance_of(rules, view))
    return Tables(
        view.turn,
        rules.tables.last_turn,
        sheet.allowance or 0,
        rules.tables.prices["word"],
        atlas.of(rules.board, view),
        list(stacks.of(Offers(OrderReader(roster, Effort(sys.maxsize))), meanings)),
        list(entered.of(OrderReader(roster, Effort(FOR_A_LETTER)), sheet)),
    )
