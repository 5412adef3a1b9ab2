"""The judge, left running. APScheduler fires the poll and the tick, and one thread runs them."""

import logging
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Self

from apscheduler.executors.debug import DebugExecutor  # type: ignore[import-untyped]
from apscheduler.jobstores.base import JobLookupError  # type: ignore[import-untyped]
from apscheduler.schedulers.background import BackgroundScheduler  # type: ignore[import-untyped]

from turnpost.host import backoff, faults
from turnpost.host.config import Config
from turnpost.host.crash_guard import Stopped
from turnpost.host.judge import Judge
from turnpost.host.schedule import DAY
from turnpost.host.sending_thread import SendingThread
from turnpost.host.store import lock, tokens
from turnpost.post.mailbox import Mailbox, MailboxError

_RESOLVING_SECONDS = 0.25  # between polls, so that receipts keep flowing
log = logging.getLogger(__name__)

Job = Callable[[], None]


class Daemon:
    """`with Daemon(config) as daemon: daemon.run()`, until another thread or a signal stops it."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._stopped = False
        self._fired: SimpleQueue[Job] = SimpleQueue()
        self._trouble = ""
        self._failures = 0  # of the poll, in a row
        self._read_until: float | None = None  # by the last poll, if it succeeded
        self._turns_wait = False  # for letters that the IMAP server withholds
        self._clock_offset = time.time() - time.monotonic()

    def __enter__(self) -> Self:
        config, wake = self._config, partial(self._fire, self._tick)
        with ExitStack() as stack:
            stack.enter_context(lock.sole_judge(Path(config.database)))
            self._mailbox = stack.enter_context(Mailbox(config.imap))
            self.judge = stack.enter_context(closing(Judge(config, wake=wake)))
            self._sending = stack.enter_context(closing(SendingThread(self.judge, wake)))
            self._scheduler = BackgroundScheduler(
                timezone=UTC,
                executors={"default": DebugExecutor()},  # `_fire` is too quick to need a thread
                job_defaults={"misfire_grace_time": None},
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
        self._fire(self._poll)
        with suppress(Stopped):
            while not self._stopped:
                for job in self._wait_for_jobs():
                    self._run_job(job)
        log.info("Stopped.")

    def stop(self) -> None:
        """Safe in a signal handler, as it takes no lock."""
        self._stopped = True
        self.judge.crash_guard.stop()
        self._fire(self._tick)

    def _poll(self) -> None:
        """Journal the new mail, and fire the tick."""
        self._read_until = None
        self._sending.advance()  # before the slow poll, so that a crash repeats as little as may be
        began, rest = self.judge.services.clock(), self._config.poll_seconds
        try:
            self._read_until = self.judge.poll(self._mailbox)
        except MailboxError as error:
            self._note_trouble(f"{error} No turn will be resolved until the mailbox can be read.")
            rest = backoff.after_outage(error, self._failures, longest=max(5, 5 * rest))
            self._failures += 1
        else:
            self._failures, self._turns_wait = 0, self._read_until < began
        self._schedule("poll", self._poll, rest)
        self._fire(self._tick)

    def _tick(self) -> None:
        """Handle the new letters, do what was due by the last poll, and send what that gives."""
        judge, read_until = self.judge, self._read_until
        while not self._stopped and judge.handle_next():
            self._sending.advance()
        more = read_until is not None and judge.tick(read_until, _RESOLVING_SECONDS)
        self._sending.advance()
        self._schedule("outbox", self._tick, self._sending.idle_for())
        self._schedule("deadline", self._poll, 0 if more else self._until_deadline())
        if read_until is not None and self._trouble:
            log.info("All is well again.")
            self._trouble = ""

    def _until_deadline(self) -> float | None:
        """None while a poll at the deadline would not let its turn be resolved."""
        due = None if self._read_until is None or self._turns_wait else self.judge.next_due()
        return None if due is None else due - self.judge.services.clock()

    def _schedule(self, name: str, job: Job, seconds: float | None) -> None:
        """Replace the job of this name. With None for `seconds`, remove it."""
        with suppress(JobLookupError):
            self._scheduler.remove_job(name)
        if seconds is not None:
            # A job for one date: after a leap of the clock, an interval would list each missed run.
            at = datetime.now(UTC) + timedelta(seconds=min(seconds, DAY))
            self._scheduler.add_job(self._fire, "date", [job], id=name, run_date=at)

    def _fire(self, job: Job) -> None:
        """Have the thread in `run` do it. Safe from any thread or a signal handler."""
        self._fired.put(job)
        self._mailbox.wake()

    def _wait_for_jobs(self) -> list[Job]:
        """Those that were fired, each once. IDLE's word of new mail fires the poll too."""
        jobs, longest = [], 2 * self._config.poll_seconds
        if self._failures:  # IDLE would try to log in
            with suppress(Empty):
                jobs.append(self._fired.get(timeout=longest))
        elif self._fired.empty() and self._mailbox.wait(longest):
            jobs.append(self._poll)
        if self._clock_went_back():
            jobs.append(self._poll)
        jobs += [self._fired.get() for _ in range(self._fired.qsize())]
        return list(dict.fromkeys(jobs))

    def _clock_went_back(self) -> bool:
        """The scheduler goes by the wall clock, so all its jobs would then be late."""
        before, self._clock_offset = self._clock_offset, time.time() - time.monotonic()
        return self._clock_offset < before - 1

    def _run_job(self, job: Job) -> None:
        try:
            if not self._stopped:
                job()
        except Exception as error:
            if faults.is_the_machines(error):
                self._note_trouble(f"Nothing can be stored ({error}). Is the disk full?")
            else:
                self._note_trouble(f"The judge is stuck: {faults.describe(error)}")
            self._schedule(f"retry {job.__name__}", job, 1)

    def _note_trouble(self, trouble: str) -> None:
        if trouble != self._trouble:
            log.warning("%s", tokens.scrub(trouble))  # a server's error may quote a letter
        self._trouble = trouble
