"""A bot for each side. It sees only a view, remembers nothing, and writes ordinary orders.

A side's module drafts paragraphs of orders, the most pressing first. As many are sent as can be
paid for.
"""

from turnpost.games.contract import Sheet
from turnpost.games.dice import Dice
from turnpost.games.ring.bots import any_board, fellowship, hunting, rumors, saruman, sauron
from turnpost.games.ring.bots.situation import Situation
from turnpost.games.ring.orders.sheet_reader import SheetReader
from turnpost.games.ring.rules import FELLOWSHIP, SARUMAN, SAURON, Rules
from turnpost.games.ring.view import View

_ORDERS = {FELLOWSHIP: fellowship.orders, SAURON: sauron.orders, SARUMAN: saruman.orders}
_ANSWERS = {FELLOWSHIP: fellowship.answer, SAURON: hunting.answer, SARUMAN: hunting.answer}


def write(rules: Rules, reader: SheetReader, view: View, dice: Dice) -> str:
    paragraphs, left = [], view.allowance
    for drafted in draft(rules, view, dice):
        lines = []
        for line in drafted:
            read = reader.amend(view, line, Sheet()).read
            cost = sum(order.cost for order in read)
            if cost <= left and all(order.status == "ok" for order in read):
                lines.append(line)
                left -= cost
        if lines:
            paragraphs.append("\n".join(lines))
    return "\n\n".join(paragraphs)


def draft(rules: Rules, view: View, dice: Dice) -> list[list[str]]:
    now = Situation(rules, view, dice)
    if not rules.house_board:
        return [] if view.prompt else [*any_board.orders(now), list(rumors.plant(now))]
    if view.prompt:
        return [list(_ANSWERS[view.side](now))]
    return [*_ORDERS[view.side](now), list(rumors.plant(now))]
