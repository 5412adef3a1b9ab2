"""A game that is back at a backup. Much may have happened since, so it waits for its GM."""

import secrets

from turnpost.games.contract import GM
from turnpost.host.play import clocks, holding, letters, turns
from turnpost.host.play.table import Table
from turnpost.host.store import embargo, tokens

_NEW_ATTEMPTS = range(10**6, 10**9)  # far from any that was used, and too many to try in advance


def begin(table: Table) -> None:
    """Open the turn again with new dice, stop its clocks, and keep back every secret."""
    match, db = table.match, table.office.db
    embargo.keep_waiting(db, match.name)
    match.unchecked, match.restored_at = True, table.now
    match.first_attempt, match.attempts = secrets.choice(_NEW_ATTEMPTS), {}
    for seat in match.seats:
        tokens.spend_all(db, match.name, seat)
    if match.turn:
        table.turn.attempt = match.first_attempt
        turns.reopen(table, at_least=match.deadline)
        match.paused_at = table.now
    table.tell_players("restored")
    ask_gm(table)


def ask_gm(table: Table) -> None:
    line = holding.for_gm_to_confirm(table, "RESUME", "seats")
    table.write(GM, "confirm", "confirm_seats", {"seats": table.match.players}, held=[line])


def finish(table: Table) -> None:
    """The GM has said that the seats are right."""
    match = table.match
    match.unchecked = False
    if match.turn and match.paused_at:
        clocks.give_back(table, table.now - match.paused_at)
    match.paused_at = None
    for name, seat in match.seats.items():
        if seat.joined:
            embargo.release(table.office.db, match.name, name, seat.address)
            if match.turn and name != GM:
                letters.send_report(table, name)
