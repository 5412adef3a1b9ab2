"""A bot for each side. It sees only a view, remembers nothing, and writes ordinary orders.

A side's module drafts paragraphs of orders, the most pressing first. As many are sent as can be
paid for.
"""

from contextlib import suppress

from turnpost.games.contract import Order
from turnpost.games.dice import Dice
from turnpost.games.refusal import Refusal
from turnpost.games.ring.bots import any_board, fellowship, hunting, rumors, saruman, sauron, watch
from turnpost.games.ring.bots.situation import Situation
from turnpost.games.ring.orders.order_reader import FOR_A_LETTER, OrderReader
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.rules import FELLOWSHIP, SARUMAN, SAURON, Rules
from turnpost.games.ring.view import View
from turnpost.games.work_budget import Effort

_ORDERS = {FELLOWSHIP: fellowship.orders, SAURON: sauron.orders, SARUMAN: saruman.orders}
_ANSWERS = {FELLOWSHIP: fellowship.answer, SAURON: watch.answer, SARUMAN: hunting.answer}


def write(rules: Rules, view: View, dice: Dice) -> str:
    reader = OrderReader(Roster(rules, view), Effort(FOR_A_LETTER))
    return "\n\n".join("\n".join(o.text for o in part) for part in afford(reader, dice) if part)


def afford(reader: OrderReader, dice: Dice) -> list[list[Order]]:
    """The drafted orders that read, and that the allowance pays for."""
    view = reader.roster.view
    paragraphs, left = [], view.allowance
    for drafted in draft(reader.roster.rules, view, dice):
        orders = []
        for line in drafted:
            with suppress(Refusal):
                if (order := reader.read(line)).cost <= left:
                    orders.append(order)
                    left -= order.cost
        paragraphs.append(orders)
    return paragraphs


def draft(rules: Rules, view: View, dice: Dice) -> list[list[str]]:
    now = Situation(rules, view, dice)
    if not rules.house_board:
        return [] if view.prompt else [*any_board.orders(now), list(rumors.plant(now))]
    if view.prompt:
        return [list(_ANSWERS[view.side](now))]
    return [*_ORDERS[view.side](now), list(rumors.plant(now))]
