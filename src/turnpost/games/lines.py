"""Splitting a letter's text into orders, for any game.

People number their orders, their mail clients wrap them, and they say hello and goodbye.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple, Protocol

from turnpost.errors import TurnpostError

MOST_LINES = 1000
LONGEST_ORDER = 1000  # characters, with its wrapped lines joined

_WRAPPED_AT = 60  # no mail client wraps a line that the next word would leave shorter than this
_WRITTEN = re.compile(r"\S.*")
_BLANK = re.compile(r"\n\s*\n")
_HASHED = re.compile(r"^ *#(\d{1,3}) +(?![-\u2013\u2014])(?=\S)", re.MULTILINE)
_MARK = re.compile(
    r"""(?P<list> [-*+>\u2023\u2043\u25aa\u25cf\u25e6\u2013\u2014]+\s+
        | [\u2022\u00b7] | -(?=[^\W\d])
        | (?:order\s+)? [(\[\#]? \d{1,3} (?: [.):\]]+(?!\d) | \s+[-\u2013\u2014]\s ) | \#\d{1,3}\s
        | \(? (?:[a-z]|[ivx]{2,4}) (?: \) | \.\s ) )
      | p\.?p?\.?s\b[.:]*""",
    re.IGNORECASE | re.VERBOSE,
)
_MEANINGFUL = re.compile(  # crosses, stop signs, queries, arrows and the bullets of `_MARK`
    "[\u25a0-\u25ff\u26d4\u2612\u2715-\u2718\u274c-\u2754\u2794-\u27bf\u2b00-\u2b0d"
    "\U0001f44e\U0001f645\U0001f6ab\U0001f6d1\U0001f914]"
)
_GOES_ON = re.compile(
    r"(?:if|unless|until|then|and|but|or|otherwise|else|when|only|except|provided|in which|via|"
    r"avoiding|while|as long as)\b",
    re.IGNORECASE,
)
_UNFINISHED = re.compile(
    r"(?:[,;&+-]|\b(?:and|or|then|if|to|the|of|unless|is|are))$", re.IGNORECASE
)
_COURTESY = re.compile(
    r"(?:hi|hello|hey|hail|dear|greetings|good (?:morning|afternoon|evening|day|luck|night|hunting)"
    r"|thanks|thank you|many thanks|cheers|regards|(?:kind|best|warm) (?:regards|wishes)|best|yours"
    r"|sincerely|all the best|bye|see you|take care|sent from|love|sorry|(?:i )?hope"
    r"|that.s (?:all|it)|have (?:a |fun)|enjoy|happy|talk soon|until next"
    r"|here(?: are| is|.s)|my orders|orders (?:are |for |attached|follow|below))\b",
    re.IGNORECASE,
)


class Language(Protocol):
    """What a game knows of its own orders."""

    def reads(self, text: str) -> bool:
        """Whether this is a whole order."""

    def resembles(self, text: str, courteous: bool) -> bool:
        """Whether this was meant as an order. `courteous` if it opens as a greeting does."""

    def under(self, heading: str, text: str) -> str | None:
        """The order that a line makes under a heading such as "Rumors:", if the heading counts."""


class Lines(NamedTuple):
    orders: tuple[str, ...]  # readable or not, without their list marks
    ignored: tuple[str, ...]


class _Line(NamedTuple):
    text: str
    width: int
    indent: int
    marked: bool


def split(text: str, language: Language) -> Lines:
    """Raises `TurnpostError` past `MOST_LINES`. The game refuses any overlong order."""
    written = sum(1 for _ in islice(_WRITTEN.finditer(text), MOST_LINES + 1))
    if written > MOST_LINES:
        raise TurnpostError(f"A letter may have at most {MOST_LINES} lines, so none was read.")
    orders: list[str] = []
    ignored: list[str] = []
    heading, used = "", False
    for paragraph in _paragraphs(text, language):
        heading = "" if used else heading  # a blank line may stand between it and its first order
        for line, listed in _unwrapped(paragraph, language):
            if len(line) > LONGEST_ORDER:
                orders.append(line)
            elif line.endswith(":") and not language.reads(line):
                ignored.append(line)
                heading, used = line, False
            elif _is_meant(line, language, expected=listed or written == 1):
                headed = language.under(heading, line) if heading else None
                if headed and heading in ignored:
                    ignored.remove(heading)
                orders.append(headed or line)
                used = True
            else:
                ignored.append(line)
    return Lines(tuple(orders), tuple(ignored))


def unmarked(line: str) -> str:
    """The line as an order's text has it, with no list mark and single spaces."""
    return _line(line).text


def is_courteous(line: str) -> bool:
    return bool(_COURTESY.match(line))


def is_sign(line: str) -> bool:
    """Whether it holds a cross, a query or the like, which may say "no"."""
    return bool(_MEANINGFUL.search(line))


def _is_meant(line: str, language: Language, expected: bool = False) -> bool:
    """An item of a list, or a letter's only line, is `expected` to be an order."""
    courteous = is_courteous(line)
    if expected and not courteous and not (line.istitle() and line[-1].isalpha()):
        return any(letter.isalpha() for letter in line)
    return language.reads(line) or language.resembles(line, courteous)


def _paragraphs(text: str, language: Language) -> Iterator[list[_Line]]:
    """ "#68" may number a card. It is a list mark in a list from #1, or before a whole order."""
    numbers = {int(number) for number in _HASHED.findall(text)}
    listed = next(n for n in count(1) if n not in numbers) - 1

    def read(raw: str) -> _Line:
        line, hashed = _line(raw), _HASHED.match(raw)
        if not hashed or (listed > 1 and int(hashed[1]) <= listed) or language.reads(line.text):
            return line
        return line._replace(text=f"#{hashed[1]} {line.text}")

    for block in _BLANK.split(text):
        if paragraph := [read(raw.expandtabs(4)) for raw in block.split("\n") if raw.strip()]:
            yield paragraph


def _line(raw: str) -> _Line:
    indent = len(raw) - len(raw.lstrip())
    plain = _undecorated(raw.strip())
    mark = _MARK.match(plain[:20])
    text = " ".join(_undecorated(plain[mark.end() if mark else 0 :]).split()) or raw.strip()
    return _Line(text, len(raw.rstrip()), indent, bool(mark and mark["list"]))


def _undecorated(text: str) -> str:
    """Without the emoji at its ends, but for those that may say "no" or point the way."""
    emoji = (c for c in {*text[:20], *text[-20:]} if unicodedata.category(c) in ("So", "Sk"))
    return text.strip(" " + "".join(c for c in emoji if c > "\u2500" and not _MEANINGFUL.match(c)))


def _unwrapped(lines: list[_Line], language: Language) -> Iterator[tuple[str, bool]]:
    """Each whole line, and whether it had a list mark."""
    first = last = lines[0]
    text = first.text
    for line in lines[1:]:
        readable = max(len(text), len(line.text)) <= LONGEST_ORDER
        if _continues(text, first, last, line, language) if readable else _GOES_ON.match(line.text):
            text = f"{text} {line.text}"
        else:
            yield text, first.marked
            text, first = line.text, line
        last = line
    yield text, first.marked


def _continues(text: str, first: _Line, last: _Line, line: _Line, language: Language) -> bool:
    """When in doubt a line is joined, so that no order goes ahead without its condition."""
    if text.endswith(":"):
        return False
    alone, whole = language.reads(line.text), language.reads(text)
    if (alone and whole) or not _is_meant(text, language):
        return False
    if line.marked:
        return line.indent > first.indent and not alone and bool(_GOES_ON.match(line.text))
    full = last.width + 1 + len(line.text.split()[0]) > _WRAPPED_AT
    if language.reads(f"{text} {line.text}"):
        return not whole or full or not line.text.istitle() or bool(_GOES_ON.match(line.text))
    if _COURTESY.match(line.text) or (alone and not (full and _UNFINISHED.search(text))):
        return False
    if _GOES_ON.match(line.text) or _UNFINISHED.search(text):
        return whole or full or language.resembles(line.text, False)
    hangs = (full or line.indent > first.indent) and ":" not in line.text
    return hangs and (
        not line.text[0].isupper() or (full and not whole and not line.text.istitle())
    )
