"""Cutting an order into words, and finding the board's names among them."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from copy import copy
from itertools import islice, takewhile
from typing import NamedTuple

from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.orders import grammar
from turnpost.games.diplomacy.orders.spelling import Spelling, alike
from turnpost.games.work_budget import Effort
from turnpost.text import fold

SHORTEST_PREFIX = 4  # of a name that is cut short, as njudge allows
UNITS = frozenset({"ARMY", "FLEET", "DOUBLE", "TRIPLE"})  # the last two are Downfall's

_WORD = re.compile(r"[^\W_]+|-|[^\s_/\\()\[\].,:*!\"`]")
_ARROW = re.compile(r"[-=]*>+|--+|[\u2010-\u2015\u2212\u2192\u21d2\u2794\u279c\u27a1\u27f6]>?")
_MARKUP = re.compile(r"[<\[]([ubi])[>\]](.+)[<\[]/\1[>\]]")  # a forum's underline, bold or italics
_ANGLED = re.compile(r"<(?=\w)([^<>]*[\w).*])>")
_UNORDERED = re.compile(r"\bu/o\b|(?<=,) no (?:move received|order processed)")
_SHORT_COAST = re.compile(r"[/(] ?([nsew])\b(?:[./]?c\b)?|\b([nsew])[./]c\b")
_UNUSUAL = re.compile(r"[^a-z /-]|--|/ |/.\b")
_UNSEEN = re.compile(
    "['\u2018\u2019\u201c\u201d\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufe0f\ufeff]"
)
_SIDE = ("nc", "sc", "ec", "wc")


class Word(NamedTuple):
    terminal: str  # the grammar's name for it, or "" if it is unknown
    value: str  # a space's code, a coast, a kind of unit or a power
    text: str


class Lexicon:
    """A variant with a grammar of its own names the file, and any `more` words that it knows."""

    def __init__(self, board: Board, file: str = grammar.FILE, more: Iterable[Word] = ()) -> None:
        self.board = board
        self.spelling = Spelling(board)
        self.work: Effort | None = None
        self.hinting = True  # whether a reader looks for what is wrong with a line
        self._cut: dict[str, list[Word]] = {}
        self._file = file
        self._names = sorted(board.names)
        powers = {
            fold(name): seat
            for seat, power in board.powers.items()
            for name in (seat, power.name, power.adjective, *power.aliases)
        }
        self.powers = powers
        self._known = {name: Word("POWER", seat, name) for name, seat in powers.items()}
        self._known |= {name: Word("PLACE", code, name) for name, code in board.names.items()}
        self._known |= {word.text: word for word in more}
        for coasts in board.coasts.values():  # "stpsc"
            for coast in coasts:
                joined = coast.replace("/", "")
                self._known.setdefault(joined, Word("PLACE", coast, joined))
        self._named = {k: w for k, w in self._known.items() if not w.terminal.startswith("_")}
        self._figures = [word for word in self._named.values() if word.terminal == "NAME"]
        self._openings = {
            " ".join(parts[:count])
            for parts in map(str.split, self._known)
            for count in range(1, len(parts))
        }

    def counting(self, work: Effort) -> "Lexicon":
        """A copy for one letter, which counts what is done with it."""
        counting = copy(self)
        counting.work, counting._cut = work, {}
        return counting

    def spend(self, steps: int) -> None:
        if self.work:
            self.work.spend(steps)

    def words(self, text: str) -> list[Word]:
        if not self.work:
            return self._words(text)
        if text not in self._cut:
            words = self._cut[text] = self._words(text)
            self.spend(len(text) // 4 + sum(3 if word.terminal else 8 for word in words))
        self.spend(5 + len(self._cut[text]))
        return self._cut[text]

    def begun_by(self, text: str) -> list[str]:
        """The spaces whose names begin so."""
        onward = islice(self._names, bisect_left(self._names, text), None)
        begun = takewhile(lambda name: name.startswith(text), onward)
        return sorted({self.board.names[name] for name in begun})

    def powers_begun_by(self, text: str) -> list[str]:
        begun = (seat for name, seat in self.powers.items() if name.startswith(text))
        return sorted(set(begun)) if len(text) > 2 else []

    def figures_begun_by(self, text: str) -> list[Word]:
        """A variant's named figures, as "Elr" begins Elrond."""
        begun = {word.value for word in self._figures if word.text.startswith(text)}
        return [Word("NAME", name, text) for name in sorted(begun) if len(text) > 2]

    def like(self, text: str) -> list[Word]:
        """The names of which this may be a misspelling, the nearest first."""
        self.spend(600 + 80 * min(len(text), 30))
        return [self._named[name] for name in alike(text, self._named)]

    def guesses(self, words: list[Word], at: int, keywords: Iterable[str]) -> list[str]:
        """What an unknown word may have been meant for, in words for a message."""
        text, spaces = words[at].text[:40], self.board.spaces
        self.spend(100)
        if fits := self.begun_by(text) if len(text) > 2 else []:
            return [spaces[code].name for code in fits[:4]]
        pair = " ".join(word.text for word in words[at : at + 2])
        whole = [w for w in self.like(pair) if " " in w.text and abs(len(w.text) - len(pair)) < 3]
        if not whole and len(text) > 3 and (close := alike(text, keywords)):
            return [f'"{close[0]}"']
        places = (word for word in whole or self.like(text) if word.value in spaces)
        return [spaces[word.value].name for word in islice(places, 1)]

    def terminal(self, word: str) -> str | None:
        return grammar.terminal(word, self._file)

    def _words(self, text: str) -> list[Word]:
        pieces = _WORD.findall(_plain(text))
        words: list[Word] = []
        known, openings = self._known, self._openings
        at, count = 0, len(pieces)
        while at < count:
            piece = pieces[at]
            at += 1
            if piece in openings:
                piece, at = self._longest_name(pieces, at)
            word = known.get(piece) or self._learn(piece)
            if word.terminal == "POWER" and words and words[-1].value in self.board.coasts:
                word = self._as_coast(word)
            if word.terminal == "SIDE" and piece in _SIDE and self._ends_in_coasts(words):
                words.pop()  # "Spa-nc"
            if piece == "sc" and self._as_support(text, words, pieces[at:]):
                word = self._learn("s")
            if word.terminal != "FILLER" and not (
                word.terminal == "_TO" and words and words[-1].text == "-"  # "- to", "- >"
            ):
                words.append(word)
        return words

    def _as_coast(self, power: Word) -> Word:
        """A power may be called East, but not straight after a space that has coasts."""
        side = self.terminal(power.text) == "SIDE"
        return Word("SIDE", f"{power.text[0]}c", power.text) if side else power

    def _as_support(self, text: str, before: list[Word], after: list[str]) -> bool:
        """ "(S)" is a coast only after a space that has coasts, and not before another unit."""
        text = text.lower()
        if not (before and after) or "(s)" not in text or re.search(r"\bs\W?c\b", text):
            return False
        if before[-1].terminal not in ("PLACE", "SIDE", "NAME", ""):
            return False
        return before[-1].value not in self.board.coasts or self.terminal(after[0]) in UNITS

    def _ends_in_coasts(self, words: list[Word]) -> bool:
        """After any other space and a dash, "EC" is where the unit goes."""
        return len(words) > 1 and words[-1].text == "-" and words[-2].value in self.board.coasts

    def _longest_name(self, pieces: list[str], at: int) -> tuple[str, int]:
        """A name of several words may have hyphens in it, as Mid-Atlantic does."""
        name = pieces[at - 1]
        best = name, at
        for end in range(at, len(pieces)):
            if pieces[end] != "-":
                name = f"{name} {pieces[end]}"
                if name in self._known:
                    best = name, end + 1
                if name not in self._openings:
                    break
        return best

    def _learn(self, text: str) -> Word:
        if terminal := self.terminal(text):
            value = f"{text[0]}c" if terminal == "SIDE" else text[0].upper()
            word = Word(terminal, value, text)
        elif text[-1] == "s" and text[:-1] in self.powers:  # "Germany's"
            word = Word("POWER", self.powers[text[:-1]], text)
        elif len(text) >= SHORTEST_PREFIX and len(codes := self.begun_by(text)) == 1:
            word = Word("PLACE", codes[0], text)
        else:
            return Word("", "", text)
        self._known[text] = word
        return word


def _plain(text: str) -> str:
    text = text.casefold()
    if not _UNUSUAL.search(text):
        return text
    text = _ANGLED.sub(r"(\1)", _ANGLED.sub(r"(\1)", _MARKUP.sub(r"\2", text)))
    text = _UNORDERED.sub("unordered", text).replace("w/ ", "with ")
    text = _ARROW.sub("-", _UNSEEN.sub("", unicodedata.normalize("NFKD", text)))
    return _SHORT_COAST.sub(lambda found: f" {found[1] or found[2]}c", text)
