"""What a game tells the reader of letters about its own orders, for one seat in one position."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from turnpost.games.diplomacy.orders.words import Lexicon, Word

T = TypeVar("T")


class Calendar(NamedTuple):
    now: str  # the present phase's name, or "" with no game running
    year: int
    words: Mapping[str, bool]  # each word for a time, and whether it is true of the present phase


class Phrasebook(NamedTuple):
    """What suggestions are made from."""

    # The terminals that call for a form, and the form. {a} and {b} are figures, {x}, {y} and {z}
    # places, and {p} and {q} powers or passes. They stand in the order in which people say them.
    forms: Sequence[tuple[str, str]]
    hints: Mapping[str, str]  # words that the grammar lacks, and the terminals that they hint at
    telling: Sequence[str] = ()  # terminals that together mark a short line as meant for an order


class Dialect(Protocol[T]):
    lexicon: Lexicon
    calendar: Calendar
    phrasebook: Phrasebook

    own: Mapping[str, str] | None
    """The seat's figures, by name or else by space, each with the terminal of its kind or "".
    None with no game running."""

    def line(self, text: str) -> list[tuple[str, T | str]]:
        """Each order on a line, as the grammar and the board's names read it, or why it is none."""

    def parse(self, words: list[Word]) -> tuple[T, ...]:
        """The orders that these words make, if any."""

    def lacks_a_verb(self, order: T) -> bool:
        """Whether it is a unit and no more, as one may be in a list of builds."""
        return False

    def mended(self, written: tuple[T, ...]) -> tuple[T, ...]:
        """With any move to its own space, such as "Den-Den", taken for a hold."""

    def meanings(self, written: tuple[T, ...]) -> list[tuple[T, ...]]:
        """Each way of giving all these orders legally: two, if they leave a coast unsaid."""

    def far_fetched(self, order: T) -> bool:
        """Whether it is legal only because there is no position to say otherwise."""
        return False

    def write(self, order: T) -> str:
        """With its names in full."""

    def under(self, heading: str, text: str) -> str | None:
        """The order that a line makes under a heading such as "Builds:"."""
        return None


def meanings_of(dialect: Dialect[T], text: str) -> list[tuple[T, ...]]:
    return dialect.meanings(written) if (written := as_written(dialect, text)) else []


def as_written(dialect: Dialect[T], text: str) -> tuple[T, ...]:
    """None unless every line reads, with no short name to settle."""
    found = [order for line in text.split("\n") for _, order in dialect.line(line)]
    orders = tuple(order for order in found if not isinstance(order, str))
    return orders if len(orders) == len(found) else ()
