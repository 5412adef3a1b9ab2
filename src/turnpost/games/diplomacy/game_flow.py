"""From one phase to the next: who owes orders, and when the game ends."""

from collections import Counter

from msgspec.structs import replace

from turnpost.games import wording
from turnpost.games.contract import Phase
from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.judging import adjustments, phases
from turnpost.games.diplomacy.judging.editions import EDITIONS
from turnpost.games.diplomacy.judging.results import Given
from turnpost.games.diplomacy.position import Position
from turnpost.games.diplomacy.state import Record, State
from turnpost.resources import TEMPLATES

QUIET_YEARS = 5  # with no centre changing hands, after which the game is drawn
MOST_YEARS = 50

NEWS = TEMPLATES / "diplomacy/news.txt"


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
    spring = when.season == "S" and when.step == "M"
    if winner := phases.winner(board, state.position):
        victory, count = "solo", centres[winner]
    elif spring and when.year - state.last_change > QUIET_YEARS:
        victory, count = "stalemate", QUIET_YEARS
    elif spring and when.year - board.first_year >= MOST_YEARS:
        victory, count = "last year", MOST_YEARS
    else:
        return Phase(when.name, owing(board, state.position), short=when.step != "M")
    winners = (winner,) if winner else ()
    names = [board.powers[seat].name for seat in winners or board.powers if centres[seat]]
    outcome = wording.macros(NEWS).ending(victory, names, count)
    return Phase("The end", (), outcome=outcome, winners=winners, victory=victory)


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
    records = [*state.played, record]
    return replace(state, position=played.after, last_change=last_change, played=records)
