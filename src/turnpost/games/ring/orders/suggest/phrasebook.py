"""What words outside the order language may stand for: loose.toml, endings and misspellings."""

import difflib
import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from turnpost.games.ring.orders.suggest import rewording
from turnpost.games.ring.orders.syntax import vocabulary, words
from turnpost.games.ring.orders.syntax.lexicon import Lexicon
from turnpost.games.ring.orders.syntax.vocabulary import Phrase
from turnpost.games.work_budget import Effort

FILLER, STEALTH = "filler", "stealth"
"""What a phrase means that says nothing, or only that a journey is to be a quiet one."""

_WEIGHTS = {"likely": 0.5, "possible": 1.4}
_ENDINGS = {"s": 0.1, "es": 0.1, "ies": 0.1, "ing": 0.3, "ed": 0.6, "eth": 0.1}
_BETWEEN = re.compile(r"them|him|her|it|straight|right|\w{4,}ly")  # as in "pull them back"
_LABEL = re.compile(r"[Nn][1-7]\b")  # of a Nazgul
_VERBS = sorted(
    verb
    for verb in {*vocabulary.tables()["verbs"], *vocabulary.tables()["PACE"]}
    if " " not in verb
)
_TEXTING = {"2": "to", "4": "for", "u": "you", "r": "are", "w": "with", "n": "and"}
_SURER = 0.12  # for each further word of a phrase
_PART_OF_NAME, _MISSPELLED = 0.8, 0.7


class Gloss(NamedTuple):
    """Some of a line's words, and what they may be in the order language."""

    start: int
    end: int
    text: str
    weight: float  # the more, the less likely


@cache
def tables() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("loose.toml").read_text(encoding="utf-8"))


class Phrasebook:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.denials, self.limits, self.openers = (
            {word for (word,) in vocabulary.phrases(tables()["words"][kind])}
            for kind in ("denials", "limits", "openers")
        )
        self.asides = set(vocabulary.phrases(tables()["words"]["asides"]))
        self._entries: dict[Phrase, dict[str, float]] = {}
        for kind in (FILLER, STEALTH):
            for phrase in vocabulary.phrases(tables()["words"][kind]):
                self._entries.setdefault(phrase, {})[kind] = 0.0
        for table, weight in _WEIGHTS.items():
            for text, loose in tables()[table].items():
                for phrase in vocabulary.phrases(loose):
                    surer = _SURER * min(len(phrase) - 1, 2)
                    self._entries.setdefault(phrase, {}).setdefault(text, weight - surer)
        self._shorthand = {
            short: word
            for word, text in tables()["shorthand"].items()
            for (short,) in vocabulary.phrases(text)
        }
        known = {word for phrase in self._entries for word in phrase}
        for name in lexicon.names:
            for part in self._parts_of(name, known):
                self._entries.setdefault(part, {})[" ".join(name)] = _PART_OF_NAME
        phrases = (*self._entries, *lexicon.entries)
        self._openings = {phrase[:n] for phrase in phrases for n in range(1, len(phrase))}
        self.words = {word for phrase in (*phrases, *self.asides) for word in phrase}
        self.words |= rewording.words() | self.limits | self.denials
        self._name_words = {word for name in lexicon.names for word in name} - known
        self._spellings = {word: set(word) for word in sorted(self.words) if len(word) > 2}

    def _parts_of(self, name: Phrase, known: set[str]) -> Iterator[Phrase]:
        """ "Morgul", "MT", "Baraddur" and "worm tongue"."""
        long = [word for word in name if len(word) > 2]
        if long[1:]:
            distinct = (w for w in long if w not in known and (w,) not in self.lexicon.entries)
            yield from ((word,) for word in (*distinct, "".join(name)))
            if (initials := "".join(word[0] for word in long)) not in known:
                yield (initials,)
        elif len(name) == 1:
            yield from ((name[0][:cut], name[0][cut:]) for cut in range(4, len(name[0]) - 3))

    def spellings(
        self, text: str, row: Sequence[words.Word], effort: Effort
    ) -> list[dict[str, float]]:
        """For each word, the known words that it may be, with their weights."""
        careful = any(letter.isupper() for letter in text[1:])  # so "world" is hardly the Wold
        return [
            self._spellings_of(word.text, careful and text[word.start : word.end].islower(), effort)
            for word in row
        ]

    def glosses(self, text: str, row: Sequence[words.Word], effort: Effort) -> list[Gloss]:
        spellings, found = self.spellings(text, row, effort), []
        for start in range(len(row)):
            openings: list[tuple[Phrase, float]] = [((), 0.0)]
            for end in range(start + 1, len(row) + 1):
                phrases = [
                    ((*phrase, word), weight + more)
                    for phrase, weight in openings
                    for word, more in spellings[end - 1].items()
                ]
                if end > start + 1 and _BETWEEN.fullmatch(row[end - 1].text):
                    phrases += [(phrase, weight + 0.1) for phrase, weight in openings]
                for phrase, weight in phrases:
                    meant = dict(self._entries.get(phrase, {}))
                    if weight and phrase in self.lexicon.entries:
                        meant[" ".join(phrase)] = 0.0
                    found += [Gloss(start, end, one, weight + w) for one, w in meant.items()]
                if not (openings := [one for one in phrases if one[0] in self._openings]):
                    break
            if (row[start].text[:-1],) in self.lexicon.names and row[start].text.endswith("s"):
                found.append(Gloss(start, start + 1, f"{row[start].text[:-1]}'s", 0.1))
        written_out = [
            word._replace(
                text="nazgul"
                if _LABEL.match(text, word.start)
                else self._shorthand.get(word.text, word.text)
            )
            for word in row
        ]
        return found + [
            Gloss(
                term.start,
                term.end,
                "nazgul " + ", ".join(name[-1] for name in term.value),
                _MISSPELLED / 2,
            )
            for term in (self.lexicon.terms(written_out) if written_out != list(row) else ())
            if term.terminal == "NAME" and written_out[term.start].text == "nazgul"
        ]

    def _spellings_of(self, word: str, is_common: bool, effort: Effort) -> dict[str, float]:
        found = {word: 0.0} | dict.fromkeys(_TEXTING.get(word, "").split(), 0.3)
        for ending, weight in _ENDINGS.items():
            stem = word.removesuffix(ending)
            if stem != word and (len(stem) > 2 or stem in ("go", "do", "be", "us")):
                weight += ending == "ed" and (word,) in self.lexicon.entries  # "if attacked"
                undoubled = stem[:-1] * (stem[-1] == stem[-2])
                stems = (stem, f"{stem}e", undoubled, f"{stem}y" * (ending == "ies"))
                found |= {one: weight for one in stems if one in self.words and one != word}
        if len(found) == 1 and word not in self.words and word.isalpha() and 2 < len(word) < 20:
            for other, weight in effort.once(6500, self._respelled, word).items():
                found[other] = weight + (is_common and other in self._name_words)
        return found

    def _respelled(self, word: str) -> dict[str, float]:
        letters = set(word)
        near = [
            other
            for other, its in self._spellings.items()
            if abs(len(other) - len(word)) < 3 and len(letters ^ its) < 4
        ]
        jumbled = [other for other in near if sorted(other) == sorted(word) and other[0] == word[0]]
        shortened = [verb for verb in _VERBS if verb.startswith(word)]
        close = jumbled or shortened or difflib.get_close_matches(word, near, n=3, cutoff=0.76)
        return {other: _MISSPELLED + n / 10 for n, other in enumerate(close)}


@lru_cache(maxsize=8)
def phrasebook_for(lexicon: Lexicon) -> Phrasebook:
    return Phrasebook(lexicon)
