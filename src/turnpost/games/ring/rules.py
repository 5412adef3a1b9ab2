"""The game's data: the board, the forces, the cards and the tables, checked as they are read."""

# msgspec hands `frozen` down to subclasses, which mypy does not know.
# mypy: disable-error-code="misc"

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from turnpost.errors import TurnpostError
from turnpost.games.contract import Data
from turnpost.games.datafiles import Table, folder_data, parse
from turnpost.games.ring.board import Board
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.view import SearchCard

FELLOWSHIP, SAURON, SARUMAN = SIDES = ("fellowship", "sauron", "saruman")
DARK = (SAURON, SARUMAN)

# Names in the data that have rules of their own.
CRACK = "Crack of Doom"
GANDALF, GOLLUM, WORMTONGUE = "Gandalf", "Gollum", "Wormtongue"
SECOND_CITADELS = ("Helm's Deep", "Dol Amroth")  # either wins for Sauron, with Minas Tirith

Side = Literal["fellowship", "sauron", "saruman"]
Race = Literal["Hobbit", "Elf", "Dwarf", "Man", "Orc", "Nazgul", "Wizard"]


class Rating(Table, kw_only=True):
    """A character as printed."""

    race: Race
    side: Side | Literal[""] = ""
    start: str
    combat: int
    endurance: int
    points: int
    morale: int = 0
    ring: int = 1
    sorcery: Literal["", "A", "B", "C"] = ""
    aliases: tuple[str, ...] = ()
    people: str = ""
    wizard: bool = False  # spots and is spotted as a Wizard, whatever its race
    sight: int = 0  # added to its spotting radius
    stays: bool = False  # never leaves home
    peaceful: bool = False  # never starts a fight
    covets: bool = False  # may try to seize the Ring
    rumored: bool = True  # can be the subject of a true rumor


class People(Table):
    race: str
    aliases: tuple[str, ...] = ()
    nation: str = ""  # its armies stay inside this until it mobilizes


class Nation(Table):
    capital: str


class Levy(Table):
    """An army at the start, or a reinforcement at the end of each of `turns`."""

    side: Side
    place: str
    people: str
    strength: int
    horse: bool = False
    leaders: tuple[str, ...] = ()
    turns: tuple[int, ...] = ()


class Servant(Table):
    combat: int
    endurance: int
    site: str = ""  # with none, the seed chooses


class Forces(Table):
    characters: dict[str, Rating]
    peoples: dict[str, People]
    nations: dict[str, Nation]
    armies: tuple[Levy, ...]
    reinforcements: tuple[Levy, ...]
    citadels: dict[Side, tuple[str, ...]]
    servants: dict[str, Servant]
    sites: tuple[str, ...]
    returned: Rating  # Gandalf the White


class Item(Table):
    aliases: tuple[str, ...] = ()
    combat: int = 0
    ward: int = 0  # more combat, against Nazgul and Servants only
    endurance: int = 0
    morale: int = 0
    points: int = 0  # its holder has at least these
    sight: int = 0
    cloak: bool = False
    rope: bool = False


class EventCard(Table):
    name: str
    numbers: tuple[int, ...]
    sides: tuple[Side, ...]
    effect: str
    text: str
    on: Literal["", "character", "captive", "army", "enemy"] = ""  # what `Play.on` must name
    at: Literal["", "region", "citadel", "hex"] = ""  # what `Play.at` must name
    amount: int = 0
    what: tuple[str, ...] = ()  # the item, peoples, races or nation that it concerns
    place: str = ""
    horse: bool = False
    needs: tuple[str, ...] = ()  # one of these characters must be at `place`


class Cards(Table):
    items: dict[str, Item]
    events: tuple[EventCard, ...]
    searches: tuple[SearchCard, ...]


class Size(Table):
    name: str
    least: int
    radius: int


class BattleColumn(Table):
    odds: float
    attacker: tuple[int, ...]  # percentage lost, by the modified die from 1 up
    defender: tuple[int, ...]


class Tables(Table):
    allowance: int
    special_allowance: int
    mind_battle_allowance: int
    last_turn: int
    hand: int
    rumors_planted: int
    rumors_heard: int
    foot: int
    horse: int
    overrun: int
    battle_rounds: int
    duel_rounds: int
    corrupted: int
    guard: Servant
    prices: dict[str, int]
    spotting: dict[Race, dict[Race, int]]
    sizes: tuple[Size, ...]
    sorcery: dict[str, int]
    chances: dict[str, int]
    battle: tuple[BattleColumn, ...]
    standing_searches_pay: bool = False  # each turn; if not, only when they are written


class Rules:
    def __init__(self, data: Data) -> None:
        self.board = Board(data["map.toml"])
        self.forces = parse(data, "forces.toml", Forces)
        self.deck = parse(data, "cards.toml", Cards)
        self.tables = parse(data, "tables.toml", Tables)
        self.characters = self.forces.characters
        self.peoples = self.forces.peoples
        self.items = self.deck.items
        self.cards = {number: card for card in self.deck.events for number in card.numbers}
        armies = max(size.radius for size in self.tables.sizes)
        self.farthest: dict[Race | None, int] = {None: armies}  # that a spotter sees anything
        for race, radii in self.tables.spotting.items():
            self.farthest[race] = max(armies, *radii.values())
        self._check()

    def hex_of(self, place: str) -> Hex:
        return self.board.places[place].hex

    def size(self, strength: int) -> Size:
        return next(size for size in reversed(self.tables.sizes) if strength >= size.least)

    def _check(self) -> None:
        forces, places = self.forces, self.board.places
        levies = (*forces.armies, *forces.reinforcements)
        named = [rating.start for rating in self.characters.values()]
        named += [levy.place for levy in levies] + list(forces.sites)
        named += [place for held in forces.citadels.values() for place in held]
        named += [servant.site for servant in forces.servants.values() if servant.site]
        known("forces.toml", "place", named, places)
        known("forces.toml", "people", (levy.people for levy in levies), self.peoples)
        leaders = (name for levy in levies for name in levy.leaders)
        known("forces.toml", "character", leaders, self.characters)
        known("cards.toml", "place", (c.place for c in self.deck.events if c.place), places)
        regions = (region for card in self.deck.searches for region in card.regions)
        known("cards.toml", "region", regions, self.board.regions)
        numbers = sorted(number for card in self.deck.events for number in card.numbers)
        if numbers != list(range(1, len(numbers) + 1)):
            raise TurnpostError("cards.toml: number the event cards from 1, each number once.")


def known(file: str, what: str, names: Iterable[str], among: Iterable[str]) -> None:
    if unknown := sorted(set(names) - set(among)):
        raise TurnpostError(f'{file}: there is no {what} called "{unknown[0]}".')


def shipped_data() -> Data:
    return folder_data(Path(__file__).parent / "data")
