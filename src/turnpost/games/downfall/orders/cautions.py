"""What a receipt warns of: orders that are legal, but may not do what their writer hopes."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from turnpost.games.downfall import seats
from turnpost.games.downfall.cast import (
    CIRITH_UNGOL,
    ELVES,
    PATHS,
    RANGER,
)
from turnpost.games.downfall.order import ACTIONS, Order
from turnpost.games.downfall.orders import clashes
from turnpost.games.downfall.realm import Realm
from turnpost.games.downfall.rules import refuge, supply, ties, ways
from turnpost.games.downfall.rules.turn import aim
from turnpost.games.downfall.state import Figure, Ring, State
from turnpost.text import capital, counted, listed


def on_order(realm: Realm, state: State, order: Order) -> Iterator[str]:
    figure, verb = state.figures.get(order.who.id), order.verb
    if figure is None or state.when.step != "move":
        return
    safety = refuge.ways_to_safety(realm, state, figure)
    if safety and verb in ACTIONS and not (verb == "move" and order.to in safety):
        places = listed(map(realm.place, safety), "or")
        yield f"This will be overruled. The quickest way to safety is by {places}."
    if verb in ("move", "support"):
        yield from _on_the_way(realm, state, figure, aim(order))
    if order.then:
        yield from _on_the_way(realm, state, replace(figure, at=order.to or figure.at), order.then)
    if figure.kind == "piece":
        yield from _of_prisons(realm, state, figure, order)
    if order.otherwise and order.otherwise not in ways.steps(realm, figure):
        yield f"It can reach {realm.place(order.otherwise)} only if it has retreated beside it."
    if order.other.power and ties.estranged(state, figure.power, order.other.power):
        if verb == "support":
            yield "This is void: the Lord of the Ring exchanges support with Harad-Rhûn alone."
        elif verb != "follow":
            yield "Both will be lost: the Lord of the Ring shares fleets with Harad-Rhûn alone."
    yield from _of_the_ring(state.ring, figure, order)
    if verb == "gather" and seats.seat_of(state, ELVES) == ELVES:
        yield 'The Elven Lords must agree, by their order "Allow Rangers".'
    if verb == "appeal":
        yield "The gamesmaster will judge it by the words that you send with PRESS TO gm."


def _on_the_way(realm: Realm, state: State, figure: Figure, to: str) -> Iterator[str]:
    guarded = ways.guarded_pass(realm, state, figure, to)
    if guarded == PATHS:
        yield "As far as you know, the Paths of the Dead are shut to all who are not with Aragorn."
    if guarded == CIRITH_UNGOL:
        yield "Cirith Ungol is open only to the Ring and those who go with it."
    if (figure.at, to) in realm.passes and figure.strength > 1:
        yield "Through a pass it has strength 1."
    if ways.haunted(state, figure, to):
        yield "Minas Morgul is empty, and admits only the Shadow and Harad-Rhûn."


def _of_the_ring(ring: Ring, figure: Figure, order: Order) -> Iterator[str]:
    verb = order.verb
    if verb == "take" and (ring.at != figure.at or ring.holder):
        yield "It will get the Ring only if that is lying here at the end of the month."
    if ring.holder == figure.id:
        by_sea = verb == "follow" and order.other.kind == "fleet"
        if by_sea or verb in ("fly", "board"):
            yield "The Ring cannot go that way."
        if verb == "drop" and ring.worn:
            yield "You will fall into civil disorder, and give no more orders."


def _of_prisons(realm: Realm, state: State, piece: Figure, order: Order) -> Iterator[str]:
    if piece.captive and order.verb == "move":
        yield "A prisoner gets away only if the jailer leaves or is dislodged."
    for to in (order.to, order.then, order.otherwise) if order.verb in ("move", "fly") else ():
        garrisoned = any(unit.power in state.shadow for unit in state.standing(to))
        if to in realm.terrain.prisons and garrisoned and piece.power in (ELVES, RANGER):
            yield f"{realm.place(to)} is a prison, and an army of the Shadow is there."


def on_sheet(
    realm: Realm, state: State, powers: Sequence[str], orders: list[Order]
) -> Iterator[str]:
    step, ordered = state.when.step, {order.who.id for order in orders if order.verb in ACTIONS}
    ordered |= {order.other.id for order in orders if order.verb == "load"}
    own = [one for one in state.figures.values() if one.power in {*powers} - {*state.disorder}]
    for power in (power for power in powers if power in state.disorder):
        yield f"{capital(realm.power(power))} is in civil disorder for the rest of the game."
    if step == "move" and (idle := [f for f in own if f.id not in ordered and not f.aboard]):
        yield f"With no order, these will hold: {listed(realm.name(f.ref) for f in idle)}."
    if step == "move":
        yield from clashes.among(realm, state, {figure.id: figure for figure in own}, orders)
    answered = {order.who.id for order in orders}
    if lost := [unit for unit in own if unit.dislodged and unit.id not in answered]:
        yield f"With no order, these are disbanded: {listed(realm.name(u.ref) for u in lost)}."
    for power in powers if step == "adjust" else ():
        due = supply.due(realm, state, power)
        left = abs(due) - sum(o.who.power == power and o.verb != "waive" for o in orders)
        if left and due > 0:
            yield f"{counted(left, 'build')} will be waived."
        elif left:
            yield f"The judge will choose {counted(left, 'more removal')}."
