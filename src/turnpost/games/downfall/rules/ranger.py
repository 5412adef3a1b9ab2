"""The Ranger Army, the Dead and the return of the King. Rules 31 to 33."""

from turnpost.games.downfall import seats
from turnpost.games.downfall.events import Event, EventKind, Why
from turnpost.games.downfall.ids import (
    ARAGORN,
    DEAD,
    ELVES,
    FORNOST,
    GONDOR,
    LAMEDON,
    MINAS_TIRITH,
    PATHS,
    RANGER,
    RANGERS,
)
from turnpost.games.downfall.rules import losses, ring
from turnpost.games.downfall.rules.turn import Move, Turn, aim
from turnpost.games.downfall.state import Figure, State

DEAD_MOVES = 8  # a year's


def gather_or_disperse(move: Move) -> None:
    """After the fighting, so that the army keeps its watch in the month when it gathers."""
    for army, order in move.live("gather", "disperse"):
        if army.dislodged:
            move.failed[army.id] = Why("dislodged")
        elif army.aboard:
            move.failed[army.id] = Why("aboard")
        elif order.verb == "gather" and not may_gather(move.state):
            move.failed[army.id] = Why("no-leave")
        else:
            army.dispersed = order.verb == "disperse"


def may_gather(state: State) -> bool:
    """One who plays the Elven Lords too need not ask himself."""
    return seats.seat_of(state, ELVES) == RANGER or "rangers" in state.secrets[ELVES].allows


def summons(move: Move) -> bool:
    """Whether Aragorn and the Ranger Army are on their way to wake the Dead."""
    party = (move.state.figures.get(id) for id in (ARAGORN, RANGERS))
    return move.state.dead_moves is None and all(
        one and move.heading(one) == LAMEDON and move.world.passes.get((one.at, LAMEDON)) == PATHS
        for one in party
    )


def walk_the_paths(move: Move, summoned: bool) -> None:
    state = move.state
    for figure in state.figures.values():
        way = move.world.passes.get((move.origins[figure.id], figure.at))
        if way == PATHS and figure.id == ARAGORN and state.paths == "shut":
            state.paths = "walked"
        if way == PATHS and figure.kind == "army" and state.paths != "open":
            state.paths = "open"
            move.turn.tell(Event("paths-open"))
    if summoned and ARAGORN in state.figures and state.figures[RANGERS].at == LAMEDON:
        state.figures[DEAD] = Figure(DEAD, RANGER, "army", LAMEDON, 3, slays=True)
        state.dead_moves = DEAD_MOVES + 1  # this month is about to be counted
        move.turn.tell(Event("dead-woken"))


def crown(turn: Turn) -> None:
    state = turn.state
    party = (state.figures.get(id) for id in (ARAGORN, DEAD))
    if state.crowned or not all(
        one and one.at == MINAS_TIRITH and not one.dislodged for one in party
    ):
        return
    turn.tell(Event("crowned"))
    if state.lord == GONDOR:
        ring.take_off(state)
        turn.tell(Event("ring-off", power=GONDOR))
    state.crowned = True
    state.disorder = [power for power in state.disorder if power != GONDOR]
    for unit in state.units():
        unit.power = RANGER if unit.power == GONDOR else unit.power
    gained = [FORNOST, LAMEDON, *state.centres_of(GONDOR)]
    state.centres |= dict.fromkeys(gained, RANGER)


def release_the_dead(move: Move) -> None:
    """They vanish once they have fought at Minas Tirith, or given support there."""
    fighters, order = move.fights.get(MINAS_TIRITH, set()), move.orders.get(DEAD)
    helps = order and order.verb == "support" and DEAD not in move.failed
    if DEAD in fighters or (fighters and order and helps and aim(order) == MINAS_TIRITH):
        _vanish(move.turn, "dead-fought")


def count_the_year(turn: Turn) -> None:
    state = turn.state
    if state.dead_moves:
        state.dead_moves -= 1
        if not state.dead_moves:
            _vanish(turn, "dead-served")


def _vanish(turn: Turn, why: EventKind) -> None:
    if dead := turn.state.figures.get(DEAD):
        turn.tell(Event(why))
        losses.remove(turn, dead)
