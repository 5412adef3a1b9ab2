"""Setting and moving a match's deadlines."""

import math

from turnpost.host.play.live_match import LiveMatch
from turnpost.host.schedule import DAY, HOUR


def next_deadline(live: LiveMatch, short: bool) -> float:
    """The deadline of a turn that opens now."""
    settings = live.match.settings
    usual = math.ceil(live.now + settings.short) if short else settings.schedule.after(live.now)
    return past_absences(live, usual)


def past_absences(live: LiveMatch, deadline: float) -> float:
    absences = (seat.absence for seat in live.match.players.values() if seat.absence)
    for start, end in sorted(absences):
        if start <= deadline < end:
            deadline = live.match.settings.schedule.first_from(end)
    return deadline


def collect_until(live: LiveMatch, deadline: float) -> None:
    """Open the turn to everyone's orders, with a reminder on the way."""
    live.enter("collecting")
    live.turn.late = []
    live.match.deadline = deadline
    live.match.remind_at = deadline - min(DAY, (deadline - live.now) / 3)


def remind_gm_later(live: LiveMatch) -> None:
    """Each wait is as long as all before it, so a GM who is away finds only a few reminders."""
    first = min(DAY, live.match.settings.schedule.gap)
    live.match.remind_at = live.now + max(first, live.now - live.match.since)


def resume(live: LiveMatch) -> None:
    """End a pause, and move every running clock on by its length."""
    match = live.match
    paused_at, match.paused_at = match.paused_at, None
    if not (match.turn and paused_at):
        return
    seconds = math.ceil(max(0, live.now - paused_at))
    if match.stage == "collecting":
        match.deadline += seconds
    match.until = match.until and match.until + seconds
    match.remind_at = match.remind_at and match.remind_at + seconds
    for question in live.turn.unanswered:
        question.answer_by += seconds


def reset_if_ahead(live: LiveMatch) -> None:
    """A stage that began by a clock far too fast would wait as much too long, so it starts anew."""
    match, settings = live.match, live.match.settings
    if match.since < live.now + HOUR or match.stage in ("forming", "over"):
        return
    match.since, match.paused_at = live.now, match.paused_at and live.now
    match.deadline = min(match.deadline, live.now)  # or REJECT would keep one that is far off
    if match.stage == "collecting":
        collect_until(live, next_deadline(live, live.turn.short))
        live.tell_players("deadline", {"why": "clock"}, clock=live.turn.stamp)
    elif match.stage == "grace":
        match.until = math.ceil(live.now + settings.grace)
        for seat in live.missing:
            live.remind(seat)
    elif match.stage == "interrupted":
        for question in live.turn.unanswered:
            question.answer_by = math.ceil(live.now + settings.interrupt)
            live.tell_answer_by(question)
    elif match.stage in ("draft", "ruling"):
        match.until = match.until and live.now + (settings.approve_after or 0)
        remind_gm_later(live)


def letter_returned(live: LiveMatch, stamp: str, sent: float) -> None:
    """A letter for this stamp must go again, so its time has not been running since it went."""
    live.match.unsent.setdefault(stamp, min(sent, live.now))


def letters_left(live: LiveMatch, stamp: str) -> None:
    """The letters for this stamp have gone at last, and its time runs from now."""
    match, turn = live.match, live.turn
    queued = match.unsent.pop(stamp, None)
    if queued is None or match.stage == "over":
        return
    delay = max(0, live.now - queued)
    if match.until and stamp == (turn.stamp if match.stage == "grace" else turn.draft_stamp):
        match.until += delay
    elif stamp == turn.stamp and match.stage == "collecting":
        deadline = next_deadline(live, turn.short)
        if _matters(delay, match.deadline - queued) and deadline > match.deadline:
            process_at = match.process_at
            collect_until(live, deadline)
            match.process_at = process_at
            live.tell_players("deadline", {"why": "late"})
    for question in turn.unanswered:
        if question.stamp == stamp:
            allowed = question.answer_by - queued
            question.answer_by += delay
            if _matters(delay, allowed):
                live.tell_answer_by(question)


def _matters(delay: float, allowed: float) -> bool:
    """A delay that is small beside the time allowed is not worth a new date and another letter."""
    return delay > max(2, min(HOUR, allowed / 5))
