"""Mobilizing Rohan and Gondor."""

from turnpost.games.ring import ratings
from turnpost.games.ring.events import Event
from turnpost.games.ring.rules import FELLOWSHIP, GANDALF
from turnpost.games.ring.state import Army
from turnpost.games.ring.turn.news import tell
from turnpost.games.ring.turn.position import Position

_ENVOYS = (GANDALF, "Aragorn")


def mobilize(position: Position, nation: str) -> bool:
    state = position.state
    if nation in state.mobilized or nation in state.bemused:
        return False
    state.mobilized.append(nation)
    tell(position, FELLOWSHIP, Event("mobilized", name=nation))
    return True


def mobilize_attacked(position: Position, attacked: list[Army]) -> None:
    for army in attacked:
        if nation := ratings.confined(position.rules, position.state, army):
            mobilize(position, nation)


def mobilize_visited(position: Position) -> None:
    for nation, its in position.rules.forces.nations.items():
        if any(is_at(position, name, its.capital) for name in _ENVOYS):
            mobilize(position, nation)


def is_at(position: Position, name: str, place: str) -> bool:
    one = position.state.characters.get(name)
    if one is None or one.side != FELLOWSHIP or one.guard:
        return False
    return one.hex == position.rules.hex_of(place)
