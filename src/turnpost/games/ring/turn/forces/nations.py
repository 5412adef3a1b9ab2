"""Mobilizing Rohan and Gondor."""

from turnpost.games.ring import ratings
from turnpost.games.ring.events import Event
from turnpost.games.ring.rules import FELLOWSHIP, GANDALF
from turnpost.games.ring.state import Army
from turnpost.games.ring.turn.news import tell
from turnpost.games.ring.turn.position import Position

_ENVOYS = (GANDALF, "Aragorn")


def mobilize(turn: Position, nation: str) -> bool:
    state = turn.state
    if nation in state.mobilized or nation in state.bemused:
        return False
    state.mobilized.append(nation)
    tell(turn, FELLOWSHIP, Event("mobilized", name=nation))
    return True


def mobilize_attacked(turn: Position, attacked: list[Army]) -> None:
    for army in attacked:
        if nation := ratings.confined(turn.rules, turn.state, army):
            mobilize(turn, nation)


def mobilize_visited(turn: Position) -> None:
    for nation, its in turn.rules.forces.nations.items():
        if any(is_at(turn, name, its.capital) for name in _ENVOYS):
            mobilize(turn, nation)


def is_at(turn: Position, name: str, place: str) -> bool:
    one = turn.state.characters.get(name)
    if one is None or one.side != FELLOWSHIP or one.guard:
        return False
    return one.hex == turn.rules.hex_of(place)
