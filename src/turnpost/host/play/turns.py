"""Opening a turn, drafting it, publishing it and taking it back."""

import logging
from typing import Any

from msgspec import Raw, structs

from turnpost.host import replay
from turnpost.host.play import ahead, clocks, draft_letter, letters, observing, seats
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.store import broadcasts, matches, punctuality
from turnpost.host.store.records import Turn

log = logging.getLogger(__name__)


def start_if_full(live: LiveMatch) -> None:
    match = live.match
    if not match.is_full or match.entrants:
        return
    schedule = match.settings.schedule
    if schedule.in_days and schedule.minute is None:
        local = schedule.local(live.now)
        schedule = structs.replace(schedule, minute=local.hour * 60 + local.minute)
        match.settings = structs.replace(match.settings, schedule=schedule)
    _open(live, replay.opening(live.game, match.seed))
    live.tell_gm("started")


def _open(live: LiveMatch, state: Any, played: Turn | None = None) -> None:
    match, phase = live.match, live.game.phase(state)
    number = match.turn + 1
    stamp, attempt = live.new_stamp("turn"), match.attempts.get(number, match.first_attempt)
    live.turn = Turn(
        number, stamp, replay.pack(state), phase.name, phase.owing, phase.short, attempt
    )
    if played:
        ahead.carry(live, played, state)
    if not phase.short:
        match.voters = list(phase.owing)
    match.fault, match.unsent, match.paused_at = "", {}, match.paused_at and live.now
    if phase.outcome:
        match.outcome = phase.outcome
        live.enter("over")
    else:
        clocks.collect_until(live, clocks.next_deadline(live, phase.short))
    bots_alone = seats.only_bots_left(live)
    for name in match.joined:
        # Bots alone play on at once, and a player who is out is spared all but their last turn.
        spared = bots_alone and played and letters.is_out(live, live.state(played), name)
        if phase.outcome or not spared:
            letters.send_report(live, name)
    if phase.outcome:
        letters.send_chronicle(live)
    observing.send_reports(live)
    log.info("%s: %s", match.name, phase.outcome or f"turn {number} is open.")


def offer_draft(live: LiveMatch) -> None:
    match, turn = live.match, live.turn
    live.enter("draft")
    turn.draft_stamp = live.new_stamp("draft")
    if match.settings.approve_after is not None:
        match.until = live.now + match.settings.approve_after
    clocks.remind_gm_later(live)
    draft_letter.send(live)
    log.info("%s: the draft of turn %d is with the GM.", match.name, match.turn)


def publish(live: LiveMatch) -> None:
    played, state = live.turn, live.draft_state()
    live.match.published = played.draft_stamp
    played.draft, played.draft_stamp = Raw(b"null"), ""
    matches.save_turn(live.services.db, live.match.name, played)
    _open(live, state, played)
    seats.note_misses(live, played)
    stalled = live.offered.stalled
    if stalled and not live.match.outcome and seats.deserted(live) and (outcome := stalled(state)):
        end(live, f"No person is left to end it. {outcome}")


def replay_turn(live: LiveMatch) -> None:
    """Have the draft's turn played again, with the dice, answers and rulings that it has."""
    turn = live.turn
    turn.questions += turn.unused  # their prompts may arise once more
    turn.unused, turn.mended, turn.replayed = [], False, True
    turn.draft, turn.draft_stamp = Raw(b"null"), ""
    live.enter("resolving")


def reopen(live: LiveMatch, at_least: float = 0) -> None:
    """Void the turn's prompts, answers and rulings, keep its sheets, and take new dice."""
    match, turn = live.match, live.turn
    turn.attempt = match.attempts[turn.number] = max(turn.attempt, match.first_attempt) + 1
    for seat in turn.by_bot:
        del turn.sheets[seat]
    turn.by_bot, turn.questions, turn.rulings, turn.ready = [], [], [], set()
    turn.unused, turn.unfit_rulings, turn.mended, turn.replayed = [], [], False, False
    turn.held = [line for line in turn.held if line.stamp == turn.stamp]
    turn.ready_if_settled, turn.sequels = set(), []
    turn.draft, turn.draft_stamp = Raw(b"null"), ""
    match.fault, match.unsent = "", {}
    deadline = max(at_least, clocks.next_deadline(live, turn.short))
    clocks.collect_until(live, clocks.past_absences(live, deadline))
    match.paused_at = match.paused_at and live.now


def roll_back(live: LiveMatch) -> None:
    match = live.match
    match.attempts[match.turn] = live.turn.attempt + 1  # its dice may have been seen too
    match.published = ""
    matches.drop_turn(live.services.db, match.name, match.turn)
    broadcasts.move_back(live.services.db, match.name, match.turn)
    punctuality.forget(live.services.db, match.name, match.turn - 1)
    live.turn = live.stored_turn(match.turn - 1)
    for seat in match.players.values():
        seat.missed = [number for number in seat.missed if number < match.turn]
    match.voters = sorted({*match.voters, *live.turn.owing})
    reopen(live)
    observing.tell(live, "taken back")


def end(live: LiveMatch, outcome: str) -> None:
    """End the game where it stands, by a vote, by the GM's word or for want of players."""
    match = live.match
    match.outcome = outcome
    live.enter("over")
    context = {"outcome": outcome, "seed": match.seed.hex() if match.turn else ""}
    for seat in match.seats:
        live.write(seat, "notice", "notices/ended", context)
    observing.tell(live, "over")
    if match.turn:
        letters.send_chronicle(live)
    log.info("%s: %s", match.name, outcome)
