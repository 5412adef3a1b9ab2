"""What becomes of the judge's letters: sent, put off, refused or bounced."""

import logging

from turnpost.games.contract import GM
from turnpost.host.office import Office
from turnpost.host.play import clocks
from turnpost.host.play.table import Table
from turnpost.host.store import caps, matches, outbox, tokens
from turnpost.post import bounces
from turnpost.post.sender import Deferred, SendError

_TRIES_BEFORE_TELLING = 12  # about an hour
_MOST_TRIES = 108  # about four days; counted in tries, so that downtime is not held against it
log = logging.getLogger(__name__)


def record(office: Office, item: outbox.Item, error: SendError | None) -> bool:
    """Note the server's answer to one letter. True if it will not be tried again."""
    if error:
        log.warning("%s", tokens.scrub(str(error)))
    # While the server puts off every letter, the fault is not this one's.
    if isinstance(error, Deferred) and not (
        item.tries >= _MOST_TRIES and outbox.overtaken(office.db, item)
    ):
        outbox.put_off(office.db, item, office.clock())
        return False
    outbox.close(office.db, item, "failed" if error else "sent")
    return True


def report_failure(office: Office, item: outbox.Item, for_good: bool) -> None:
    if for_good or item.tries == _TRIES_BEFORE_TELLING:
        _tell_gm(office, item.match, item.seat, item.kind, item.recipient, for_good)


def start_clock(office: Office, item: outbox.Item, give_time: bool = True) -> None:
    """If the letter was the last that a clock was waiting for."""
    last = item.clock and not outbox.holds_up(office.db, item.match, item.clock)
    if last and (table := Table.load(office, item.match)):
        if give_time:
            clocks.letters_left(table, item.clock)
        table.match.unsent.pop(item.clock, None)
        table.save()


def note_bounce(office: Office, raw: bytes) -> None:
    failed, returned_id = bounces.read_bounce(raw)
    if not failed:
        return
    quoted = tokens.message_ids_in(f"{returned_id} {raw.decode('latin-1')}")
    if item := outbox.find(office.db, quoted[:20]):
        _tell_gm(office, item.match, item.seat, item.kind, item.recipient, for_good=True)
        return
    for address in failed[:5]:
        for name, seat in matches.seats_of(office.db, address):
            _tell_gm(office, name, seat, "", address, for_good=True)


def _tell_gm(office: Office, name: str, seat: str, kind: str, address: str, for_good: bool) -> None:
    table = Table.load(office, name)
    if not table or seat in ("", GM) or address not in table.match.seats[seat].addresses:
        return
    if not table.match.settings.has_gm and kind not in ("report", "invitation"):
        return  # a creator who is no GM must not learn that a seat was prompted or written to
    if caps.count(office.db, f"bounce {name} {address} {for_good}", table.now) == 1:
        table.tell_gm("bounce", {"failed": seat, "address": address, "for_good": for_good})
