"""A player that presses on its weakest neighbours. It makes no friends and has no memory."""

from turnpost.games.dice import Dice
from turnpost.games.diplomacy.board import Board, space_of
from turnpost.games.diplomacy.bot.campaign import Campaign
from turnpost.games.diplomacy.bot.outlook import Atlas, Outlook
from turnpost.games.diplomacy.judging import adjustments
from turnpost.games.diplomacy.order import Order
from turnpost.games.diplomacy.position import Position


class Bot:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.atlas = Atlas(board)

    def orders(self, position: Position, power: str, dice: Dice) -> list[Order]:
        outlook = Outlook(self.board.given(position.units), self.atlas, position, power, dice)
        match position.when.step:
            case "M":
                return Campaign(outlook).orders()
            case "R":
                return _retreats(outlook)
            case "A":
                due = adjustments.due(self.board, position).get(power, 0)
                return _builds(outlook, due) if due > 0 else _removals(outlook, -due)
            case "P":
                choices = self.board.powers[power].choices or ((),)
                units = choices[dice.roll(f"{power} opening", len(choices)) - 1]
                return [Order("build", at, kind) for kind, at in map(str.split, units)]


def _retreats(outlook: Outlook) -> list[Order]:
    orders, taken = [], set()
    for _, each in sorted(outlook.position.dislodged.items()):
        unit = each.unit
        if unit.power != outlook.power:
            continue
        options = [
            (outlook.prize(space_of(to)) + outlook.promise(unit.kind, to), to)
            for to in each.retreats
            if space_of(to) not in taken
        ]
        to = max(options, default=(0, ""))[1]
        taken.add(space_of(to))
        orders.append(Order("retreat" if to else "disband", unit.at, unit.kind, to))
    return orders


def _builds(outlook: Outlook, count: int) -> list[Order]:
    """Each build is of the kind that has the most to do for each unit of it."""
    board, orders = outlook.board, []
    sites = adjustments.sites(board, outlook.position, outlook.power)
    kinds = [unit.kind for unit in outlook.units]
    for _ in range(count):
        _, kind, at = max(
            ((outlook.promise(kind, at) + 0.01) / (2 + kinds.count(kind)) ** 0.7, kind, at)
            for site in sites
            for kind, at in adjustments.buildable(board, site)
        )
        sites.remove(space_of(at))
        kinds.append(kind)
        orders.append(Order("build", at, kind))
    return orders


def _removals(outlook: Outlook, count: int) -> list[Order]:
    ranked = sorted(
        outlook.units, key=lambda u: outlook.prize(space_of(u.at)) + outlook.promise(u.kind, u.at)
    )
    return [Order("disband", unit.at, unit.kind) for unit in ranked[:count]]
