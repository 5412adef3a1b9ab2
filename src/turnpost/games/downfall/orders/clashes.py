"""Where the orders of one sheet work against each other."""

from collections.abc import Iterator, Mapping
from itertools import combinations

from turnpost.games.downfall import prose
from turnpost.games.downfall.ids import DEAD, MINAS_TIRITH
from turnpost.games.downfall.order import FigureOrder
from turnpost.games.downfall.rules import relations, routes
from turnpost.games.downfall.state import Figure, State
from turnpost.games.downfall.world_map import WorldMap
from turnpost.text import capital, listed


def among(
    world: WorldMap, state: State, own: Mapping[str, Figure], orders: list[FigureOrder]
) -> Iterator[str]:
    going = {o.who.id: o.to for o in orders if o.verb == "move"}
    cargoes = {fleet.id: army.id for fleet in own.values() if (army := state.cargo(fleet))}
    cargoes |= {o.who.id: o.other.id for o in orders if o.verb == "load"}
    cargoes |= {o.other.id: o.who.id for o in orders if o.verb == "board"}
    # Only the owner of a fleet knows where it will land them.
    passengers = {one.id for one in own.values() if one.aboard and one.aboard not in own}
    passengers |= {army for fleet, army in cargoes.items() if fleet not in own}
    for order in orders:
        if order.verb == "land" and order.who.id in cargoes:
            going[cargoes[order.who.id]] = order.to
        elif order.verb == "land":
            yield f'"{prose.notation(world.names, order)}" will fail: no army is ordered aboard.'
    for order in orders:
        mine = order.verb == "support" and order.other.id in own.keys() - passengers
        if mine and order.to != going.get(order.other.id, ""):
            yield f'"{prose.notation(world.names, order)}" will fail: your unit has no such order.'
    ashore = [u for u in own.values() if u.kind != "piece" and u.id not in cargoes.values()]
    yield from _crowds(world, state, ashore, going)
    shut = {order.names[0] for order in orders if order.verb == "shut"}
    for id, to in going.items():
        if id in own and routes.pass_taken(world, own[id], to) in shut:
            yield f"You have shut the pass that {world.name(own[id].ref)} is to take."
    if len(takers := [order.who for order in orders if order.verb == "take"]) > 1:
        yield f"Only one of {listed(map(world.name, takers))} can get the Ring."


def _crowds(
    world: WorldMap, state: State, ashore: list[Figure], going: Mapping[str, str]
) -> Iterator[str]:
    for one, other in combinations(ashore, 2):
        end = going.get(one.id, one.at)
        meet = end == going.get(other.id, other.at) and {one.id, other.id} & going.keys()
        oath = end == MINAS_TIRITH and DEAD in (one.id, other.id) and not state.crowned
        if meet and not oath and not relations.stack(state, one, other):
            both = f"{world.name(one.ref)} and {world.name(other.ref)}"
            yield f"{capital(both)} cannot both end the month in {world.place(end)}."
