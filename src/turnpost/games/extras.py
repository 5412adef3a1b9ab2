"""What a game may offer beyond the contract. It does so by having a member of the same name."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from turnpost.games.contract import Order, Sheet

EDITION = "edition"
"""The name under which a game's data holds the edition that its GM chose, if any."""

# The names under which its data holds the other `options`, if they were chosen.
VICTORY = "victory"
LAST_YEAR = "last year"
STALEMATE = "stalemate"  # years; "0", for never, if a person plays and the GM has named none
POSITION = "position"  # as `read_position` gave it


class Due(Struct, frozen=True):
    """What a seat's orders ahead come to, as a phase opens."""

    sheet: Sheet
    whole: bool  # it leaves nothing unordered
    account: tuple[Order, ...]  # those now spent; `message` is what was entered, or why nothing was


class Offered(Struct, frozen=True):
    editions: Sequence[str] = ()  # of its rules, for the EDITION line under CREATE
    initials: Mapping[str, str] = {}  # the seat for each small letter but m, as in PRESS TO FG
    seat_names: Mapping[str, str] = {}  # as written within a sentence, such as "the Elven Lords"
    mergers: Sequence[str] = ()  # sentences that say who plays the sides with no seat of their own
    rulebook: Sequence[Path] = ()  # text files, which RULES attaches
    edits: str = ""  # the forms that RULE takes, for HELP RULE

    lacks: Sequence[Literal["dice", "dice after setup", "short turns"]] = ()
    """Its letters then say nothing of these."""

    options: Sequence[str] = ()
    """Those that CREATE may choose. Opened with bad ones, the game raises `TurnpostError`."""

    read_position: Callable[[str], tuple[str, list[str]]] | None = None
    """From the lines under POSITION to data and those passed over. `opening.txt` shows it."""

    survivors: Callable[[Any], Sequence[str]] | None = None
    """The seats that are left in a state, if that is no secret."""

    stalled: Callable[[Any], str] | None = None
    """A state's outcome, if it would have one were no person left to end the game."""

    bring_forward: Callable[[Any, Sequence[Order]], Due] | None = None
    """Checks against a view the orders that `read_orders` marked as for a `later` phase."""

    play_on: Callable[[Any, Mapping[str, Sheet]], Any] | None = None
    """Plays a short phase that needs no deadline. The next report tells of the one before too."""

    adjudicate: Callable[[str], str] | None = None
    """From a position and its orders to the result, each a line of JSON."""

    whole_map: Callable[[Any], str] | None = None
    """A view as SVG, for the chronicle, where the game's `map` may show only part of the board."""

    close_up: Callable[[Any, str], str] | None = None
    """A view as SVG, round the place that a player has named after MAP."""

    planner: Callable[[Any, Sheet], str] | None = None
    """From a view and the seat's sheet so far, an HTML page on which to plan, which MAP sends."""

    public_view: Callable[[Any], Any] | None = None
    """From a state, the view of someone with no seat, which `public.txt` words. It may hold only
    what the rules tell to every seat: that they all happen to know a thing is itself a secret."""

    standings: Callable[[Any], Mapping[str, int]] | None = None
    """From a state, each side's name and how many centres everyone knows it to hold."""

    facts: Callable[[Any], Any] | None = None
    """The part of a state that `verify` compares, if not the whole."""


def of(game: object) -> Offered:
    names = [name for name in Offered.__struct_fields__ if hasattr(game, name)]
    return Offered(**{name: getattr(game, name) for name in names})
