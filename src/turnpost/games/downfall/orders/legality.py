"""Whether an order can be given in a position. It asks nothing that the writer does not know."""

from msgspec.structs import replace

from turnpost.games.downfall.ids import EAGLES, ENTS, FANGORN, HARAD, ORODRUIN
from turnpost.games.downfall.order import FigureOrder, Verb
from turnpost.games.downfall.rules import gandalf, routes, second_move, supply
from turnpost.games.downfall.state import Figure, State, Step
from turnpost.games.downfall.world_map import WorldMap
from turnpost.games.refusal import Refusal, need
from turnpost.text import listed

_PHASES: dict[Step, tuple[tuple[Verb, ...], str]] = {
    "start": (("start",), 'First come the starting places, such as "Gandalf starts in Bree".'),
    "retreat": (("retreat", "disband"), "Only retreats and disbands are ordered now."),
    "adjust": (("build", "disband", "waive"), "Only builds and removals are ordered now."),
}


def check(world: WorldMap, state: State, order: FigureOrder) -> None:
    power, step = order.who.power, state.when.step
    need(power not in state.disorder, f"{world.power(power)} is in civil disorder.")
    if step == "move":
        moves = order.verb not in ("start", "build", "disband", "waive")
        need(moves, "That order cannot be given in a month of moves.")
        _in_a_move(world, state, order)
        return
    need(order.verb in _PHASES[step][0], _PHASES[step][1])
    if step == "retreat":
        unit = state.figures[order.who.id]
        need(unit.dislodged, "That unit is not dislodged.")
        ways_out = listed(map(world.place, unit.retreats), "or")
        need({*order.places} <= {*unit.retreats}, f"It can retreat only to {ways_out}.")
    elif order.verb == "build":
        sites = supply.sites(world, state, power)
        need(supply.due(world, state, power) > 0, f"{world.power(power)} cannot build now.")
        need(
            order.who.at in sites, f"You can build only in {listed(map(world.place, sites), 'or')}."
        )
    elif order.verb == "disband":
        need(supply.due(world, state, power) < 0, f"{world.power(power)} has no unit to remove.")
        need(
            state.figures[order.who.id] in supply.supplied_units(state, power),
            "It needs no supply.",
        )


def stands(world: WorldMap, state: State, order: FigureOrder) -> bool:
    """Whether an order that was given in an earlier phase could be obeyed in a move now."""
    named = (ref for ref in (order.who, order.other) if ref.at)
    if any(ref.id not in state.figures or state.figures[ref.id].at != ref.at for ref in named):
        return False
    try:
        check(world, as_a_move(state), order)
    except Refusal:
        return False
    return True


def as_a_move(state: State) -> State:
    return replace(state, when=replace(state.when, step="move"))


def _in_a_move(world: WorldMap, state: State, order: FigureOrder) -> None:
    verb, figure = order.verb, state.figures.get(order.who.id)
    if verb == "fly" or order.who.id == EAGLES:
        rule = "Gandalf calls the Eagles once a year, and nine months after the last time."
        need(gandalf.may_call(state), rule)
    need(verb != "wake" or state.balrog != "dead", "The Balrog is dead.")
    if verb == "support" and order.to and (other := state.figures.get(order.other.id)):
        able = order.to in routes.steps(world, other) or _could_land(world, state, other, order.to)
        need(able, f"{world.name(other.ref)} cannot move to {world.place(order.to)}.")
    if figure is None:
        return
    if figure.aboard and verb != "hold":
        fleet = world.name(state.figures[figure.aboard].ref)
        raise Refusal(f'It is aboard a fleet, and goes ashore by the order "{fleet} lands in …".')
    need(
        not figure.captive or verb in ("hold", "move", "fly", "oppose"),
        "A prisoner can only leave.",
    )
    if figure.dispersed:
        need(
            verb not in ("move", "support", "board", "disperse"),
            "It is dispersed, until it gathers.",
        )
    if order.then or order.otherwise or verb == "retreat":
        twice = "Only one that moves twice has a second move, or a retreat written in advance."
        need(second_move.moves_twice(figure), twice)
    slayer = figure if verb != "land" else state.cargo(figure)
    if order.slay and slayer and not slayer.slays:
        raise Refusal(
            "It has used its kill." if slayer.strength == 3 else "Only a triple army kills."
        )
    if verb in ("take", "drop", "wear", "throw"):
        _with_the_ring(world, state, figure, verb)
    else:
        _particulars(world, state, figure, order)


def _particulars(world: WorldMap, state: State, figure: Figure, order: FigureOrder) -> None:
    match order.verb:
        case "follow":
            need(order.other.at == figure.at, "A piece goes only with a unit in its own space.")
        case "load" | "board":
            other = state.figures[order.other.id]
            fleet, army = (figure, other) if order.verb == "load" else (other, figure)
            need((fleet.kind, army.kind) == ("fleet", "army"), "A fleet carries only an army.")
            need(not state.cargo(fleet) and not army.aboard, "A fleet carries one army.")
            need(army.power != ENTS and not army.dispersed, "That army cannot go aboard.")
            need(
                army.at in shores(world, fleet), "The army must be in or next to the fleet's space."
            )
        case "land":
            need(order.to in shores(world, figure), "It lands only in or next to its own space.")
        case "gather":
            need(figure.dispersed, "It has gathered already.")
        case "flood":
            banks = {bank for bank, _ in world.fords}
            need(figure.at in banks, "Elrond floods only from Rivendell, Rhudaur or Hollin.")
        case "appeal":
            need(figure.at == FANGORN, "A piece must be in Fangorn to appeal to the Ents.")
        case "neutralise" | "restore":
            free = supply.needs_no_supply(state, figure.power)
            need(free, "Only the Elven Lords, the Ents and the uncrowned Ranger free centres.")


def _with_the_ring(world: WorldMap, state: State, figure: Figure, verb: Verb) -> None:
    has = state.ring.holder == figure.id
    if verb == "take":
        need(not has, "It has the Ring already.")
        return
    need(has, f"The Ring is not with {world.name(figure.ref)}.")
    if verb == "wear":
        strongest = max(unit.strength for unit in state.units() if unit.power == figure.power)
        need(not state.ring.worn, "It is wearing the Ring already.")
        need(figure.strength == strongest, "Only one of your strongest armies can put it on.")
    elif verb == "throw":
        need(figure.power not in (*state.shadow, HARAD), "You could never bear to destroy it.")
        need(figure.at == ORODRUIN, "The Ring must first be brought to Orodruin.")


def shores(world: WorldMap, fleet: Figure) -> frozenset[str]:
    """Where it can load or land an army."""
    near = world.water[fleet.at] | world.land.get(fleet.at, frozenset()) | {fleet.at}
    return near - world.board.seas - world.terrain.wilds


def _could_land(world: WorldMap, state: State, army: Figure, to: str) -> bool:
    fleets = (unit for unit in state.standing() if unit.kind == "fleet")
    return army.kind == "army" and any(
        to in shores(world, fleet) and (army.aboard == fleet.id or army.at in shores(world, fleet))
        for fleet in fleets
    )
