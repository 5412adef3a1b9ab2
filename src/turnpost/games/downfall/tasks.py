"""What each power can do in the phase to come, for its report."""

from collections.abc import Iterable, Iterator

from turnpost.games.downfall.ids import (
    ELROND,
    ELVES,
    ENTS,
    FANGORN,
    FORNOST,
    PELARGIR,
    RANGER,
    RANGERS,
    ROHAN,
    SARUMAN,
    SAURON,
)
from turnpost.games.downfall.order import FigureOrder, Ref
from turnpost.games.downfall.orders import legality
from turnpost.games.downfall.rules import elven_refuge, gandalf, routes, second_move, supply
from turnpost.games.downfall.rules.ranger import may_gather
from turnpost.games.downfall.state import Figure, State
from turnpost.games.downfall.view import Task, TaskKind
from turnpost.games.downfall.world_map import WorldMap


def of_power(world: WorldMap, state: State, power: str) -> Iterator[Task]:
    own = [figure for figure in state.figures.values() if figure.power == power]
    match state.when.step:
        case "start" if power == ELVES:
            yield Task("place-gandalf")
        case "start":
            yield Task("place-aragorn", places=_by_name(world, world.land[FORNOST] | {FORNOST}))
        case "retreat":
            for unit in (unit for unit in own if unit.dislodged):
                yield Task("retreat", unit.ref, dict.fromkeys(unit.retreats, ""))
        case "adjust":
            yield _adjustment(world, state, power)
        case "move":
            yield from (_moves(world, state, figure) for figure in own if not figure.aboard)
            for figure in own:
                yield from _with_the_ring(world, state, figure)
                yield from _special_orders(world, state, figure)
            yield from map(Task, _free_orders(state, power))


def of_ents(world: WorldMap, state: State) -> Iterator[Task]:
    """For the gamesmaster, who orders their next move in any phase."""
    orders = [order for order in state.ents.orders if legality.stands(world, state, order)]
    yield from (Task("ent-ordered", example=order) for order in orders)
    for ent in (unit for unit in state.units() if unit.power == ENTS):
        if ent.dislodged:
            yield Task("ent-dislodged", ent.ref)
        elif all(order.who.id != ent.id for order in orders):
            yield _moves(world, state, ent)


def _by_name(world: WorldMap, places: Iterable[str]) -> dict[str, str]:
    return dict.fromkeys(sorted(places, key=world.place), "")


def _adjustment(world: WorldMap, state: State, power: str) -> Task:
    due = supply.due(world, state, power)
    if due > 0:
        sites = supply.sites(world, state, power)
        example = FigureOrder("build", Ref(power=power, kind="army", at=sites[0]))
        return Task("build", example.who, dict.fromkeys(sites, ""), example, due)
    example = FigureOrder("disband", supply.least_needed(world, state, power)[0].ref)
    return Task("remove", example.who, example=example, count=-due)


def _moves(world: WorldMap, state: State, figure: Figure) -> Task:
    if figure.dispersed:
        return Task("gather", figure.ref)
    to_safety = elven_refuge.ways_to_safety(world, state, figure)
    places = _by_name(world, to_safety or routes.steps(world, figure))
    for to in places:
        if routes.morgul_shut(state, figure, to):
            places[to] = "morgul-empty"
        elif way := routes.guarded_pass(world, state, figure, to):
            places[to] = routes.SHUT[way].reason
    if to_safety or figure.captive:
        return Task("safety" if to_safety else "escape", figure.ref, places)
    return Task("move-twice" if second_move.moves_twice(figure) else "move", figure.ref, places)


def _with_the_ring(world: WorldMap, state: State, figure: Figure) -> Iterator[Task]:
    ring, who = state.ring, figure.ref
    if figure.at != ring.at or figure.kind == "fleet" or figure.captive or figure.aboard:
        return
    if not ring.holder:
        yield Task("take", example=FigureOrder("take", who))
    elif ring.holder == figure.id and not ring.worn:
        throw, wear = FigureOrder("throw", who), FigureOrder("wear", who)
        if legality.stands(world, state, throw):
            yield Task("throw", example=throw)
        wears = figure.kind == "army" and figure.power not in (ELVES, RANGER)
        if wears and legality.stands(world, state, wear):
            yield Task("wear", example=wear)
        else:
            yield Task("drop", example=FigureOrder("drop", who))


def _special_orders(world: WorldMap, state: State, figure: Figure) -> Iterator[Task]:
    """Those that depend on where it stands."""
    who = figure.ref
    if figure.kind == "piece" and figure.at == FANGORN and not state.ents.awake:
        yield Task("appeal", example=FigureOrder("appeal", who))
    if figure.at == PELARGIR and figure.kind != "piece" and not figure.aboard:
        foreign = (u for u in state.standing() if u.kind == "fleet" and u.power != figure.power)
        if any(fleet.at in border for fleet in foreign for border in world.vetoed):
            yield Task("veto", example=FigureOrder("veto", who))
    if figure.id == ELROND and any(figure.at in ford for ford in world.fords):
        yield Task("flood")
    if state.cargo(figure) and (shores := _by_name(world, legality.shores(world, figure))):
        yield Task("land", who, shores, FigureOrder("land", who, to=next(iter(shores))))


def _free_orders(state: State, power: str) -> Iterator[TaskKind]:
    rangers = state.figures.get(RANGERS)
    if power == ELVES and gandalf.may_call(state):
        yield "eagles"
    if power == ELVES and rangers and rangers.dispersed and not may_gather(state):
        yield "allow-rangers"
    if power == ROHAN and "horse" not in state.secrets[ROHAN].allows:
        yield "allow-horse"
    if power == SARUMAN and state.balrog != "dead":
        yield "wake"
    if power == SAURON:
        yield "shut"
