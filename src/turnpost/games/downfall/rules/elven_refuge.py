"""Elrond and Galadriel do not stay in the open. Rule 24."""

from turnpost.games.diplomacy.judging.routes import distances
from turnpost.games.downfall.events import Event
from turnpost.games.downfall.ids import ELROND, ELVES, FANGORN, GALADRIEL
from turnpost.games.downfall.order import FigureOrder
from turnpost.games.downfall.rules import routes
from turnpost.games.downfall.rules.turn import Turn
from turnpost.games.downfall.state import Figure, State
from turnpost.games.downfall.world_map import WorldMap


def ways_to_safety(world: WorldMap, state: State, piece: Figure) -> list[str]:
    """The first steps of the quickest ways, by name. There are none for one who is safe."""
    if piece.id not in (ELROND, GALADRIEL) or piece.captive or piece.at not in world.land:
        return []
    foes, units = state.secrets[ELVES].foes, state.standing()
    safe = {FANGORN, *(at for at in world.walled if state.centres.get(at) not in foes)}
    safe -= {unit.at for unit in units if unit.power in foes}
    safe |= {unit.at for unit in units if unit.power not in foes and unit.at in world.land}
    if piece.at in safe:
        return []
    safe = {at for at in safe if not routes.morgul_shut(state, piece, at)}
    roads = {
        at: frozenset(to for to in ends if _open(world, state, piece, at, to))
        for at, ends in world.land.items()
    }
    far = distances(roads, sorted(safe))
    nearer = (to for to in roads[piece.at] if piece.at in far and far[to] < far[piece.at])
    return sorted(nearer, key=world.place)


def _open(world: WorldMap, state: State, piece: Figure, at: str, to: str) -> bool:
    """The way back from a refuge is searched, so the piece's own space is always open."""
    morgul_shut = to != piece.at and routes.morgul_shut(state, piece, to)
    return not morgul_shut and world.passes.get((at, to)) not in routes.SHUT


def overrule(turn: Turn, orders: dict[str, FigureOrder]) -> None:
    for piece in turn.state.pieces():
        steps, order = ways_to_safety(turn.world, turn.state, piece), orders.get(piece.id)
        if steps and not (order and order.verb == "move" and order.to in steps):
            orders[piece.id] = FigureOrder("move", piece.ref, to=steps[0])
            turn.orders = [each for each in turn.orders if each is not order]
            turn.tell(Event("sent-to-safety", piece.ref, only=piece.power))
