"""What a game may offer beyond the contract. It does so by having a member of the same name."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from turnpost.games.contract import Sheet

EDITION = "edition"
"""The name under which a game's data holds the edition that its GM chose, if any."""


class Offered(Struct, frozen=True):
    editions: Sequence[str] = ()  # of its rules, for the EDITION line under CREATE
    initials: Mapping[str, str] = {}  # the seat for each small letter but m, as in PRESS TO FG
    seat_names: Mapping[str, str] = {}  # as written within a sentence, such as "the Elven Lords"
    mergers: Sequence[str] = ()  # sentences that say who plays the sides with no seat of their own
    rulebook: Sequence[Path] = ()  # text files, which RULES attaches
    edits: str = ""  # the forms that RULE takes, for HELP RULE

    lacks: Sequence[Literal["dice", "dice after setup", "short turns"]] = ()
    """Its letters then say nothing of these."""

    adjudicate: Callable[[str], str] | None = None
    """From a position and its orders to the result, each a line of JSON."""

    whole_map: Callable[[Any], str] | None = None
    """A view as SVG, for the chronicle, where the game's `map` may show only part of the board."""

    close_up: Callable[[Any, str], str] | None = None
    """A view as SVG, round the place that a player has named after MAP."""

    planner: Callable[[Any, Sheet], str] | None = None
    """From a view and the seat's sheet so far, an HTML page on which to plan, which MAP sends."""

    facts: Callable[[Any], Any] | None = None
    """The part of a state that `verify` compares, if not the whole."""


def of(game: object) -> Offered:
    names = [name for name in Offered.__struct_fields__ if hasattr(game, name)]
    return Offered(**{name: getattr(game, name) for name in names})
