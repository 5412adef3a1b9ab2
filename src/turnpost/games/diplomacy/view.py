"""What a seat is shown, as data. The templates make its report from this."""

from msgspec import Struct

from turnpost.games.diplomacy import prose
from turnpost.games.diplomacy.order import UnitOrder
from turnpost.games.diplomacy.state import State


class Report(Struct, frozen=True):
    """What the templates need besides the state."""

    places: dict[str, str]  # names, by location
    powers: dict[str, str]  # names, by seat
    adjectives: dict[str, str]
    neutral: list[str]
    over: bool
    due: dict[str, int]  # each power's builds or, below zero, its removals
    owes: bool
    choices: list[str]  # the seat's units, or the orders open to it
    drawn_after: int | None  # the year at whose end the game is drawn, as things stand
    last_year: int | None

    def written(self, order: UnitOrder) -> str:
        return prose.written(self.places, order)


class View(Struct, frozen=True):
    seat: str
    state: State | None = None  # None with no game running
    report: Report | None = None
