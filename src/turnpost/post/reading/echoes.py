"""Compares a reply with the letter that it answers, word by word, so wrapping does not matter.

That finds quotes which nothing marks, and the writer's own lines inside a quote.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from turnpost.post.reading.lines import Line, Role, set_aside, still_new
from turnpost.text import clean, unaccented

OPENING_WORDS = 5  # this much of the letter's beginning is a quote
PASSAGE_WORDS = 12  # elsewhere it takes this much, over two lines: orders repeat single lines
WRAPPED_AT = 72  # the width of the judge's letters
_NUMBERED = re.compile(r" *\d+\. ")
_LINKS = re.compile(r"<(?:https?|mailto|tel):[^<>\s]*>|\[(?:image|cid):[^\[\]]*\]")


@dataclass
class Run:
    """Lines of the reply that repeat the earlier letter's words from `start` up to `end`."""

    lines: list[Line]
    start: int
    end: int
    role: Role = Role.NEW

    @property
    def span(self) -> range:
        return range(self.start, self.end)

    def crosses(self, starts: list[int]) -> bool:
        return bisect_left(starts, self.start + 1) < bisect_left(starts, self.end)


class Earlier:
    def __init__(self, text: str) -> None:
        self.words: list[str] = []
        self.line_starts: list[int] = []
        self.item_starts: list[int] = []  # the same, without the wrapped ends of a list's items
        self.paragraph_starts: list[int] = []
        self.remark_starts: set[int] = set()  # lines under a numbered order, such as its price
        self._places: dict[tuple[str, ...], list[int]] = defaultdict(list)
        numbered = False
        for above, line in pairwise(["", *clean(text).split("\n")]):
            if not above.strip():
                self.paragraph_starts.append(len(self.words))
                numbered = bool(_NUMBERED.match(line))
            if not (words := _words(line)):
                continue
            if len(words) < 3:
                self._places[tuple(words)].append(len(self.words))
            self.line_starts.append(len(self.words))
            if not _hangs(above, line):
                self.item_starts.append(len(self.words))
                if numbered and not _NUMBERED.match(line):
                    self.remark_starts.add(len(self.words))
            self.words += words
        for at in range(len(self.words) - 2):
            self._places[tuple(self.words[at : at + 3])].append(at)

    def has(self, words: list[str], at: int) -> bool:
        return self.words[at : at + len(words)] == words

    def find(self, words: list[str], near: int) -> int | None:
        places = self._places.get(tuple(words[:3]), [])
        onward = bisect_left(places, near)
        likely = [0, *places[onward : onward + 20], *places[:20]]
        return next((at for at in likely if self.has(words, at)), None)

    def begins_line(self, at: int) -> bool:
        return bisect_left(self.line_starts, at) < bisect_left(self.line_starts, at + 1)

    def is_passage(self, run: Run) -> bool:
        return len(run.span) >= PASSAGE_WORDS and run.crosses(self.item_starts)


def compare(lines: list[Line], earlier: Earlier) -> None:
    worded = [line for line in lines if line.role is not Role.INTRO and _words(line.text)]
    echoes: list[Run] = []
    for run in _runs(worded, earlier):
        resumed = [echo for echo in echoes[-2:] if echo.end == run.start]
        run.role = _role_of(run, next(iter(resumed or echoes[-1:]), None), earlier)
        if run.role is not Role.NEW:
            echoes.append(run)
    echoes = _without_copies(echoes, earlier)
    for run in echoes:
        set_aside(run.lines, run.role)
    _take_ruled_lines(lines, echoes)
    _sort_the_rest(worded, echoes, len(earlier.words))
    _list_strays_in_marked_quote(worded, echoes, any(line.role is Role.INTRO for line in lines))


def _runs(lines: list[Line], earlier: Earlier) -> list[Run]:
    runs: list[Run] = []
    run, resume = None, 0
    for line in lines:
        words = _words(line.text)
        if run and earlier.has(words, run.end) and _carries_on(run, line, earlier):
            run.lines.append(line)
            run.end += len(words)
        elif (at := resume if earlier.has(words, resume) else earlier.find(words, resume)) is None:
            run = None
        else:
            runs.append(run := Run([line], at, at + len(words)))
        if run and (len(run.lines) > 1 or run.start in (0, resume)):
            resume = run.end
    return runs


