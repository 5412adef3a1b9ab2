"""What the names in a ruling mean, by any alias and however they are spelled."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from turnpost.errors import TurnpostError
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.state import Army, Character
from turnpost.games.ring.turn.position import Position
from turnpost.text import fold


def named(turn: Position, text: str, names: Iterable[str], what: str) -> str:
    rules, names = turn.rules, set(names)
    aliases = dict(rules.board.aliases)
    for table in (rules.characters, rules.items, rules.peoples):
        aliases |= {alias: name for name, one in table.items() for alias in one.aliases}
    known = {_plain(alias): name for alias, name in aliases.items() if name in names}
    known |= {_plain(name): name for name in sorted(names)}
    if _plain(text) in known:
        return known[_plain(text)]
    near = get_close_matches(_plain(text), known, 1)
    hint = f" Did you mean {known[near[0]]}?" if near else ""
    raise TurnpostError(f'There is no {what} called "{text}".{hint}')


def _plain(name: str) -> str:
    return re.sub("^(the|an?|army) | ", "", fold(name))


def unit(turn: Position, text: str) -> Character | Army:
    units: dict[str, Character | Army] = {**turn.state.characters, **turn.state.armies}
    return units[named(turn, text, units, "living character or army")]


def character(turn: Position, text: str) -> Character:
    return turn.state.characters[named(turn, text, turn.state.characters, "living character")]


def army(turn: Position, text: str) -> Army:
    found = unit(turn, text)
    if not isinstance(found, Army):
        raise TurnpostError(f"{found.name} is not an army. Name one by its label, such as M3.")
    return found


def hex(turn: Position, text: str, for_army: bool = False) -> Hex:
    board = turn.board
    found = (
        text if text in board.grid else turn.rules.hex_of(named(turn, text, board.places, "place"))
    )
    if found not in board.region or board.ground[found] == "sea":
        raise TurnpostError(f"{found} is in the sea.")
    if for_army and not board.cost(found):
        raise TurnpostError(f"{found} is a mountain, where no army can stand.")
    return found
