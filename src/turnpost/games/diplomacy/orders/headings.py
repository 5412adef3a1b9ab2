"""Cutting a letter where it turns to another phase, or to one of njudge's IF blocks."""

import re
from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

from turnpost.games.diplomacy.orders.dialect import Calendar, Dialect

_TOKEN = re.compile(
    r"(?P<season>[sfw])[' ]?(?P<year>[0-9]{4}|[0-9]{2})(?: ?(?P<step>[mrab])\b)?\b"  # S1901M
    r"|[^\W\d_]+|[0-9]+",
    re.IGNORECASE,
)
_SEASONS = {"s": "spring", "f": "fall", "w": "winter"}
_STEPS = {"m": "movement", "r": "retreats", "a": "adjustments", "b": "builds"}
_OF_A_STEP = ("build", "builds", "removals", "retreat")
_STEP_WORDS = (*_OF_A_STEP, *_STEPS.values(), "adjustment", "placement")
_LATER = ("next", "later", "future", "advance")
_PADDING = frozenset(
    {"phase", "orders", "order", "moves", "move", "turn", "season", "month", "year", "of", "the"}
    | {"for", "in", "my", "our", "and", "then", "here", "are", "this", "provisional"}
    | {"preference", "preferences", "priority", "conditional", "if", "any", "needed", "necessary"}
)
_MARK = re.compile(r"\W*(?:[0-9]{1,2}[.)])?\W*")
_PHASE = re.compile(r"phase(?![a-z])", re.IGNORECASE)
_IF = re.compile(r"\s*if\b", re.IGNORECASE)
_BRANCH = re.compile(r"^[ \t]*(?:else|otherwise|end ?if)[ \t:]*$", re.IGNORECASE | re.MULTILINE)
_SEASON = re.compile(r"(?<!last )\b(?:spring|fall|autumn|winter)\b(?! back)")
_MOVES = re.compile(r"\W*(?:my |our )?(?:moves|orders)\W*", re.IGNORECASE)
_LONGEST = 80


class Heading(NamedTuple):
    text: str
    times: list[str]  # its words for a time
    rest: str  # what follows it on its line
    # "PHASE F1901M", "[Fall 1901] A Par H", "Fall 1901:" or "In case I am away in the fall:"
    mark: Literal["phase", "tag", "typed", "loose"]

    @property
    def explicit(self) -> bool:
        """Otherwise it may be a slip, or be only talk."""
        return self.mark in ("phase", "tag")

    @property
    def has_year(self) -> bool:
        return any(map(str.isdigit, self.times))

    @property
    def steps(self) -> list[str]:
        return [word for word in self.times if word in _STEP_WORDS]

    @property
    def dates(self) -> list[str]:
        return [word for word in self.times if word not in (*_STEP_WORDS, *_LATER)]


class Section(NamedTuple):
    lines: list[str]
    bar: str = ""  # why its orders cannot be entered
    heading: Heading | None = None  # if it is under one for another phase

    @property
    def mislabelled(self) -> bool:
        """Whether its orders may have been meant for this phase all the same."""
        return self.heading is not None and not self.heading.explicit


def by_phase(dialect: Dialect[Any], text: str, is_order: Callable[[str], bool]) -> list[Section]:
    """A heading governs all below it, but a tag only its own paragraph."""
    found, calendar = [Section([])], dialect.calendar
    outside, tagged = found[0], False
    dated = False  # it is under the date of another phase
    first: list[str] | None = None  # the times of the first heading, if no order is above it
    for line in text.split("\n"):
        if not (head := heading(dialect, line)):
            if tagged and not line.strip():
                found.append(outside._replace(lines=[]))
                tagged = False
            elif found[-1].mislabelled and not dated and _MOVES.fullmatch(line):
                found.append(outside := Section([]))
            elif _IF.match(line) and line.rstrip().endswith(":"):
                found[-1].lines.append(
                    ""
                )  # it heads what follows, and is no tail of the line above
            found[-1].lines.append(line)
            continue
        opens = first is None and not any(map(is_order, filter(None, found[0].lines)))
        if first is None:
            first = head.times if opens and head.mark != "tag" else []
        if opens and head.mark == "typed" and "next" in head.times:
            present = True  # "Orders for the next turn:"
        elif dated and not head.has_year:
            present = False  # "Retreats:" or "Spring:", after the orders for that date
        elif calendar.now:
            present = _is_now(head, calendar)
        else:  # with no game running, the phase that a letter opens with is the present
            present = {*head.times} <= {*first}
        if not present or found[-1].bar:
            found.append(Section([]) if present else _barred(head, calendar))
        if not (tagged := head.mark == "tag"):
            outside, dated = found[-1], not present and (dated or bool(head.dates))
        # The dialect reads a heading such as "Builds:" with the orders that it governs.
        governs = present and head.mark == "typed" and head.times[0] in _OF_A_STEP
        listed = "" if present and head.mark == "phase" else head.text  # else it is "ignored"
        found[-1].lines.extend((line,) if governs else ("", listed, "", head.rest))
    return found


