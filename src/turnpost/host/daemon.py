"""The judge, left running. One thread does all the work; APScheduler and IDLE only wake it."""

import logging
import threading
import time
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Self

from apscheduler.schedulers.background import BackgroundScheduler  # type: ignore[import-untyped]

from turnpost.host import backoff, faults
from turnpost.host.config import Config
from turnpost.host.crash_guard import Stopped
from turnpost.host.judge import Judge
from turnpost.host.sending_thread import SendingThread
from turnpost.host.store import lock, tokens
from turnpost.post.mailbox import Mailbox, MailboxError

_SLICE = 0.25  # seconds of resolving between polls, so that receipts keep flowing
log = logging.getLogger(__name__)


class Daemon:
    """`with Daemon(config) as daemon: daemon.run()`, until another thread or a signal stops it."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._stopped = False
        self._woken = threading.Event()
        self._trouble = ""
        self._failures = 0
        self._retry_at = 0.0
        self._turns_wait = False  # for letters that the IMAP server withholds

    def __enter__(self) -> Self:
        config = self._config
        with ExitStack() as stack:
            stack.enter_context(lock.sole_judge(Path(config.database)))
            self._mailbox = stack.enter_context(Mailbox(config.imap))
            self.judge = stack.enter_context(closing(Judge(config, wake=self._wake)))
            self._sending = stack.enter_context(closing(SendingThread(self.judge, self._wake)))
            self._scheduler = BackgroundScheduler(
                timezone=UTC, job_defaults={"misfire_grace_time": None}
            )
            self._scheduler.start()
            stack.callback(self._scheduler.shutdown)
            stack.callback(self._scheduler.remove_all_jobs)  # or one may fire as it shuts down
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stack.close()

    def run(self) -> None:
        log.info("Judging for %s.", self._config.address)
        while not self._stopped:
            self._woken.clear()
            try:
                if not self._work():
                    self._sleep()
            except Stopped:
                break
            except Exception as error:
                if faults.is_the_machines(error):
                    self._note_trouble(f"Nothing can be stored ({error}). Is the disk full?")
                else:
                    self._note_trouble(f"The judge is stuck: {faults.describe(error)}")
                time.sleep(1)
        log.info("Stopped.")

    def stop(self) -> None:
        """Safe in a signal handler, as it takes no lock."""
        self._stopped = True
        self.judge.crash_guard.stop()
        self._mailbox.wake()

    def _wake(self) -> None:
        self._woken.set()
        self._mailbox.wake()

    def _work(self) -> bool:
        """One round. True if there is more to do at once."""
        judge = self.judge
        self._sending.advance()  # before the slow poll, so that a crash repeats as little as may be
        polled = self._poll()
        while not self._stopped and judge.handle_next():
            self._sending.advance()
        more = polled is not None and judge.tick(polled, _SLICE)
        self._sending.advance()
        if polled is not None and self._trouble:
            log.info("All is well again.")
            self._trouble = ""
        return more

    def _poll(self) -> float | None:
        if time.monotonic() < self._retry_at:
            return None
        began = self.judge.services.clock()
        try:
            polled = self.judge.poll(self._mailbox)
        except MailboxError as error:
            self._note_trouble(f"{error} No turn will be resolved until the mailbox can be read.")
            longest = max(5, 5 * self._config.poll_seconds)
            self._retry_at = time.monotonic() + backoff.after_outage(error, self._failures, longest)
            self._failures += 1
            return None
        self._failures, self._turns_wait = 0, polled < began
        return polled

    def _sleep(self) -> None:
        poll = self._config.poll_seconds
        # The scheduler goes by the wall clock. This limit does not, in case that jumps back.
        longest = min(2 * poll, self._sending.idle_for())
        if self._failures:
            self._woken.wait(min(longest, 0.5))
            return
        due = None if self._turns_wait else self.judge.next_due()
        left = poll if due is None else min(poll, due - self.judge.services.clock())
        if left > 0:
            # A job for one date: after a leap of the clock, an interval would list each missed run.
            at = datetime.now(UTC) + timedelta(seconds=left)
            self._scheduler.add_job(
                self._wake, "date", run_date=at, id="wake", replace_existing=True
            )
            self._mailbox.wait(longest)

    def _note_trouble(self, trouble: str) -> None:
        if trouble != self._trouble:
            log.warning("%s", tokens.scrub(trouble))  # a server's error may quote a letter
        self._trouble = trouble
