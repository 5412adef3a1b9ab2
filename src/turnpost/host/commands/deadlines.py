"""Commands that move a deadline: ABSENCE, PROCESS, EXTEND, PAUSE and RESUME."""

from datetime import timedelta

from turnpost.errors import TurnpostError
from turnpost.host.commands.seat_request import SeatRequest
from turnpost.host.parsing import values
from turnpost.host.parsing.grammar import Command
from turnpost.host.play import clocks, restoring
from turnpost.host.schedule import DAY

LONGEST_ABSENCE = 31 * DAY


def absence(request: SeatRequest, command: Command) -> str:
    request.need_unfinished()
    live, match = request.live, request.live.match
    seat, schedule = match.seats[request.seat], match.settings.schedule
    if command.has("none"):
        seat.absence = None
        return "Your absence is withdrawn. A deadline that has already moved stays where it is."
    start = live.now
    if command.has("duration"):
        end = start + values.duration(command)
    else:
        day, days = schedule.local(start).date(), []
        for text in command.words("DATE"):
            days.append(day := values.day(text, day))
        if (days[-1] - schedule.local(start).date()).days > 366:
            raise TurnpostError("That is more than a year away.")
        if len(days) > 1 or command.has("one_day"):
            start = max(start, schedule.on(days[0], 0))
        end = schedule.on(days[-1] + timedelta(days=1), 0)
    if not 0 < end - start <= LONGEST_ABSENCE + DAY:
        raise TurnpostError("An absence must end in the future, and last 31 days at most.")
    seat.absence = (start, end)
    moved = False
    if match.turn and live.before_deadline(request.arrived):
        deadline = clocks.past_absences(live, match.deadline)
        if moved := deadline > match.deadline:
            clocks.collect_until(live, deadline)
            live.tell_players("deadline", {"why": "absence"}, but=request.seat)
    if match.settings.has_gm:
        live.tell_gm(
            "absence", {"absent": request.seat, "start": start, "end": end, "moved": moved}
        )
    return (
        f"No new deadline will fall from {schedule.show(start)} to {schedule.show(end)}."
        + f" That of turn {match.turn} has moved to {schedule.show(match.deadline)}." * moved
    )


def need_processable(request: SeatRequest, command: Command) -> None:
    request.need_running()
    live, match = request.live, request.live.match
    if match.paused_at or match.fault:
        raise TurnpostError("The game is paused. Send RESUME first.")
    if not request.sees_all and not live.before_deadline(request.arrived):
        raise TurnpostError(request.too_late)
    if match.stage == "draft":
        raise TurnpostError("The turn has been played. Reply APPROVE or REJECT to its draft.")
    if match.stage == "ruling":
        raise TurnpostError("Orders marked GM: are waiting for you. See HELP ORDERS FOR.")


def process(request: SeatRequest, command: Command) -> str:
    match = request.live.match
    match.process_at = request.live.now
    if match.stage == "interrupted":
        return "The turn goes on now, without waiting for the answers that are missing."
    return f"Turn {match.turn} is being resolved now, with the orders that have come in."


def need_extendable(request: SeatRequest, command: Command) -> None:
    request.need_running()
    if not request.sees_all and not request.live.before_deadline(request.arrived):
        raise TurnpostError(request.too_late)
    if request.live.match.stage not in ("collecting", "grace", "interrupted"):
        raise TurnpostError(f"{request.too_late} REJECT opens it to orders again.")


def extend(request: SeatRequest, command: Command) -> str:
    live, match = request.live, request.live.match
    show = match.settings.schedule.show
    if match.stage == "interrupted":
        waiting = live.turn.unanswered
        until = _later(request, command, max(question.answer_by for question in waiting))
        for question in waiting:
            question.answer_by = until
            live.tell_answer_by(question)
        return f"The interrupt may now be answered until {show(until)}."
    clocks.collect_until(live, _later(request, command, match.deadline))
    live.turn.ready, live.turn.ready_if_settled = set(), set()
    live.tell_players("deadline", {"why": "extended"})
    return f"The deadline is now {show(match.deadline)}, and the players have been told."


def _later(request: SeatRequest, command: Command, limit: float) -> float:
    schedule, now = request.live.match.settings.schedule, request.live.now
    if command.has("duration"):
        seconds = values.duration(command)
        later = schedule.later(limit, seconds)
        return later if later > now else schedule.later(int(now) + 1, seconds)
    later = values.moment(command, schedule, limit)
    if not max(limit, now) < later <= now + values.YEAR:
        raise TurnpostError(f"Give a time after {schedule.show(max(limit, now))}, within a year.")
    return later


def pause(request: SeatRequest, command: Command) -> str:
    request.need_running()
    live = request.live
    if live.match.paused_at:
        return "The game is already paused."
    live.match.paused_at = min(live.now, request.arrived)
    live.tell_players("paused")
    return "The game is paused, and its clocks stand still until you send RESUME."


def resume(request: SeatRequest, command: Command) -> str:
    live, match = request.live, request.live.match
    if match.unchecked:
        if request.failed or request.held:
            raise TurnpostError("Something else in your letter was not done. Mend it, then RESUME.")
        restoring.finish(live)
        return "Thank you. The game goes on, and the letters that were kept back are on their way."
    request.need_running()
    if not (match.paused_at or match.fault):
        raise TurnpostError("The game is not paused.")
    match.fault = ""
    if match.paused_at:
        clocks.resume(live)
        for name in match.joined:
            live.write(name, "notice", "notices/resumed", {"until": live.open_until(name)})
    return "The game goes on."
