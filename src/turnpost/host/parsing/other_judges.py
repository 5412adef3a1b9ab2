"""The commands of other judges that this one lacks, which grammars/other_judges.toml lists."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from lark import Token, Tree
from msgspec import Struct, convert

from turnpost.host.parsing.grammar import Command, bare
from turnpost.resources import GRAMMARS

LACKING = "lacking"  # the name of any such command
_LONGEST = 200
_PARTS = {
    "WORD": r" \S+",
    "?NAME": r" \?\S+",
    "ADDRESS": r" \S+@\S+",
    "NUMBER": r" -?\d+",
    "FILE": r" (?i:info|map|rules|report|seed|house)\.\w+",
    "...": r"(?![\w'-]).*",
    "SET": r"SET(?: ?NO)?",
}


class _Entry(Struct, forbid_unknown_fields=True):
    instead: str
    blocks: list[str] = []
    forms: list[str] = []
    capitals: list[str] = []
    unless_orders: list[str] = []


class Known(NamedTuple):
    pattern: re.Pattern[str]
    kind: Literal["block", "line", "unless an order"]
    instead: str


def look_up(line: str) -> Known | None:
    words = bare(line) if len(line) <= _LONGEST else ""
    return next((known for known in _table() if known.pattern.fullmatch(words)), None)


def as_command(line: str) -> Command:
    return Command(line.strip(), Tree(LACKING, [Token("LINE", line.strip())]))


def explain(command: Command) -> str:
    known = look_up(command.line)
    unread = " The lines under it were not read." * any(map(str.strip, command.body))
    return f"This judge does not have that command. {known.instead if known else ''}{unread}"


@cache
def _table() -> list[Known]:
    """Those that may be orders come last, as they are the loosest."""
    entries = tomllib.loads((GRAMMARS / "other_judges.toml").read_text("utf-8"))["command"]
    table = [known for entry in convert(entries, list[_Entry]) for known in _known(entry)]
    return sorted(table, key=lambda known: known.kind == "unless an order")


def _known(entry: _Entry) -> Iterator[Known]:
    if entry.blocks:
        yield Known(_pattern(entry.blocks, re.IGNORECASE), "block", entry.instead)
    if entry.forms:
        yield Known(_pattern(entry.forms, re.IGNORECASE), "line", entry.instead)
    if entry.capitals:
        yield Known(_pattern(entry.capitals), "line", entry.instead)
    if entry.unless_orders:
        yield Known(_pattern(entry.unless_orders), "unless an order", entry.instead)


def _pattern(forms: list[str], flags: int = 0) -> re.Pattern[str]:
    parts = ("".join(_PARTS.get(word, f" ?{word}") for word in form.split()) for form in forms)
    return re.compile("|".join(parts), flags)
