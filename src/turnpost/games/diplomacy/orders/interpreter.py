"""From a line to the orders that it surely means. Where it could mean two, both are offered."""

import re
from typing import Generic, NamedTuple

from turnpost.games.contract import Suggestion
from turnpost.games.diplomacy.orders.dialect import Dialect, T, as_written
from turnpost.games.diplomacy.orders.pieces import Piece, Pieces
from turnpost.games.diplomacy.orders.suggest import suggestions
from turnpost.games.diplomacy.orders.talk import Talk
from turnpost.games.diplomacy.orders.words import Word
from turnpost.games.lines import LONGEST_ORDER
from turnpost.text import listed

_CONDITION = re.compile(
    r"\b(?:if|unless|otherwise|else|when|whenever|should|provided|in case|as long as)\b",
    re.IGNORECASE,
)
_OF_PLAY = {"POWER", "PLACE", "NAME", "_MOVE", "_SUPPORT", "_RING"}
_SOUTH = re.compile(r"(?:-|to) *s\b", re.IGNORECASE)  # "- S Nurn" may also be support for Nurn
_TWO_WORDS = re.compile(r"\b([A-Z][a-z]?)([A-Z][a-z]+)\b")  # "MAt"


class Read(NamedTuple, Generic[T]):
    text: str
    order: T | str  # or why it is none
    warnings: tuple[str, ...] = ()
    suggestions: tuple[Suggestion, ...] | None = None  # None if they are yet to be looked for


class Interpreter(Generic[T]):
    """A `lines.Language` for one letter. Unless it `warns`, it seeks no rival of a legal order."""

    def __init__(self, dialect: Dialect[T], warns: bool = True) -> None:
        self.dialect, self.lexicon, self.warns = dialect, dialect.lexicon, warns
        self.lexicon.hinting = False  # most lines that fail to read are talk, and need no hint
        self._pieces = Pieces(dialect)

    def reads(self, text: str) -> bool:
        return all(map(self._pieces.is_whole, self._pieces.of(text)))

    def resembles(self, text: str, courteous: bool = False) -> bool:
        return Talk(self.dialect, text[:LONGEST_ORDER]).resembles_an_order(courteous)

    def under(self, heading: str, text: str) -> str | None:
        """An order under "If France attacks:" keeps that heading, and is refused with it."""
        if not _CONDITION.match(heading):
            return self.dialect.under(heading, text)
        of_play = any(word.terminal in _OF_PLAY for word in self.lexicon.words(heading))
        return f"{heading} {text}" if of_play else None

    def readings(self, line: str) -> list[Read[T]]:
        """A condition that cannot be read may govern any order on its line, so none stands."""
        pieces = self._pieces.of(line)
        for text, written, _ in pieces:
            if isinstance(written, str) and _CONDITION.search(text):
                return [Read(line, self._with_a_hint(text) or written)]
        return [read for piece in pieces for read in self._settled(piece)]

    def _settled(self, piece: Piece[T]) -> list[Read[T]]:
        text, written, warnings = piece
        plain = [] if isinstance(written, str) else self.dialect.meanings(written)
        others: dict[tuple[T, ...], list[Word]] = {}
        twofold = self._has_two_words(text) or bool(_SOUTH.search(text))
        rivals = (self.warns or len(plain) > 1) and self.lexicon.spelling.has_rivals(text)
        if not plain or twofold or rivals:
            for words, made in self._pieces.spelt_out(text):
                others |= {m: words for m in self.dialect.meanings(made) if m not in plain}
        meant = [*plain, *others]
        meant = [each for each in meant if not any(map(self.dialect.far_fetched, each))] or meant
        if len(plain) == 1 and not isinstance(written, str) and not (twofold and others):
            if rest := [each for each in meant if each in others]:
                warnings += (f"If you meant {self._quoted(rest)}, send that.",)
            return [Read(text, order, warnings) for order in written]
        offers = (suggestions.offer(self.dialect, each) for each in meant[: suggestions.MOST])
        offered = tuple(filter(None, offers)) or None
        if len(meant) == 1 and offered:
            warnings += self._taken_as(text, others.get(meant[0], []))
            return [Read(text, o, warnings) for o in as_written(self.dialect, offered[0].text)]
        if others:
            return [Read(text, f"It could mean {self._quoted(meant)}.", (), offered)]
        if not isinstance(written, str):
            return [Read(text, order, warnings, offered) for order in self.dialect.mended(written)]
        if len(ways := self._pieces.spelt_out(text)) == 1:  # the receipt will say why it is illegal
            return [Read(text, order, warnings) for order in ways[0][1]]
        return [Read(text, self._none_fits(text) or self._with_a_hint(text) or written)]

    def _with_a_hint(self, text: str) -> str:
        self.lexicon.hinting = True
        whys = [why for _, why in self.dialect.line(text) if isinstance(why, str)]
        self.lexicon.hinting = False
        return "".join(whys[:1])

    def _none_fits(self, text: str) -> str:
        short = [word for way, _ in self._pieces.spelt_out(text) for word in self._short(text, way)]
        if not short:
            return ""
        spaces = self.lexicon.board.spaces
        names = sorted({spaces[word.value].name for word in short if word.text == short[0].text})
        return f'"{short[0].text}" could be {listed(names, "or")}, but that makes no legal order.'

    def _has_two_words(self, text: str) -> bool:
        """Whether its capitals make a code the name of some other space, as in "MAt"."""
        for first, second in _TWO_WORDS.findall(text):
            code = self.lexicon.board.find(first + second)
            fits = self.lexicon.spelling.shortened(f"{first} {second}".lower())
            if code and fits and code not in fits:
                return True
        return False

    def _quoted(self, meant: list[tuple[T, ...]]) -> str:
        texts = ("; ".join(map(self.dialect.write, orders)) for orders in meant[:6])
        return listed((f'"{text}"' for text in texts), "or")

    def _taken_as(self, text: str, words: list[Word]) -> tuple[str, ...]:
        spaces, short = self.lexicon.board.spaces, self._short(text, words)
        return tuple(f'"{word.text}" is taken as {spaces[word.value].name}.' for word in short)

    def _short(self, text: str, words: list[Word]) -> list[Word]:
        """The places among these words that the text names only by a short form."""
        spaces, usual = self.lexicon.board.spaces, self.lexicon.words(text)
        places = (word for word in words if word.terminal == "PLACE" and word.value in spaces)
        return [word for word in dict.fromkeys(places) if word not in usual]
