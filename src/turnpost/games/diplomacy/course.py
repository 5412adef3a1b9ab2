"""The course of a whole game: who owes orders, and how it ends."""

from collections import Counter

from turnpost.games.contract import Phase
from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.judging import adjustments, phases
from turnpost.games.diplomacy.judging.editions import EDITIONS
from turnpost.games.diplomacy.judging.results import Given
from turnpost.games.diplomacy.position import Position
from turnpost.games.diplomacy.state import Record, State
from turnpost.text import listed

QUIET_YEARS = 5  # with no centre changing hands, after which the game is drawn
MOST_YEARS = 50

_QUIET = f"No centre has changed hands for {QUIET_YEARS} years"
_LONG = f"Nobody has won in {MOST_YEARS} years"


def owing(board: Board, position: Position) -> tuple[str, ...]:
    """A power with no centre loses all its units, so it has no adjustments to choose."""
    match position.when.step:
        case "M":
            powers = {unit.power for unit in position.units.values()}
        case "R":
            powers = {each.unit.power for each in position.dislodged.values()}
        case "A":
            powers = set(adjustments.due(board, position)).intersection(position.centres.values())
        case "P":
            powers = {seat for seat, power in board.powers.items() if power.choices}
    return tuple(seat for seat in board.powers if seat in powers)


def phase(board: Board, state: State) -> Phase:
    when, centres = state.position.when, Counter(state.position.centres.values())
    if winner := phases.winner(board, state.position):
        outcome = f"Victory goes to {board.powers[winner].name}, with {centres[winner]} centres."
        return Phase("The end", (), outcome=outcome, winners=(winner,), victory="solo")
    if when.season == "S" and when.step == "M":
        survivors = listed(power.name for seat, power in board.powers.items() if centres[seat])
        for ended, victory, reason in (
            (when.year - state.last_change > QUIET_YEARS, "stalemate", _QUIET),
            (when.year - board.first_year >= MOST_YEARS, "last year", _LONG),
        ):
            if ended:
                outcome = f"{reason}, so it is a draw between {survivors}."
                return Phase("The end", (), outcome=outcome, victory=victory)
    return Phase(when.name, owing(board, state.position), short=when.step != "M")


def advance(board: Board, state: State, given: Given) -> State:
    before = state.position
    played = phases.play(board, EDITIONS[state.edition], before, given)
    taken = {
        centre: before.centres.get(centre, "")
        for centre, owner in sorted(played.after.centres.items())
        if before.centres.get(centre) != owner
    }
    record = Record(before.when, played.results, played.disbanded, taken)
    last_change = before.when.year if taken else state.last_change
    if owing(board, before):
        return State(played.after, state.edition, last_change, [record])
    # No report opened this phase, so the next one tells of the phase before it too.
    return State(played.after, state.edition, last_change, [*state.played, record], state.rulings)
