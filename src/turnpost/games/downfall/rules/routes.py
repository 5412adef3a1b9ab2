"""Where a figure can go, and what may bar its way this month. Rules 11, 12, 14, 16, 17 and 25."""

from turnpost.games.downfall.events import Why
from turnpost.games.downfall.ids import (
    ARAGORN,
    CIRITH_UNGOL,
    DEAD,
    EAGLES,
    ENTS,
    HARAD,
    MINAS_MORGUL,
    NAZGUL,
    PATHS,
)
from turnpost.games.downfall.order import EVERYONE, Ref
from turnpost.games.downfall.rules import relations
from turnpost.games.downfall.rules.turn import Move, aim
from turnpost.games.downfall.state import Figure, State
from turnpost.games.downfall.world_map import WorldMap

SHUT = {PATHS: Why("paths-shut"), CIRITH_UNGOL: Why("ungol-shut")}


def steps(world: WorldMap, figure: Figure | Ref) -> frozenset[str]:
    """The spaces that the lie of the land lets it reach in one move."""
    at = figure.at
    if figure.id == EAGLES:
        return frozenset(world.board.spaces)
    if figure.id == NAZGUL:
        return world.flights[at]
    if figure.kind == "fleet":
        return world.water[at]
    near = world.land[at] if at in world.land else world.water[at] - world.board.seas
    if figure.kind == "piece":
        return near
    if figure.power == ENTS:
        return near & world.entwood
    near -= world.terrain.wilds
    return near - world.terrain.mordor if figure.id == DEAD else near


def morgul_shut(state: State, figure: Figure, to: str) -> bool:
    """Whether an empty Minas Morgul keeps it out."""
    stranger = figure.power not in (*state.shadow, HARAD)
    return to == MINAS_MORGUL and stranger and not state.standing(to)


def obstruct(move: Move) -> None:
    """Fail every move and support whose way is barred. Units go first, as pieces follow them."""
    for piece in (False, True):
        for figure, order in move.live("move", "fly", "support", "follow"):
            to = move.making_for(figure) if order.verb == "follow" else aim(order)
            if (figure.kind == "piece") != piece or to == figure.at:
                continue
            if morgul_shut(move.state, figure, to):
                move.failed[figure.id] = Why("morgul-empty")
            elif _vetoed(move, figure, to):
                move.failed[figure.id] = Why("vetoed")
            elif order.verb != "fly" and figure.id != EAGLES and (why := _barred(move, figure, to)):
                move.failed[figure.id] = why
                move.barred.add(figure.id)


def pass_taken(world: WorldMap, figure: Figure, to: str) -> str:
    """The pass on its way, if any. The Nazgûl flies over them all."""
    return "" if figure.id == NAZGUL else world.passes.get((figure.at, to), "")


def guarded_pass(world: WorldMap, state: State, figure: Figure, to: str) -> str:
    """The pass on its way, if that opens only to some other figure and those who go with it."""
    way = pass_taken(world, figure, to)
    guarded = way == CIRITH_UNGOL or (way == PATHS and state.paths == "shut")
    return way if guarded and guide(state, way) != figure.id else ""


def guide(state: State, way: str) -> str:
    return ARAGORN if way == PATHS else state.ring.holder


def _vetoed(move: Move, figure: Figure, to: str) -> bool:
    vetoes = (order for order in move.turn.given("veto") if order.who.power != figure.power)
    return figure.kind == "fleet" and (figure.at, to) in move.world.vetoed and any(vetoes)


def _barred(move: Move, figure: Figure, to: str) -> Why | None:
    if _flooded(move, figure, to):
        return Why("flooded")
    guarded = guarded_pass(move.world, move.state, figure, to)
    if guarded and not _goes_with(move, figure, to, guide(move.state, guarded)):
        return SHUT[guarded]
    way = pass_taken(move.world, figure, to)
    if any(way in order.names for order in move.turn.given("shut")):
        return Why("pass-shut", way=way)
    return None


def _goes_with(move: Move, figure: Figure, to: str, leader_id: str) -> bool:
    leader = move.state.figures.get(leader_id)
    if leader is None:
        return False
    together = leader.at == figure.at and move.making_for(leader) == to == move.making_for(figure)
    stacked = "piece" not in (figure.kind, leader.kind)
    return together and (stacked or relations.friendly(move.state, leader, figure))


def _flooded(move: Move, figure: Figure, to: str) -> bool:
    world, at = move.world, figure.at
    for flood in move.turn.given("flood"):
        if flood.who.id in move.failed or not {EVERYONE, figure.power, figure.id} & {*flood.names}:
            continue
        risen = {ford for ford in world.fords if not flood.places or {*ford} == {*flood.places}}
        near = world.board.neighbours
        if to in near[at]:
            return (at, to) in risen
        overs = near[at] & near[to]  # the Nazgûl flies round a flood if he can
        return bool(overs) and all({(at, over), (over, to)} & risen for over in overs)
    return False
