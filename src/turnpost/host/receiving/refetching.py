"""Letters that the IMAP server lists and will not give. They are passed over and tried again."""

import logging
from collections.abc import Callable

from turnpost.host.schedule import DAY, MINUTE
from turnpost.host.services import Services
from turnpost.host.store import database, tokens, unfetched
from turnpost.post.mailbox import Arrival, Mailbox

_LONGEST_REST = 10 * MINUTE
log = logging.getLogger(__name__)


def note(services: Services, arrival: Arrival) -> None:
    """Record whether the server gave this letter."""
    db, folder, at, now = services.db, arrival.folder, arrival.cursor, services.clock()
    if not arrival.withheld:
        database.remember(db, "fetched", now)
        unfetched.remove(db, folder, at)
    elif unfetched.add(db, folder, at, now):
        log.warning("%s %s", unfetched.describe(folder, at), tokens.scrub(arrival.withheld))


def read_until(services: Services, began: float) -> float:
    """Turns wait for a withheld letter, which may hold orders, while the server may be at fault.

    They go on once it has given another letter, or after a day.
    """
    doubted = max(began - DAY, (database.recall(services.db, "fetched") or 0) + 1)
    return min(
        [began, *(since for *_, since in unfetched.everything(services.db) if since > doubted)]
    )


class Retries:
    """The first is at once, and each rest is as long as all before it."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._tried = 0.0

    def fetch(self, mailbox: Mailbox, receive: Callable[[list[Arrival]], None]) -> None:
        db, now = self._services.db, self._services.clock()
        letters = unfetched.everything(db)
        rests = (min(self._tried - since, _LONGEST_REST) for *_, since in letters)
        if all(0 <= now - self._tried < rest for rest in rests):
            return
        self._tried = now
        for folder, at, _ in letters:
            if arrival := mailbox.fetch_one(folder, at):
                receive([arrival])
            else:
                unfetched.remove(db, folder, at)
