"""His horse, the Eagles and his return. Rules 26, 27 and 29."""

from turnpost.games.downfall.events import Event
from turnpost.games.downfall.ids import EAGLES, ELVES, GANDALF, LORIEN, ROHAN
from turnpost.games.downfall.order import FigureOrder
from turnpost.games.downfall.rules.turn import Turn
from turnpost.games.downfall.state import Figure, State

EAGLES_REST = 9  # months


def eagles() -> Figure:
    """They are on the board only while they fight, and never in a space."""
    return Figure(EAGLES, ELVES, "piece", "")


def may_call(state: State) -> bool:
    last, now = state.secrets[ELVES].eagles_called, state.when
    rested = last is None or (last.year < now.year and now.months_since(last) >= EAGLES_REST)
    return rested and GANDALF in state.figures


def call(turn: Turn, orders: dict[str, FigureOrder]) -> None:
    state, flies = turn.state, bool(turn.given("fly"))
    if EAGLES in orders:
        state.figures[EAGLES] = eagles()
    if flies:
        state.figures[GANDALF].mounted = state.figures[GANDALF].captive = False
    if flies or EAGLES in orders:
        state.secrets[ELVES].eagles_called = state.when


def give_horse(turn: Turn) -> None:
    state = turn.state
    gandalf = state.figures.get(GANDALF)
    if gandalf and not gandalf.mounted and "horse" in state.secrets[ROHAN].allows:
        armies = (unit.power for unit in state.standing(gandalf.at) if unit.kind == "army")
        if ROHAN in (*armies, state.centres.get(gandalf.at)):
            gandalf.mounted = True
            turn.tell(Event("horse-given", only=ELVES))


def come_back(turn: Turn) -> None:
    state = turn.state
    if state.gandalf_returns:
        state.gandalf_returns = False
        state.fallen.remove(GANDALF)
        state.figures[GANDALF] = Figure(GANDALF, ELVES, "piece", LORIEN)
        turn.tell(Event("gandalf-back"))
