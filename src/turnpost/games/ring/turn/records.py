"""What each family of rules keeps during a turn. All of it is forgotten when the turn ends."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from turnpost.games.ring.events import Event
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.meaning import Condition, Never, Policy, Rumor
from turnpost.games.ring.state import Army, Plan, Unit
from turnpost.games.ring.turn.tasks import Action, ActiveOrder, Job, Trigger


@dataclass
class Clock:
    """How far the turn has got."""

    segment: int = 0
    moving_over: bool = False  # on the ground
    flying_over: bool = False
    battles_over: bool = False
    too_late_for: set[type] = field(default_factory=set)  # kinds of step

    def fighting_over(self, unit: Unit) -> bool:
        return self.battles_over if isinstance(unit, Army) else self.flying_over


class Dropped(NamedTuple):
    """Steps that these units will not take, because they do something else."""

    order: ActiveOrder
    units: list[Unit]
    plan: Plan
    reason: Literal["outranked", "overtaken", "captive", "stays home", "no foe"]


class Unheeded(NamedTuple):
    """A condition that came true, and has not moved these units."""

    kind: Literal["outranked", "came to nothing"]
    hex: Hex
    units: list[Unit]


@dataclass
class Orders:
    """What has been ordered, and how far it has got."""

    given: list[ActiveOrder] = field(default_factory=list)
    jobs: dict[str, Job] = field(default_factory=dict)  # by unit
    set_aside: list[Job] = field(default_factory=list)  # standing orders' jobs, where each stopped
    actions: list[Action] = field(default_factory=list)  # not yet done
    dropped: list[Dropped] = field(default_factory=list)
    # By unit, or for a policy also by side.
    policies: dict[str, list[tuple[Policy, ActiveOrder]]] = field(default_factory=dict)
    provisos: dict[str, tuple[Condition, ActiveOrder]] = field(default_factory=dict)
    fired: dict[tuple[ActiveOrder, str], set[int]] = field(default_factory=dict)
    unheeded: dict[tuple[ActiveOrder, int], Unheeded] = field(default_factory=dict)  # by branch
    triggers: list[Trigger] = field(default_factory=list)
    prompts: Counter[str] = field(default_factory=Counter)  # how many each side has had

    def fired_for(self, order: ActiveOrder, force: list[Unit]) -> set[int]:
        """The order's branches that have fired for any of the force."""
        return {number for unit in force for number in self.fired.get((order, unit.name), ())}

    def note_fired(self, order: ActiveOrder, number: int, force: list[Unit]) -> None:
        order.fired.add(number)
        for unit in force:
            self.fired.setdefault((order, unit.name), set()).add(number)

    def policies_of(self, unit: Unit) -> list[tuple[Policy, ActiveOrder]]:
        return [*self.policies.get(unit.side, ()), *self.policies.get(unit.name, ())]

    def forbid(self, unit: Unit, what: str, unless: ActiveOrder | None = None) -> bool:
        """Whether the unit is never to do this, by an order that outranks `unless`."""
        return any(
            isinstance(policy, Never)
            and policy.what == what
            and (not unless or order.rank > unless.rank)
            for policy, order in self.policies_of(unit)
        )


@dataclass
class Moves:
    """How units have moved, by name."""

    ahead: Counter[str] = field(default_factory=Counter)  # points spent out of turn
    arrived: set[str] = field(default_factory=set)
    flown: set[str] = field(default_factory=set)
    broke_off: set[str] = field(default_factory=set)
    # The hexes where a force broke off a fight, by its side and form.
    attacked_at: dict[tuple[str, str], set[Hex]] = field(default_factory=lambda: defaultdict(set))
    parted: dict[str, str] = field(default_factory=dict)  # the army that each leader has left
    barred: list[tuple[Event, Unit, Hex]] = field(default_factory=list)  # halts, and before what
    merged: dict[str, str] = field(default_factory=dict)  # the army that each old label is part of


@dataclass
class Fights:
    fought: set[str] = field(default_factory=set)  # units
    quarries: dict[str, list[Unit]] = field(default_factory=dict)  # whom each was sent against
    released: set[str] = field(default_factory=set)  # prisoners, this turn
    losses: Counter[str] = field(default_factory=Counter)  # by army
    rounds: Counter[Hex] = field(default_factory=Counter)  # of personal combat
    breaching: dict[Hex, str] = field(default_factory=dict)  # who assaults at even odds or better


@dataclass
class CardEffects:
    # The cards that each side has played, or has felt played.
    played: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    haste: Counter[str] = field(default_factory=Counter)  # movement points, by unit
    burden: int = 0  # points off whoever has the Ring
    valour: Counter[tuple[str, str]] = field(default_factory=Counter)  # morale, by side and people
    hunt: Counter[str] = field(default_factory=Counter)  # added to a search's chance, by side
    tamers: set[str] = field(default_factory=set)  # sides that have a claim on Gollum
    grounded: bool = False  # no Nazgul flies
    veiled: bool = False  # no search finds anyone
    mind_battle: bool = False


@dataclass
class Intents:
    """What was ordered earlier in the turn and is settled near its end."""

    destroying: set[str] = field(default_factory=set)
    unwearing: set[str] = field(default_factory=set)
    seizing: set[str] = field(default_factory=set)
    escaping: set[str] = field(default_factory=set)
    searches: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # by side
    rumors: dict[str, list[Rumor]] = field(default_factory=lambda: defaultdict(list))

    def withdraw(self, name: str) -> None:
        """What one side ordered a character to do is not done for another."""
        for names in (self.destroying, self.unwearing, self.seizing):
            names.discard(name)
