"""A line's orders as they were written, before the position is asked what they mean."""

from collections.abc import Iterator
from itertools import groupby
from typing import Generic, NamedTuple

from turnpost.games.diplomacy.orders import cutting, remarks, short_forms
from turnpost.games.diplomacy.orders.dialect import Dialect, T
from turnpost.games.diplomacy.orders.words import UNITS, Word
from turnpost.games.lines import LONGEST_ORDER
from turnpost.text import fold

_SHARED = "These orders cannot all be given. Write them one to a line."


class Piece(NamedTuple, Generic[T]):
    """The text of one order, or of several that share their words."""

    text: str
    written: tuple[T, ...] | str
    warnings: tuple[str, ...] = ()


class Pieces(Generic[T]):
    """For one letter."""

    def __init__(self, dialect: Dialect[T]) -> None:
        self.dialect, self.lexicon = dialect, dialect.lexicon
        self._lines: dict[str, list[Piece[T]]] = {}  # to unwrap a letter, each is read often
        self._ways: dict[str, list[tuple[list[Word], tuple[T, ...]]]] = {}

    def of(self, line: str) -> list[Piece[T]]:
        if line not in self._lines:
            pieces = self._cut(line)
            if len(line) <= LONGEST_ORDER and not all(map(self.is_whole, pieces)):
                bare, warnings = remarks.set_aside(self.lexicon, line)
                plainer = self._cut(bare) if warnings else []
                if plainer and all(map(self.is_whole, plainer)):
                    text = line if len(plainer) == 1 else plainer[-1].text
                    self._ways[text] = self.spelt_out(plainer[-1].text)
                    pieces = [*plainer[:-1], Piece(text, plainer[-1].written, warnings)]
            self._lines[line] = pieces
        return self._lines[line]

    def _cut(self, line: str) -> list[Piece[T]]:
        """As the grammar cuts it, and then wherever short names leave nothing but orders."""
        pieces = [*self._as_written(line)]
        if len(line) > LONGEST_ORDER or all(map(self._has_a_verb, pieces)):
            return pieces
        if texts := cutting.at_some_pauses(line, self._is_order):
            return [*map(self._uncut, texts)]
        return [each for piece in pieces for each in self._cut_again(piece)]

    def _cut_again(self, piece: Piece[T]) -> list[Piece[T]]:
        if not isinstance(piece.written, str) or self.is_whole(piece):
            return [piece]
        found: list[Piece[T]] = []
        for part in cutting.at_pauses(piece.text):
            whole = all(map(self.is_whole, self._as_written(part)))
            if not (texts := [part] if whole else cutting.at_units(part, self._is_order)):
                return [piece]
            found += (each for text in texts for each in self._as_written(text))
        return found or [piece]

    def _uncut(self, text: str) -> Piece[T]:
        first, *more = self._as_written(text)
        return Piece(text, _SHARED) if more else first

    def _has_a_verb(self, piece: Piece[T]) -> bool:
        written = piece.written
        return not isinstance(written, str) and not any(map(self.dialect.lacks_a_verb, written))

    def _as_written(self, line: str) -> Iterator[Piece[T]]:
        readings = self.dialect.line(line)
        worded = [each for each in readings if fold(each[0])]  # not the tail of a ";)"
        for text, group in groupby(worded or readings, key=lambda reading: reading[0]):
            found = [order for _, order in group]
            orders = tuple(order for order in found if not isinstance(order, str))
            yield Piece(text, orders or str(found[0]))

    def _is_order(self, text: str) -> bool:
        orders = self.dialect.parse(self.lexicon.words(text))
        orders = orders or next((made for _, made in self.spelt_out(text)), ())
        return bool(orders) and not any(map(self.dialect.lacks_a_verb, orders))

    def is_whole(self, piece: Piece[T]) -> bool:
        """A bare place is no order: it may be a signature, or a power that heads its orders."""
        if isinstance(piece.written, str):
            return any(len(words) > 1 for words, _ in self.spelt_out(piece.text))
        if self._has_a_verb(piece):
            return True
        words = self.lexicon.words(piece.text)
        return any(word.terminal in (*UNITS, "SIDE") or "/" in word.value for word in words)

    def spelt_out(self, text: str) -> list[tuple[list[Word], tuple[T, ...]]]:
        if text not in self._ways:
            words = self.lexicon.words(text) if len(text) <= LONGEST_ORDER else []
            ways = short_forms.spelt_out(self.lexicon, words)
            self._ways[text] = [(way, made) for way in ways if (made := self.dialect.parse(way))]
        return self._ways[text]
