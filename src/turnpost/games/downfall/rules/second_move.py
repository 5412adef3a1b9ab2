"""Those who move twice. Rule 30."""

from msgspec.structs import replace

from turnpost.games.downfall.events import Result, Why
from turnpost.games.downfall.ids import ARAGORN, DEAD, RANGERS
from turnpost.games.downfall.order import FigureOrder
from turnpost.games.downfall.rules import relations, routes
from turnpost.games.downfall.rules.turn import Move
from turnpost.games.downfall.state import Figure


def moves_twice(figure: Figure) -> bool:
    return figure.mounted or (figure.id in (ARAGORN, RANGERS, DEAD) and not figure.dispersed)


def second_orders(first: Move, twice: set[str]) -> dict[str, FigureOrder]:
    """`twice` are the figures that could move twice when the month began."""
    state, orders = first.state, {}
    able = [
        (figure, order)
        for id, order in first.orders.items()
        if id in twice and (figure := state.figures.get(id)) and moves_twice(figure)
        if not (figure.dislodged or figure.aboard or figure.follows)
    ]
    for figure, order in able:
        stopped = figure.id in first.failed or figure.id in first.struck
        to = order.otherwise if stopped else order.then
        again = FigureOrder("move", figure.ref, to=to, slay=order.slay)
        if to in routes.steps(first.world, figure):
            orders[figure.id] = again
        elif to:
            state.log[-1].results.append(
                Result(again, Why("out-of-reach"), public=False, second=True)
            )
    for piece, order in able:
        going = orders.get(order.other.id)
        escorts = piece.kind == "piece" and not piece.captive and piece.id not in orders
        if escorts and going and going.who.at == piece.at:
            to = going.to if order.verb == "support" else ""
            orders[piece.id] = replace(order, who=piece.ref, other=going.who, to=to)
    return orders


def forbid_chasing(first: Move, second: Move) -> None:
    """Nobody enters the space that a unit has left, and then meets it where it went."""
    for figure, order in second.live("move"):
        entered = figure.kind == "army" and first.origins[figure.id] != figure.at
        for unit in second.state.standing(order.to) if entered else ():
            if first.origins.get(unit.id) == figure.at and not relations.stack(
                first.state, figure, unit
            ):
                second.failed[figure.id] = Why("chasing")
