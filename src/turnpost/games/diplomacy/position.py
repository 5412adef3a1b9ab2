"""Where everything stands as a phase begins."""

from typing import Literal

from msgspec import Struct

Season = Literal["S", "F", "W"]
Step = Literal["M", "R", "A", "P"]  # movement, retreats, adjustments, placement

_SEASONS = {"S": "Spring", "F": "Fall", "W": "Winter"}
_STEPS = {"M": "", "R": " retreats", "A": " adjustments", "P": " placement"}


class When(Struct, frozen=True):
    season: Season
    year: int
    step: Step

    @property
    def code(self) -> str:
        return f"{self.season}{self.year}{self.step}"

    @property
    def name(self) -> str:
        return f"{_SEASONS[self.season]} {self.year}{_STEPS[self.step]}"


class Unit(Struct, frozen=True, order=True):
    power: str
    kind: str  # "A" or "F"
    at: str  # its location

    def __str__(self) -> str:
        return f"{self.kind} {self.at}"


class Dislodged(Struct, frozen=True):
    unit: Unit
    retreats: tuple[str, ...]  # the locations open to it


class Position(Struct, frozen=True):
    """Each table goes by space."""

    when: When
    units: dict[str, Unit]
    centres: dict[str, str]  # the owner of each that has one
    dislodged: dict[str, Dislodged] = {}

    def centres_of(self, power: str) -> list[str]:
        return [at for at, owner in self.centres.items() if owner == power]
