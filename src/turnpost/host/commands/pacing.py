"""Commands that hurry a turn or hold it back."""

from datetime import timedelta

from turnpost.errors import TurnpostError
from turnpost.games.contract import Sheet
from turnpost.host.desk import values
from turnpost.host.desk.grammar import Command
from turnpost.host.desk.visit import Reply, Visit
from turnpost.host.play import clocks, restoring, seats
from turnpost.host.schedule import DAY

LONGEST_ABSENCE = 31 * DAY

_NOT_READY = "Part of your letter was refused. Look it over, then send READY again."


def need_open(visit: Visit, command: Command) -> None:
    visit.need_open()


def ready(visit: Visit, command: Command) -> str:
    visit.need_joined()
    table, seat = visit.table, visit.seat
    if visit.sheet_trouble or visit.slipped:
        raise TurnpostError(_NOT_READY)
    if _waits_for_held(visit):
        table.turn.ready_if_settled.add(seat)
        return "Your READY is taken as soon as you have confirmed or deleted the held lines."
    if edit := next((line for line in visit.held if line.doubt == "overtaken"), None):
        visit.hold(command, edit.doubt)
        return ""
    if command.has("no_wait") and seat in table.missing:
        raise TurnpostError("You have sent no orders. To give none on purpose, send READY.")
    return _take_ready(visit)


def _waits_for_held(visit: Visit) -> bool:
    """For those of its own letter, and for any that are all the orders that the seat has."""
    table, seat = visit.table, visit.seat
    only = seat in table.missing and any(line.is_order for line in table.held(seat))
    return visit.kept or only


def ready_if_settled(visit: Visit) -> None:
    """Take a READY that was waiting for held lines, if the last of them has gone."""
    table, seat = visit.table, visit.seat
    if seat not in table.turn.ready_if_settled or table.held(seat):
        return
    table.turn.ready_if_settled.discard(seat)
    if visit.sheet_trouble or visit.slipped:
        visit.replies.append(Reply("READY", _NOT_READY, done=False))
    else:
        visit.replies.append(Reply("READY", _take_ready(visit)))


def _take_ready(visit: Visit) -> str:
    table, seat = visit.table, visit.seat
    if seat in table.turn.owing:
        table.turn.sheets.setdefault(seat, Sheet())
    table.turn.ready.add(seat)
    table.turn.ready_if_settled.discard(seat)
    seats.note_move(table, seat)
    empty = seat in table.turn.owing and not table.turn.sheets[seat].orders
    return (
        f"You are ready for turn {table.match.turn}{', with no orders' * empty}. When everyone "
        "is, the turn is played at once. WAIT takes this back."
        + " The held lines are not played unless you confirm them first." * bool(table.held(seat))
        + " Be sure that no order is among the ignored lines below." * bool(visit.ignored)
    )


def note_slip(visit: Visit, command: Command) -> None:
    """Refused press may have had orders under it, so its letter does not end a grace period."""
    if command.name in ("press", "draw", "absence"):
        visit.slipped = True
        if visit.table.match.turn and visit.seat in visit.table.turn.late and not visit.doubt:
            visit.table.turn.ready.discard(visit.seat)


def wait(visit: Visit, command: Command) -> str:
    visit.table.turn.ready.discard(visit.seat)
    visit.table.turn.ready_if_settled.discard(visit.seat)
    return "The turn will wait for its deadline, unless you send READY."


def absence(visit: Visit, command: Command) -> str:
    visit.need_unfinished()
    table, match = visit.table, visit.table.match
    seat, schedule = match.seats[visit.seat], match.settings.schedule
    if command.has("none"):
        seat.absence = None
        return "Your absence is withdrawn. A deadline that has already moved stays where it is."
    start = table.now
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
    if match.turn and table.before_deadline(visit.arrived):
        deadline = clocks.past_absences(table, match.deadline)
        if moved := deadline > match.deadline:
            clocks.collect_until(table, deadline)
            table.tell_players("deadline", {"why": "absence"}, but=visit.seat)
    if match.settings.has_gm:
        table.tell_gm("absence", {"absent": visit.seat, "start": start, "end": end, "moved": moved})
    return (
        f"No new deadline will fall from {schedule.show(start)} to {schedule.show(end)}."
        + f" That of turn {match.turn} has moved to {schedule.show(match.deadline)}." * moved
    )


