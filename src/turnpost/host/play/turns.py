"""Opening a turn, drafting it, publishing it and taking it back."""

import logging
from typing import Any

from msgspec import Raw, json, structs

from turnpost.host.play import clocks, letters, replay, seats
from turnpost.host.play.table import Table
from turnpost.host.store import matches
from turnpost.host.store.records import Turn

log = logging.getLogger(__name__)


def start_if_full(table: Table) -> None:
    match = table.match
    if match.stage != "forming" or not all(s.joined or s.bot for s in match.players.values()):
        return
    schedule = match.settings.schedule
    if schedule.in_days and schedule.minute is None:
        local = schedule.local(table.now)
        schedule = structs.replace(schedule, minute=local.hour * 60 + local.minute)
        match.settings = structs.replace(match.settings, schedule=schedule)
    _open(table, replay.opening(table.game, match.seed))
    table.tell_gm("started")


def _open(table: Table, state: Any) -> None:
    match, phase = table.match, table.game.phase(state)
    number = match.turn + 1
    stamp, attempt = table.new_stamp("turn"), match.attempts.get(number, match.first_attempt)
    table.turn = Turn(
        number, stamp, replay.pack(state), phase.name, phase.owing, phase.short, attempt
    )
    if not phase.short:
        match.voters = list(phase.owing)
    match.fault, match.unsent, match.paused_at = "", {}, match.paused_at and table.now
    if phase.outcome:
        match.outcome = phase.outcome
        table.enter("over")
    else:
        clocks.collect_until(table, clocks.next_deadline(table, phase.short))
    for name, seat in match.players.items():
        if seat.joined:
            letters.send_report(table, name)
    if phase.outcome:
        letters.send_chronicle(table)
    log.info("%s: %s", match.name, phase.outcome or f"turn {number} is open.")


def offer_draft(table: Table) -> None:
    match, turn = table.match, table.turn
    table.enter("draft")
    turn.draft_stamp = table.new_stamp("draft")
    if match.settings.approve_after is not None:
        match.until = table.now + match.settings.approve_after
    clocks.remind_gm_later(table)
    letters.send_draft(table, draft_state(table))
    log.info("%s: the draft of turn %d is with the GM.", match.name, match.turn)


def draft_state(table: Table) -> Any:
    return json.decode(table.turn.draft, type=table.game.state_type)


def publish(table: Table) -> None:
    played, state = table.turn, draft_state(table)
    table.match.published = played.draft_stamp
    played.draft, played.draft_stamp = Raw(b"null"), ""
    matches.save_turn(table.office.db, table.match.name, played)
    _open(table, state)
    seats.note_misses(table, played)


def replay_turn(table: Table) -> None:
    """Have the draft's turn played again, with the dice, answers and rulings that it has."""
    turn = table.turn
    turn.questions += turn.unused  # their prompts may arise once more
    turn.unused, turn.mended, turn.replayed = [], False, True
    turn.draft, turn.draft_stamp = Raw(b"null"), ""
    table.enter("resolving")


def reopen(table: Table, at_least: float = 0) -> None:
    """Void the turn's prompts, answers and rulings, keep its sheets, and take new dice."""
    match, turn = table.match, table.turn
    turn.attempt = match.attempts[turn.number] = turn.attempt + 1
    for seat in turn.by_bot:
        del turn.sheets[seat]
    turn.by_bot, turn.questions, turn.rulings, turn.ready = [], [], [], set()
    turn.unused, turn.unfit_rulings, turn.mended, turn.replayed = [], [], False, False
    turn.held = [line for line in turn.held if line.stamp == turn.stamp]
    turn.ready_if_settled = set()
    turn.draft, turn.draft_stamp = Raw(b"null"), ""
    match.fault, match.unsent = "", {}
    deadline = max(at_least, clocks.next_deadline(table, turn.short))
    clocks.collect_until(table, clocks.past_absences(table, deadline))
    match.paused_at = match.paused_at and table.now


def roll_back(table: Table) -> None:
    match = table.match
    match.attempts[match.turn] = table.turn.attempt + 1  # its dice may have been seen too
    match.published = ""
    matches.drop_turn(table.office.db, match.name, match.turn)
    table.turn = table.stored_turn(match.turn - 1)
    for seat in match.players.values():
        seat.missed = [number for number in seat.missed if number < match.turn]
    match.voters = sorted({*match.voters, *table.turn.owing})
    reopen(table)


def end(table: Table, outcome: str) -> None:
    """End the game where it stands, by a vote or by the GM's word."""
    match = table.match
    match.outcome = outcome
    table.enter("over")
    context = {"outcome": outcome, "seed": match.seed.hex() if match.turn else ""}
    for seat in match.seats:
        table.write(seat, "notice", "notices/ended", context)
    if match.turn:
        letters.send_chronicle(table)
    log.info("%s: %s", match.name, outcome)
