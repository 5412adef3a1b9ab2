"""What happens when a time runs out: reminders, the deadline, and approval by default."""

import logging
import math

from turnpost.games.contract import GM
from turnpost.host.play import clocks, grace, resolving, turns
from turnpost.host.play.live_match import LiveMatch

log = logging.getLogger(__name__)


def advance(live: LiveMatch, now: float) -> None:
    """Take the one step that is due. Every letter that arrived before `now` has been handled."""
    match = live.match
    limit = live.limit()
    hurried = match.process_at is not None and match.process_at <= now
    if match.stage == "resolving":
        resolving.resolve(live)
    elif (overdue_at := live.overdue_at()) and overdue_at <= now < (limit or math.inf):
        _report_silent_gm(live)
    elif not hurried and (limit is None or now < limit):
        _remind(live)
    elif match.stage == "draft" and live.turn.mended:
        turns.replay_turn(live)
    elif match.stage == "draft":
        turns.publish(live)
        live.tell_gm("published", {"outcome": match.outcome})
    elif match.stage == "interrupted":
        for question in live.turn.unanswered:
            if hurried or not live.in_time(now, question.answer_by - 0.001, question.stamp):
                resolving.answer(live, question, question.so_far)
    elif match.stage == "collecting" and not hurried and grace.begin(live):
        log.info("%s: the deadline for turn %d has passed.", match.name, match.turn)
    else:
        _close(live)


def _remind(live: LiveMatch) -> None:
    match = live.match
    match.remind_at = None
    if match.stage in ("draft", "ruling"):
        live.remind_gm()
        clocks.remind_gm_later(live)
    elif match.stage == "collecting" and live.turn.stamp not in match.unsent:
        for seat in live.unsettled:
            live.remind(seat)


def _report_silent_gm(live: LiveMatch) -> None:
    match, services = live.match, live.services
    match.overdue = True
    masters = services.config.gamesmasters
    host = next((address for address in masters if not match.seats[GM].has(address)), masters[0])
    live.tell_players("overdue", {"host": host})
    context = {**live.context("host"), "host": host}
    services.send(host, "notice", "notices/overdue", context, live.filing())


def _close(live: LiveMatch) -> None:
    """Freeze the sheets. This commits before the game is asked anything."""
    turn = live.turn
    reached = live.now >= live.match.deadline  # nobody misses a turn that was cut short
    silent = [seat for seat in turn.owing if seat not in turn.sheets and not live.held(seat)]
    turn.late = silent if reached else []
    live.enter("resolving")
