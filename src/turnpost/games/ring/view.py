"""All that one side knows. As JSON this is report.json, so a field is never renamed."""

from typing import Literal

from msgspec import Struct

from turnpost.games.ring.events import Event, Topic
from turnpost.games.ring.events import Sighting as Sighting
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.meaning import Kind, Meaning, Rumor, Step

Mode = Literal["hold", "march", "scout", "pursue", "flee", "ambush", "attack", "fly", "guard"]
Crack = Literal["closed", "open", "open to Nazgul"]


class Character(Struct, frozen=True):
    name: str
    side: str
    race: str
    hex: Hex  # for a captive, where it was taken
    points: int
    combat: int
    endurance: int
    wounds: int = 0
    items: tuple[str, ...] = ()  # the Ring among them
    mode: Mode = "hold"
    follows: str = ""  # the army that it leads, or the character that it goes with
    captive: bool = False
    carries_on: bool = False  # with an ambush, a pursuit or special orders, unless it gets others
    track: tuple[Hex, ...] = ()  # the hexes that it crossed last turn, from where it began
    lasting: tuple[Step, ...] = ()  # what it carries on with


class Army(Struct, frozen=True):
    label: str
    side: str
    hex: Hex
    points: int
    strength: int
    troops: dict[str, int]  # by people
    horse: bool = False
    mode: Mode = "hold"
    leaders: tuple[str, ...] = ()
    carries_on: bool = False
    confined: str = ""  # the nation that it may not leave until that mobilizes
    track: tuple[Hex, ...] = ()
    lasting: tuple[Step, ...] = ()


class Prisoner(Struct, frozen=True):
    """One that this side holds."""

    race: str
    hex: Hex
    guard: str
    name: str = ""  # once identified
    items: tuple[str, ...] = ()  # likewise


class News(Struct, frozen=True):
    topic: Topic
    text: str  # by the shipped templates; a host's own word the event afresh
    hex: Hex = ""
    event: Event | None = None  # the first release stored only the text


class Card(Struct, frozen=True):
    number: int
    name: str
    text: str
    playable: bool  # by this side; the rest are for trading


class SearchCard(Struct, frozen=True):
    regions: tuple[str, ...]
    searchers: Literal["Orcs", "Nazgul"]


class Standing(Struct, frozen=True):
    """A standing order or an interrupt, paid for in an earlier turn."""

    label: str
    kind: Kind
    reading: str
    forces: tuple[str, ...]  # those it binds
    meaning: Meaning
    searches: tuple[str, ...] = ()  # the regions on this turn's card that it pays for
    cost: int = 0  # of those; the view's allowance is what is left
    left: dict[str, tuple[Step, ...]] = {}  # what is still to do, for each force that has begun


class Ring(Struct, frozen=True):
    """Known to the side that has it, or sees it lying."""

    hex: Hex
    bearer: str = ""
    worn: bool = False
    corruption: int = 0


class Citadel(Struct, frozen=True):
    """As this side last knew it."""

    name: str
    hex: Hex
    holder: str
    defence: int


class Alarm(Struct, frozen=True):
    """Why the turn has stopped for this side's special orders."""

    reasons: tuple[str, ...]
    hexes: tuple[Hex, ...]
    forces: tuple[str, ...]  # those that may be given orders
    points: dict[str, int | bool] = {}  # what movement each has left; with none, it moves next turn
    landed: tuple[str, ...] = ()  # Nazgul that cannot fly until next turn
    fleeing: tuple[str, ...] = ()  # in a flight that nothing can stop this turn
    events: tuple[Event, ...] = ()  # the reasons, as data
    past_fighting: tuple[str, ...] = ()  # those for whom it is too late to attack
    duties: dict[str, str] = {}  # "escort", "guard" and the like, which a new move would end

    def __post_init__(self) -> None:
        # The first release stored `true` for a last point, and such a prompt must still open.
        self.points.update({name: int(left) for name, left in self.points.items()})


class View(Struct, frozen=True):
    side: str
    turn: int  # the turn that orders are now for
    allowance: int
    characters: tuple[Character, ...] = ()
    armies: tuple[Army, ...] = ()
    prisoners: tuple[Prisoner, ...] = ()
    dead: tuple[str, ...] = ()  # characters whom this side knows to be dead
    lent: tuple[str, ...] = ()  # Nazgul that Sauron has lent, or Saruman borrowed
    ring: Ring | None = None
    sightings: tuple[Sighting, ...] = ()  # in sight now
    earlier: tuple[Sighting, ...] = ()  # seen on the way, found by a search, or seen in past turns
    news: tuple[News, ...] = ()
    cards: tuple[Card, ...] = ()
    search: SearchCard | None = None
    standing: tuple[Standing, ...] = ()
    citadels: tuple[Citadel, ...] = ()
    mobilized: tuple[str, ...] = ()
    rumors: tuple[str, ...] = ()
    rumored: tuple[Rumor, ...] = ()  # the same rumors, as data
    prompt: Alarm | None = None
    outcome: str = ""
    places: dict[Hex, str] = {}  # each hex above in words: "Lorien (3019)"
    examples: tuple[str, ...] = ()  # a few orders that could be given now
    blank: bool = False  # no game is running: the opening position, with nothing to be checked
    headlines: tuple[News, ...] = ()  # the gravest of the news again: deaths and captures first
    crack: Crack = "closed"  # the Crack of Doom, to a dark side
