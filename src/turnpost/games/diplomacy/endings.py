"""The ways in which a game ends by itself, as its GM chose them."""

from collections import Counter

from msgspec import Struct

from turnpost.errors import TurnpostError
from turnpost.games import extras, wording
from turnpost.games.contract import Data, Phase
from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.judging import phases
from turnpost.games.diplomacy.position import Position
from turnpost.games.diplomacy.state import State
from turnpost.resources import TEMPLATES

QUIET_YEARS = 5
MOST_YEARS = 50

NEWS = TEMPLATES / "diplomacy/news.txt"


class Limits(Struct, frozen=True):
    """When a game that nobody has won is drawn. Nought is never."""

    first_year: int
    quiet_years: int = QUIET_YEARS  # with no centre changing hands
    most_years: int = MOST_YEARS
    last_year: int = 0  # unlike the others, this spares the players its last adjustments

    @property
    def final_year(self) -> int | None:
        return self.last_year or (self.most_years and self.first_year + self.most_years - 1) or None

    def drawn_after(self, state: State) -> int | None:
        """The year at whose end the game is drawn, as things stand."""
        quiet = self.quiet_years and state.last_change + self.quiet_years
        return min(filter(None, (quiet, self.final_year)), default=None)


def limits(data: Data, first_year: int) -> Limits:
    """Unless the host says otherwise, they are those that bots need."""
    last_year, quiet = int(data.get(extras.LAST_YEAR, 0)), data.get(extras.STALEMATE)
    most_years = 0 if last_year or quiet == "0" else MOST_YEARS
    return Limits(first_year, int(quiet or QUIET_YEARS), most_years, last_year)


def check(board: Board, opening: Position, limits: Limits) -> None:
    """That the game can be won, and is not over before it begins."""
    most, every = max(Counter(opening.centres.values()).values(), default=0), len(board.centres)
    if board.victory > every:
        raise TurnpostError(f"The board has only {every} centres, so VICTORY cannot be more.")
    if board.victory <= most:
        raise TurnpostError(f"A power begins with {most} centres, so VICTORY must be more.")
    if 0 < limits.last_year < opening.when.year + (opening.when.season == "W"):
        raise TurnpostError(f"The game begins in {opening.when.name}, so LAST YEAR is too early.")


def reached(board: Board, state: State, limits: Limits) -> Phase | None:
    when, centres = state.position.when, Counter(state.position.centres.values())
    spring = when.season == "S" and when.step == "M"
    if winner := phases.winner(board, state.position):
        victory, count = "solo", centres[winner]
    elif limits.last_year and when.year + (when.step == "A") > limits.last_year:
        victory, count = "last year", limits.last_year
    elif spring and 0 < limits.quiet_years < when.year - state.last_change:
        victory, count = "stalemate", limits.quiet_years
    elif spring and 0 < limits.most_years <= when.year - limits.first_year:
        victory, count = "last year", limits.first_year + limits.most_years - 1
    else:
        return None
    winners = (winner,) if winner else ()
    names = [board.powers[seat].name for seat in winners or board.powers if centres[seat]]
    outcome = wording.macros(NEWS).ending(victory, names, count)
    return Phase("The end", (), outcome=outcome, winners=winners, victory=victory)
