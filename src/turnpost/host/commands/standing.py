"""STATUS and REPORT: how the game stands."""

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM
from turnpost.host.desk import values
from turnpost.host.desk.grammar import Command
from turnpost.host.desk.visit import Visit
from turnpost.host.play import letters, turns


def status(visit: Visit, command: Command) -> str:
    table, match, seat = visit.table, visit.table.match, visit.seat
    if visit.sees_all:
        whole = {"match": match, "now": table.turn if match.turn else None}
        return visit.render("status_gm", {**table.context(seat), **whole})
    # The template is given nothing that a player may not know.
    running = match.stage not in ("forming", "over")
    until = table.open_until(seat)
    open_game = running and until and not table.game.secret
    context = {
        "stage": "running" if running else match.stage,
        "outcome": match.outcome,
        "paused": bool(match.paused_at),
        "until": until,
        "past_deadline": table.now > match.deadline,
        "prompted": running and table.question(seat) is not None,
        "owes": running and seat in table.turn.owing,
        "moved": running and seat in table.turn.sheets,
        "ready_if_settled": running and seat in table.turn.ready_if_settled,
        "ready": running and seat in table.turn.ready,
        "voted": running and seat in table.turn.draw_votes,
        "held": running and bool(visit.held_with_turn()),
        "missing": table.missing if open_game else [],
    }
    return visit.render("status", {**table.context(seat), **context})


def report(visit: Visit, command: Command) -> str:
    table, match = visit.table, visit.table.match
    if not match.turn:
        raise TurnpostError("The game has not begun, so there is no report yet.")
    number = values.number(command.word("NUMBER") or str(match.turn))
    if not 1 <= number <= match.turn:
        raise TurnpostError(f"There are reports for turns 1 to {match.turn}.")
    if visit.seat == GM and not visit.sees_all:
        raise TurnpostError("This game has no gamesmaster, so only its players have reports.")
    if visit.seat != GM and not match.seats[visit.seat].joined:
        raise TurnpostError("Reply JOIN first, and your report will come.")
    if not visit.may_answer():
        return ""
    if visit.seat != GM:
        letters.send_report(table, visit.seat, number, visit.letter)
    elif match.stage == "draft" and not command.word("NUMBER"):
        letters.send_draft(table, turns.draft_state(table), visit.letter)
    else:
        letters.send_truth(table, number, visit.letter)
    return ""
