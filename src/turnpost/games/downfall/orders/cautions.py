"""What a receipt warns of: orders that are legal, but may not do what their writer hopes."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from turnpost.games.downfall import seats
from turnpost.games.downfall.ids import (
    CIRITH_UNGOL,
    ELVES,
    PATHS,
    RANGER,
)
from turnpost.games.downfall.order import ACTIONS, FigureOrder
from turnpost.games.downfall.orders import clashes
from turnpost.games.downfall.rules import elven_refuge, relations, routes, supply
from turnpost.games.downfall.rules.turn import aim
from turnpost.games.downfall.state import Figure, Ring, State
from turnpost.games.downfall.world_map import WorldMap
from turnpost.text import capital, counted, listed


def on_order(world: WorldMap, state: State, order: FigureOrder) -> Iterator[str]:
    figure, verb = state.figures.get(order.who.id), order.verb
    if figure is None or state.when.step != "move":
        return
    to_safety = elven_refuge.ways_to_safety(world, state, figure)
    if to_safety and verb in ACTIONS and not (verb == "move" and order.to in to_safety):
        places = listed(map(world.place, to_safety), "or")
        yield f"This will be overruled. The quickest way to safety is by {places}."
    if verb in ("move", "support"):
        yield from _on_the_way(world, state, figure, aim(order))
    if order.then:
        yield from _on_the_way(world, state, replace(figure, at=order.to or figure.at), order.then)
    if figure.kind == "piece":
        yield from _of_prisons(world, state, figure, order)
    if order.otherwise and order.otherwise not in routes.steps(world, figure):
        yield f"It can reach {world.place(order.otherwise)} only if it has retreated beside it."
    if order.other.power and relations.kept_apart(state, figure.power, order.other.power):
        if verb == "support":
            yield "This is void: the Lord of the Ring exchanges support with Harad-Rhûn alone."
        elif verb != "follow":
            yield "Both will be lost: the Lord of the Ring shares fleets with Harad-Rhûn alone."
    yield from _of_the_ring(state.ring, figure, order)
    if verb == "gather" and seats.seat_of(state, ELVES) == ELVES:
        yield 'The Elven Lords must agree, by their order "Allow Rangers".'
    if verb == "appeal":
        yield "The gamesmaster will judge it by the words that you send with PRESS TO gm."


def _on_the_way(world: WorldMap, state: State, figure: Figure, to: str) -> Iterator[str]:
    guarded = routes.guarded_pass(world, state, figure, to)
    if guarded == PATHS:
        yield "As far as you know, the Paths of the Dead are shut to all who are not with Aragorn."
    if guarded == CIRITH_UNGOL:
        yield "Cirith Ungol is open only to the Ring and those who go with it."
    if (figure.at, to) in world.passes and figure.strength > 1:
        yield "Through a pass it has strength 1."
    if routes.morgul_shut(state, figure, to):
        yield "Minas Morgul is empty, and admits only the Shadow and Harad-Rhûn."


def _of_the_ring(ring: Ring, figure: Figure, order: FigureOrder) -> Iterator[str]:
    verb = order.verb
    if verb == "take" and (ring.at != figure.at or ring.holder):
        yield "It will get the Ring only if that is lying here at the end of the month."
    if ring.holder == figure.id:
        by_sea = verb == "follow" and order.other.kind == "fleet"
        if by_sea or verb in ("fly", "board"):
            yield "The Ring cannot go that way."
        if verb == "drop" and ring.worn:
            yield "You will fall into civil disorder, and give no more orders."


def _of_prisons(world: WorldMap, state: State, piece: Figure, order: FigureOrder) -> Iterator[str]:
    if piece.captive and order.verb == "move":
        yield "A prisoner gets away only if the jailer leaves or is dislodged."
    for to in (order.to, order.then, order.otherwise) if order.verb in ("move", "fly") else ():
        garrisoned = any(unit.power in state.shadow for unit in state.standing(to))
        if to in world.terrain.prisons and garrisoned and piece.power in (ELVES, RANGER):
            yield f"{world.place(to)} is a prison, and an army of the Shadow is there."


def on_sheet(
    world: WorldMap, state: State, powers: Sequence[str], orders: list[FigureOrder]
) -> Iterator[str]:
    step, ordered = state.when.step, {order.who.id for order in orders if order.verb in ACTIONS}
    ordered |= {order.other.id for order in orders if order.verb == "load"}
    own = [one for one in state.figures.values() if one.power in {*powers} - {*state.disorder}]
    for power in (power for power in powers if power in state.disorder):
        yield f"{capital(world.power(power))} is in civil disorder for the rest of the game."
    if step == "move" and (idle := [f for f in own if f.id not in ordered and not f.aboard]):
        yield f"With no order, these will hold: {listed(world.name(f.ref) for f in idle)}."
    if step == "move":
        yield from clashes.among(world, state, {figure.id: figure for figure in own}, orders)
    answered = {order.who.id for order in orders}
    if lost := [unit for unit in own if unit.dislodged and unit.id not in answered]:
        yield f"With no order, these are disbanded: {listed(world.name(u.ref) for u in lost)}."
    for power in powers if step == "adjust" else ():
        due = supply.due(world, state, power)
        left = abs(due) - sum(o.who.power == power and o.verb != "waive" for o in orders)
        if left and due > 0:
            yield f"{counted(left, 'build')} will be waived."
        elif left:
            yield f"The judge will choose {counted(left, 'more removal')}."
