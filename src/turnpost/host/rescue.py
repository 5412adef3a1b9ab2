"""What the host does for games that cannot go on: after a restore, and when a GM has vanished."""

import logging
from pathlib import Path

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM
from turnpost.host.office import Office
from turnpost.host.play import clocks, letters, restoring, seats, turns
from turnpost.host.play.table import Table
from turnpost.host.store import backups, embargo, matches, tokens
from turnpost.host.store.records import Seat
from turnpost.post.addresses import is_address, untagged

log = logging.getLogger(__name__)


def notice_restore(office: Office) -> None:
    """If the database is a backup that was put back, stop each game until its GM has looked."""
    db, path = office.db, Path(office.config.database)
    if not backups.was_restored(db, path):
        return
    log.warning("The database has been restored from a backup. Each game waits for its GM.")
    with db.atomic():
        embargo.drop_press(db, up_to=backups.last_sent(path))
        for name in matches.names(db):
            if (table := Table.load(office, name)) and table.match.stage != "over":
                restoring.begin(table)
                table.save()
        backups.note_restore_seen(db)
    backups.note_sent(path, 0)


def appoint_gm(office: Office, name: str, address: str) -> None:
    table = Table.load(office, name)
    if table is None:
        raise TurnpostError(f"There is no game called {name}. `turnpost status` lists them.")
    match = table.match
    if match.stage == "over":
        raise TurnpostError(f"{name} is over, and needs no gamesmaster.")
    if not is_address(address) or untagged(address) == untagged(office.config.address):
        raise TurnpostError(f'"{address}" is not a person\'s plain address, like ann@example.org.')
    if match.settings.has_gm and set(seats.held_by(match, address)) - {GM}:
        raise TurnpostError(f"{address} plays in {name}, and a gamesmaster sees every secret.")
    if not match.seats[GM].has(address):
        table.write(GM, "notice", "notices/replaced")
    tokens.revoke(office.db, name, GM)
    embargo.release(office.db, name, GM, address="")
    match.seats[GM] = Seat(address, joined=True)
    table.tell_gm("new_gm")
    table.tell_players("new_gm")
    _show_what_waits(table)
    table.save()


def _show_what_waits(table: Table) -> None:
    match = table.match
    if match.unchecked:
        restoring.ask_gm(table)
    elif match.stage in ("draft", "ruling"):
        match.since, match.overdue = table.now, False
        clocks.remind_gm_later(table)
        if match.stage == "draft":
            letters.send_draft(table, turns.draft_state(table))
        else:
            table.remind_gm()
