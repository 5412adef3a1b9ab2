"""The Elven Lords and the Ranger: find the Ring, carry it to Orodruin, and crown the King."""

from turnpost.games.downfall.bot.plan import Plan
from turnpost.games.downfall.ids import (
    ARAGORN,
    DEAD,
    EAGLES,
    ELVES,
    FRODO,
    GANDALF,
    LAMEDON,
    MERRY,
    MINAS_TIRITH,
    ORODRUIN,
    PATHS,
    RANGERS,
)
from turnpost.games.downfall.order import FigureOrder
from turnpost.games.downfall.rules import gandalf, relations
from turnpost.games.downfall.state import Figure

SEEKERS = (GANDALF, FRODO, MERRY, ARAGORN)


def play(plan: Plan) -> None:
    if plan.power == ELVES and "rangers" not in plan.secrets.allows:
        plan.declare("allow", "rangers")
    _bear_the_ring(plan)
    _ride_to_gondor(plan)
    for piece in plan.idle(*SEEKERS):  # Frodo waits at Orodruin, in case it is dropped there
        roam = plan.dice.choose(f"{piece.id} roams", plan.world.terrain.west)
        plan.search(piece, rest=ORODRUIN if piece.id == FRODO else roam)
    if plan.power == ELVES:
        _free_centres(plan)


def _bear_the_ring(plan: Plan) -> None:
    ring = plan.state.ring
    for army in plan.idle(ring.holder):
        if army.kind == "army" and army.at == ORODRUIN:
            plan.bid(army, "throw")
        elif army.kind == "army" and not army.dispersed:
            plan.send(army, {ORODRUIN})
    for piece in plan.idle(*SEEKERS):
        if ring.holder == piece.id:
            if piece.at != ORODRUIN or piece.captive:
                plan.send(piece, {ORODRUIN})
            else:
                plan.bid(piece, "throw")
                _call_the_eagles(plan)
        elif piece.at == ring.at and not ring.holder and not piece.captive:
            plan.reach_for_the_ring(piece)


def _call_the_eagles(plan: Plan) -> None:
    """They cut the support of one of the armies that may fall on the Ring-bearer."""
    guards = [at for at in plan.world.land[ORODRUIN] if at in plan.units]
    if guards and plan.power == ELVES and gandalf.may_call(plan.state):
        plan.give(FigureOrder("move", gandalf.eagles().ref, to=plan.dice.choose(EAGLES, guards)))


def _ride_to_gondor(plan: Plan) -> None:
    state = plan.state
    for rangers in plan.idle(RANGERS):
        if rangers.dispersed:
            plan.bid(rangers, "gather")
    if state.crowned or state.dead_moves == 0 or not plan.idle(ARAGORN):
        return
    king, army = plan.own[ARAGORN], plan.own.get(DEAD) or plan.own.get(RANGERS)
    if army is None or king.captive:
        return
    if king.at != army.at:
        plan.send(king, {army.at})
        plan.busy.add(army.id)
    elif army.id in plan.busy or not (way := _road(plan, army)):
        plan.bid(king, "hold")
    else:
        plan.give(FigureOrder("move", army.ref, to=way[0], then="".join(way[1:2])))
        plan.give(FigureOrder("support", king.ref, army.ref, way[0]))


def _road(plan: Plan, army: Figure) -> list[str]:
    def extra_cost(at: str) -> float:
        there = plan.units.get(at)
        return 0 if not there or relations.stack(plan.state, army, there) else 3 * there.strength

    if army.id == DEAD:
        return plan.route(army, {MINAS_TIRITH}, extra_cost)
    (entrance,) = {*plan.world.terrain.passes[PATHS].between} - {LAMEDON}
    way = [] if army.at == entrance else plan.route(army, {entrance}, extra_cost)
    return [*way, LAMEDON] if way or army.at == entrance else []


def _free_centres(plan: Plan) -> None:
    for unit in plan.own.values():
        near = (unit.at, *plan.exits(unit, unit.at)) if unit.kind == "army" else ()
        if any(plan.state.centres.get(at) in plan.foes for at in near):
            plan.bid(unit, "neutralise" if unit.at not in plan.world.terrain.west else "restore")
