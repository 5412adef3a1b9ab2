"""Finding every known phrase in an order, overlapping or not, for the parser to choose among."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from turnpost.games.ring.orders.syntax import parser, vocabulary
from turnpost.games.ring.orders.syntax.parser import Edge, Lattice, Term
from turnpost.games.ring.orders.syntax.vocabulary import ASIDE, Phrase
from turnpost.games.ring.orders.syntax.words import Word
from turnpost.games.ring.rules import Rules

VERBS = frozenset(vocabulary.tables()["verbs"]) - {"will fight"} | {"GAIT", "PACE", "NEVER"}
NAMES = frozenset(("NAME", "PLACE", "COURSE", "HEX", "PATH", "ITEM", "RACE", "ORDER"))

# What may be left out before a terminal.
_UNDERSTOOD = {
    **dict.fromkeys(VERBS, (":", ",")),
    **dict.fromkeys(("IF", "only", "standing", "interrupt", "on turn"), (":",)),
    **dict.fromkeys(("STATE", "PLACE_STATE", "RING_STATE", "NOT", "spotted", "present"), ("is",)),
}
# The parse of least weight wins: the one with the longest phrases, and then the nearest lists.
_WEIGHTS = {"LAST": 0.98, "LAST_FORCE": 1.01, "NEXT_FORCE": 1.01, ":": 1.03}
_CODE = re.compile(
    r"(?P<HEX>[0-9]{4})|(?P<NUMBER>[0-9]{1,3})|(?P<NAME>[fmh][0-9]+)|(?P<ORDER>s[0-9]+)"
)
_BEFORE_A_CODE = {"army": "NAME", "armies": "NAME", "hex": "HEX PATH"}
_RANGE = ("-", "to", "through")


class Lexicon:
    def __init__(self, rules: Rules) -> None:
        self.entries: dict[Phrase, list[tuple[str, Any]]] = {}
        named = (
            (phrase, terminal, value)
            for name, terminal, value in vocabulary.names(rules)
            for phrase in vocabulary.spellings(name)
        )
        for phrase, terminal, value in (*vocabulary.common(parser.quoted_words()), *named):
            if (terminal, value) not in (known := self.entries.setdefault(phrase, [])):
                known.append((terminal, value))
        self.names = [
            p
            for p, kinds in self.entries.items()
            if kinds[-1][0] in ("NAME", "PLACE", "COURSE", "ITEM", "CARD_NAME")
        ]
        self._shall = vocabulary.phrases(vocabulary.tables()["shall"]["shall"])
        self._openings = {phrase[:n] for phrase in self.entries for n in range(1, len(phrase))}

    def terms(self, row: Sequence[Word]) -> list[Term]:
        """Every phrase in the row, as each terminal that it may be."""
        texts = tuple(word.text for word in row)
        found = [
            Term(terminal, value, start, end, row[start].article)
            for start in range(len(row))
            for terminal, value, end in self._from(texts, start)
        ]
        return _whole_names(list(dict.fromkeys(found)))

    def _from(self, texts: Phrase, start: int) -> Iterator[tuple[str, Any, int]]:
        for end in range(start + 1, len(texts) + 1):
            yield from (
                (kind, value, end) for kind, value in self.entries.get(texts[start:end], ())
            )
            if texts[start:end] not in self._openings:
                break
        text = texts[start]
        yield from _code(texts, start)
        if text == "nazgul":
            yield from _numbered_nazgul(texts, start)
        elif text in _BEFORE_A_CODE and texts[start + 1 :]:
            yield from (one for one in _code(texts, start + 1) if one[0] in _BEFORE_A_CODE[text])
        for lead in self._shall:
            if text == lead[0] and texts[start : start + len(lead)] == lead != texts[start:]:
                after = self._from(texts[: start + 8], start + len(lead))
                yield from (verb for verb in after if verb[0] in VERBS)


@lru_cache(maxsize=8)
def lexicon_for(rules: Rules) -> Lexicon:
    return Lexicon(rules)


def lattice(terms: Sequence[Term], length: int) -> Lattice:
    found: Lattice = [[] for _ in range(length)]
    nouns = {term.end for term in terms if term.terminal == "FORM"}
    for term in terms:
        if term[:2] == ("IF", "if") and term.end == term.start + 1:  # a wrapped line has no ";"
            found[term.start].append(
                Edge((Term("JOINT", "", term.start, term.start), term), term.end, 1)
            )
        if term.terminal in ("HEX", "PLACE") and term.start in nouns:  # "Army 3733"
            found[term.start].append(
                Edge((Term("AT", "in", term.start, term.start), term), term.end, 1)
            )
        found[term.start] += edges((term,), term.end, _WEIGHTS.get(term.terminal, 1))
    return found


def edges(terms: tuple[Term, ...], end: int, weight: float) -> list[Edge]:
    """These terms, and the same after any mark that may be left out before them."""
    at = terms[0].start
    marks = (Term(mark, mark, at, at) for mark in _UNDERSTOOD.get(terms[0].terminal, ()))
    return [Edge(terms, end, weight), *(Edge((mark, *terms), end, weight) for mark in marks)]


def _whole_names(terms: list[Term]) -> list[Term]:
    """No word of "East Emnet" or "Mouth of Sauron" is read by itself."""
    names = [term for term in terms if term.terminal in NAMES and term.end - term.start > 1]
    inside = {
        (start, end)
        for name in names
        if name.terminal != "PATH" and (name.terminal != "NAME" or len(name.value) == 1)
        for start in range(name.start, name.end)
        for end in range(start + 1, name.end + 1)
        if (start, end) != (name.start, name.end)
    }
    return [one for one in terms if one.terminal == ASIDE or (one.start, one.end) not in inside]


def _code(texts: Phrase, at: int) -> Iterator[tuple[str, Any, int]]:
    """A hex, a path, a number, an army's label or a standing order's."""
    code, text = _CODE.fullmatch(texts[at]), texts[at].upper()
    if code and (terminal := code.lastgroup):
        yield (
            terminal,
            int(text) if terminal == "NUMBER" else (text,) if terminal == "NAME" else text,
            at + 1,
        )
        yield from _path(texts, at) if terminal == "HEX" else ()


def _path(texts: Phrase, start: int) -> Iterator[tuple[str, Any, int]]:
    """A whole run of two hexes or more."""

    def is_hex(at: int) -> bool:
        code = _CODE.fullmatch(texts[at]) if 0 <= at < len(texts) else None
        return code is not None and code.lastgroup == "HEX"

    def beside(at: int, way: int) -> int | None:
        joined = is_hex(at + 2 * way) and texts[at + way] in "-,>"
        return at + way if is_hex(at + way) else at + 2 * way if joined else None

    run = [start]
    while beside(start, -1) is None and (at := beside(run[-1], 1)) is not None:
        run.append(at)
    if run[1:]:
        yield "PATH", tuple(texts[at] for at in run), run[-1] + 1


def _numbered_nazgul(texts: Phrase, start: int) -> Iterator[tuple[str, Any, int]]:
    """ "Nazgul 1-3", "Nazgul 4, 6 and 7", "Nazgul 1 to Nazgul 3"."""
    numbers: list[int] = []
    at, mark = start + 1 + (texts[start + 1 : start + 2] in (("no",), ("number",))), ","
    while at < len(texts) and texts[at] in tuple("0123456789") and len(numbers) < 10:
        number = int(texts[at])
        if mark in _RANGE and number <= numbers[-1]:
            return
        numbers += range(numbers[-1] + 1 if mark in _RANGE else number, number + 1)
        yield "NAME", tuple(f"Nazgul {n}" for n in numbers), at + 1
        mark, *rest = texts[at + 1 : at + 3] or ("",)
        if mark not in (*_RANGE, ",", "and", "&", "+"):
            return
        at += 2 + (mark in _RANGE and rest == ["nazgul"])
