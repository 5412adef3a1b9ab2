"""A variant as another judge's files give it, before its names are made fit for letters."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from turnpost.errors import TurnpostError
from turnpost.games.datafiles import LONGEST
from turnpost.games.diplomacy.board_file import Builds, Season, UnitKind
from turnpost.text import read_file


class Line(NamedTuple):
    """Where something was read."""

    file: str
    number: int
    text: str = ""

    @property
    def where(self) -> str:
        return f"{self.file}, line {self.number}"

    def fault(self, sentence: str) -> TurnpostError:
        return TurnpostError(f"{self.where}: {sentence}")


@dataclass
class Province:
    line: Line
    name: str
    abbreviations: list[str]  # the first is its key in the draft
    sea: bool = False
    centre: bool = False
    impassable: bool = False
    convoys: bool = False
    frozen_in: Season | None = None


class Border(NamedTuple):
    """One direction of it. Each end is a province's key, with any coast: "stp/nc"."""

    line: Line
    unit: UnitKind
    start: str
    end: str
    weak: bool = False
    shut_in: Season | None = None


class Piece(NamedTuple):
    line: Line
    kind: str  # "A" or "F"
    at: str


@dataclass
class Nation:
    line: Line
    name: str
    adjective: str = ""
    letter: str = ""
    aliases: list[str] = field(default_factory=list)
    homes: list[str] = field(default_factory=list)
    owns: list[str] | None = None  # None for its homes
    units: list[Piece] = field(default_factory=list)


@dataclass
class Draft:
    title: str
    judge: str
    first_year: int = 1901
    opens_with_builds: bool = False
    victory: int | None = None  # None for more than half the centres
    builds: Builds = "at home"
    provinces: dict[str, Province] = field(default_factory=dict)
    borders: list[Border] = field(default_factory=list)
    nations: list[Nation] = field(default_factory=list)
    unplayable: dict[str, Line] = field(default_factory=dict)  # each rule, and where it first is
    notes: list[str] = field(default_factory=list)  # for the host: what was assumed or changed

    def refuse(self, rule: str, line: Line) -> None:
        self.unplayable.setdefault(rule, line)

    def stop_if_unplayable(self) -> None:
        if self.unplayable:
            rules = "".join(f"\n  {line.where}: {rule}" for rule, line in self.unplayable.items())
            raise TurnpostError(f"{self.title} has rules that turnpost cannot play:{rules}")

    def begin(self, line: Line, year: int, season: str, step: str) -> None:
        """`season` and `step` are initials. Judges differ on the season in which builds fall."""
        self.opens_with_builds = step in "AB"
        self.first_year = year + self.opens_with_builds
        if not self.opens_with_builds and (season, step) != ("S", "M"):
            self.refuse("a first phase that is neither spring moves nor builds", line)
        if self.first_year < 1:
            self.first_year = 1
            self.notes.append("It begins before Christ. Here its years count up from 1.")


def text_of(path: Path) -> str:
    if path.is_file() and path.stat().st_size > 4 * LONGEST:
        raise TurnpostError(f"{path} is larger than the limit of {4 * LONGEST:,} bytes.")
    return read_file(path)


def lines_of(path: Path) -> Iterator[Line]:
    """Those that are neither blank nor comments."""
    for number, text in enumerate(text_of(path).split("\n"), 1):
        if text.strip() and not text.lstrip().startswith("#"):
            yield Line(path.name, number, text.rstrip())


def beside(path: Path, name: str) -> Path | None:
    """A file in the same folder, in whatever case a copy from another system has left its name."""
    alike = (file for file in sorted(path.parent.iterdir()) if file.name.lower() == name.lower())
    return min((f for f in alike if f.is_file()), key=lambda f: f.name != name, default=None)
