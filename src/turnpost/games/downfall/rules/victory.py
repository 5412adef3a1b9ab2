"""Victory by conquest and by alliance, and the last year. Rules 45 to 47."""

from turnpost.games.downfall import seats
from turnpost.games.downfall.cast import DARK, FREE, GUNDABAD, HARAD
from turnpost.games.downfall.realm import Realm
from turnpost.games.downfall.state import Ending, State
from turnpost.text import listed


def ending(realm: Realm, state: State) -> Ending | None:
    alone = [seats.powers_of(state, seat) for seat in seats.seats(state.players)]
    jointly = (*seats.powers_of(state, seats.seat_of(state, state.lord)), HARAD)
    for powers in (*alone, jointly):
        if _conquers(realm, state, powers):
            return _won(realm, state, powers, "Middle-earth is conquered", "conquest")
    if all(_beaten(state, power) for power in (*DARK, state.lord)):
        allies = tuple(power for power in FREE if power not in jointly)
        return _won(realm, state, allies, "The Shadow is beaten", "alliance")
    if state.when.year > realm.terrain.last_year:
        return Ending(f"The year {realm.terrain.last_year} has ended in a draw.", (), "time")
    return None


def concede(state: State, power: str, concedes: bool) -> None:
    """It is the player's word, for all that he plays, and does not pass on with Harad-Rhûn."""
    seat = seats.seat_of(state, power)
    for each in seats.powers_of(state, seat):
        state.counsel[each].concedes = concedes and each == seat


def survives(state: State, power: str) -> bool:
    has_figures = any(figure.power == power for figure in state.figures.values())
    return has_figures or power in state.centres.values()


def _won(realm: Realm, state: State, powers: tuple[str, ...], how: str, victory: str) -> Ending:
    living = tuple(power for power in dict.fromkeys(powers) if survives(state, power))
    return Ending(f"{how}: victory for {listed(map(realm.power, living))}.", living, victory)


def _beaten(state: State, power: str) -> bool:
    conceded = any(state.counsel[each].concedes for each in (power, seats.seat_of(state, power)))
    return conceded or power in state.disorder or not survives(state, power)


def _conquers(realm: Realm, state: State, powers: tuple[str, ...]) -> bool:
    terrain = realm.terrain
    held = {unit.at for unit in state.standing() if unit.power in powers}
    needs_gundabad = any(power in state.shadow for power in powers)
    return all(
        owner in powers
        or (at == GUNDABAD and not owner and not needs_gundabad)
        or (at in terrain.fortresses | terrain.havens and realm.land[at] - terrain.wilds <= held)
        for at, owner in state.centres.items()
    )
