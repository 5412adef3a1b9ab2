"""Orders as they are being carried out."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from msgspec.structs import replace

from turnpost.games.ring import meaning as m
from turnpost.games.ring.events import Why
from turnpost.games.ring.hexes import Direction, Hex
from turnpost.games.ring.state import Directive, Plan, Unit


class Precedence(IntEnum):
    """Which order governs when two would move one force (8.5). Within a class, the later does."""

    LASTING = 0
    STANDING = 1
    POSTPONED = 2  # last turn's special orders
    CONDITIONAL = 3
    STANDARD = 4
    SPECIAL = 5
    COMPELLED = 6


@dataclass(eq=False)
class ActiveOrder:
    """One order for one force, or for the side if it addresses no force."""

    side: str
    meaning: m.Meaning
    rank: tuple[Precedence, int]
    units: list[Unit]
    directive: Directive | None = None
    fired: set[int] = field(default_factory=set)  # which of its branches
    unknowable: set[int] = field(default_factory=set)  # which could not be judged, when last tried
    deeds: list[m.Step] = field(default_factory=list)  # those that it has come to this turn
    overtaken: list[m.Step] = field(default_factory=list)  # those that a branch left undone
    late: bool = False  # special orders given when movement was over
    split: bool = False  # its `part` has left the army addressed

    @property
    def names(self) -> list[str]:
        return [unit.name for unit in self.units]

    @property
    def label(self) -> str:
        return self.directive.label if self.directive else ""


@dataclass(eq=False)
class Task:
    """Part of an order, and the units that are to carry it out."""

    order: ActiveOrder
    units: list[Unit]

    @property
    def side(self) -> str:
        return self.order.side

    @property
    def names(self) -> list[str]:
        return [unit.name for unit in self.units]


@dataclass(eq=False)
class Job(Task):
    """What is left of a plan, for units of one hex. A unit has one job at a time."""

    plan: Plan
    cause: m.Condition | None = None  # the condition that began it
    there: tuple[str, ...] = ()  # where that came true
    route: list[Hex] | None = None  # what is left of the leg; None until it is plotted
    goals: frozenset[Hex] = frozenset()
    trail: Hex = ""  # where a pursuer believes its quarry to be
    sighted: bool = False  # whether it sees the quarry there
    heading: Direction | None = None  # and which way it was last going
    glimpsed: bool = False  # whether it has seen the quarry at all this turn
    lookalikes: set[Hex] = field(default_factory=set)  # where it sees others like its quarry
    after_wearer: bool = False  # it has seen its quarry put on the Ring
    friend: Unit | None = None  # whom it is making for
    caught_up: bool = False  # it has been with that friend
    guide: "Job | None" = None  # the friend's job, while it is beside him and in his mode
    paid: int = 0  # toward the next hex
    waited: int = 0
    engaged: bool = False  # has fought what it was sent against
    sprung: bool = False  # its pursuit began as an ambush, and so lasts
    jumped: bool = False  # has taken the head start of flight
    stuck: bool = False
    too_late: bool = False  # it was begun when its kind of fighting was over for the turn
    checked: tuple[int, int] | None = None  # the look and segment at which it was last checked
    blocked_at: Hex = ""  # the enemy's hex that it last found no way round

    @property
    def hex(self) -> Hex:
        return self.units[0].hex

    @property
    def step(self) -> m.Step | None:
        return self.plan[0] if self.plan else None

    @property
    def resumed(self) -> bool:
        """Begun in an earlier turn, under a standing order."""
        given = self.order.directive
        return given is not None and self.units[0].name in given.left and not self.cause

    @property
    def on_duty(self) -> bool:
        """At a duty that can go on next turn."""
        match self.step:
            case m.Shadow():
                return self.glimpsed
            case m.Escort():
                return self.friend is not None
        return isinstance(self.step, m.Duty) and not self.stuck

    def go_on(self, *plan: m.Step) -> None:
        self.plan, self.route, self.trail, self.heading = plan, None, "", None
        self.waited, self.engaged, self.checked = 0, False, None
        self.friend, self.caught_up, self.guide = None, False, None
        self.lookalikes, self.after_wearer = set(), False

    def remaining(self) -> Plan:
        """The plan without the hexes already crossed, fit to be taken up from anywhere."""
        step = self.step
        if isinstance(step, m.Move) and step.legs and self.route is not None:
            leg, *later = step.legs
            if isinstance(leg, m.Path | m.Toward) or (isinstance(leg, m.Heading) and leg.hexes):
                rest = m.Path(tuple(self.route or [self.hex]))
                return (replace(step, legs=(rest, *later)), *self.plan[1:])
            if isinstance(leg, m.Along):
                begun = replace(leg, ahead=tuple(self.route or [self.hex]))
                return (replace(step, legs=(begun, *later)), *self.plan[1:])
        return self.plan


@dataclass(eq=False)
class Action(Task):
    """A step that is no movement or policy, tried until it is done or the turn ends.

    With no units, it falls to whoever can do it.
    """

    step: m.Deed | m.Act
    there: tuple[str, ...] = ()
    why: Why | None = None  # as of the last try


class Trigger(NamedTuple):
    """An interrupt that has fired."""

    order: ActiveOrder
    there: tuple[str, ...]
