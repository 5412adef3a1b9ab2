"""What a move turns out to depend on. Rules 12, 15, 22, 23, 31 and 32.

Passes, stand-offs and Galadriel's defence are judged by where pieces are going, before it is known
whether they get there. So the move is played on a copy of the state, each assumption that proved
false is corrected, and it is tried again. No correction is undone, so this ends.
"""

from turnpost.games.downfall.events import Why
from turnpost.games.downfall.ids import CIRITH_UNGOL
from turnpost.games.downfall.rules import relations, routes
from turnpost.games.downfall.rules.turn import Move


def correct(move: Move, trial: Move, intended: dict[str, str]) -> bool:
    """False if the trial shows nothing to correct. `intended` is where each piece was going."""
    if held := _held_back(trial) - move.failed.keys():
        move.failed |= dict.fromkeys(sorted(held), Why("own-unit"))
    elif freed := _freed(move, trial) - move.freed:
        move.freed |= freed
    elif stays := _turned_back(trial, intended):
        move.turned_back |= stays
    elif strays := _unguided(move, trial):
        move.failed |= strays
        move.barred |= strays.keys()
    else:
        return False
    return True


def _held_back(trial: Move) -> set[str]:
    """Units that stopped their whole stack, by running into a friend whom the rest could join."""
    state, stacks = trial.state, dict[tuple[str, str], dict[str, bool]]()
    for id, why in trial.failed.items():
        if why.reason == "own-unit" and any(id in fighters for fighters in trial.fights.values()):
            unit, to = state.figures[id], trial.orders[id].to
            stacks.setdefault((unit.at, to), {})[id] = any(
                relations.truce(state, unit.power, other.power)
                and not relations.stack(state, unit, other)
                for other in state.standing(to)
            )
    mixed = (stack for stack in stacks.values() if not all(stack.values()))
    return {id for stack in mixed for id, blocked in stack.items() if blocked}


def _freed(move: Move, trial: Move) -> set[str]:
    prisoners = (piece for piece in move.state.pieces() if piece.captive)
    return {piece.id for piece in prisoners if trial.state.figures[piece.id].at != piece.at}


def _turned_back(trial: Move, intended: dict[str, str]) -> set[str]:
    """Pieces that meant to go with a unit, and went nowhere."""
    return {
        piece.id
        for piece in trial.state.pieces()
        if intended[piece.id] != piece.at == trial.origins[piece.id]
        if trial.orders[piece.id].verb in ("follow", "support")
    }


def _unguided(move: Move, trial: Move) -> dict[str, Why]:
    """Those who came through a pass without the one who was to open it, and why they cannot."""
    strays, after = {}, trial.state
    for id, figure in move.state.figures.items():
        to = after.figures[id].at
        way = routes.guarded_pass(move.world, move.state, figure, to)
        if way and id in move.orders.keys() - move.failed.keys() and move.orders[id].verb != "fly":
            guide = routes.guide(move.state, way)
            dropped = way == CIRITH_UNGOL and after.ring.holder != guide
            if dropped or after.figures[guide].at != to:
                strays[id] = routes.SHUT[way]
    return strays
