"""Victory by conquest and by alliance, and the last year. Rules 45 to 47."""

from turnpost.games.downfall import seats
from turnpost.games.downfall.ids import DARK, FREE, GUNDABAD, HARAD
from turnpost.games.downfall.state import Ending, State, Victory
from turnpost.games.downfall.world_map import WorldMap


def ending(world: WorldMap, state: State) -> Ending | None:
    alone = [seats.powers_of(state, seat) for seat in seats.seats(state.players)]
    jointly = (*seats.powers_of(state, seats.seat_of(state, state.lord)), HARAD)
    for powers in (*alone, jointly):
        if _conquers(world, state, powers):
            return _won(state, powers, "conquest")
    if all(_beaten(state, power) for power in (*DARK, state.lord)):
        allies = tuple(power for power in FREE if power not in jointly)
        return _won(state, allies, "alliance")
    if state.when.year > world.terrain.last_year:
        return Ending((), "time")
    return None


def concede(state: State, power: str, concedes: bool) -> None:
    """It covers all of a player's powers, and does not pass to Harad-Rhûn's next controller."""
    seat = seats.seat_of(state, power)
    for each in seats.powers_of(state, seat):
        state.secrets[each].concedes = concedes and each == seat


def _won(state: State, powers: tuple[str, ...], victory: Victory) -> Ending:
    return Ending(tuple(each for each in dict.fromkeys(powers) if state.survives(each)), victory)


def _beaten(state: State, power: str) -> bool:
    conceded = any(state.secrets[each].concedes for each in (power, seats.seat_of(state, power)))
    return conceded or power in state.disorder or not state.survives(power)


def _conquers(world: WorldMap, state: State, powers: tuple[str, ...]) -> bool:
    held = {unit.at for unit in state.standing() if unit.power in powers}
    needs_gundabad = any(power in state.shadow for power in powers)
    return all(
        owner in powers
        or (at == GUNDABAD and not owner and not needs_gundabad)
        or (at in world.walled and world.land[at] - world.terrain.wilds <= held)
        for at, owner in state.centres.items()
    )
