"""Grace: more time after the deadline for seats whose orders are missing or held."""

import math

from turnpost.host.play.live_match import LiveMatch
from turnpost.host.schedule import DAY
from turnpost.host.store import outbox


def begin(live: LiveMatch) -> bool:
    """Start it, or return False if no seat qualifies."""
    match, turn, missing = live.match, live.turn, live.unsettled
    if not (length := match.settings.grace):
        # Even so, a question about held lines that could not be sent must have time for its answer.
        db, length = live.services.db, min(DAY, match.settings.schedule.gap // 3)
        missing = [s for s in missing if live.held(s) and outbox.any_waiting(db, match.name, s)]
    late = [*turn.late, *(seat for seat in missing if seat not in turn.late)]
    if set(late) <= turn.ready:
        return False
    live.enter("grace")
    turn.late = late
    # It runs from now, so that a judge that was down does not eat it.
    on_time = live.now - match.deadline < 60
    match.until = math.ceil((match.deadline if on_time else live.now) + length)
    match.until = max(match.until, math.ceil(live.now + length / 2))
    for seat in missing:
        live.remind(seat)
    if match.settings.has_gm and missing:
        doubted = [seat for seat in missing if live.held(seat)]
        silent = [seat for seat in missing if seat not in doubted]
        live.tell_gm("grace", {"seats": silent, "doubted": doubted, "grace_ends": match.until})
    return True
