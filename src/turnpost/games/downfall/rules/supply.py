"""Centres, builds and removals. Rules 1, 3 to 5, 14, 33 and 36."""

from turnpost.games.diplomacy.judging.routes import distances
from turnpost.games.downfall.events import Event, Why
from turnpost.games.downfall.ids import (
    DEAD,
    ELVES,
    ENTS,
    FORNOST,
    GONDOR,
    GUNDABAD,
    ISENGARD,
    LAMEDON,
    POWERS,
    RANGER,
    RANGERS,
    SARUMAN,
)
from turnpost.games.downfall.order import FigureOrder
from turnpost.games.downfall.rules import losses, relations
from turnpost.games.downfall.rules.turn import Turn
from turnpost.games.downfall.state import Figure, State
from turnpost.games.downfall.world_map import WorldMap


def needs_no_supply(state: State, power: str) -> bool:
    """Such a power needs no supply, and neither builds nor captures."""
    return power in (ELVES, ENTS) or (power == RANGER and not state.crowned)


def first_owner(world: WorldMap, state: State, centre: str) -> str:
    owner = RANGER if centre == LAMEDON else world.homes.get(centre, "")
    return RANGER if owner == GONDOR and state.crowned else owner


def supplied_units(state: State, power: str) -> list[Figure]:
    return [
        unit for unit in state.units() if unit.power == power and unit.id not in (RANGERS, DEAD)
    ]


def due(world: WorldMap, state: State, power: str) -> int:
    """The builds that a power has room for or, below zero, its removals."""
    if needs_no_supply(state, power):
        return 0
    owned = state.centres_of(power)
    supply = len(owned) + (power == SARUMAN and ISENGARD in owned)
    supply -= power == RANGER and FORNOST in owned and RANGERS in state.figures
    spare = supply - len(supplied_units(state, power))
    return min(spare, 0 if power in state.disorder else len(sites(world, state, power)))


def sites(world: WorldMap, state: State, power: str) -> list[str]:
    return [
        at
        for at, owner in sorted(state.centres.items())
        if owner == power == first_owner(world, state, at) and not state.standing(at)
    ]


def free_centres(turn: Turn) -> None:
    state = turn.state
    for secrets in state.secrets.values():
        for order in secrets.pending:
            unit = state.figures.get(order.who.id)
            free = unit and not unit.aboard and needs_no_supply(state, unit.power)
            if unit and free and unit.at in state.centres:
                home = first_owner(turn.world, state, unit.at)
                _hand_over(turn, unit.at, home if order.verb == "restore" else "")
            else:
                turn.fail(order, Why("no-centre"))
        secrets.pending = []


def capture(turn: Turn) -> None:
    state = turn.state
    for centre, owner in sorted(state.centres.items()):
        units = sorted(state.standing(centre), key=lambda unit: (unit.kind, unit.id == RANGERS))
        takers = [unit.power for unit in units if not needs_no_supply(state, unit.power)]
        # Rohan's truce with the Ents has no bearing here, for the Ents own nothing.
        if takers and not any(relations.truce(state, taker, owner) for taker in takers):
            owner = takers[0]
        _hand_over(turn, centre, "" if centre == GUNDABAD and owner not in state.shadow else owner)


def _hand_over(turn: Turn, centre: str, owner: str) -> None:
    if turn.state.centres[centre] != owner:
        turn.state.centres[centre] = owner
        turn.tell(Event("centre-taken" if owner else "centre-neutral", at=centre, power=owner))


def adjust(turn: Turn) -> None:
    state = turn.state
    for order in turn.given("build", "waive"):
        turn.note(order)
        if order.who.kind:
            state.enlist(order.who.power, order.who.kind, order.who.at)
    for unit in [state.figures[order.who.id] for order in turn.given("disband")]:
        _disband(turn, unit)
    for power in POWERS:
        while due(turn.world, state, power) < 0:
            unit = least_needed(turn.world, state, power)[0]
            turn.tell(Event("removed-by-judge", unit.ref))
            _disband(turn, unit)


def least_needed(world: WorldMap, state: State, power: str) -> list[Figure]:
    """The weakest first; then the farthest from home, then fleets, then by name."""
    homes = [at for at in state.centres if first_owner(world, state, at) == power]
    far = distances(world.board.neighbours, homes)

    def rank(unit: Figure) -> tuple[bool, int, int, bool, str]:
        vital = bool(state.cargo(unit)) or (state.ring.worn and state.ring.holder == unit.id)
        return (
            vital,
            unit.strength,
            -far.get(unit.at, 0),
            unit.kind != "fleet",
            world.place(unit.at),
        )

    return sorted(supplied_units(state, power), key=rank)


def _disband(turn: Turn, unit: Figure) -> None:
    if unit.id in turn.state.figures:
        turn.note(FigureOrder("disband", unit.ref))
        losses.remove(turn, unit)
