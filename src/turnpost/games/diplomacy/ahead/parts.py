"""Cutting lines into orders, IFs, ELSEs and ENDIFs, each with the punctuation before it."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from turnpost.games import lines
from turnpost.games.diplomacy.ahead import alternatives
from turnpost.games.diplomacy.ahead.condition import Condition, negation
from turnpost.games.diplomacy.ahead.condition_reader import ConditionReader
from turnpost.games.diplomacy.order import UnitOrder

Gap = Literal["space", "and", "comma", "then", "colon", "case", "semi", "stop", "line", "blank"]
OneOrder = Callable[[str], tuple[UnitOrder, ...]]  # empty unless the text is one order or one list

_KEYWORD = re.compile(
    r"\b(?:(?P<end>end ?if\b)"
    r"|(?P<else>(?:or )?(?:else(?=if\b|\b)|otherwise\b|if not\b(?=[,:]| then\b| [-=]+>|$)))"
    r"|(?P<unless>unless\b|except if\b))|(?P<if>(?:\bonly |\b|(?<=\belse))if\b)",
    re.IGNORECASE,
)
_STOP = r"(?<!\bst)(?<!\b[af])\.(?= |$)"
_JOINT = (
    r"[-=]+>|(?:and|but|then|also|just|please|in (?:which|that) case"
    r"|i(?:.ll| will)?(?= build| remove| waive))\b"
)
_OPENING = re.compile(rf"(?:[ ,;:.]|{_JOINT})*", re.IGNORECASE)
_BRACKETED = re.compile(r" *\(((?:only if|if|unless)\b(?:[^()]|\([^()]*\))*)\)", re.IGNORECASE)
_CLOSING = re.compile(r"(?:[ ,;:.]|\b(?:and|but|or|then)\b){0,12}$", re.IGNORECASE)
_PAUSE = re.compile(rf"(?:[,;]|{_STOP}| (?:and|&|then) )(?: |(?:and|then) )*", re.IGNORECASE)
_GAP = re.compile(rf"(?:[,;: ]|{_STOP})(?:[ ,;:]|{_JOINT})*", re.IGNORECASE)
_SIGNS: dict[str, Gap] = {
    "case": "case",
    ".": "stop",
    ";": "semi",
    "then": "then",
    ":": "colon",
    ">": "colon",
    ",": "comma",
}
_MOST_GAPS = 150
_MOST_PAUSES = 6  # within one order or list


class Part(NamedTuple):
    kind: Literal["orders", "if", "else", "end"]
    text: str
    gap: Gap = "line"  # what stands before it
    condition: Condition | None = None  # of an IF, unless it cannot be read
    unless: bool = False
    introduces: bool = False  # a colon or "then" follows it
    uncut: bool = False  # it may be several orders, with words that are not understood
    line: int = 0
    indent: int = 0


def keywords(text: str) -> list[re.Match[str]]:
    return [*_KEYWORD.finditer(alternatives.masked(text))]


def has_if(text: str) -> bool:
    return any(word.lastgroup in ("if", "unless") for word in keywords(text))


class Cutter:
    def __init__(self, reader: ConditionReader, one_order: OneOrder) -> None:
        self._reader, self._one_order = reader, one_order

    def cut(self, text: str) -> list[Part]:
        """An IF that cannot be read has no condition, and takes in the words after it."""
        if bracketed := _BRACKETED.search(alternatives.masked(text)):
            return self.cut(f"{text[: bracketed.start()]} {bracketed[1]};{text[bracketed.end() :]}")
        words = keywords(text)
        ends = [*(word.start() for word in words[1:]), len(text)]
        lead, gap = _trimmed(text[: words[0].start()])
        found = self._orders(lead, "line")
        for word, end in zip(words, ends, strict=True):
            rest, after = _trimmed(text[word.end() : end])
            if word.lastgroup in ("else", "end"):
                part, body = Part("else" if word["else"] else "end", word[0]), rest
            else:
                part, body = self._if(word, rest)
            opening = _OPENING.findall(body)[0]
            introduces = bool(re.search(r"(?i):|then", opening if body else after))
            fresh = _gap(gap) == "comma" and gap.strip(" ,")  # ", and if" starts afresh
            found.append(part._replace(gap="and" if fresh else _gap(gap), introduces=introduces))
            found += self._orders(body[len(opening) :], _gap(opening))
            gap = after
        return found

    def _if(self, word: re.Match[str], rest: str) -> tuple[Part, str]:
        condition, body = self._parted(rest)
        unless, text = bool(word["unless"]), word[0] + rest.removesuffix(body)
        condition = negation(condition) if condition and unless else condition
        return Part("if", text, condition=condition, unless=unless), body

    def _parted(self, text: str) -> tuple[Condition | None, str]:
        """A condition, and any orders after it. With no comma, one place alone must fit."""
        if not re.search(rf"(?i)[,:;]|{_STOP}", text) and (whole := self._reader.read(text)):
            return whole, ""
        found = []
        joint = False  # in "If I take Belgium and Munich holds, …", the "and" starts no order
        for gap in [*_GAP.finditer(text)][1:_MOST_GAPS]:
            body, marked = text[gap.end() :], _gap(gap[0]) not in ("space", "and")
            first, *others = _PAUSE.split(alternatives.masked(body))
            whole_order = len(first) < 80 and self._one_order(body[: len(first)])
            # In "If I take Belgium, Holland and Denmark, build …" the comma ends nothing.
            plain = bool(whole_order or alternatives.SEQUEL.match(body))
            plain = plain or (marked and (not others or any(self._runs(body))))
            if plain and (condition := self._reader.read(text[: gap.start()])):
                found.append((condition, text[gap.start() :]))
                joint = _gap(gap[0]) == "and"
                if marked:
                    return found[-1]
            if marked:
                return found[0] if len(found) == 1 and not (joint and plain) else (None, "")
        return found[0] if len(found) == 1 else (None, "")

    def _orders(self, text: str, gap: Gap) -> list[Part]:
        runs = [*self._runs(text)]
        if not runs or runs[-1][1] < len(text):
            return [Part("orders", text, gap, uncut=True)] * bool(text)
        gaps = [gap, *(_gap(text[a[1] : b[0]]) for a, b in pairwise(runs))]
        return [Part("orders", text[a:b], gap) for (a, b), gap in zip(runs, gaps, strict=True)]

    def _runs(self, text: str) -> Iterator[tuple[int, int]]:
        """Where each order starts and ends, as far as the text is nothing but orders."""
        pauses = _PAUSE.finditer(alternatives.masked(text))
        edges = [0, *(edge for pause in pauses for edge in pause.span()), len(text)]
        starts, ends = edges[::2], edges[1::2]
        while starts:
            longest_first = reversed(range(min(len(ends), _MOST_PAUSES)))
            fits = (n for n in longest_first if self._one_order(text[starts[0] : ends[n]]))
            if (last := next(fits, None)) is None:
                return
            yield starts[0], ends[last]
            del starts[: last + 1], ends[: last + 1]


def indent(line: str) -> int:
    """A list mark sets a line in, as spaces do."""
    line = line.expandtabs(4)
    marked = not " ".join(line.split()).startswith(lines.unmarked(line))
    return len(line) - len(line.lstrip()) + marked


def _trimmed(text: str) -> tuple[str, str]:
    """The text, and the punctuation that ends it."""
    closing = _CLOSING.findall(text)[0]
    return text.removesuffix(closing), closing


def _gap(text: str) -> Gap:
    other: Gap = "and" if re.search(r"(?i)and|but|or|&", text) else "space"
    return next((gap for sign, gap in _SIGNS.items() if sign in text.lower()), other)
