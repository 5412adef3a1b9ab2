"""The spaces that a shortened or misspelt name could stand for."""

import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cached_property

from turnpost.games.diplomacy.board import Board
from turnpost.text import fold

# Words that begin some name, or are its initials, and are far more often just English.
ENGLISH = frozenset(
    {"am", "as", "be", "do", "he", "hi", "is", "it", "me", "no", "so", "us", "we"}
    | {"all", "and", "are", "but", "for", "has", "him", "not", "now", "our", "out", "sea", "was"}
    | {"both", "came", "glad", "have", "live", "loss", "table"}
)
_WORD = re.compile(r"[^\W_]+")
_LINKS = ("of", "the")
_CONSONANTS = re.compile(r".[^aeiou]{2,4}")
_LONGEST_CODE = 4


class Spelling:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._by_initial: dict[str, list[tuple[list[str], str]]] = {}
        for name, code in board.names.items():
            short = [part for part in name.split() if part not in _LINKS]
            for parts in (short, name.split()) if " of " in name else (short,) * bool(short):
                self._by_initial.setdefault(parts[0][0], []).append((parts, code))

    def shortened(self, text: str) -> list[str]:
        """As "Liv", "EC", "BlS" and "W Med" are, or failing that as "Blk" is."""
        if text in ENGLISH or len(text) < 2:
            return []
        names, said = self._by_initial.get(text[0], ()), text.split()
        if len(said) > 1:
            return _codes(code for parts, code in names if _word_for_word(said, parts))
        if len(text) == 2:
            return _codes(code for parts, code in names if [p[0] for p in parts[:2]] == [*text])
        begun = _codes(code for parts, code in names if _run_together(text, parts))
        if begun or not _CONSONANTS.fullmatch(text):
            return begun
        if any(
            sorted(name) == sorted(text) for name in self._board.names if len(name) == len(text)
        ):
            return []  # "Edn" is as likely a slip for Den
        return _codes(code for parts, code in names if _within(text, "".join(parts)))

    @cached_property
    def rivals(self) -> Mapping[str, list[str]]:
        """The board's short names that fit other spaces too, as "Tyr" fits the Tyrrhenian Sea."""
        found = {}
        for name, code in self._board.names.items():
            if len(name) <= _LONGEST_CODE and name != fold(self._board.spaces[code].name):
                others = [other for other in self.shortened(name) if other != code]
                found[name] = others
        return {name: others for name, others in found.items() if others}

    def has_rivals(self, text: str) -> bool:
        return not self.rivals.keys().isdisjoint(_WORD.findall(text.lower()))

    def ending(self, text: str) -> list[str]:
        """The spaces that have this as a later word, as two have "Emnet"."""
        names = self._board.names.items() if len(text) > 2 and text not in ENGLISH else ()
        return _codes(code for name, code in names if f" {text}" in name)


def alike(text: str, names: Iterable[str]) -> list[str]:
    """The names of which this may be a misspelling, the nearest first."""
    if not 2 < len(text) < 30 or text in ENGLISH:
        return []
    short, matcher, scores = len(text) <= _LONGEST_CODE, SequenceMatcher(b=text), []
    cutoff = 0.65 if short else 0.72
    for name in names:
        if name[0] != text[0] and (short or name[-3:] != text[-3:]):
            continue
        matcher.set_seq1(name)
        if short and len(name) > _LONGEST_CODE and _within(text, name):
            scores.append((-cutoff, name))
        elif matcher.quick_ratio() >= cutoff and (ratio := matcher.ratio()) >= cutoff:
            scores.append((-ratio - matcher.get_matching_blocks()[0].size / 100, name))
    return [name for _, name in sorted(scores)]


def _codes(codes: Iterable[str]) -> list[str]:
    return sorted(set(codes))


def _within(letters: str, name: str) -> bool:
    onward = iter(name)
    return letters[0] == name[0] and all(letter in onward for letter in letters)


def _word_for_word(said: Sequence[str], parts: Sequence[str]) -> bool:
    return len(said) <= len(parts) and all(
        part.startswith(word) or (_CONSONANTS.fullmatch(word) and _within(word, part))
        for word, part in zip(said, parts, strict=False)
    )


def _run_together(text: str, parts: Sequence[str]) -> bool:
    """Whether it is the beginnings of these words, one after another."""
    if not parts or parts[0].startswith(text):
        return bool(parts)
    cuts = (cut for cut in range(1, len(text)) if parts[0].startswith(text[:cut]))
    return any(_run_together(text[cut:], parts[1:]) for cut in cuts)
