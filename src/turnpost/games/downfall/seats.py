"""Who plays which powers. Rule 47."""

from collections.abc import Iterator

from turnpost.games.contract import GM
from turnpost.games.downfall.ids import (
    ELVES,
    ENTS,
    GONDOR,
    HARAD,
    NORTH,
    POWERS,
    RANGER,
    ROHAN,
    SAURON,
)
from turnpost.games.downfall.state import State
from turnpost.games.downfall.world_map import WorldMap
from turnpost.text import capital, listed

MERGED = (HARAD, GONDOR, NORTH, ELVES)  # in the order in which they lose their own players
_PLAYED_BY = {GONDOR: ROHAN, NORTH: ROHAN, ELVES: RANGER}


def seats(players: int) -> tuple[str, ...]:
    return tuple(power for power in POWERS if power not in MERGED[: len(POWERS) - players])


def mergers(world: WorldMap, players: int) -> Iterator[str]:
    """Who plays the powers that have no seat, as sentences."""
    merged = MERGED[: len(POWERS) - players]
    for seat in seats(players):
        if also := [world.power(power) for power in merged if _PLAYED_BY.get(power) == seat]:
            yield f"{capital(world.power(seat))} also plays {listed(also)}."
    if merged:
        yield "The Lord of the Ring, who is Sauron until another wears it, also plays Harad-Rhûn."


def seat_of(state: State, power: str) -> str:
    if power not in MERGED[: len(POWERS) - state.players]:
        return GM if power == ENTS else power
    if power != HARAD:
        return _PLAYED_BY[power]
    lords = [*state.wearers] if state.lord in state.disorder else [*state.wearers, state.lord]
    # Harad-Rhûn stays with its player when it puts the Ring on itself.
    return seat_of(state, next((lord for lord in reversed(lords) if lord != HARAD), SAURON))


def powers_of(state: State, seat: str) -> tuple[str, ...]:
    """A seat's own power comes first."""
    played = (power for power in (*POWERS, ENTS) if seat_of(state, power) == seat)
    return tuple(sorted(played, key=lambda power: power != seat))