def by_branch(section: Section) -> list[Section]:
    """No order in one of njudge's IF blocks is entered for this phase."""
    if section.bar or not _BRANCH.search("\n".join(section.lines)):
        return [section]
    found, depth = [Section([])], 0
    for line in section.lines:
        if _IF.match(line):
            depth += 1
            found.append(Section([line, ""], "An order for this phase cannot have a condition."))
        elif depth and _BRANCH.match(line):
            found[-1].lines.extend(("", line, ""))
            depth -= "end" in line.lower()
            if not depth:
                found.append(Section([]))
        else:
            found[-1].lines.append(line)
    return found


def heading(dialect: Dialect[Any], line: str) -> Heading | None:
    """It is made of words for a time, and ends its line or has a colon, unless it says PHASE."""
    line = line.strip()
    start = len(_MARK.findall(line[:_LONGEST])[0])
    command, times, end = bool(_PHASE.match(line, start)), list[str](), start
    for token in _TOKEN.finditer(line[:_LONGEST], start):
        words = [*_words(token)]
        if command and not _TOKEN.search(line, token.end()) and times:
            words = [_STEPS.get(word, word) for word in words]  # "PHASE Fall 1901 M"
        if command and not times and len(words[0]) == 1:
            words = [_SEASONS.get(word, word) for word in words]  # "PHASE F 1901 M"
        words = [_in_full(word, dialect.calendar) if command else word for word in words]
        timely = [w for w in words if w in dialect.calendar.words or w in _LATER or w.isdigit()]
        padding = words[0] in _PADDING or (words[0] in dialect.lexicon.powers and not command)
        if not (timely or padding) or (times and {":", "]"} & {*line[end : token.start()]}):
            break
        times, end = times + timely, token.end()
    rest = line[end:].lstrip(" :;,.-=*_)]")
    if command and (times or len(rest.split()) < 4):
        named = Heading(line[:end], times, rest, "phase")
        return named if times else Heading(line, [rest], "", "phase")
    if rest and times and line.startswith("[") and line.startswith("]", end):
        return Heading(line[: end + 1], times, rest, "tag")
    closed = not rest or line[end:].lstrip(" *_").startswith(":")
    counts = _IF.match(line) and any(len(word) == 1 for word in times)  # "If 2 builds:"
    if closed and not (counts or all(map(str.isdigit, times))):
        return Heading(line[:end] if rest else line, times, rest, "typed")
    return _loose(dialect, line)


def _loose(dialect: Dialect[Any], line: str) -> Heading | None:
    """Any other words that end in a colon and name another season."""
    if not line.endswith(":") or len(line) > _LONGEST or _IF.match(line):
        return None
    seasons = [
        word
        for word in _SEASON.findall(line.lower())
        if dialect.calendar.now and dialect.calendar.words.get(word) is False
    ]
    return Heading(line, seasons[:1], "", "loose") if seasons else None


def _words(token: re.Match[str]) -> Iterator[str]:
    if not token["season"]:
        yield token[0].casefold()
        return
    yield from (_SEASONS[token["season"].lower()], token["year"])
    if token["step"]:
        yield _STEPS[token["step"].lower()]


def _in_full(word: str, calendar: Calendar) -> str:
    """njudge lets a PHASE line cut its words short."""
    begun = (full for full in calendar.words if len(word) > 1 and full.startswith(word))
    return word if word in _PADDING else next(begun, word)


def _is_now(head: Heading, calendar: Calendar) -> bool:
    years = (str(calendar.year), f"{calendar.year % 100:02}")
    return all(calendar.words.get(word) or word in years for word in head.times)


def _barred(head: Heading, calendar: Calendar) -> Section:
    now = f"this is {calendar.now}" if calendar.now else "the letter began with another phase"
    why = (
        f'It stands under "{head.text[:_LONGEST]}", but {now}. Orders for another phase are not '
        "kept: send them when it opens."
    )
    return Section([], why, head)
