"""The whole truth of a game between turns. It is stored as JSON, so a field is never renamed."""

from msgspec import Struct

from turnpost.games.ring.events import Event, Victory
from turnpost.games.ring.figures import Figure
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.meaning import RING, Fly, Meaning, Move, Rumor, Step
from turnpost.games.ring.meaning import Event as Happening
from turnpost.games.ring.view import Citadel, Crack, Mode, News, Sighting

Plan = tuple[Step, ...]

NOBODY = ""
"""The side of the Servants, and of Gollum when he serves no one."""


class Unit(Struct, kw_only=True, omit_defaults=True, eq=False):
    name: str
    side: str
    hex: Hex
    wounds: int = 0
    mode: Mode = "hold"
    hidden: bool = False  # in an ambush that began before this turn
    exposed: bool = False  # found by a search, so its ambush is not hidden next turn
    lasting: Plan = ()  # what it goes on with next turn, if it has no other order
    track: list[Hex] = []  # the hexes crossed this turn, from where it began
    urged: bool = False  # its lasting pursuit is a special order, to outrank its standing ones

    @property
    def moved(self) -> bool:
        return len(self.track) > 1

    @property
    def postponed(self) -> bool:
        """What it goes on with is special orders that came too late last turn."""
        return bool(self.lasting) and (self.urged or type(self.lasting[0]) in (Move, Fly))

    @property
    def form(self) -> str:
        return "armies" if isinstance(self, Army) else "characters"


class Character(Unit):
    items: list[str] = []
    corruption: int = 0
    follows: str = ""  # the army that it leads, or the character that it goes with
    guard: str = ""  # who holds it prisoner
    taken_at: Hex = ""  # the last that its own side knows of a captive
    named_by: list[str] = []  # the sides that have identified this prisoner
    released_by: str = ""  # the side that let it go, until it has moved on
    returned: bool = False  # Gandalf the White


class Army(Unit, kw_only=True):
    troops: dict[str, int]
    horse: bool = False

    @property
    def strength(self) -> int:
        return sum(self.troops.values())


class Servant(Unit):
    pass


class Stronghold(Struct, omit_defaults=True):
    holder: str
    defence: int
    besieged: bool = False


class Directive(Struct, omit_defaults=True):
    """A standing order or an interrupt."""

    number: int
    meaning: Meaning
    reading: str
    forces: list[str] = []
    left: dict[str, Plan] = {}  # for a force that has begun its plan, what is still to do
    armed: bool = True  # not so an interrupt whose condition has been true since it was written
    excused: list[str] | None = None  # of its class, those for whom it was cancelled

    @property
    def label(self) -> str:
        return f"S{self.number}"


class Fact(Struct, frozen=True):
    """An event as one side learned of it, for its conditions to test."""

    event: Happening
    where: str  # a hex, or only a region, or nothing
    who: tuple[Figure, ...] = ()
    whom: tuple[Figure, ...] = ()


class Record(Struct, frozen=True):
    seats: tuple[str, ...]  # who may know it
    event: Event


class Side(Struct, omit_defaults=True):
    """What one side holds and knows. Its counters are its own, so that labels tell nothing."""

    hand: list[int] = []
    armies_raised: int = 0
    directives_given: int = 0
    directives: list[Directive] = []
    sightings: list[Sighting] = []
    earlier: list[Sighting] = []
    found: list[Sighting] = []  # by its latest searches
    news: list[News] = []  # sentences that the first release stored, in place of events
    facts: list[Fact] = []
    rumors: list[Rumor] = []
    dead: list[str] = []
    citadels: dict[str, Citadel] = {}
    lent: list[str] = []
    crack: Crack = "closed"


class Outcome(Struct, frozen=True):
    winner: str  # nobody, in a draw
    victory: Victory


class State(Struct, omit_defaults=True):
    turn: int
    sides: dict[str, Side]
    characters: dict[str, Character]  # the living
    armies: dict[str, Army] = {}
    servants: list[Servant] = []
    citadels: dict[str, Stronghold] = {}
    lying: dict[Hex, list[str]] = {}  # dropped items
    worn: bool = False
    deck: list[int] = []
    discards: list[int] = []
    search: int = 0  # which search card is up
    mobilized: list[str] = []
    bemused: list[str] = []  # nations that cannot mobilize
    bound: list[str] = []  # Nazgul that Sauron can no longer recall
    saruman_has_ring: bool = False
    banished: bool = False  # Wormtongue, from Rohan
    return_due: int = 0  # the turn at whose end Gandalf comes back
    log: list[News] = []  # sentences that the first release stored for the GM
    outcome: Outcome | None = None
    events: list[Record] = []  # of the last turn

    @property
    def bearer(self) -> Character | None:
        return next((one for one in self.characters.values() if RING in one.items), None)

    @property
    def ring_hex(self) -> Hex:
        """Empty once the Ring is destroyed."""
        if bearer := self.bearer:
            return bearer.hex
        return next((hex for hex, items in self.lying.items() if RING in items), "")

    def forget_news(self) -> None:
        self.events, self.log = [], []
        for side in self.sides.values():
            side.news = []

    def unit(self, name: str) -> Character | Army | None:
        return self.characters.get(name) or self.armies.get(name)

    def master(self, unit: Unit) -> str:
        """The side that has the unit in its power: for a prisoner, its captor."""
        guard = self.unit(unit.guard) if isinstance(unit, Character) and unit.guard else None
        return (guard or unit).side

    def has_ring(self, side: str) -> bool:
        """One of the side's characters has it, or a prisoner whom the side has identified."""
        bearer = self.bearer
        if bearer is None or self.master(bearer) != side:
            return False
        return not bearer.guard or side in bearer.named_by

    def wearing(self, unit: Unit) -> bool:
        return self.worn and isinstance(unit, Character) and RING in unit.items


def captive(unit: Unit) -> bool:
    return isinstance(unit, Character) and bool(unit.guard)
