"""An order, once it has been read."""

from typing import Literal, get_args

from msgspec import Struct, field

Kind = Literal["army", "fleet", "piece"]
# A figure does one of these in a month,
Action = Literal[
    "hold", "move", "support", "follow", "board", "land", "fly", "flood", "gather", "disperse",
    "take", "wear", "throw",
]  # fmt: skip
Verb = Literal[
    Action,
    # and any of these besides.
    "load", "drop", "veto", "neutralise", "restore", "appeal", "retreat",
    # These are a power's own,
    "shut", "wake", "allow", "forbid", "oppose", "concede", "persist",
    # and these belong to the other phases.
    "start", "disband", "build", "waive",
]  # fmt: skip

ACTIONS = frozenset(get_args(Action))
EVERYONE = "all"


class Ref(Struct, frozen=True, omit_defaults=True):
    """A figure as a player named it or, once it has been found, as it stood."""

    id: str = ""
    power: str = ""
    kind: Kind | None = None
    at: str = ""
    strength: int = 0


class FigureOrder(Struct, frozen=True, omit_defaults=True):
    verb: Verb
    who: Ref  # for a power's own order, only the power
    # The unit that it supports, follows, loads or boards. A plain default would be left out of the
    # JSON of some orders and not of others, and so tell a disguised order from a real hold.
    other: Ref = field(default_factory=Ref)
    to: str = ""  # where it goes, or where the unit that it supports does
    slay: bool = False
    then: str = ""  # a second move, if the first succeeds
    otherwise: str = ""  # and if it fails
    places: tuple[str, ...] = ()  # retreats, the best first, or the banks of a river
    names: tuple[str, ...] = ()  # those opposed or barred; or a pass; or what is allowed
