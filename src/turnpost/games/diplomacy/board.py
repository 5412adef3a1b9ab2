"""A variant's board, as plain lookups.

A space is a lower-case code, such as "stp". A location is where a unit stands: a space, or for a
fleet in a space with several coasts, one of them, such as "stp/sc".
"""

from collections.abc import Container, Mapping
from copy import copy
from pathlib import Path

from turnpost.games.contract import Data
from turnpost.games.diplomacy import board_checks, board_file
from turnpost.games.diplomacy.board_file import Shortcut, Ways
from turnpost.text import fold

SHIPPED = Path(__file__).parent / "data"

COASTS = {"nc": "north coast", "sc": "south coast", "ec": "east coast", "wc": "west coast"}
SEASONS = {"spring": "S", "fall": "F"}

Borders = Mapping[str, frozenset[str]]


def space_of(location: str) -> str:
    return location.partition("/")[0]


class Board:
    def __init__(self, data: Data) -> None:
        variant = board_checks.read(data, board_file.FILE)
        self.data = data
        self.title = variant.title
        self.credits = variant.credits
        self.reconstruction = variant.reconstruction
        self.first_year = variant.first_year
        self.victory = variant.victory
        self.edition = variant.edition
        self.catalogue = variant.catalogue
        self.builds = variant.builds
        self.opens_with = variant.opens_with
        self.powers = variant.powers
        self.spaces = spaces = variant.spaces
        self.shortcuts = variant.shortcuts

        self.centres = frozenset(code for code, space in spaces.items() if space.centre)
        self.seas = frozenset(code for code, space in spaces.items() if space.kind == "sea")
        self.carriers = self.seas | {code for code, space in spaces.items() if space.convoys}
        self.weak = frozenset(  # a kind of unit, and the spaces that it crosses from and to
            (unit[0].upper(), code, end)
            for code, space in spaces.items()
            for unit, ends in space.weak.items()
            for end in ends
        )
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
        self._shut_in = {
            SEASONS[name]: ways for name, ways in board_file.shut_ways(variant).items()
        }
        self._others: dict[tuple[tuple[Shortcut, ...], Ways], Board] = {}
        self._others[self.shortcuts, frozenset()] = self
        self._connect(self.shortcuts, frozenset())

    def find(self, name: str) -> str | None:
        """The space with this code, name or abbreviation, however it is typed."""
        return self.names.get(name) or self.names.get(fold(name))

    def reach(self, kind: str, at: str) -> frozenset[str]:
        """The spaces into which a unit can give support."""
        beside = (self.army if kind == "A" else self.fleet_reach)[at]
        if not self.weak:
            return beside
        return frozenset(to for to in beside if (kind, space_of(at), to) not in self.weak)

    def given(self, occupied: Container[str], season: str = "") -> "Board":
        """The board for one phase. Units may shut shortcuts, and the season may shut borders."""
        still_open = tuple(way for way in self.shortcuts if way.shut_by not in occupied)
        key = still_open, self._shut_in.get(season, frozenset())
        if key not in self._others:
            other = copy(self)
            other._connect(*key)
            self._others[key] = other
        return self._others[key]

    def _connect(self, shortcuts: tuple[Shortcut, ...], shut: Ways) -> None:
        moves = board_file.borders(self._variant)
        for way in shortcuts:
            for unit in way.units:
                one, other = way.between
                moves[unit][one] |= {other}
                moves[unit][other] |= {one}
        for ways in moves.values() if shut else ():
            for at, ends in ways.items():
                ways[at] = frozenset(to for to in ends if (space_of(at), space_of(to)) not in shut)
        self.shut = shut
        self.army: Borders = moves["army"]  # a key for every space that an army can stand in
        self.fleet: Borders = moves["fleet"]  # and for every location that a fleet can
        self.fleet_reach: Borders = {
            at: frozenset(map(space_of, ends)) for at, ends in self.fleet.items()
        }
        self.by_water: Borders = {
            code: frozenset().union(
                *(self.fleet_reach.get(at, ()) for at in self.coasts.get(code, (code,)))
            )
            for code in self.spaces
        }
        self.neighbours: Borders = {
            code: ends.union(self.army.get(code, ())) for code, ends in self.by_water.items()
        }
