"""Subtracts the judge's own words from a reply.

Its prose is always taken out. A line that could be an order is taken out once, and only where it
stands in a quote, so the same order typed by the player is left.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from turnpost.post.reading import quote_matching
from turnpost.post.reading.earlier import Earlier, Passage
from turnpost.post.reading.quote_matching import Repeat
from turnpost.post.reading.rows import Row

Run = list[Repeat]

_LOST_ACCENT = re.compile(r"\w[?\ufffd]+\w")


def subtract(rows: list[Row], letters: Sequence[str]) -> list[Row]:
    """Marks the judge's rows as gone, and clears or casts doubt on the rows among them."""
    if any(_LOST_ACCENT.search(row.text) for row in rows):
        letters = [*letters, *(re.sub(r"[^\0-\x7f]", "", t) for t in letters if not t.isascii())]
    earlier = Earlier(letters)
    if not earlier.passages:
        return rows
    rows, found = quote_matching.find(rows, earlier)
    taken = bytearray(len(earlier.stream))
    with_prose = [run for run in found if earlier.has_prose(run[0].start, run[-1].stop)]
    with_prose.sort(key=lambda run: (not run[0].row.doubt, run[0].start - run[-1].stop))
    for run in with_prose:
        _take_quote(run, taken, earlier)
    _open_unmarked_quote(rows, with_prose, found)
    _take_fragments(found, taken, earlier)
    repeats = [repeat for run in found for repeat in run if repeat.row.gone]
    _doubt_typed_ending(repeats, earlier)
    _sort_the_rest(rows, repeats, earlier)
    return rows


def _take(run: Run, taken: bytearray) -> None:
    for repeat in run:
        repeat.row.gone = True
        taken[repeat.start : repeat.stop] = b"\1" * (repeat.stop - repeat.start)


def _take_quote(run: Run, taken: bytearray, earlier: Earlier) -> None:
    """Rows that another run has too were typed again, unless they show a second quote."""
    for again, group in groupby(run, key=lambda repeat: 1 in taken[repeat.start : repeat.stop]):
        part = list(group)
        if not again or earlier.has_prose(part[0].start, part[-1].stop):
            _take(part, taken)


def _open_unmarked_quote(rows: list[Row], with_prose: list[Run], found: list[Run]) -> None:
    """With neither marks nor an introduction, a quote begins where the judge's words do."""
    if with_prose and not with_prose[0][0].row.doubt:
        first = next(run[0].row for run in found if run[-1].row.gone and not run[0].row.doubt)
        for row in rows[rows.index(first) :]:
            row.under, row.doubt = row.under or 1, "quote"


def _take_fragments(found: list[Run], taken: bytearray, earlier: Earlier) -> None:
    """Runs with no prose in them: what is left of a trimmed quote, or the writer's own orders."""
    quoted = {earlier.passage(run[0].start).letter for run in found if run[-1].row.gone}
    following: list[Repeat | None] = [None]
    for run in reversed(found[1:]):
        following.append(next((repeat for repeat in run if repeat.row.gone), following[-1]))
    above = None
    for run, below in zip(found, reversed(following), strict=False):
        first = earlier.passage(run[0].start)
        fresh = 1 not in taken[run[0].start : run[-1].stop]
        fresh = fresh and (not quoted or first.letter in quoted)
        if fresh and run[0].row.doubt and _is_in_place(run, above, below, earlier):
            _take(run, taken)
        elif fresh and (_keeps_indent(run[0], earlier) or len(run) > 2):
            for repeat in run:
                repeat.row.echo, repeat.row.doubt = not repeat.row.doubt, "quote"
        for repeat in run:
            passage = earlier.passage(repeat.start)
            repeat.row.gone |= passage.remark and run[0].start <= passage.start
        above = run[-1] if run[-1].row.gone and (fresh or run[0].row.doubt) else above


def _is_in_place(run: Run, above: Repeat | None, below: Repeat | None, earlier: Earlier) -> bool:
    start, stop = run[0].start, run[-1].stop
    first = earlier.passage(start)
    above, below = (
        repeat if repeat and earlier.passage(repeat.start).letter == first.letter else None
        for repeat in (above, below)
    )
    if (above and above.stop == start) or (below and below.start == stop):
        return True
    if (above and above.stop > start) or (below and below.start < stop):
        return False
    key = run[0].row.key
    if len(run) < 4 and any(
        key[:length] in earlier.items for length in range(4, min(len(key), 60))
    ):
        return False  # "F Trieste" filled in, which happens to equal "F Trieste holds"
    if start > first.start:
        return first.prose or (run[0].row.marked and stop != first.stop)
    return run[0].row.marked or not _lost_indent(run[0], earlier) or bool(above and below)


def _keeps_indent(repeat: Repeat, earlier: Earlier) -> bool:
    passage = earlier.passage(repeat.start)
    return passage.start == repeat.start and passage.indented and repeat.row.text[0].isspace()


def _lost_indent(repeat: Repeat, earlier: Earlier) -> bool:
    passage = earlier.passage(repeat.start)
    return passage.start == repeat.start and passage.indented and not repeat.row.text[0].isspace()


def _doubt_typed_ending(repeats: list[Repeat], earlier: Earlier) -> None:
    """An order typed below a quote may be just the example that was trimmed from it."""
    if any(_keeps_indent(repeat, earlier) for repeat in repeats):
        while not repeats[-1].row.marked and _lost_indent(repeats[-1], earlier):
            repeats.pop().row.gone = False


def _sort_the_rest(rows: list[Row], repeats: list[Repeat], earlier: Earlier) -> None:
    """Looks at each gap between the judge's rows, to tell what was put in from what was edited."""
    place = {row: at for at, row in enumerate(rows)}
    widest = max((repeat.stop - repeat.start for repeat in repeats), default=0)
    edited: set[Passage] = set()
    for above, below in pairwise([None, *repeats, None]):
        between = rows[place[above.row] + 1 if above else 0 : place[below.row] if below else None]
        if above and (above.stop == below.start if below else above.stop in earlier.ends):
            for row in between:  # no word of the judge's is missing here
                row.gone |= bool(below and not row.key and row.text.strip())
                if row.under == 1 and not (row.marked or above.row.marked or row.intro):
                    row.doubt = ""
        else:
            others = [row for row in between if row.key and not row.intro]
            edited.update(_edited(above, below, others, widest, earlier))
    for repeat in repeats:
        if earlier.passage(repeat.start) in edited:
            repeat.row.gone, repeat.row.doubt = False, "quote"


def _edited(
    above: Repeat | None, below: Repeat | None, others: list[Row], widest: int, earlier: Earlier
) -> Iterator[Passage]:
    """Orders that the gap breaks into, which are given whole so that none loses its condition."""
    ends = [(above, above.stop)] if above else []
    for repeat, edge in ends + ([(below, below.start)] if below else []):
        item = earlier.passage(edge - (repeat is above))
        if item.prose or item.remark or edge in (item.start, item.stop):
            continue
        inside = above and below and item.start <= above.stop < below.start <= item.stop
        retyped = any(row.doubt and row.marked == repeat.row.marked for row in others)
        unwrapped = item.stop - item.start <= widest  # so no client's line break parted it
        if (inside and (retyped or unwrapped)) or (retyped and len(others) == 1):
            yield item
