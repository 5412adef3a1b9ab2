"""What goes without saying in an order. The receipt's reading then says it."""

from msgspec.structs import replace

from turnpost.games.downfall.ids import DARK, EAGLES, ELVES, NAZGUL, POWERS
from turnpost.games.downfall.order import EVERYONE, FigureOrder, Ref
from turnpost.games.downfall.state import State
from turnpost.games.downfall.world_map import WorldMap
from turnpost.games.refusal import need


def verb(state: State | None, order: FigureOrder) -> FigureOrder:
    """From the phase and the words alone."""
    step = state.when.step if state else "move"
    plain_move = order == FigureOrder("move", order.who, to=order.to)
    if plain_move and step == "start":
        return replace(order, verb="start")
    if plain_move and step == "retreat":
        return FigureOrder("retreat", order.who, places=(order.to,))
    if order.verb == "fly" and order.who.id in (NAZGUL, EAGLES):
        return replace(order, verb="move")
    if order.verb == "flood" and not order.names:
        secrets = state.secrets.get(ELVES) if state else None
        return replace(order, names=(*(secrets.foes if secrets else DARK), NAZGUL))
    if order.verb == "oppose" and EVERYONE in order.names:
        return replace(order, names=tuple(power for power in POWERS if power != ELVES))
    return order


def way(world: WorldMap, state: State | None, order: FigureOrder) -> FigureOrder:
    """From where its figure stands: the far end of a pass, or the fleet that must land it."""
    if order.verb in ("move", "fly") and order.names:
        return _through_the_pass(world, order)
    figure = state.figures.get(order.who.id) if state else None
    if state and figure and order.verb == "land" and order.other.id:
        cargo = state.cargo(figure)
        need(not cargo or cargo.id == order.other.id, "That is not the army that it carries.")
    if state and figure and figure.aboard and order.verb == "move":
        fleet = state.figures[figure.aboard]
        if fleet.power == figure.power and not (order.then or order.otherwise):
            return FigureOrder("land", fleet.ref, to=order.to, slay=order.slay)
    return replace(order, other=Ref()) if order.verb == "land" else order


def _through_the_pass(world: WorldMap, order: FigureOrder) -> FigureOrder:
    named, at = world.terrain.passes[order.names[0]], order.who.at
    one, other = named.between
    routes = [(one, other), (other, one)]
    fits = [to for start, to in routes if at in ("", start) and order.to in ("", to)]
    need(fits, f"The way by {named.name} is between {world.place(one)} and {world.place(other)}.")
    return replace(order, to=fits[0], names=())
