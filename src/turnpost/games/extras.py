"""What a game may offer beyond the contract. Each is found by having its members."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

EDITION = "edition"
"""The name under which a game's data holds the edition that its GM chose, if any."""


@runtime_checkable
class Editions(Protocol):
    editions: tuple[str, ...]  # of its rules, for the EDITION line under CREATE


@runtime_checkable
class Initials(Protocol):
    initials: Mapping[str, str]  # the seat for each small letter but m, as in PRESS TO FG


@runtime_checkable
class SeatNames(Protocol):
    seat_names: Mapping[str, str]  # as written within a sentence, such as "the Elven Lords"


@runtime_checkable
class Mergers(Protocol):
    mergers: Sequence[str]  # sentences that say who plays the sides with no seat of their own


@runtime_checkable
class Rulebook(Protocol):
    rulebook: tuple[Path, ...]  # text files, which RULES attaches


@runtime_checkable
class Edits(Protocol):
    edits: str  # the forms that RULE takes, for HELP RULE


@runtime_checkable
class Adjudicator(Protocol):
    def adjudicate(self, line: str) -> str:
        """From a position and its orders to the result, each a line of JSON."""


@runtime_checkable
class Cropped(Protocol):
    def whole_map(self, view: Any) -> str:
        """For the chronicle, where a game's `map` may show only a part of the board."""


@runtime_checkable
class Worded(Protocol):
    def facts(self, state: Any) -> Any:
        """The state without its news, which a later release may word better. For `verify`."""


@runtime_checkable
class Lacking(Protocol):
    # "dice", "dice after setup" or "short turns", of which its letters then say nothing
    lacks: tuple[str, ...]


def lacks(game: object, what: str) -> bool:
    return isinstance(game, Lacking) and what in game.lacks


def facts(game: object, state: Any) -> Any:
    return game.facts(state) if isinstance(game, Worded) else state


def initials(game: object) -> Mapping[str, str]:
    return game.initials if isinstance(game, Initials) else {}
