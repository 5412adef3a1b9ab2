"""Finds the runs of rows that repeat the judge's words, wherever their lines were broken."""

from bisect import bisect_left
from typing import NamedTuple

from turnpost.post.reading.earlier import CLUE, SENTENCE, Earlier
from turnpost.post.reading.rows import Row, key_of

_PLACES_SEEN, _PLACES_TRIED = 100, 10


class Repeat(NamedTuple):
    """A row, and its place in `Earlier.stream`."""

    row: Row
    start: int
    stop: int


def find(rows: list[Row], earlier: Earlier) -> tuple[list[Row], list[list[Repeat]]]:
    """The rows, cut where a sentence of the judge's shares one with other words, and the runs."""
    worded = [row for row in rows if row.key]
    pieces = {row: [row] for row in rows}
    whole = worded[:]
    runs: list[list[Repeat]] = []
    at = resume = 0

    def cut(length: int) -> Row:
        """The row at `at` loses its first `length` characters of key, which are returned."""
        head, worded[at] = _cut(worded[at], length)
        pieces[whole[at]][-1:] = head, worded[at]
        return head

    while at < len(worded):
        ahead = "".join(row.key for row in worded[at + 1 : at + 4])[:SENTENCE]
        tries = (
            _follow(worded, at, start, earlier)
            for start in _starts(worded[at].key, ahead, resume, earlier)
        )
        run, stop = max(tries, key=lambda one: _fit(one[0], earlier), default=([], 0))
        if not run:
            offset = _sentence_inside(worded[at].key, ahead, earlier)
            if offset and len(pieces[whole[at]]) < 20:
                cut(offset)
            else:
                at += 1
            continue
        at += len(run)
        if stop:
            at -= 1
            run[-1] = run[-1]._replace(row=cut(stop))
        runs.append(run)
        if run[0].start == resume or earlier.has_prose(run[0].start, run[-1].stop):
            resume = run[-1].stop
    return [piece for row in rows for piece in pieces[row]], runs


def _fit(run: list[Repeat], earlier: Earlier) -> tuple[int, bool]:
    """The longest run is best, and then one that begins a line."""
    if not run:
        return 0, False
    return run[-1].stop - run[0].start, earlier.passage(run[0].start).start == run[0].start


def _starts(key: str, ahead: str, resume: int, earlier: Earlier) -> list[int]:
    """Where a run may start: onward from the last one, and best where the next rows fit too."""
    clues = {(key[:CLUE] + ahead)[:CLUE], key[:CLUE]}
    places = sorted({at for clue in clues for at in earlier.places.get(clue, [])[:_PLACES_SEEN]})
    places = [at for at in places if earlier.stream.startswith(key, at)]
    places.sort(key=lambda at: (not earlier.stream.startswith(ahead, at + len(key)), at < resume))
    sentence = earlier.sentences.get(key[:SENTENCE])
    return [resume, *places[:_PLACES_TRIED], *([sentence.start] if sentence else [])]


def _follow(rows: list[Row], first: int, start: int, earlier: Earlier) -> tuple[list[Repeat], int]:
    """The run from one place, and how much of its last row it takes if it does not take all."""
    run: list[Repeat] = []
    at = start
    for row in (rows[index] for index in range(first, len(rows))):
        # Where the marks stop the writer begins, unless a client wrapped a line without them.
        unlike = row.marked != rows[first].marked
        if unlike and (row.marked or earlier.passage(at).start == at):
            break
        if not earlier.stream.startswith(row.key, at):
            stop = _end_of_prose(row.key, at, earlier)
            if stop > at and earlier.has_prose(start, stop):
                return [*run, Repeat(row, at, stop)], stop - at
            break
        run.append(Repeat(row, at, at := at + len(row.key)))
    while run and not _may_end(run[-1], rows[first].marked, earlier):
        run.pop()
    return run, 0


def _end_of_prose(key: str, at: int, earlier: Earlier) -> int:
    """How far a row that is not all the judge's begins with whole sentences of the judge's."""
    stop = at
    for one in earlier.within(at, at + len(key)) if key[0] == earlier.stream[at : at + 1] else []:
        if not key.startswith(earlier.stream[at : one.stop]):
            break
        stop = one.stop if one.prose else stop
    return stop


def _may_end(repeat: Repeat, marked: bool, earlier: Earlier) -> bool:
    if repeat.row.marked == marked:
        return repeat.stop in earlier.edges
    return repeat.stop == earlier.passage(repeat.start).stop


def _sentence_inside(key: str, ahead: str, earlier: Earlier) -> int:
    """Where a quote begins within a row. One sentence alone may be cited, as in a rumor."""
    both = key + ahead
    for at in range(1, min(len(key), 1000)):
        if one := earlier.sentences.get(both[at : at + SENTENCE]):
            length = one.stop - one.start
            rest = both[at : at + length + (0 if one.stop in earlier.ends else CLUE)]
            goes_on = len(rest) > min(length, len(key) - at) or one.stop in earlier.ends
            if goes_on and earlier.stream.startswith(rest, one.start):
                return at
    return 0


def _cut(row: Row, length: int) -> tuple[Row, Row]:
    """Punctuation stays with the words in front of it."""
    text = row.text
    at = bisect_left(range(len(text)), length + 1, key=lambda n: len(key_of(text[: n + 1])))
    return row.with_text(text[:at]), row.with_text(text[at:])
