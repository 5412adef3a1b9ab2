"""Diplomacy variants, as the North American Variant Bank numbered them.

catalogue.csv is a model's transcription, row by row, of a poor scan of the catalogue update and
cross-index in ARDA #9 (Rod Walker, 1982). `doubt` says what is uncertain in a row.
"""

import csv
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from turnpost.games.installed import game_names, numbered
from turnpost.text import unaccented


class Variant(NamedTuple):
    number: str  # class and serial, then the players where known: ts11/09
    miller: str  # its older designators
    name: str
    designer: str
    game: str  # the name under which it can be played here, if it can
    doubt: str

    @property
    def codes(self) -> set[str]:
        return {self.number, self.number.partition("/")[0], *self.miller.split()} - {""}

    @property
    def words(self) -> list[str]:
        return _words(" ".join((*self.codes, self.name, self.designer, self.game)))

    @property
    def playable(self) -> bool:
        return bool(self.game)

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


def variants(folder: str | None = None) -> list[Variant]:
    """With those of the host's folder of variants that give a number, listed or not."""
    rows = list(_printed())
    for game, number, title in numbered(folder):
        serial = number.partition("/")[0]
        same = (at for at, row in enumerate(rows) if serial in row.codes and not row.game)
        if (at := next(same, None)) is None:
            rows.append(Variant(number, "", title, "", game, ""))
        else:
            fuller = max(rows[at].number, number, key=len)
            rows[at] = rows[at]._replace(number=fuller, name=rows[at].name or title, game=game)
    return rows


@cache
def _printed() -> list[Variant]:
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8", newline="") as file:
        rows = [Variant(**row) for row in csv.DictReader(file)]
    installed = game_names()
    return [row if row.game in installed else row._replace(game="") for row in rows]


def look_up(words: str, folder: str | None = None) -> list[Variant]:
    """By number or designator; else those with a word that begins with each of these."""
    code, known = words.strip().lstrip("*").casefold(), variants(folder)
    if exact := [variant for variant in known if code in variant.codes]:
        return exact
    wanted = _words(words)
    return [
        variant
        for variant in known
        if all(any(word.startswith(start) for word in variant.words) for start in wanted)
    ]


def game_for(word: str, folder: str | None = None) -> str:
    """The game that a catalogue number stands for. Any other word is left as it is."""
    if word in game_names(folder):
        return word
    playable = (variant for variant in variants(folder) if variant.game and word in variant.codes)
    return next((variant.game for variant in playable), word)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", unaccented(text).casefold())
