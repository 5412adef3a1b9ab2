"""Finding the orders in a letter, in Diplomacy or in a variant with orders of its own."""

from collections.abc import Callable, Iterator
from typing import Generic

from turnpost.errors import TurnpostError
from turnpost.games import lines
from turnpost.games.contract import Order as Entry
from turnpost.games.diplomacy.orders import headings
from turnpost.games.diplomacy.orders.dialect import Dialect, T
from turnpost.games.diplomacy.orders.interpreter import Interpreter, Read
from turnpost.games.diplomacy.orders.suggest import suggestions
from turnpost.games.diplomacy.orders.talk import Talk
from turnpost.games.work_budget import Effort, Spent

LONGEST = 20_000  # characters in a letter, apart from its press
READING, SUGGESTING = 400_000, 150_000  # steps of `Effort`

_NO_MORE = " The letter has too many unclear lines for this one to get a suggestion."


def check_length(text: str) -> None:
    if len(text) > LONGEST:
        raise TurnpostError(
            f"A letter's orders may have at most {LONGEST:,} characters, so none was read."
        )


class Letter(Generic[T]):
    """Raises `TurnpostError` if it is too long, or too much work.

    A game that keeps orders for later phases takes them out of each section in `sift`.
    """

    def __init__(
        self,
        dialect: Dialect[T],
        text: str,
        sift: Callable[[headings.Section], headings.Section] = lambda section: section,
    ) -> None:
        check_length(text)
        self._dialect, self._interpreter = dialect, Interpreter(dialect)
        self.ignored: list[str] = []
        self.unbarred: set[str] = set()  # the texts of the readings that are for this phase
        self.readings = [
            read
            for phase in headings.by_phase(dialect, text, self._interpreter.resembles)
            for section in headings.by_branch(sift(phase))
            for read in self._read(section)
        ]
        dialect.lexicon.work = Effort(SUGGESTING)

    def refused(self, read: Read[T], why: str) -> Entry:
        """With what it may have meant."""
        offered = read.suggestions
        if offered is None and len(read.text) <= lines.LONGEST_ORDER:
            try:
                parsed = not isinstance(read.order, str)
                offered = suggestions.suggest(self._dialect, read.text, parsed)
            except Spent:
                why += _NO_MORE
        return Entry(read.text, status="refused", message=why, suggestions=offered or ())

    def _read(self, section: headings.Section) -> Iterator[Read[T]]:
        self._dialect.lexicon.spend(30 * len(section.lines))
        found = lines.split("\n".join(section.lines), self._interpreter)
        self.ignored += found.ignored
        for line in found.orders:
            if not self._is_meant(line):
                self.ignored.append(line)
                continue
            for read in self._interpreter.readings(line):
                self.unbarred.update([read.text] * (not section.bar))
                yield self._barred(read, section) if section.bar else read

    def _is_meant(self, line: str) -> bool:
        """An item of a list, or a letter's only line, is still no order if it names nothing."""
        if len(line) <= lines.LONGEST_ORDER and self._interpreter.reads(line):
            return True
        return Talk(self._dialect, line[: lines.LONGEST_ORDER]).names_the_game()

    def _barred(self, read: Read[T], section: headings.Section) -> Read[T]:
        usable = section.mislabelled and not isinstance(read.order, str)
        meant = self._dialect.meanings((read.order,)) if usable else []  # type: ignore[arg-type]
        offers = (suggestions.offer(self._dialect, each) for each in meant[: suggestions.MOST])
        return Read(read.text, section.bar, (), tuple(filter(None, offers)))
