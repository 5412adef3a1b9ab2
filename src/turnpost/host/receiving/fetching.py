"""Copies new mail from the mailbox into the journal.

A letter that the IMAP server lists and will not give is passed over, and tried again.
"""

import logging
from collections.abc import Callable
from datetime import UTC, datetime

from turnpost.host.crash_guard import CrashGuard
from turnpost.host.schedule import DAY, MINUTE
from turnpost.host.services import Services
from turnpost.host.store import database, journal, outbox, tokens, unfetched
from turnpost.post.letter import Letter
from turnpost.post.mailbox import Arrival, Mailbox, MailboxError

WORTH_KEEPING = 100_000  # bytes; of a larger letter that is no reply, only the headers stay
_JUST_BEFORE = 10 * MINUTE  # a command sent as the judge was being started is still meant for it
_LONGEST_REST = 10 * MINUTE

log = logging.getLogger(__name__)


class Fetcher:
    def __init__(
        self, services: Services, crash_guard: CrashGuard, read_head: Callable[[bytes], Letter]
    ) -> None:
        self._services, self._db, self._crash_guard = services, services.db, crash_guard
        self._read_head = read_head
        self._refetched_at = 0.0
        self.first_started = database.recall(self._db, "born") or float("inf")
        self._note_start(services.clock())

    def fetch(self, mailbox: Mailbox, now: float) -> None:
        """Raises MailboxError, and keeps its message for `turnpost status`."""
        self._note_start(now)
        try:
            self._fetch(mailbox)
        except MailboxError as error:
            unfetched.note_trouble(self._db, str(error))
            raise
        unfetched.note_trouble(self._db, "")

    def read_until(self, began: float) -> float:
        """Turns wait for a withheld letter, which may hold orders, if the server may be at fault.

        They go on once it has given another letter, or after a day.
        """
        doubted = max(began - DAY, (database.recall(self._db, "fetched") or 0) + 1)
        withheld = [since for *_, since in unfetched.everything(self._db) if since > doubted]
        return min([began, *withheld])

    def receive(self, arrivals: list[Arrival], in_order: bool = True) -> None:
        """After a crash they are kept one by one, so that the letter to blame can be found."""
        for batch in [[each] for each in arrivals] if self._crash_guard.suspect else [arrivals]:
            self._record(batch, in_order)

    def is_reply(self, head: Letter, raw: bytes) -> bool:
        """Whether it names one of the judge's letters or tokens anywhere, as a bounce may."""
        text = f"{head.subject} {head.in_reply_to} {raw[:WORTH_KEEPING].decode('latin-1')}"
        return outbox.find(self._db, tokens.message_ids_in(text)[:50]) is not None or any(
            tokens.look_up(self._db, secret) for secret in tokens.secrets_in(text)[:50]
        )

    def _fetch(self, mailbox: Mailbox) -> None:
        if not journal.cursors(self._db):
            starts = mailbox.ends(datetime.fromtimestamp(self.first_started - _JUST_BEFORE, UTC))
            with self._db.atomic():
                for folder, start in starts.items():
                    journal.move_cursor(self._db, folder, start)
        more = True
        while more:
            batch = mailbox.fetch(journal.cursors(self._db))
            if batch.arrivals:
                self.receive(batch.arrivals)
            more = batch.more
        self._refetch(mailbox)

    def _refetch(self, mailbox: Mailbox) -> None:
        """The first try is at once, and each rest is as long as all before it."""
        letters, now = unfetched.everything(self._db), self._services.clock()
        rests = (min(self._refetched_at - since, _LONGEST_REST) for *_, since in letters)
        if all(0 <= now - self._refetched_at < rest for rest in rests):
            return
        self._refetched_at = now
        for folder, at, _ in letters:
            if arrival := mailbox.fetch_one(folder, at):
                self.receive([arrival], in_order=False)
            else:
                unfetched.remove(self._db, folder, at)

    def _record(self, arrivals: list[Arrival], in_order: bool) -> None:
        heads = [self._read_head(arrival.raw) for arrival in arrivals]
        with self._db.atomic():
            for arrival, head in zip(arrivals, heads, strict=True):
                self._note_whether_given(arrival)
                if in_order and arrival.cursor.uid:
                    journal.move_cursor(self._db, arrival.folder, arrival.cursor)
                old = arrival.arrived.timestamp() <= self.first_started - _JUST_BEFORE
                if arrival.withheld or old:
                    continue
                junk = arrival.folder not in self._services.config.imap.folders
                whole = not journal.is_bulk(arrival.raw) or self.is_reply(head, arrival.raw)
                journal.record(self._db, arrival, head, junk, whole)

    def _note_whether_given(self, arrival: Arrival) -> None:
        db, folder, at, now = self._db, arrival.folder, arrival.cursor, self._services.clock()
        if not arrival.withheld:
            database.remember(db, "fetched", now)
            unfetched.remove(db, folder, at)
        elif unfetched.add(db, folder, at, now):
            log.warning("%s %s", unfetched.describe(folder, at), tokens.scrub(arrival.withheld))

    def _note_start(self, now: float) -> None:
        """Older mail is passed over, so a first start dated by a fast clock must not stand."""
        if now < self.first_started:
            database.remember(self._db, "born", now)
            self.first_started = now
