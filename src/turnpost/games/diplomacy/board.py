"""A variant's board, as plain lookups.

A space is a lower-case code, such as "stp". A location is where a unit stands: a space, or for a
fleet in a space with several coasts, one of them, such as "stp/sc".
"""

from collections.abc import Container, Mapping
from copy import copy
from pathlib import Path

from turnpost.games.contract import Data
from turnpost.games.datafiles import parse
from turnpost.games.diplomacy import board_checks, board_file
from turnpost.games.diplomacy.board_file import Shortcut, Variant
from turnpost.text import fold

SHIPPED = Path(__file__).parent / "data"

COASTS = {"nc": "north coast", "sc": "south coast", "ec": "east coast", "wc": "west coast"}

Borders = Mapping[str, frozenset[str]]


def space_of(location: str) -> str:
    return location.partition("/")[0]


class Board:
    def __init__(self, data: Data) -> None:
        variant = parse(data, board_file.FILE, Variant)
        board_checks.check(variant)
        self.data = data
        self.title = variant.title
        self.credits = variant.credits
        self.reconstruction = variant.reconstruction
        self.first_year = variant.first_year
        self.victory = variant.victory
        self.edition = variant.edition
        self.powers = variant.powers
        self.spaces = spaces = variant.spaces
        self.shortcuts = variant.shortcuts

        self.centres = frozenset(code for code, space in spaces.items() if space.centre)
        self.seas = frozenset(code for code, space in spaces.items() if space.kind == "sea")
        self.coasts = {
            code: tuple(f"{code}/{coast}" for coast in space.coasts)
            for code, space in spaces.items()
            if space.coasts
        }
        self.names = {
            fold(name): code
            for code, space in spaces.items()
            for name in (code, space.name, *space.aliases)
        }
        self.labels = {"": ""} | {code: space.name for code, space in spaces.items()}
        self.labels |= {  # with every coast, since a refusal may name one that is not there
            f"{code}/{coast}": f"{space.name} ({words})"
            for code, space in spaces.items()
            for coast, words in COASTS.items()
        }
        self._variant = variant
        self._others: dict[tuple[Shortcut, ...], Board] = {self.shortcuts: self}
        self._connect(self.shortcuts)

    def find(self, name: str) -> str | None:
        """The space with this code, name or abbreviation, however it is typed."""
        return self.names.get(name) or self.names.get(fold(name))

    def given(self, occupied: Container[str]) -> "Board":
        """The board for a phase that begins with units in these spaces: they may shut shortcuts."""
        still_open = tuple(way for way in self.shortcuts if way.shut_by not in occupied)
        if still_open not in self._others:
            other = copy(self)
            other._connect(still_open)
            self._others[still_open] = other
        return self._others[still_open]

    def _connect(self, shortcuts: tuple[Shortcut, ...]) -> None:
        moves = board_file.borders(self._variant)
        for way in shortcuts:
            for unit in way.units:
                one, other = way.between
                moves[unit][one] |= {other}
                moves[unit][other] |= {one}
        self.army: Borders = moves["army"]  # a key for every space that an army can stand in
        self.fleet: Borders = moves["fleet"]  # and for every location that a fleet can
        self.fleet_reach: Borders = {
            at: frozenset(map(space_of, ends)) for at, ends in self.fleet.items()
        }
        self.neighbours: Borders = {
            code: self.army.get(code, frozenset()).union(
                *(self.fleet_reach.get(at, ()) for at in self.coasts.get(code, (code,)))
            )
            for code in self.spaces
        }
