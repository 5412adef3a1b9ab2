"""The phases of a year, in order. A phase with nothing to do is passed over."""

from collections import Counter

from turnpost.games.diplomacy.board import Board, space_of
from turnpost.games.diplomacy.judging import adjustments, movement, placement, retreats
from turnpost.games.diplomacy.judging.editions import Edition
from turnpost.games.diplomacy.judging.results import Given, Played
from turnpost.games.diplomacy.position import Position, Unit, When


def opening(board: Board) -> Position:
    powers, year = board.powers, board.first_year
    units = {
        space_of(at): Unit(seat, kind, at)
        for seat, power in powers.items()
        for kind, at in map(str.split, power.units)
    }
    centres = {at: seat for seat, power in powers.items() for at in power.first_centres}
    winter = Position(When("W", year - 1, "A"), units, centres)
    if board.opens_with == "builds" and adjustments.due(board, winter):
        return winter
    choosing = any(power.choices for power in powers.values())
    return Position(When("W", year - 1, "P") if choosing else When("S", year, "M"), units, centres)


def play(board: Board, edition: Edition, position: Position, given: Given) -> Played:
    match position.when.step:
        case "M":
            played = movement.play(board, edition, position, given)
        case "R":
            played = retreats.play(board, position, given)
        case "A":
            played = adjustments.play(board, edition, position, given)
        case "P":
            played = placement.play(board, position, given)
    return Played(played.results, _next(board, played.after), sorted(played.disbanded))


def winner(board: Board, position: Position) -> str | None:
    """A power that has the centres to win, and more than any other."""
    counts = Counter(position.centres.values())
    most = max(counts.values(), default=0)
    leaders = [power for power, count in counts.items() if count == most]
    return leaders[0] if most >= board.victory and len(leaders) == 1 else None


def _next(board: Board, position: Position) -> Position:
    when, units, centres = position.when, position.units, position.centres
    if position.dislodged:
        return Position(When(when.season, when.year, "R"), units, centres, position.dislodged)
    if when.season == "S":
        return Position(When("F", when.year, "M"), units, centres)
    if when.season == "F":
        centres = centres | {at: unit.power for at, unit in units.items() if at in board.centres}
        winter = Position(When("W", when.year, "A"), units, centres)
        if adjustments.due(board, winter):
            return winter
    return Position(When("S", when.year + 1, "M"), units, centres)
