"""Finds the headings, lists and examples in a plain-text letter, so that it can be set as HTML.

The HTML has the same words as the text, in the same order. That is how a reply that quotes it
unmarked is known for a quote, and why each letter is worded in one place only.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

PICTURES = "\f"  # marks where they go; no user can type one, as `text.clean` takes them out

Kind = Literal[
    "title", "heading", "paragraph", "item", "step", "detail", "note", "example", "row", "pictures"
]

_MARK = re.compile(r" *(?:([-*])|(\d+\.|(?<! )[A-Z]{1,2}\.)) +(.*)")
_LABEL = re.compile(r"[A-Z\d][\w'() -]{0,32}:(?= )|[A-Z][a-z]+ \d+, [\w' -]{1,30}\.(?= )")
_GAP = re.compile(r"(?<=\S)  +")
_ALERTS = (
    "REFUSED:",
    "CUT:",
    "Warning:",
    "Not done:",
    "NOT ENTERED YET.",
    "NOT DONE YET.",
    "NOT PLAYED.",
)


class Line(NamedTuple):
    kind: Kind
    text: str
    mark: str = ""  # a step's number
    label: str = ""  # the first words of the text, such as "Cost:", or a row's first column
    indented: bool = False

    @property
    def alert(self) -> bool:
        return self.text.startswith(_ALERTS)

    @property
    def rest(self) -> str:
        return self.text.removeprefix(self.label)


def blocks(text: str) -> list[list[Line]]:
    """The runs of lines between blank ones. The pictures stand at the first mark, or at the end."""
    before, _, after = text.partition(PICTURES)
    return [*_blocks(before), [Line("pictures", "")], *_blocks(after.replace(PICTURES, ""))]


def _blocks(text: str) -> Iterator[list[Line]]:
    for run in re.split(r"\n\s*\n", text.expandtabs(4)):
        if lines := [line.rstrip() for line in run.split("\n") if line.strip()]:
            yield from _block(lines)


def _block(lines: list[str]) -> Iterator[list[Line]]:
    if len(lines) > 2 and _is_rule(lines[0], "=") and _is_rule(lines[2], "="):
        yield [Line("title", lines[1])]
        lines = lines[3:]
    elif len(lines) > 1 and _is_rule(lines[1], "-"):
        yield [Line("heading", lines[0])]
        lines = lines[2:]
    elif len(lines) == 1 and re.fullmatch(r"[A-Z]{3}[A-Z\d ,']+", lines[0]):
        yield [Line("heading", lines.pop())]
    if lines and all(line.startswith(" ") and not _MARK.match(line) for line in lines):
        yield _two_columns(lines) or [Line("example", line.strip()) for line in lines]
    elif lines:
        yield [_line(line, below) for line, below in zip(lines, [*lines[1:], ""], strict=True)]


def _two_columns(lines: list[str]) -> list[Line]:
    """The rows, if the lines are two aligned columns, of which the second may then be wrapped."""
    starts = {gap.end() for line in lines for gap in _GAP.finditer(line)}
    if len(starts) != 1 or len(lines) < 2:
        return []
    (at,) = starts
    if not all(re.match(r" \S", line[at - 1 :]) for line in lines):
        return []
    return [Line("row", " ".join(line.split()), label=line[:at].strip()) for line in lines]


def _is_rule(line: str, stroke: str) -> bool:
    return len(line) > 2 and not line.strip(stroke)


def _line(line: str, below: str) -> Line:
    indented, words = line.startswith(" "), line.strip()
    if marked := _MARK.match(line):
        bullet, number, words = marked.groups()
        if bullet == "*":
            return Line("note", words)
        if bullet:
            return Line("item", words, "", "" if indented else _label(words), indented)
        return Line("step", words, number)
    if indented:
        return Line("detail", words, label=_label(words), indented=True)
    if below.startswith(" "):  # it leads a list
        return Line("paragraph", words, label=_label(words) or words.partition(", ")[0])
    return Line("paragraph", words)


def _label(words: str) -> str:
    found = _LABEL.match(words)
    return found[0] if found else ""
