"""From a state to a seat's view."""

from msgspec.structs import replace

from turnpost.games import wording
from turnpost.games.diplomacy import endings, game_flow
from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.judging import adjustments
from turnpost.games.diplomacy.position import Position
from turnpost.games.diplomacy.state import State
from turnpost.games.diplomacy.view import Report, View


def view(board: Board, state: State, seat: str, limits: endings.Limits) -> View:
    position, phase = state.position, game_flow.phase(board, state, limits)
    orders = (result.order for record in state.played for result in record.results)
    ordered = (at for order in orders for at in (order.at, order.to, order.other))
    report = Report(
        places={at: board.labels[at] for at in ("", *board.spaces, *board.fleet, *ordered)},
        powers={each: power.name for each, power in board.powers.items()},
        adjectives={each: power.adjective for each, power in board.powers.items()},
        neutral=sorted(board.centres - position.centres.keys()),
        over=bool(phase.outcome),
        due=adjustments.due(board, position) if phase.short and position.when.step == "A" else {},
        owes=seat in phase.owing,
        choices=_choices(board, position, seat) if seat in phase.owing else [],
        drawn_after=limits.drawn_after(state),
        last_year=limits.final_year,
    )
    worded = [wording.macros(endings.NEWS).edit(report, edit) for edit in state.edits]
    return View(seat, replace(state, rulings=[*state.rulings, *worded]), report)


def _choices(board: Board, position: Position, seat: str) -> list[str]:
    """In words that a player can send back."""
    name = board.labels
    own = (unit for unit in position.units.values() if unit.power == seat)
    units = sorted(f"{unit.kind} {name[unit.at]}" for unit in own)
    match position.when.step:
        case "M":
            return units
        case "R":
            return [
                f"{each.unit.kind} {name[each.unit.at]} retreats to {to}"
                for _, each in sorted(position.dislodged.items())
                if each.unit.power == seat
                for to in sorted(name[to] for to in each.retreats)
            ]
        case "A" if adjustments.due(board, position)[seat] < 0:
            return [f"Remove {unit}" for unit in units]
        case "A":
            return [
                f"Build {kind} {name[at]}"
                for site in adjustments.sites(board, position, seat)
                for kind, at in adjustments.buildable(board, site)
            ]
        case "P":
            return [
                ", ".join(f"{kind} {name[at]}" for kind, at in map(str.split, choice))
                for choice in board.powers[seat].choices
            ]
