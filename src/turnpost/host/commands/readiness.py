"""READY and WAIT."""

from turnpost.errors import TurnpostError
from turnpost.games.contract import Sheet
from turnpost.host.commands.request import Reply
from turnpost.host.commands.seat_request import SeatRequest
from turnpost.host.parsing.grammar import Command
from turnpost.host.parsing.other_judges import LACKING
from turnpost.host.play import held_lines, seats

_NOT_READY = "Part of your letter was refused. Look it over, then send READY again."


def need_open(request: SeatRequest, command: Command) -> None:
    request.need_open()


def need_sound_letter(request: SeatRequest, command: Command) -> None:
    request.need_open()
    if command.under_phase and command.has("no_wait"):
        raise TurnpostError(
            "It stands under PHASE, and cannot be kept for later. For this turn, send READY."
        )
    if request.sheet_trouble or request.command_trouble:
        raise TurnpostError(_NOT_READY)


def ready(request: SeatRequest, command: Command) -> str:
    request.need_joined()
    live, seat = request.live, request.seat
    _drop_held_twins(request)
    if _waits_for_held(request):
        live.turn.ready_if_settled.add(seat)
        return "Your READY is taken as soon as you have confirmed or deleted the held lines."
    if edit := next((line for line in request.held if line.doubt == "overtaken"), None):
        request.hold(command, edit.doubt)
        return ""
    if command.has("no_wait") and seat in live.missing:
        raise TurnpostError("You have sent no orders. To give none on purpose, send READY.")
    return _take_ready(request)


def _waits_for_held(request: SeatRequest) -> bool:
    """For those of its own letter, and for any that are all the orders that the seat has."""
    live, seat = request.live, request.seat
    only = seat in live.missing and any(line.is_order for line in live.held(seat))
    return request.kept or only


def ready_if_settled(request: SeatRequest) -> None:
    """Take a READY that was waiting for held lines, if the last of them has gone."""
    live, seat = request.live, request.seat
    if seat not in live.turn.ready_if_settled or live.held(seat):
        return
    live.turn.ready_if_settled.discard(seat)
    if request.sheet_trouble or request.command_trouble:
        request.replies.append(Reply("READY", _NOT_READY, done=False))
    else:
        request.replies.append(Reply("READY", _take_ready(request)))


def _take_ready(request: SeatRequest) -> str:
    live, seat = request.live, request.seat
    if seat in live.turn.owing:
        live.turn.sheets.setdefault(seat, Sheet())
    live.turn.ready.add(seat)
    live.turn.carried.pop(seat, None)
    live.turn.ready_if_settled.discard(seat)
    seats.note_move(live, seat)
    empty = seat in live.turn.owing and not live.turn.sheets[seat].orders
    return (
        f"You are ready for turn {live.match.turn}{', with no orders' * empty}. When everyone "
        "is, the turn is played at once. WAIT takes this back."
        + " The held lines are not played unless you confirm them first." * bool(live.held(seat))
        + " Be sure that no order is among the ignored lines below." * bool(request.ignored)
    )


def note_refusal(request: SeatRequest, command: Command) -> None:
    """Refused press may have had orders under it, so its letter does not end a grace period."""
    if command.name in (LACKING, "prefer", "press", "draw", "concede", "absence"):
        request.command_trouble = True
        if request.live.match.turn and request.seat in request.live.turn.late and not request.doubt:
            request.live.turn.ready.discard(request.seat)


def _drop_held_twins(request: SeatRequest) -> None:
    """A READY or WAIT that is obeyed takes the place of any that is held from an earlier letter."""
    live = request.live
    twins = [line for line in live.held(request.seat) if line.command in ("ready", "wait")]
    held_lines.settle(live, [line for line in twins if line.letter != request.entry.id])


def wait(request: SeatRequest, command: Command) -> str:
    _drop_held_twins(request)
    request.live.turn.ready.discard(request.seat)
    request.live.turn.ready_if_settled.discard(request.seat)
    return "The turn will wait for its deadline, unless you send READY."
