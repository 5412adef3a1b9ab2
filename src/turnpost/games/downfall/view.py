"""All that one seat knows, as data. The templates make its report from this."""

from typing import Literal

from msgspec import Struct

from turnpost.games.downfall import prose
from turnpost.games.downfall.names import Names
from turnpost.games.downfall.order import FigureOrder, Ref
from turnpost.games.downfall.state import State

TaskKind = Literal[
    "place-gandalf", "place-aragorn", "retreat", "build", "remove",
    "move", "move-twice", "gather", "safety", "escape", "take", "wear", "throw", "drop",
    "appeal", "veto", "flood", "land", "eagles", "allow-rangers", "allow-horse", "wake", "shut",
    "ent-ordered", "ent-dislodged",
]  # fmt: skip


class Task(Struct, frozen=True, omit_defaults=True):
    """Something that a power can do in this phase. tasks.txt has a sentence for each kind."""

    kind: TaskKind
    who: Ref | None = None
    places: dict[str, str] = {}  # to choose among, each with the `Reason` that may shut it, or ""
    example: FigureOrder | None = None
    count: int = 0  # of builds or removals


class View(Struct, frozen=True):
    seat: str
    powers: tuple[str, ...]  # those that the seat plays now
    names: Names
    state: State | None = None  # all that it knows; None with no game running
    seats: dict[str, str] = {}  # who plays each power
    tasks: dict[str, list[Task]] = {}  # by power

    def written(self, order: FigureOrder) -> str:
        return prose.notation(self.names, order)
