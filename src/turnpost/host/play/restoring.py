"""A game that is back at a backup. Much may have happened since, so it waits for its GM."""

import secrets

from turnpost.games.contract import GM
from turnpost.host.play import clocks, held_lines, letters, turns
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.store import kept_back, tokens

_NEW_ATTEMPTS = range(10**6, 10**9)  # far from any that was used, and too many to try in advance


def begin(live: LiveMatch) -> None:
    """Open the turn again with new dice, stop its clocks, and keep back every secret."""
    match, db = live.match, live.services.db
    kept_back.keep_waiting(db, match.name)
    match.unchecked, match.restored_at = True, live.now
    match.first_attempt, match.attempts = secrets.choice(_NEW_ATTEMPTS), {}
    for seat in match.seats:
        tokens.spend_all(db, match.name, seat)
    if match.turn:
        turns.reopen(live, at_least=match.deadline)
    match.paused_at = live.now
    live.tell_players("restored")
    ask_gm(live)


def ask_gm(live: LiveMatch) -> None:
    line = held_lines.proposal(live, "RESUME")
    live.write(GM, "confirm", "confirm_seats", {"seats": live.match.players}, held=[line])


def finish(live: LiveMatch) -> None:
    """The GM has said that the seats are right."""
    match = live.match
    match.unchecked = False
    clocks.resume(live)
    for name, seat in match.seats.items():
        if seat.joined:
            kept_back.release(live.services.db, match.name, name, seat.address)
            if match.turn and name != GM:
                letters.send_report(live, name)
        else:
            letters.invite(live, name)
