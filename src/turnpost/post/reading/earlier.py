"""The judge's earlier letters as one stream of keys, in which any row of a reply can be sought."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from turnpost.post.reading.rows import plain

CLUE = 12  # characters of key by which a place is found
SENTENCE = 20  # this much of the judge's prose is never typed by chance
WRAPPED_AT = 72  # the width of the judge's letters
_ITEM = re.compile(r" *([-*|]|\w{1,3}\.|[A-Z][\w' ,]{0,30}:) ")
_NUMBERED = re.compile(r" *\d+\. ")
_REMARK = re.compile(r" +[A-Z][\w ]{1,12}: ")


class Passage(NamedTuple):
    """A line as it was before the judge wrapped it. Unless it is prose, it may be an order."""

    start: int
    stop: int
    letter: int
    indented: bool
    prose: bool
    remark: bool  # it stands under a numbered order, as "Cost: 4" does


class Earlier:
    def __init__(self, letters: Sequence[str]) -> None:
        self.passages: list[Passage] = []
        self.edges: set[int] = set()  # where words begin and end
        self.places: dict[str, list[int]] = defaultdict(list)  # by clue, or by a whole short line
        self.ends: set[int] = set()  # of letters
        words, at = [], 0
        for number, letter in enumerate(letters):
            for text, remark in _unwrapped(letter):
                start = at
                for word in re.findall(r"[^\W_]+", plain(text)):
                    words.append(word)
                    self.edges.update((at, at := at + len(word)))
                prose = text[0] != " " and text[-1] in ".:!?" and not _ITEM.match(text)
                if at > start:
                    self.passages.append(Passage(start, at, number, text[0] == " ", prose, remark))
            self.ends.add(at)
            words.append("\n")
            at += 1
        self.stream = "".join(words)
        self._starts = [passage.start for passage in self.passages]
        for edge in sorted(self.edges):
            self.places[self.stream[edge : edge + CLUE]].append(edge)
        self.items = {self.stream[one.start : one.stop] for one in self.passages if one.indented}
        self.sentences: dict[str, Passage] = {}  # by their openings
        for one in reversed(self.passages):
            if one.stop - one.start < CLUE:
                self.places[self.stream[one.start : one.stop]].append(one.start)
            elif one.prose and one.stop - one.start >= SENTENCE:
                self.sentences[self.stream[one.start : one.start + SENTENCE]] = one

    def passage(self, at: int) -> Passage:
        return self.passages[bisect_right(self._starts, at) - 1]

    def within(self, start: int, stop: int) -> list[Passage]:
        first, last = (bisect_right(self._starts, at) for at in (start, stop - 1))
        return self.passages[first - 1 : last]

    def has_prose(self, start: int, stop: int) -> bool:
        """Whether only the judge would write this. An order may stand within its sentences."""
        return any(
            one.prose
            and min(stop, one.stop) - max(start, one.start) >= SENTENCE
            and (start <= one.start or stop > one.stop)
            for one in self.within(start, stop)
        )


def _unwrapped(letter: str) -> Iterator[tuple[str, bool]]:
    for paragraph in re.split(r"\n\s*\n", letter.strip("\n")):
        texts: list[str] = []
        above = ""
        for line in filter(None, map(str.rstrip, paragraph.split("\n"))):
            full = len(above) <= WRAPPED_AT < len(f"{above} {line.split()[0]}")
            if texts and full and not _ITEM.match(line):
                texts[-1] += f" {line}"
            else:
                texts.append(line)
            above = line
        for text in texts:
            yield text, bool(_NUMBERED.match(texts[0]) and _REMARK.match(text))
