"""The state as a turn changes it, indexed by hex. Spotting, news and the deck get only this."""

from collections import defaultdict
from collections.abc import Iterable

from turnpost.games.dice import Dice
from turnpost.games.ring.figures import Figure
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.rules import FELLOWSHIP, SARUMAN, SAURON, Race, Rules
from turnpost.games.ring.state import Army, Character, State, Unit
from turnpost.games.ring.view import Sighting

LETTERS = {FELLOWSHIP: "F", SAURON: "M", SARUMAN: "H"}  # Mordor, and the White Hand

Eye = tuple[Race | None, int]
"""The race that a spotter sees as (an army has none), and its bonus."""


class LastLook:
    """What `visibility.look` last found, so that most of it need not be worked out again."""

    def __init__(self) -> None:
        self.number = 0  # of looks this turn

        # The board, for telling what has changed since.
        self.stacks: dict[Hex, list[object]] = {}  # how each stack looked
        self.army_traits: dict[str, object] = {}  # what each army's figure was made from
        self.figures: dict[str, Figure] = {}  # each unit, as its own side knows it
        self.captives: list[Character] = []

        # What each side knows, by side.
        self.spotters_at: defaultdict[str, dict[Hex, set[Eye]]] = defaultdict(dict)
        self.sights: defaultdict[str, dict[Hex, list[Sighting]]] = defaultdict(dict)
        self.seen: defaultdict[str, list[list[Figure]]] = defaultdict(list)  # look by look
        self.known: dict[str, list[Figure]] = {}  # own forces, prisoners and sightings
        self.met: defaultdict[str, list[Sighting]] = defaultdict(list)  # in a shared hex, this turn
        self.met_before: dict[str, list[Sighting]] = {}  # those who were there as it began

        # Answers that are kept once someone has asked.
        self.sighted_figures: dict[Sighting, Figure] = {}
        self.where_seen: dict[object, set[Hex]] = {}  # where a side can see what a pick means
        self.enemy_hexes: dict[tuple[str, str], set[Hex]] = {}  # by side and form


class Position:
    def __init__(self, rules: Rules, state: State, dice: Dice) -> None:
        self.rules, self.board, self.state, self.dice = rules, rules.board, state, dice
        self.fog: set[Hex] = set()
        self.last_look = LastLook()
        self.stale = True  # something has changed since the last look
        self.raised: list[Army] = []  # new armies, until the orders to their class have found them

        # Nothing may hang on the order in which units happen to be stored.
        living = state.characters
        state.characters = {name: living[name] for name in rules.characters if name in living}
        state.armies = dict(sorted(state.armies.items()))
        self.at: dict[Hex, list[Unit]] = {}
        for unit in self.units():
            self.at.setdefault(unit.hex, []).append(unit)

    def units(self) -> list[Unit]:
        return [*self.state.characters.values(), *self.state.armies.values()]

    def characters(self, hex: Hex) -> list[Character]:
        return [unit for unit in self.at.get(hex, ()) if isinstance(unit, Character)]

    def armies(self, hex: Hex) -> list[Army]:
        return [unit for unit in self.at.get(hex, ()) if isinstance(unit, Army)]

    def prisoners(self, guard: Unit) -> list[Character]:
        return [one for one in self.characters(guard.hex) if one.guard == guard.name]

    def leaders(self, army: Unit) -> list[Character]:
        return [one for one in self.characters(army.hex) if one.follows == army.name]

    def army_of(self, unit: Unit) -> Army | None:
        """The army that it is, or leads."""
        return self.state.armies.get(unit.follows if isinstance(unit, Character) else unit.name)

    def serving(self, units: Iterable[Unit], side: str) -> list[Unit]:
        """Those that are still alive and the side's, captive or free."""
        return [unit for unit in units if unit.side == side and self.state.unit(unit.name) is unit]

    def citadel(self, hex: Hex) -> str:
        place = self.board.place_at.get(hex)
        return place.name if place and place.name in self.state.citadels else ""

    def sheltered(self, unit: Unit) -> bool:
        """Inside a citadel that its side holds."""
        name = self.citadel(unit.hex)
        return bool(name) and self.state.citadels[name].holder == unit.side

    def stays(self, unit: Unit) -> bool:
        """Never leaves home of its own will."""
        free = isinstance(unit, Character) and not unit.guard
        return free and self.rules.characters[unit.name].stays

    def add(self, unit: Character | Army) -> None:
        if isinstance(unit, Army):
            self.state.armies[unit.name] = unit
        else:
            self.state.characters[unit.name] = unit
        unit.track = unit.track or [unit.hex]
        self.at.setdefault(unit.hex, []).append(unit)
        self.stale = True

    def next_label(self, side: str) -> str:
        self.state.sides[side].armies_raised += 1
        return f"{LETTERS[side]}{self.state.sides[side].armies_raised}"

    def raise_army(self, side: str, hex: Hex, troops: dict[str, int], horse: bool = False) -> Army:
        army = Army(name=self.next_label(side), side=side, hex=hex, troops=troops, horse=horse)
        self.add(army)
        self.raised.append(army)
        return army

    def _lift(self, unit: Unit) -> None:
        self.at[unit.hex].remove(unit)
        if not self.at[unit.hex]:
            del self.at[unit.hex]
        self.stale = True
