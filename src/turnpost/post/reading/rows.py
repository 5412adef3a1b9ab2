"""A letter as rows of text, on which each later step notes what it finds."""

import html
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Literal

from turnpost.text import unaccented

Place = Literal["", "quote", "signature"]

_MARKS = re.compile(r"\s{0,8}>(?: {0,2}>)*+ ?(?!.{9,200}>>>$)")  # GroupWise's >>> is no mark
_OTHER_MARK = re.compile(r"\s{0,8}([^\W\d_]{1,20}>+(?= |$)|[|│](?!.*\|)) ?")
# Mail stores put ">" before a line that begins "From ". A real quote has quoted neighbours.
_ESCAPED_FROM = re.compile(r"(\A|^(?!>|.*:$).*\n)>(?=From .*$(?!\n>))", re.MULTILINE)
# What a client puts in place of a picture or a link.
_STAND_IN = re.compile(
    r"<(https?:|#)[^<>\s]*>|\[(image|cid):[^\[\]]*\]|[<\[][\w-]+\.(png|json)[>\]]"
)


@dataclass(slots=True, eq=False)
class Row:
    text: str  # without its quote marks
    marked: bool = False  # it had some
    doubt: Place = ""
    intro: bool = False  # a client wrote it, to introduce a quote
    under: int = 0  # how many unmarked quotes have begun above it
    echo: bool = False  # it is in doubt only because the judge wrote the same
    gone: bool = False  # the judge's own words, or a mere mark
    key: str = field(init=False)

    def __post_init__(self) -> None:
        self.key = key_of(self.text)

    def with_text(self, text: str) -> "Row":
        return replace(self, text=text)


def key_of(text: str) -> str:
    """Without spaces, case, accents, entities or punctuation, all of which a client may change."""
    return re.sub(r"[\W_]+", "", plain(text))


def plain(text: str) -> str:
    return unaccented(_STAND_IN.sub("", html.unescape(html.unescape(text)))).casefold()


def split(text: str) -> list[Row]:
    lines = _ESCAPED_FROM.sub(r"\1", text).split("\n")
    # "TJ>" or "|" is a quote mark only if it is repeated, since "PAR> BUR" is an order.
    others = [_OTHER_MARK.match(line) for line in lines]
    counts = Counter(mark[1] for mark in others if mark)
    marks = (
        other if other and counts[other[1]] > 2 else _MARKS.match(line)
        for line, other in zip(lines, others, strict=True)
    )
    return [
        Row(line[mark.end() :], True, "quote") if mark else Row(line)
        for line, mark in zip(lines, marks, strict=True)
    ]
