"""Seats changing hands."""

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM
from turnpost.host.play import clocks, observing
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.store import kept_back, outbox, punctuality, tokens
from turnpost.host.store.records import Match, Seat, Turn

_LONG_SILENT = 10  # turns


def bot_plays(live: LiveMatch, name: str) -> bool:
    seat = live.match.seats[name]
    return seat.bot or (live.match.settings.stand_in and (seat.vacant or not seat.joined))


def survivors(live: LiveMatch) -> list[str]:
    """The sides that are still in the game."""
    match = live.match
    if live.offered.survivors:
        return [*live.offered.survivors(live.state())]
    # A game may open with a turn for only some of its sides, such as placing their pieces.
    return [name for name in match.players if name in match.voters or match.turn < 2]


def only_bots_left(live: LiveMatch) -> bool:
    return all(live.match.seats[name].bot for name in survivors(live))


def deserted(live: LiveMatch) -> bool:
    left = (live.match.seats[name] for name in survivors(live))
    return all(seat.bot or seat.vacant or len(seat.missed) >= _LONG_SILENT for seat in left)


def held_by(match: Match, address: str) -> list[str]:
    """The creator of a game with no GM is free to play, so that seat does not count."""
    seats = match.seats if match.settings.has_gm else match.players
    return [name for name, seat in seats.items() if address and seat.has(address)]


def hand_over(live: LiveMatch, name: str, seat: Seat) -> None:
    """The seat's sheet stays. Its letters, votes, held lines, prompt and orders ahead lapse.

    A report that has not reached its last player is withdrawn, so that it holds up nobody.
    """
    match = live.match
    tokens.revoke(live.services.db, match.name, name)
    kept_back.release(live.services.db, match.name, name, address="")
    live.seen(name).clear()
    match.seats[name], seat.came_in = seat, match.turn
    if seat.vacant:
        observing.offer_seat(live, name)
    if match.stage == "forming":
        return
    turn = live.turn
    turn.ready.discard(name)
    turn.ready_if_settled.discard(name)
    turn.draw_votes.discard(name)
    for by_seat in (turn.draw_lists, turn.concessions, turn.ahead):
        by_seat.pop(name, None)
    turn.held = [line for line in turn.held if line.seat != name]
    if question := live.question(name):
        turn.questions.remove(question)
        if not turn.unanswered:
            live.enter("resolving")
    for stamp in outbox.withdraw(live.services.db, match.name, name):
        if not outbox.holds_up(live.services.db, match.name, stamp):
            clocks.letters_left(live, stamp)


def note_misses(live: LiveMatch, played: Turn) -> None:
    """Offer a seat that keeps missing turns. Its player can still come back by sending orders."""
    _note_deadlines(live, played)
    most = live.match.settings.vacate_after
    for name in played.late:
        seat = live.match.seats[name]
        if seat.bot or (name in played.sheets and name not in played.by_bot):
            continue
        seat.missed.append(played.number)
        if most and len(seat.missed) >= most and not seat.vacant and live.match.stage != "over":
            seat.vacant = True
            for reader in (name, GM):
                context = {"vacant": name, "missed": len(seat.missed)}
                live.write(reader, "notice", "notices/vacant", context)
            observing.offer_seat(live, name)


def _note_deadlines(live: LiveMatch, played: Turn) -> None:
    """Nobody is blamed for a turn that was cut short, or in which they took the seat over."""
    kept = {}
    for name in played.owing:
        seat, moved = live.match.seats[name], name in played.sheets and name not in played.by_bot
        counts = seat.joined and not seat.vacant and seat.came_in < played.number
        if counts and (moved or name in played.late):
            kept[seat.address] = moved
    punctuality.note(live.services.db, live.match.name, played.number, kept)


def need_record(live: LiveMatch, address: str) -> None:
    settings, record = live.match.settings, punctuality.of(live.services.db, address)
    if record.percent < settings.on_time or record.due < settings.on_time_of:
        of = f" of at least {settings.on_time_of} deadlines" if settings.on_time_of else ""
        raise TurnpostError(
            f"This game asks for a record of {settings.on_time}%{of} kept on this judge, and you "
            f"have kept {record.kept} of {record.due}. Its gamesmaster can still invite you."
        )


def note_move(live: LiveMatch, name: str) -> None:
    seat = live.match.seats[name]
    seat.missed, seat.vacant = [], False
