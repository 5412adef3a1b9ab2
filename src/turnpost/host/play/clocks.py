"""Setting and moving a match's deadlines."""

import math

from turnpost.host.play.table import Table
from turnpost.host.schedule import DAY, HOUR


def next_deadline(table: Table, short: bool) -> float:
    """The deadline of a turn that opens now."""
    settings = table.match.settings
    usual = math.ceil(table.now + settings.short) if short else settings.schedule.after(table.now)
    return past_absences(table, usual)


def past_absences(table: Table, deadline: float) -> float:
    absences = (seat.absence for seat in table.match.players.values() if seat.absence)
    for start, end in sorted(absences):
        if start <= deadline < end:
            deadline = table.match.settings.schedule.first_from(end)
    return deadline


def collect_until(table: Table, deadline: float) -> None:
    """Open the turn to everyone's orders, with a reminder on the way."""
    table.enter("collecting")
    table.turn.late = []
    table.match.deadline = deadline
    table.match.remind_at = deadline - min(DAY, (deadline - table.now) / 3)


def remind_gm_later(table: Table) -> None:
    """Each wait is as long as all before it, so a GM who is away finds only a few reminders."""
    first = min(DAY, table.match.settings.schedule.gap)
    table.match.remind_at = table.now + max(first, table.now - table.match.since)


def give_back(table: Table, seconds: float) -> None:
    """Move every running clock on by the length of a pause."""
    match, seconds = table.match, math.ceil(max(0, seconds))
    if match.stage == "collecting":
        match.deadline += seconds
    match.until = match.until and match.until + seconds
    match.remind_at = match.remind_at and match.remind_at + seconds
    for question in table.turn.unanswered:
        question.answer_by += seconds


def reset_if_ahead(table: Table) -> None:
    """A stage that began by a clock far too fast would wait as much too long, so it starts anew."""
    match, settings = table.match, table.match.settings
    if match.since < table.now + HOUR or match.stage in ("forming", "over"):
        return
    match.since, match.paused_at = table.now, match.paused_at and table.now
    match.deadline = min(match.deadline, table.now)  # or REJECT would keep one that is far off
    if match.stage == "collecting":
        collect_until(table, next_deadline(table, table.turn.short))
        table.tell_players("deadline", {"why": "clock"}, clock=table.turn.stamp)
    elif match.stage == "grace":
        match.until = math.ceil(table.now + settings.grace)
        for seat in table.missing:
            context = {"grace_ends": match.until, "joined": match.seats[seat].joined}
            table.write(seat, "reminder", "reminder", context, clock=table.turn.stamp)
    elif match.stage == "interrupted":
        for question in table.turn.unanswered:
            question.answer_by = math.ceil(table.now + settings.interrupt)
            table.write(
                question.seat, "notice", "notices/answer_by", {"answer_by": question.answer_by}
            )
    elif match.stage in ("draft", "ruling"):
        match.until = match.until and table.now + (settings.approve_after or 0)
        remind_gm_later(table)


def letter_returned(table: Table, stamp: str, sent: float) -> None:
    """A letter for this stamp must go again, so its time has not been running since it went."""
    table.match.unsent.setdefault(stamp, min(sent, table.now))


def letters_left(table: Table, stamp: str) -> None:
    """The letters for this stamp have gone at last, and its time runs from now."""
    match, turn = table.match, table.turn
    queued = match.unsent.pop(stamp, None)
    if queued is None or match.stage == "over":
        return
    delay = max(0, table.now - queued)
    if match.until and stamp == (turn.stamp if match.stage == "grace" else turn.draft_stamp):
        match.until += delay
    elif stamp == turn.stamp and match.stage == "collecting":
        deadline = next_deadline(table, turn.short)
        if _matters(delay, match.deadline - queued) and deadline > match.deadline:
            process_at = match.process_at
            collect_until(table, deadline)
            match.process_at = process_at
            table.tell_players("deadline", {"why": "late"})
    for question in turn.unanswered:
        if question.stamp == stamp:
            allowed = question.answer_by - queued
            question.answer_by += delay
            if _matters(delay, allowed):
                context = {"answer_by": question.answer_by}
                table.write(question.seat, "notice", "notices/answer_by", context)


def _matters(delay: float, allowed: float) -> bool:
    """A delay that is small beside the time allowed is not worth a new date and another letter."""
    return delay > max(2, min(HOUR, allowed / 5))
