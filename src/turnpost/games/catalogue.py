"""Diplomacy variants, as the North American Variant Bank numbered them.

catalogue.csv is a model's transcription, row by row, of a poor scan of the catalogue update and
cross-index in ARDA #9 (Rod Walker, 1982). `doubt` says what is uncertain in a row.
"""

import csv
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from turnpost.games.installed import game_names
from turnpost.text import unaccented


class Variant(NamedTuple):
    number: str  # class and serial, then the players where known: ts11/09
    miller: str  # its older designators
    name: str
    designer: str
    game: str  # the name under which it can be installed
    doubt: str

    @property
    def codes(self) -> set[str]:
        return {self.number, self.number.partition("/")[0], *self.miller.split()} - {""}

    @property
    def words(self) -> list[str]:
        return _words(" ".join((*self.codes, self.name, self.designer, self.game)))

    @property
    def playable(self) -> bool:
        return self.game in game_names()

    @property
    def heading(self) -> str:
        by = f", by {self.designer}" if self.designer else ""
        return f"{self.number or '(no number)'}  {self.name or '(name lost)'}{by}"

    @property
    def notes(self) -> list[str]:
        notes = [
            self.miller and f"Miller designator: {', '.join(self.miller.split())}.",
            self.doubt and f"Doubtful: {self.doubt}.",
            self.playable and f"Can be played here, as {self.game}.",
        ]
        return [note for note in notes if note]


@cache
def variants() -> list[Variant]:
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8", newline="") as file:
        return [Variant(**row) for row in csv.DictReader(file)]


def look_up(words: str) -> list[Variant]:
    """By number or designator; else those with a word that begins with each of these."""
    code = words.strip().lstrip("*").casefold()
    if exact := [variant for variant in variants() if code in variant.codes]:
        return exact
    wanted = _words(words)
    return [
        variant
        for variant in variants()
        if all(any(word.startswith(start) for word in variant.words) for start in wanted)
    ]


def game_for(word: str) -> str:
    """The game that a catalogue number stands for. Any other word is left as it is."""
    playable = (variant for variant in variants() if variant.game and word in variant.codes)
    return next((variant.game for variant in playable), word)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", unaccented(text).casefold())
