"""Rulings on citadels and nations."""

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM
from turnpost.games.ring.events import Event, Kind
from turnpost.games.ring.rules import FELLOWSHIP, WORMTONGUE
from turnpost.games.ring.turn.news import record
from turnpost.games.ring.turn.position import Position
from turnpost.games.ring.turn.rulings import lookup


def give(turn: Position, name: str, side: str) -> None:
    held = turn.state.citadels[name]
    if held.holder == side:
        raise TurnpostError(f"That side already holds {name}.")
    record(turn, Event("ruled holder", other=side, name=name), held.holder, side, GM)
    held.holder = side


def defence(turn: Position, text: str, number: str) -> None:
    name = lookup.named(turn, text, turn.state.citadels, "citadel")
    if not int(number):
        raise TurnpostError("A citadel's defence is at least 1.")
    held = turn.state.citadels[name]
    held.defence = int(number)
    record(turn, Event("ruled defence", name=name, number=held.defence), held.holder, GM)


def mobilize(turn: Position, text: str) -> None:
    turn.state.mobilized.append(_reset(turn, text, "ruled mobilized"))


def demobilize(turn: Position, text: str) -> None:
    _reset(turn, text, "ruled demobilized")


def bemuse(turn: Position, text: str) -> None:
    turn.state.bemused.append(_reset(turn, text, "ruled bemused"))


def _reset(turn: Position, text: str, kind: Kind) -> str:
    nation = lookup.named(turn, text, turn.rules.forces.nations, "nation")
    for nations in (turn.state.mobilized, turn.state.bemused):
        nations[:] = [other for other in nations if other != nation]
    record(turn, Event(kind, name=nation), FELLOWSHIP, GM)
    return nation


def banish(turn: Position, banished: bool = True) -> None:
    turn.state.banished, worm = banished, turn.state.characters.get(WORMTONGUE)
    told = [worm.side] if worm and not worm.guard else []
    record(turn, Event("ruled banished" if banished else "ruled welcome"), GM, *told)


def unbanish(turn: Position) -> None:
    banish(turn, banished=False)


RULINGS = (defence, mobilize, demobilize, bemuse, banish, unbanish)
