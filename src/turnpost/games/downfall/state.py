"""What the host stores of a game. `knowledge` cuts it down to what one seat knows.

A field that has a `name` is stored under it.
"""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct, field, json

from turnpost.games.downfall.events import Event, Result
from turnpost.games.downfall.ids import DARK, SARUMAN, SAURON
from turnpost.games.downfall.order import FigureOrder, Kind, Ref

Step = Literal["start", "move", "retreat", "adjust"]
Victory = Literal["Ring worn", "Ring destroyed", "conquest", "alliance", "declared", "time"]

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_STEPS = {"start": ", starting places", "retreat": ", retreats", "adjust": ", adjustments"}


class When(Struct, frozen=True):
    year: int
    month: int  # from 1
    step: Step

    @property
    def date(self) -> str:
        return f"{MONTHS[self.month - 1]} {self.year}"

    @property
    def name(self) -> str:
        return self.date + _STEPS.get(self.step, "")

    def months_since(self, earlier: "When") -> int:
        return 12 * (self.year - earlier.year) + self.month - earlier.month


class Figure(Struct, omit_defaults=True):
    """A unit, which everyone can see, or a piece, which only its owner can."""

    id: str
    power: str
    kind: Kind
    at: str
    strength: int = 1
    slays: bool = False  # a triple army that has not yet used its kill
    aboard: str = ""  # the fleet that carries this army
    dispersed: bool = False
    dislodged: bool = False
    retreats: tuple[str, ...] = ()
    mounted: bool = False
    captive: bool = False
    follows: str = ""  # the dislodged unit that this piece will retreat with

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.power, self.kind, self.at, self.strength)


class Ring(Struct):
    at: str = ""
    holder: str = ""
    worn: bool = False
    party: tuple[str, ...] = ()  # the pieces that were with it when it was dropped


class Sighting(Struct, frozen=True):
    at: str
    when: When
    carried: bool
    gone: bool = False  # the place has since been found empty


class Secrets(Struct):
    """What one power alone knows."""

    allows: list[str] = []
    foes: tuple[str, ...] = DARK  # those whom Galadriel opposes
    concedes: bool = False
    sighting: Sighting | None = None  # of the Ring, the latest
    searched: list[str] = []  # where its figures have been
    eagles_called: When | None = None
    pending: list[FigureOrder] = []  # for centres, once the retreats are over


class Ents(Struct):
    """The gamesmaster's alone."""

    awake: bool = False
    appeals: list[str] = []  # the pieces that wait for an answer
    orders: list[FigureOrder] = []  # for the next move
    answered: list[str] = []  # the powers that have been told that they are awake


class Record(Struct):
    when: When
    results: list[Result] = field(default_factory=list, name="deeds")
    events: list[Event] = []


class Ending(Struct, frozen=True):
    powers: tuple[str, ...]  # the winners
    victory: Victory


class State(Struct):
    players: int
    when: When
    figures: dict[str, Figure]
    centres: dict[str, str]  # each with its owner, or ""
    ring: Ring = field(default_factory=Ring)
    secrets: dict[str, Secrets] = field(default_factory=dict, name="counsel")
    ents: Ents = field(default_factory=Ents)
    built: int = 0  # units so far, to number the next
    disorder: list[str] = []
    wearers: list[str] = []  # the powers that have put the Ring on, the latest last
    fallen: list[str] = []  # pieces
    gandalf_returns: bool = False
    balrog: Literal["asleep", "awake", "dead"] = "asleep"
    paths: Literal["shut", "walked", "open"] = "shut"  # "open" once everyone has seen it
    dead_moves: int | None = None  # left to the Dead; None while they sleep
    crowned: bool = False  # the Ranger has taken over Gondor
    log: list[Record] = []  # since the last report
    ending: Ending | None = None

    def copy(self) -> "State":
        return json.decode(json.encode(self), type=State)

    @property
    def lord(self) -> str:
        """The Lord of the Ring."""
        return self.wearers[-1] if self.ring.worn else SAURON

    @property
    def shadow(self) -> tuple[str, ...]:
        return SARUMAN, SAURON, self.lord

    def units(self) -> Iterator[Figure]:
        return (one for one in self.figures.values() if one.kind != "piece")

    def pieces(self) -> list[Figure]:
        return [one for one in self.figures.values() if one.kind == "piece"]

    def standing(self, space: str = "") -> list[Figure]:
        """The units that fill a space, or all spaces: not those carried or dislodged."""
        return [
            one
            for one in self.figures.values()
            if (one.at == space or not space)
            and one.kind != "piece"
            and not (one.aboard or one.dislodged)
        ]

    def centres_of(self, power: str) -> list[str]:
        return [at for at, owner in self.centres.items() if owner == power]

    def survives(self, power: str) -> bool:
        return any(one.power == power for one in self.figures.values()) or bool(
            self.centres_of(power)
        )

    def cargo(self, fleet: Figure) -> Figure | None:
        return next((one for one in self.figures.values() if one.aboard == fleet.id), None)

    def enlist(self, power: str, kind: Kind, at: str, strength: int = 1) -> Figure:
        self.built += 1
        unit = Figure(f"u{self.built}", power, kind, at, strength, slays=strength == 3)
        self.figures[unit.id] = unit
        return unit
