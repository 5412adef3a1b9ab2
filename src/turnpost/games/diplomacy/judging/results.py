"""What became of an order. `prose` words an illegal one, and why.txt one that failed."""

from typing import Literal

from msgspec import Struct

from turnpost.games.diplomacy.order import UnitOrder
from turnpost.games.diplomacy.position import Position, Unit

Illegal = Literal[
    "no-unit",
    "not-yours",
    "wrong-phase",
    "no-verb",
    "two-orders",
    "own-space",
    "army-at-sea",
    "fleet-inland",
    "not-adjacent",
    "shut",
    "no-fleets",
    "not-a-sea",
    "which-coast",
    "wrong-coast",
    "self-support",
    "out-of-reach",
    "weak-crossing",
    "cannot-go",
    "not-at-sea",
    "not-an-army",
    "off-route",
    "not-dislodged",
    "closed",
    "no-builds",
    "no-removals",
    "not-home",
    "no-home-held",
    "not-owned",
    "occupied",
    "which-kind",
    "removed-already",
    "not-offered",
]
Failed = Literal[
    "bounced",
    "held",
    "head-on",
    "own-unit",
    "own-support",
    "no-convoy",
    "convoy-broken",
    "paradox",
    "cut",
    "dislodged",
    "unmatched",
    "went-by-land",
    "collided",
]


class Why(Struct, frozen=True, omit_defaults=True):
    reason: Illegal | Failed
    place: str = ""  # the space that the reason is about
    strength: int = 0  # in a fight, this unit's
    against: int = 0  # and its opponent's


class Result(Struct, frozen=True, omit_defaults=True):
    power: str
    order: UnitOrder  # if it is legal, with the true kinds and coasts
    why: Why | None = None  # None if it succeeded
    illegal: bool = False
    dislodged_by: str = ""  # the attacker's space
    unordered: bool = False  # the unit had no legal order, and this is what it did


class Played(Struct, frozen=True):
    """A phase's results: one for each order as given, then one for each unit that had none."""

    results: list[Result]
    after: Position
    disbanded: list[Unit] = []


Given = list[tuple[str, UnitOrder]]  # each order with the power that gave it
Checked = tuple[UnitOrder, Why | None]  # an order, and why it is illegal