def _carries_on(run: Run, line: Line, earlier: Earlier) -> bool:
    """Where the quoting stops the writer begins, unless a client wrapped a line without marks."""
    last = run.lines[-1]
    if (bool(last.depth), last.under) == (bool(line.depth), line.under):
        return True
    return bool(run.lines[0].depth) and (bool(line.depth) or not earlier.begins_line(run.end))


def _role_of(run: Run, previous: Run | None, earlier: Earlier) -> Role:
    """A run is new if the writer may well have typed it."""
    first, length = run.lines[0], run.end - run.start
    if first.depth or (run.start == 0 and length >= min(OPENING_WORDS, len(earlier.words))):
        return Role.QUOTE
    passage = earlier.is_passage(run)
    if first.under:
        return Role.QUOTE if passage or not previous or run.start >= previous.end else Role.NEW
    if previous and not previous.lines[0].depth and run.start == previous.end:
        return previous.role
    return Role.IGNORED if passage else Role.NEW


def _without_copies(echoes: list[Run], earlier: Earlier) -> list[Run]:
    """Words that the quote holds as well were given again by the writer, as last turn's orders.

    Orders stand within one paragraph. A wider copy shows that the letter is there twice.
    """
    quoted = Counter(at for run in echoes if run.role is Role.QUOTE for at in run.span)
    kept = []
    for run in reversed(echoes):
        own = run.role is Role.QUOTE
        if run.lines[0].depth or any(quoted[at] <= own for at in run.span):
            kept.append(run)
        elif not run.start or run.crosses(earlier.paragraph_starts):
            return echoes
        elif not earlier.remark_starts.isdisjoint(run.span):
            kept.append(run)
        elif own:
            quoted.subtract(run.span)
    return kept[::-1]


def _take_ruled_lines(lines: list[Line], echoes: list[Run]) -> None:
    """Having no words, they are in no run, but those in the midst of one go with it."""
    place = {line: at for at, line in enumerate(lines)}
    for run in echoes:
        set_aside(still_new(lines[place[run.lines[0]] : place[run.lines[-1]]]), run.role)


def _sort_the_rest(lines: list[Line], echoes: list[Run], length: int) -> None:
    """In an unmarked quote, a line is new if it is plainly put in; if in doubt, it is listed."""
    run_of = {id(line): run for run in echoes for line in run.lines}
    strays: list[Line] = []
    reached = None
    for line in [*lines, None]:
        run = run_of.get(id(line))
        if line and not run:
            strays += [line] if line.under and not line.depth else []
            continue
        inserted = reached == (run.start if run else length)
        for stray in strays:
            stray.role = Role.NEW if inserted and stray.under == 1 else Role.IGNORED
        strays = []
        reached = run.end if run and line and line.under == 1 else None


def _list_strays_in_marked_quote(lines: list[Line], echoes: list[Run], introduced: bool) -> None:
    """A line typed behind a quote mark is never obeyed, but its writer should be told."""
    echoed = {id(line) for run in echoes for line in run.lines}
    quoted = [line for line in lines if line.depth == 1]
    first = next((at for at, line in enumerate(quoted) if id(line) in echoed), None)
    strays = [line for line in quoted[first:] if id(line) not in echoed]
    if len(strays) * 2 <= len(quoted) or (not introduced and len(strays) <= 20):
        set_aside(strays, Role.IGNORED)


def _hangs(above: str, line: str) -> bool:
    return line[0] == " " and len(above) <= WRAPPED_AT < len(f"{above} {line.split()[0]}")


def _words(text: str) -> list[str]:
    """Without case, accents or punctuation, all of which a client may change."""
    return re.findall(r"[^\W_]+", unaccented(_LINKS.sub("", text)).casefold())
