"""What the clock does to a match: reminders, the deadline, grace, and running out of patience."""

import logging
import math

from turnpost.games.contract import GM
from turnpost.host.play import clocks, resolving, turns
from turnpost.host.play.table import Table

log = logging.getLogger(__name__)


def advance(table: Table, now: float) -> None:
    """Take the one step that is due. Every letter that arrived before `now` has been handled."""
    match = table.match
    limit = table.limit()
    hurried = match.process_at is not None and match.process_at <= now
    if match.stage == "resolving":
        resolving.resolve(table)
    elif (overdue_at := table.overdue_at()) and overdue_at <= now < (limit or math.inf):
        _report_silent_gm(table)
    elif not hurried and (limit is None or now < limit):
        _remind(table)
    elif match.stage == "draft" and table.turn.mended:
        turns.replay_turn(table)
    elif match.stage == "draft":
        turns.publish(table)
        table.tell_gm("published", {"outcome": match.outcome})
    elif match.stage == "interrupted":
        for question in table.turn.unanswered:
            if hurried or not table.in_time(now, question.answer_by - 0.001, question.stamp):
                resolving.answer(table, question, question.so_far)
    elif match.stage == "collecting" and not hurried and _begin_grace(table):
        log.info("%s: the deadline for turn %d has passed.", match.name, match.turn)
    else:
        _close(table)


def _remind(table: Table) -> None:
    match = table.match
    match.remind_at = None
    if match.stage in ("draft", "ruling"):
        table.remind_gm()
        clocks.remind_gm_later(table)
    elif match.stage == "collecting" and table.turn.stamp not in match.unsent:
        for seat in table.unsettled:
            table.remind(seat)


def _report_silent_gm(table: Table) -> None:
    match, office = table.match, table.office
    match.overdue = True
    masters = office.config.gamesmasters
    host = next((address for address in masters if not match.seats[GM].has(address)), masters[0])
    table.tell_players("overdue", {"host": host})
    context = {**table.context("host"), "host": host}
    office.send(host, "notice", "notices/overdue", context, table.filing())


def _begin_grace(table: Table) -> bool:
    match, turn, missing = table.match, table.turn, table.unsettled
    late = [*turn.late, *(seat for seat in missing if seat not in turn.late)]
    if not match.settings.grace or set(late) <= turn.ready:
        return False
    table.enter("grace")
    turn.late = late
    # It runs from now, so that a judge that was down does not eat it.
    on_time = table.now - match.deadline < 60
    match.until = math.ceil((match.deadline if on_time else table.now) + match.settings.grace)
    match.until = max(match.until, math.ceil(table.now + match.settings.grace / 2))
    for seat in missing:
        table.remind(seat)
    if match.settings.has_gm and missing:
        doubted = [seat for seat in missing if table.held(seat)]
        silent = [seat for seat in missing if seat not in doubted]
        table.tell_gm("grace", {"seats": silent, "doubted": doubted, "grace_ends": match.until})
    return True


def _close(table: Table) -> None:
    """Freeze the sheets. This commits before the game is asked anything."""
    turn = table.turn
    reached = table.now >= table.match.deadline  # nobody misses a turn that was cut short
    silent = [seat for seat in turn.owing if seat not in turn.sheets and not table.held(seat)]
    turn.late = silent if reached else []
    table.enter("resolving")
