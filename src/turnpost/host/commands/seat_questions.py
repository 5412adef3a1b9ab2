"""STATUS and REPORT: how the game stands."""

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM
from turnpost.host.commands.seat_request import SeatRequest
from turnpost.host.parsing import values
from turnpost.host.parsing.grammar import Command
from turnpost.host.play import draft_letter, letters
from turnpost.host.store import observers


def status(request: SeatRequest, command: Command) -> str:
    live, match, seat = request.live, request.live.match, request.seat
    if request.sees_all:
        whole: dict[str, object] = {"match": match, "now": live.turn if match.turn else None}
        whole["observers"] = observers.of(request.services.db, match.name)
        return request.render("status_gm", {**live.context(seat), **whole})
    # The template is given nothing that a player may not know.
    running = match.stage not in ("forming", "over")
    until = live.open_until(seat)
    open_game = running and until and not live.game.secret
    context = {
        "stage": "running" if running else match.stage,
        "outcome": match.outcome,
        "paused": bool(match.paused_at),
        "until": until,
        "past_deadline": live.now > match.deadline,
        "prompted": running and live.question(seat) is not None,
        "owes": running and seat in live.turn.owing,
        "moved": running and seat in live.turn.sheets,
        "ready_if_settled": running and seat in live.turn.ready_if_settled,
        "ready": running and seat in live.turn.ready,
        "carried": running and seat in live.turn.carried,
        "voted": running and seat in live.turn.draw_votes,
        "draw_list": running and live.turn.draw_lists.get(seat),
        "conceded": running and live.turn.concessions.get(seat),
        "ahead": len(live.turn.ahead.get(seat, ())) if running else 0,
        "held": running and bool(request.held_with_turn()),
        "missing": [side for side in live.unheard if side != seat] if open_game else [],
    }
    return request.render("status", {**live.context(seat), **context})


def report(request: SeatRequest, command: Command) -> str:
    live, match = request.live, request.live.match
    if not match.turn:
        raise TurnpostError("The game has not begun, so there is no report yet.")
    number = values.number(command.word("NUMBER") or str(match.turn))
    if not 1 <= number <= match.turn:
        raise TurnpostError(f"There are reports for turns 1 to {match.turn}.")
    if request.seat == GM and not request.sees_all:
        raise TurnpostError("This game has no gamesmaster, so only its players have reports.")
    request.need_joined()
    if not request.may_answer():
        return ""
    if request.seat != GM:
        letters.send_report(live, request.seat, number, request.letter)
    elif match.stage == "draft" and not command.word("NUMBER"):
        draft_letter.send(live, request.letter)
    else:
        letters.send_truth(live, number, request.letter)
    return ""
