"""What the resolver is given, and what it gives back."""

from dataclasses import dataclass
from typing import NamedTuple

from turnpost.games.diplomacy.judging.results import Why


@dataclass(slots=True, eq=False)
class Force:
    """A unit and its legal order. One that neither moves nor helps is holding or convoying."""

    power: str
    at: str
    to: str = ""
    overland: bool = True  # it can get there with no convoy
    routes: tuple[tuple[str, ...], ...] = ()  # each a chain of spaces whose fleets convoy it
    helps: "Force | None" = None  # it supports whatever that force does
    strength: int = 1  # in a move or a support
    defence: int = 1  # where it stands
    cover: int = 0  # added once to the defence of its space, however many stand there


class Relations:
    """How forces stand toward one another. These are the standard game's; a variant has others."""

    def share(self, one: Force, other: Force) -> bool:
        """Whether they can stand in one space, and so never fight."""
        return False

    def spare(self, one: Force, other: Force) -> bool:
        """Whether neither dislodges the other, helps to, or cuts its support."""
        return one.power == other.power


class Resolution(NamedTuple):
    failed: dict[Force, Why]  # moves and supports; all others succeeded
    dislodged: dict[Force, Force]  # and by whom
    carried: set[Force]  # their convoys stood
    contested: set[str]  # spaces that a failed move still fought for
