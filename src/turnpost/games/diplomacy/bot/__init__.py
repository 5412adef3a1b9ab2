"""A player that presses on its weakest neighbours. It writes no press and has no memory."""

from turnpost.games.dice import Dice
from turnpost.games.diplomacy.board import Board, space_of
from turnpost.games.diplomacy.bot import pacts
from turnpost.games.diplomacy.bot.moves import MovePlanner
from turnpost.games.diplomacy.bot.valuation import CentrePull, Valuation
from turnpost.games.diplomacy.judging import adjustments
from turnpost.games.diplomacy.order import UnitOrder
from turnpost.games.diplomacy.position import Position


class Bot:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.centres = CentrePull(board)

    def orders(self, position: Position, power: str, dice: Dice) -> list[UnitOrder]:
        board = self.board.given(position.units, position.when.season)
        valuation = Valuation(board, self.centres, position, power, dice)
        match position.when.step:
            case "M":
                agreed = pacts.orders(board, position) if pacts.is_crowded(board) else {}
                return MovePlanner(valuation).orders(agreed)
            case "R":
                return _retreats(valuation)
            case "A":
                due = adjustments.due(self.board, position).get(power, 0)
                return _builds(valuation, due) if due > 0 else _removals(valuation, -due)
            case "P":
                choices = self.board.powers[power].choices or ((),)
                units = choices[dice.roll(f"{power} opening", len(choices)) - 1]
                return [UnitOrder("build", at, kind) for kind, at in map(str.split, units)]


def _retreats(valuation: Valuation) -> list[UnitOrder]:
    orders, taken = [], set()
    for _, each in sorted(valuation.position.dislodged.items()):
        unit = each.unit
        if unit.power != valuation.power:
            continue
        options = [
            (valuation.value_now(space_of(to)) + valuation.value_later(unit.kind, to), to)
            for to in each.retreats
            if space_of(to) not in taken
        ]
        to = max(options, default=(0, ""))[1]
        taken.add(space_of(to))
        orders.append(UnitOrder("retreat" if to else "disband", unit.at, unit.kind, to))
    return orders


def _builds(valuation: Valuation, count: int) -> list[UnitOrder]:
    """Each build is of the kind that has the most to do for each unit of it."""
    board, orders = valuation.board, []
    sites = adjustments.sites(board, valuation.position, valuation.power)
    kinds = [unit.kind for unit in valuation.units]
    for _ in range(count):
        _, kind, at = max(
            ((valuation.value_later(kind, at) + 0.01) / (2 + kinds.count(kind)) ** 0.7, kind, at)
            for site in sites
            for kind, at in adjustments.buildable(board, site)
        )
        sites.remove(space_of(at))
        kinds.append(kind)
        orders.append(UnitOrder("build", at, kind))
    return orders


def _removals(valuation: Valuation, count: int) -> list[UnitOrder]:
    ranked = sorted(
        valuation.units,
        key=lambda u: valuation.value_now(space_of(u.at)) + valuation.value_later(u.kind, u.at),
    )
    return [UnitOrder("disband", unit.at, unit.kind) for unit in ranked[:count]]