def need_processable(visit: Visit, command: Command) -> None:
    visit.need_running()
    table, match = visit.table, visit.table.match
    if match.paused_at or match.fault:
        raise TurnpostError("The game is paused. Send RESUME first.")
    if not visit.sees_all and not table.before_deadline(visit.arrived):
        raise TurnpostError(visit.too_late)
    if match.stage == "draft":
        raise TurnpostError("The turn has been played. Reply APPROVE or REJECT to its draft.")
    if match.stage == "ruling":
        raise TurnpostError("Orders marked GM: are waiting for you. See HELP ORDERS FOR.")


def process(visit: Visit, command: Command) -> str:
    match = visit.table.match
    match.process_at = visit.table.now
    if match.stage == "interrupted":
        return "The turn goes on now, without waiting for the answers that are missing."
    return f"Turn {match.turn} is being resolved now, with the orders that have come in."


def need_extendable(visit: Visit, command: Command) -> None:
    visit.need_running()
    if not visit.sees_all and not visit.table.before_deadline(visit.arrived):
        raise TurnpostError(visit.too_late)
    if visit.table.match.stage not in ("collecting", "grace", "interrupted"):
        raise TurnpostError(f"{visit.too_late} REJECT opens it to orders again.")


def extend(visit: Visit, command: Command) -> str:
    table, match = visit.table, visit.table.match
    show = match.settings.schedule.show
    if match.stage == "interrupted":
        waiting = table.turn.unanswered
        until = _later(visit, command, max(question.answer_by for question in waiting))
        for question in waiting:
            question.answer_by = until
            table.write(question.seat, "notice", "notices/answer_by", {"answer_by": until})
        return f"The interrupt may now be answered until {show(until)}."
    clocks.collect_until(table, _later(visit, command, match.deadline))
    table.turn.ready, table.turn.ready_if_settled = set(), set()
    table.tell_players("deadline", {"why": "extended"})
    return f"The deadline is now {show(match.deadline)}, and the players have been told."


def _later(visit: Visit, command: Command, limit: float) -> float:
    schedule, now = visit.table.match.settings.schedule, visit.table.now
    if command.has("duration"):
        seconds = values.duration(command)
        later = schedule.later(limit, seconds)
        return later if later > now else schedule.later(int(now) + 1, seconds)
    later = values.moment(command, schedule, limit)
    if not max(limit, now) < later <= now + values.YEAR:
        raise TurnpostError(f"Give a time after {schedule.show(max(limit, now))}, within a year.")
    return later


def pause(visit: Visit, command: Command) -> str:
    visit.need_running()
    table = visit.table
    if table.match.paused_at:
        return "The game is already paused."
    table.match.paused_at = min(table.now, visit.arrived)
    table.tell_players("paused")
    return "The game is paused, and its clocks stand still until you send RESUME."


def resume(visit: Visit, command: Command) -> str:
    table, match = visit.table, visit.table.match
    if match.unchecked:
        restoring.finish(table)
        return "Thank you. The game goes on, and the letters that were kept back are on their way."
    visit.need_running()
    if not (match.paused_at or match.fault):
        raise TurnpostError("The game is not paused.")
    match.fault = ""
    if match.paused_at:
        clocks.give_back(table, table.now - match.paused_at)
        match.paused_at = None
        for name, seat in match.players.items():
            if seat.joined:
                table.write(name, "notice", "notices/resumed", {"until": table.open_until(name)})
    return "The game goes on."
