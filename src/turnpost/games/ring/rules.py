"""The game's data: the board, the forces, the cards and the tables, read into structs."""

# msgspec hands `frozen` down to subclasses, which mypy does not know.
# mypy: disable-error-code="misc"

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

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

MARKER = "ring.toml"  # in the data of a host's own game

Name = Annotated[str, Meta(pattern=r"^\S(.{0,58}\S)?\Z")]
Count = Annotated[int, Meta(ge=0, le=999)]
Positive = Annotated[int, Meta(ge=1, le=999)]
Pace = Annotated[int, Meta(ge=1, le=12)]  # movement points, which with haste must fit in a turn
Percentages = Annotated[
    tuple[Annotated[int, Meta(ge=0, le=100)], ...], Meta(min_length=6, max_length=6)
]
Side = Literal["fellowship", "sauron", "saruman"]
Race = Literal["Hobbit", "Elf", "Dwarf", "Man", "Orc", "Nazgul", "Wizard"]


class Rating(Table, kw_only=True):
    """A character as printed."""

    race: Race
    side: Side | Literal[""] = ""
    start: Name
    combat: Count
    endurance: Positive
    points: Pace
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
    capital: Name


class Levy(Table):
    """An army at the start, or a reinforcement at the end of each of `turns`."""

    side: Side
    place: Name
    people: Name
    strength: Positive
    horse: bool = False
    leaders: tuple[str, ...] = ()
    turns: tuple[int, ...] = ()


class Servant(Table):
    combat: Count
    endurance: Positive
    site: str = ""  # with none, the seed chooses


class Forces(Table):
    characters: dict[Name, Rating]
    peoples: dict[Name, People]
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
    name: Name
    numbers: Annotated[tuple[int, ...], Meta(min_length=1)]
    sides: tuple[Side, ...]
    effect: Name
    text: str
    on: Literal["", "character", "captive", "army", "enemy"] = ""  # what `Play.on` must name
    at: Literal["", "region", "citadel", "hex"] = ""  # what `Play.at` must name
    amount: Count = 0
    what: tuple[str, ...] = ()  # the item, peoples, races or nation that it concerns
    place: str = ""
    horse: bool = False
    needs: tuple[str, ...] = ()  # one of these characters must be at `place`


class Cards(Table):
    items: dict[Name, Item]
    events: tuple[EventCard, ...]
    searches: Annotated[tuple[SearchCard, ...], Meta(min_length=1)]


class Size(Table):
    name: str
    least: Positive
    radius: Count


class BattleColumn(Table):
    odds: float
    attacker: Percentages  # percentage lost, by the modified die from 1 up
    defender: Percentages


class Tables(Table):
    allowance: Positive
    special_allowance: Positive
    mind_battle_allowance: Positive
    last_turn: Positive
    hand: Count
    rumors_planted: Count
    rumors_heard: Count
    foot: Pace
    horse: Pace
    overrun: Positive
    battle_rounds: Annotated[int, Meta(ge=1, le=6)]
    duel_rounds: Annotated[int, Meta(ge=1, le=99)]
    corrupted: Positive
    guard: Servant
    prices: dict[str, Count]
    spotting: dict[Race, dict[Race, Count]]
    sizes: Annotated[tuple[Size, ...], Meta(min_length=1)]
    sorcery: dict[str, int]
    chances: dict[str, int]
    battle: Annotated[tuple[BattleColumn, ...], Meta(min_length=1)]
    standing_searches_pay: bool = False  # each turn; if not, only when they are written
    early_searches: tuple[Count, ...] = ()  # taken off the chance of a C result, from turn 1 on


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
            self.farthest[race] = max([armies, *radii.values()])
        # The bots' plans and the report's examples name the house's places and people.
        house = shipped_data() if MARKER in data else data
        self.house_board = all(data[file] == house[file] for file in ("map.toml", "forces.toml"))

    def hex_of(self, place: str) -> Hex:
        return self.board.places[place].hex

    def size(self, strength: int) -> Size:
        return next(size for size in reversed(self.tables.sizes) if strength >= size.least)


def shipped_data() -> Data:
    return folder_data(Path(__file__).parent / "data")
