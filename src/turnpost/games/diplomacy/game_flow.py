"""From one phase to the next: who owes orders, and who is left."""

from msgspec.structs import replace

from turnpost.games.contract import Phase
from turnpost.games.diplomacy import endings
from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.judging import adjustments, phases
from turnpost.games.diplomacy.judging.editions import EDITIONS
from turnpost.games.diplomacy.judging.results import Given
from turnpost.games.diplomacy.position import Position
from turnpost.games.diplomacy.state import Record, State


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


def survivors(board: Board, position: Position) -> tuple[str, ...]:
    """A power with units and no centre is left only until they are removed."""
    units = [] if position.when.step == "A" else position.units.values()
    left = {*position.centres.values(), *(unit.power for unit in units), *owing(board, position)}
    return tuple(seat for seat in board.powers if seat in left)


def phase(board: Board, state: State, limits: endings.Limits) -> Phase:
    when = state.position.when
    going_on = Phase(when.name, owing(board, state.position), short=when.step != "M")
    return endings.reached(board, state, limits) or going_on


def advance(board: Board, state: State, given: Given, reported: bool = True) -> State:
    """`reported` unless the phase is played at once, in the turn of the one before it."""
    before = state.position
    played = phases.play(board, EDITIONS[state.edition], before, given)
    taken = {
        centre: before.centres.get(centre, "")
        for centre, owner in sorted(played.after.centres.items())
        if before.centres.get(centre) != owner
    }
    record = Record(before.when, played.results, played.disbanded, taken)
    last_change = before.when.year if taken else state.last_change
    if reported and owing(board, before):
        return State(played.after, state.edition, last_change, [record])
    # No report opened this phase, so the next one tells of the phase before it too.
    records = [*state.played, record]
    return replace(state, position=played.after, last_change=last_change, played=records)
