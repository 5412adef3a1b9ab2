"""What the host does for games that cannot go on: after a restore, and when a GM has vanished."""

import logging
from pathlib import Path

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM
from turnpost.host.play import clocks, draft_letter, restoring, seats
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.services import Services
from turnpost.host.store import backups, kept_back, matches, tokens
from turnpost.host.store.records import Seat
from turnpost.post.addresses import is_address, untagged

log = logging.getLogger(__name__)


def notice_restore(services: Services) -> None:
    """If the database is a backup that was put back, stop each game until its GM has looked."""
    db, path = services.db, Path(services.config.database)
    if not backups.was_restored(db, path):
        return
    log.warning("The database has been restored from a backup. Each game waits for its GM.")
    with db.atomic():
        kept_back.drop_press(db, up_to=backups.last_sent(path))
        for name in matches.names(db):
            if (live := LiveMatch.load(services, name)) and live.match.stage != "over":
                restoring.begin(live)
                live.save()
        backups.note_restore_seen(db)
    backups.note_sent(path, 0)


def appoint_gm(services: Services, name: str, address: str) -> None:
    match = matches.named(services.db, name)
    live = LiveMatch(services, match)
    if match.stage == "over":
        raise TurnpostError(f"{name} is over, and needs no gamesmaster.")
    if not is_address(address) or untagged(address) == untagged(services.config.address):
        raise TurnpostError(f'"{address}" is not a person\'s plain address, like ann@example.org.')
    if match.settings.has_gm and set(seats.held_by(match, address)) - {GM}:
        raise TurnpostError(f"{address} plays in {name}, and a gamesmaster sees every secret.")
    if not match.seats[GM].has(address):
        live.write(GM, "notice", "notices/replaced")
    tokens.revoke(services.db, name, GM)
    kept_back.release(services.db, name, GM, address="")
    match.seats[GM] = Seat(address, joined=True)
    live.tell_gm("new_gm")
    live.tell_players("new_gm")
    _show_what_waits(live)
    live.save()


def _show_what_waits(live: LiveMatch) -> None:
    match = live.match
    if match.unchecked:
        restoring.ask_gm(live)
    elif match.stage in ("draft", "ruling"):
        match.since, match.overdue = live.now, False
        clocks.remind_gm_later(live)
        if match.stage == "draft":
            draft_letter.send(live)
        else:
            live.remind_gm()
