"""The Balrog. Rule 28."""

from turnpost.games.downfall.events import Event
from turnpost.games.downfall.ids import GANDALF, LORDS, MORIA, NAZGUL, SARUMAN
from turnpost.games.downfall.rules import losses
from turnpost.games.downfall.rules.turn import Turn


def strike(turn: Turn) -> None:
    """After each move, and after the retreats. A unit that is being driven out gets away."""
    state = turn.state
    if state.balrog != "awake":
        return
    fleeing = {unit.id for unit in state.units() if unit.dislodged}
    present = [
        one
        for one in state.figures.values()
        if one.at == MORIA and one.id not in fleeing and one.follows not in fleeing
    ]
    matched = [piece for piece in present if piece.id in (*LORDS, NAZGUL)]
    for figure in matched or present:
        losses.destroy(turn, figure, "lost-to-balrog")
        state.gandalf_returns |= figure.id == GANDALF
    if matched:
        state.balrog = "dead"
        turn.tell(Event("balrog-destroyed"))


def sleep(turn: Turn) -> None:
    state = turn.state
    if state.balrog == "awake":
        state.balrog = "asleep"
        if state.centres[MORIA] != SARUMAN:
            state.centres[MORIA] = SARUMAN
            turn.tell(Event("moria-returned"))
