"""Who may share a space, who may not fight, and who may not help. Rules 9, 31, 35, 36 and 41."""

from turnpost.games.downfall.ids import ELVES, ENTS, HARAD, RANGER, RANGERS, ROHAN
from turnpost.games.downfall.state import Figure, State


def truce(state: State, one: str, other: str) -> bool:
    """Whether two powers cannot dislodge each other."""
    pair = {one, other}
    if pair == {ROHAN, ENTS}:
        return ROHAN not in state.wearers
    return one == other or pair == {state.lord, HARAD}


def kept_apart(state: State, one: str, other: str) -> bool:
    """The Lord of the Ring has dealings with Harad-Rhûn alone."""
    return one != other and state.lord in (one, other) and HARAD not in (one, other)


def stack(state: State, one: Figure, other: Figure) -> bool:
    """Whether two units can stand in one space."""
    if "fleet" in (one.kind, other.kind):
        return one.kind != other.kind and truce(state, one.power, other.power)
    return _welcomes(state, one, other) or _welcomes(state, other, one)


def friendly(state: State, piece: Figure, unit: Figure) -> bool:
    """Whether a unit's attack passes a piece by."""
    pair = {piece.power, unit.power}
    return truce(state, piece.power, unit.power) or pair <= {ELVES, RANGER, ENTS}


def _welcomes(state: State, host: Figure, guest: Figure) -> bool:
    if host.id != RANGERS and host.power != ENTS:
        return False
    if guest.power == ROHAN:
        return ROHAN not in state.wearers
    # The Ranger's other armies are the Dead and, once he is crowned, Gondor's.
    return guest.power in (ELVES, ENTS, RANGER)
