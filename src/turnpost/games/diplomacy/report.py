"""A state in words, for the templates to lay out."""

from collections.abc import Iterable, Mapping

from turnpost.games.diplomacy import course, prose
from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.judging import adjustments
from turnpost.games.diplomacy.judging.results import Result
from turnpost.games.diplomacy.position import Position
from turnpost.games.diplomacy.prose import named, place
from turnpost.games.diplomacy.state import Account, Line, Record, Report, Standing, State
from turnpost.text import counted, listed


def report(board: Board, state: State, seat: str) -> Report:
    position, phase = state.position, course.phase(board, state)
    task, choices = _task(board, position, seat) if seat in phase.owing else ("", [])
    due = adjustments.due(board, position) if position.when.step == "A" else {}
    standings = [
        _standing(board, position, power, 0 if phase.outcome else due.get(power, 0))
        for power in board.powers
    ]
    return Report(
        phase=position.when.name,
        over=bool(phase.outcome),
        accounts=[_account(board, state, record) for record in state.played],
        standings=[each for each in standings if each.centres or each.units],
        neutral=_places(board, board.centres - position.centres.keys()),
        task=task,
        choices=choices,
        notes=[f"The gamesmaster has ruled: {ruling}" for ruling in state.rulings]
        + ([] if phase.outcome else _warnings(board, state)),
    )


def _places(board: Board, locations: Iterable[str]) -> list[str]:
    return sorted(place(board, location) for location in locations)


def _units(board: Board, position: Position, power: str) -> list[str]:
    own = (unit for unit in position.units.values() if unit.power == power)
    return sorted(f"{unit.kind} {place(board, unit.at)}" for unit in own)


def _standing(board: Board, position: Position, power: str, due: int) -> Standing:
    centres = _places(board, (at for at, owner in position.centres.items() if owner == power))
    fleeing = [each.unit for each in position.dislodged.values() if each.unit.power == power]
    units = _units(board, position, power)
    units += sorted(f"{unit.kind} {place(board, unit.at)} (dislodged)" for unit in fleeing)
    change = f"builds {due}" if due > 0 else f"removes {-due}" if due else ""
    return Standing(board.powers[power].name, centres, units, change)


def _account(board: Board, state: State, record: Record) -> Account:
    orders = {}
    for seat, power in board.powers.items():
        lines = [_line(board, record, each) for each in record.results if each.power == seat]
        if lines:
            orders[power.name] = sorted(lines, key=lambda line: line.order)
    events = []
    if record.when.step == "M":
        for _, each in sorted(state.position.dislodged.items()):
            places = listed(_places(board, each.retreats), "or")
            events.append(f"{named(board, each.unit)} is dislodged, and may retreat to {places}.")
        for unit in record.disbanded:
            events.append(f"{named(board, unit)} has nowhere to retreat, and is disbanded.")
    owners = state.position.centres
    for seat, power in board.powers.items():
        losers = {at: loser for at, loser in record.taken.items() if owners.get(at) == seat}
        if losers:
            events.append(f"{power.name} took {_gains(board, losers)}.")
    fallen = set(record.taken.values()).difference(owners.values())
    events += [f"Eliminated: {p.name}." for s, p in board.powers.items() if s in fallen]
    return Account(record.when.name, orders, events)


def _gains(board: Board, losers: Mapping[str, str]) -> str:
    """By who lost them, and neutrals first, lest a centre read as one more loser."""
    groups = [
        listed(place(board, at) for at in losers if losers[at] == loser)
        + (f" from {board.powers[loser].name}" if loser else "")
        for loser in sorted(set(losers.values()))
    ]
    return ", and ".join(groups)


def _line(board: Board, record: Record, result: Result) -> Line:
    notes = []
    if result.unordered:
        notes.append("By default." if record.when.step in "AP" else "No order was given.")
    if result.why:
        notes.append(prose.why(board, result.order, result.why))
    if result.dislodged_by and result.order.verb == "move":
        notes.append(f"Dislodged from {place(board, result.dislodged_by)}.")
    return Line(prose.written(board, result.order), " ".join(notes))


def _task(board: Board, position: Position, seat: str) -> tuple[str, list[str]]:
    """What a power is to do, and what it has to choose among."""
    due = adjustments.due(board, position).get(seat, 0)
    match position.when.step:
        case "M":
            task = "Give each of your units an order. One that has none holds."
            choices = _units(board, position, seat)
        case "R":
            task = "Retreat or disband. A dislodged unit that has no order is disbanded."
            choices = [
                f"{each.unit.kind} {place(board, each.unit.at)} retreats to {to}"
                for _, each in sorted(position.dislodged.items())
                if each.unit.power == seat
                for to in _places(board, each.retreats)
            ]
        case "A" if due < 0:
            task = f"Remove {counted(-due, 'unit')}, or the judge will take the farthest."
            choices = [f"Remove {unit}" for unit in _units(board, position, seat)]
        case "A":
            task = f"You may build {counted(due, 'unit')}. A build that you omit is waived."
            choices = [
                f"Build {kind} {place(board, at)}"
                for site in adjustments.sites(board, position, seat)
                for kind, at in adjustments.buildable(board, site)
            ]
        case "P":
            task = "Choose your opening units. If you send nothing, you have the first line."
            choices = [
                ", ".join(f"{kind} {place(board, at)}" for kind, at in map(str.split, units))
                for units in board.powers[seat].choices
            ]
    return task, choices


def _warnings(board: Board, state: State) -> list[str]:
    when = state.position.when
    last = min(state.last_change + course.QUIET_YEARS, board.first_year + course.MOST_YEARS - 1)
    if last - when.year > 1 or when.season == "W":
        return []
    if last - board.first_year == course.MOST_YEARS - 1:
        return [f"The game is drawn if nobody has won by the end of {last}."]
    return [f"The game is drawn unless a centre changes hands by the end of {last}."]
