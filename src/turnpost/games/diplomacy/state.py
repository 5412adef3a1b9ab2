"""What the host stores of a game.

Orders are kept by the host until their phase is played. So a state holds no secret, and every
view has the whole of it.
"""

from typing import Literal

from msgspec import Struct

from turnpost.games.diplomacy.judging.results import Result
from turnpost.games.diplomacy.position import Position, Unit, When


class Record(Struct, frozen=True):
    """A phase that has been played."""

    when: When
    results: list[Result]
    disbanded: list[Unit]
    taken: dict[str, str]  # the centres that changed hands, with their old owners or ""


class Edit(Struct, frozen=True, omit_defaults=True):
    """A ruling of the GM's."""

    verb: Literal["give", "add", "move", "remove"]
    unit: Unit | None = None
    place: str = ""  # the centre that is given, or where the unit was moved from
    owner: str = ""


class State(Struct, frozen=True):
    position: Position
    edition: str
    last_change: int  # the year in which a centre last changed hands
    played: list[Record] = []  # since the last report
    rulings: list[str] = []  # any that were stored as sentences; a view adds `edits` in words
    edits: list[Edit] = []  # since the last report
