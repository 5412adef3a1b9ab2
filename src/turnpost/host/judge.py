"""The judge's steps. Each is one transaction, so stopping between any two loses nothing.

Nothing here waits for mail or for the time: the daemon does that, and a test can drive it by hand.
"""

import logging
import time
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from pathlib import Path

from turnpost.host import faults, rescue
from turnpost.host.commands import intake
from turnpost.host.config import Config
from turnpost.host.crash_guard import CrashGuard
from turnpost.host.play import clocks, timed_steps
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.receiving.fetching import WORTH_KEEPING, Fetcher
from turnpost.host.receiving.letter_queue import LetterQueue
from turnpost.host.schedule import HOUR, MINUTE
from turnpost.host.sending import outcomes
from turnpost.host.services import Services
from turnpost.host.store import backups, database, journal, matches, outbox
from turnpost.post.letter import Letter, read_headers
from turnpost.post.mailbox import Arrival, Mailbox
from turnpost.post.sender import SendError

log = logging.getLogger(__name__)


class Judge:
    def __init__(
        self,
        config: Config,
        clock: Callable[[], float] = time.time,
        wake: Callable[[], object] = lambda: None,
    ) -> None:
        """`wake` is called from another thread when a letter's signature has been checked."""
        self.db = database.open_store(Path(config.database))
        self.services = Services(config, self.db, clock)
        self.crash_guard = CrashGuard(self.services)
        self._fetcher = Fetcher(self.services, self.crash_guard, lambda raw: self._headers(raw)[0])
        self._queue = LetterQueue(self.services, wake)
        rescue.notice_restore(self.services)

    def close(self) -> None:
        self._queue.close()
        self.crash_guard.close()
        self.db.close()

    def poll(self, mailbox: Mailbox) -> float:
        """Journal all new mail, and return the time up to which none is unread.

        That is when the poll began, unless letters are being withheld. Raises MailboxError.
        """
        began = self.services.clock()
        self._fetcher.fetch(mailbox, began)
        self._note_poll(began)
        return self._fetcher.read_until(began)

    def receive(self, arrivals: list[Arrival]) -> None:
        """Journal these letters, as a poll would."""
        self._fetcher.receive(arrivals)

    def handle_next(self) -> bool:
        """Handle the oldest new letter, if there is one."""
        entry = self._queue.take(lambda raw: self._headers(raw)[0])
        if entry is None:
            return False
        head, error = self._headers(entry.raw)
        started = self._fetcher.first_started
        handle = partial(intake.handle, entry=entry, head=head, first_started=started)
        with self.db.atomic():
            error = error or self._guarded(f"letter {entry.id}", handle)
            journal.mark(self.db, entry, "aside" if error else "handled")
            if error:
                log.error("Letter %d is set aside: %s", entry.id, faults.describe(error))
                self._attempt_or_log(partial(faults.set_aside, self.services, entry, head, error))
            elif len(entry.raw) > WORTH_KEEPING and not self._fetcher.is_reply(head, entry.raw):
                journal.drop_body(self.db, entry)
        return True

    def tick(self, now: float, seconds: float = float("inf")) -> bool:
        """Do what was due by `now`, for about so many seconds. True if there is more to do.

        `now` is when the last successful poll began, so no order that was in time is unread.
        """
        stop = time.monotonic() + seconds
        for item in outbox.past_watching(self.db, now):
            if self._queue.has_more():  # its bounce may be among them
                return True
            with self.db.atomic():
                outbox.mark_sent(self.db, item, self.services.clock())
                self._start_clock(item)
        while soonest := matches.soonest(self.db, but=self._queue.awaited_games):
            (name, due), now = soonest, min(now, self.services.clock())
            if due > now:
                break
            if time.monotonic() > stop or self._queue.has_more():
                return True
            with self.db.atomic():
                if error := self._guarded(f"game {name}", partial(_advance, name=name, now=now)):
                    log.error("%s is halted: %s", name, faults.describe(error))
                    matches.set_due(self.db, name, None)
                    self._attempt_or_log(partial(faults.halt, self.services, name, error))
        return False

    def next_due(self) -> float | None:
        soonest = matches.soonest(self.db, but=self._queue.awaited_games)
        return soonest[1] if soonest else None

    def to_send(self, most: int) -> list[outbox.Item]:
        return outbox.ready(self.db, self.services.clock(), most)

    def settle(self, item: outbox.Item, refusal: SendError | None) -> None:
        """Record that a letter was sent, or why it was not."""
        with self.db.atomic():
            if not outbox.is_unchanged(self.db, item):
                return
            if news := outcomes.record(self.services, item, refusal):
                self._attempt_or_log(partial(outcomes.tell_gm, self.services, item, news))
            self._start_clock(item)
        if refusal is None:
            path = Path(self.services.config.database)
            backups.note_sent(path, max(item.id, backups.last_sent(path)))

    def _start_clock(self, item: outbox.Item) -> None:
        start_clock = partial(outcomes.start_clock, self.services, item)
        if self._attempt_or_log(start_clock):  # a notice raised, but time must run
            self._attempt_or_log(partial(start_clock, give_time=False))

    def _note_poll(self, began: float) -> None:
        """The time is for `turnpost status`, and shows when the clock has been put back."""
        polled = database.recall(self.db, "polled") or 0
        if abs(began - polled) < MINUTE:
            return
        with self.db.atomic():
            database.remember(self.db, "polled", began)
            if began > polled - HOUR:
                return
            if began < journal.last_arrival(self.db) - HOUR:
                log.warning("The clock has gone back, and is behind the mail server's. Set it.")
                return
            log.warning("The clock has gone back. Times that were set while it was fast are reset.")
            for name in matches.names(self.db):
                self._attempt_or_log(partial(self._reset_clocks, name))

    def _reset_clocks(self, name: str) -> None:
        if live := LiveMatch.load(self.services, name):
            clocks.reset_if_ahead(live)
            live.save()

    def _headers(self, raw: bytes) -> tuple[Letter, Exception | None]:
        """They are read apart, so that a letter that is set aside can still be answered."""
        name = f"the headers of a letter ({sha256(raw).hexdigest()[:12]})"
        try:
            return self.crash_guard.run(name, partial(_read_headers, raw=raw)), None
        except Exception as error:
            if faults.is_the_machines(error):
                raise
            return Letter(), error

    def _guarded(self, name: str, step: Callable[[Services], None]) -> Exception | None:
        return self._attempt(partial(self.crash_guard.run, name, step))

    def _attempt(self, work: Callable[[], None]) -> Exception | None:
        """Do the work whole or not at all, and return what it raised."""
        try:
            with self.db.atomic():
                work()
        except Exception as error:
            if faults.is_the_machines(error):
                raise  # the step is tried again, not given up
            return error
        return None

    def _attempt_or_log(self, work: Callable[[], None]) -> Exception | None:
        if error := self._attempt(work):
            log.error("A notice could not be written: %s", faults.describe(error))
        return error


def _read_headers(services: Services, raw: bytes) -> Letter:
    return read_headers(raw, authserv_id=services.config.authserv_id)


def _advance(services: Services, name: str, now: float) -> None:
    if live := LiveMatch.load(services, name):
        timed_steps.advance(live, now)
        live.save()
