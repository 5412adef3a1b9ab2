"""Sends the outbox to the SMTP server in a thread, so a slow server holds up nothing else."""

import logging
import sqlite3
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from turnpost.host import backoff, faults
from turnpost.host.judge import Judge
from turnpost.host.store import outbox, retries, tokens
from turnpost.post.sender import Deferred, Sender, SendError, ServerDown

_BATCH = 10
_LONGEST_REST = 60
log = logging.getLogger(__name__)


class SendingThread:
    """Only `_send` runs in the thread, and it never touches the database."""

    def __init__(self, judge: Judge, wake: Callable[[], None]) -> None:
        self._judge, self._wake = judge, wake
        self._sender = Sender(judge.services.config.smtp)
        self._thread = ThreadPoolExecutor(1, "sending")
        self._batch: Future[None] | None = None
        self._results: deque[tuple[outbox.Item, SendError | None]] = deque()
        self._rest_until = 0.0
        self._outages = 0
        self._closing = False
        # The host may have mended something before starting the judge.
        retries.hurry(judge.db, judge.services.clock())

    def advance(self) -> None:
        """Record what has gone and send off the next letters. If recording fails, nothing goes."""
        idle = self._batch is None or self._batch.done()
        self._record()
        if not idle or time.monotonic() < self._rest_until:
            return
        if items := self._judge.to_send(_BATCH):
            self._batch = self._thread.submit(self._send, items)
            self._batch.add_done_callback(lambda _: self._wake())

    def idle_for(self) -> float | None:
        """Seconds until a rest ends or a letter that was put off may be tried again."""
        if (rest := self._rest_until - time.monotonic()) > 0:
            return rest
        now = self._judge.services.clock()
        retry = retries.next_retry(self._judge.db, now)
        return None if retry is None else retry - now

    def close(self) -> None:
        self._closing = True
        self._thread.submit(self._sender.close)
        self._thread.shutdown()
        with suppress(sqlite3.Error):  # what is not recorded goes again, as after a crash
            self._record()

    def _record(self) -> None:
        while self._results:
            self._judge.settle(*self._results[0])
            self._results.popleft()

    def _send(self, items: list[outbox.Item]) -> None:
        for item in items:
            if (wait := self._sender.ready_in()) or self._closing:
                self._rest_until = time.monotonic() + wait
                return
            try:
                self._sender.send(self._judge.services.config.address, item.recipient, item.raw)
            except ServerDown as error:
                self._rest(error)
                self._results.append((item, error))
                return
            except SendError as error:
                self._results.append((item, error))
            except Exception as error:
                self._results.append((item, Deferred(f"Sending failed: {faults.describe(error)}")))
            else:
                self._results.append((item, None))
            if self._outages:
                log.info("Letters are going out again.")
            self._outages = 0

    def _rest(self, error: ServerDown) -> None:
        if not self._outages:
            log.warning("%s Letters will wait in the outbox.", tokens.scrub(str(error)))
        rest = backoff.after_outage(error, self._outages, _LONGEST_REST)
        self._rest_until = time.monotonic() + rest
        self._outages += 1
