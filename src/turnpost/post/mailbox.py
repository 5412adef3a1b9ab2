"""Reads the judge's mailbox over IMAP. Folders are opened read-only: nothing there ever changes."""

import re
import select
import socket
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from hashlib import sha256

import msgspec

from turnpost.errors import TurnpostError
from turnpost.post import imap
from turnpost.post.server_errors import LoginRefused, explain
from turnpost.post.settings import ImapSettings

BATCH_LETTERS = 100
BATCH_BYTES = 20_000_000
LONGEST_IDLE = 300  # seconds; routers drop a connection that is silent for much longer


class MailboxError(TurnpostError):
    """The mailbox cannot be read just now. The message says why; the next call reconnects."""


class Cursor(msgspec.Struct, frozen=True):
    """How far one folder has been read."""

    uidvalidity: int
    uid: int
    mark: str = ""  # tells the letter of that UID from another that is given it later


class Arrival(msgspec.Struct, frozen=True):
    folder: str
    cursor: Cursor  # store it for `folder` in the transaction that stores the letter
    arrived: datetime  # by the server's clock, in UTC, to the second
    raw: bytes  # of an oversize letter, only its beginning
    size: int  # of the whole letter; pass it to `read_letter`, which refuses an oversize one
    withheld: str = ""  # why the server gave no letter; with UID 0, why it gave none of the folder


class Batch(msgspec.Struct, frozen=True):
    arrivals: list[Arrival]
    more: bool  # the poll is complete only when a batch says False


class Mailbox:
    """One kept connection, opened when first needed. Only `wake` is for other threads."""

    def __init__(self, settings: ImapSettings) -> None:
        self.settings = settings
        self._session: imap.Session | None = None
        self._checked: set[str] = set()  # the folders whose cursors this session has checked
        self._newest = -1  # the highest UID seen in the watched folder
        self._wake_reader, self._wake_writer = socket.socketpair()
        self._wake_writer.setblocking(False)

    def __enter__(self) -> "Mailbox":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def fetch(self, cursors: Mapping[str, Cursor]) -> Batch:
        """The next letters after `cursors` (by folder; empty at first). Raises MailboxError.

        A folder that has been renumbered is read again from its start, and a letter moved
        between folders comes twice, so the caller must recognise letters that it already has.
        """
        if self._session:
            # Servers drop quiet connections, so a failure on an old one is not yet news.
            with suppress(MailboxError):
                return self._next_batch(cursors)
        return self._next_batch(cursors)

    def fetch_one(self, folder: str, at: Cursor) -> Arrival | None:
        """That letter, withheld if it fails, or None if it is gone. Raises MailboxError."""
        with self._connected():
            pass  # a server that cannot be reached is no fault of this letter's
        try:
            with self._connected() as session:
                found = session.download(folder, at.uidvalidity, at.uid)
        except MailboxError as error:
            return _withheld(folder, at, error)
        if not found:
            return None
        raw, size, arrived = found
        names = re.findall(rb"(?im)^(?:Received|Message-ID|Date|From|Subject):.*", raw[:50_000])
        mark = sha256(repr((size, names)).encode()).hexdigest()[:16]
        return Arrival(folder, Cursor(at.uidvalidity, at.uid, mark), arrived, raw, size)

    def ends(self, at: datetime | None = None) -> dict[str, Cursor]:
        """Cursors that skip all mail, or all that is days older than `at`. Raises MailboxError."""
        with self._connected() as session:
            return {folder: Cursor(*session.end_of(folder, at)) for folder in session.folders()}

    def can_idle(self) -> bool:
        """Whether `wait` ends as soon as mail comes. Raises MailboxError."""
        with self._connected() as session:
            return self.settings.idle and session.can_idle

    def wait(self, seconds: float) -> bool:
        """Sleep until mail may have come (True), or for `seconds`, or until `wake`. Never raises.

        Fetch afterwards either way. Without IDLE, or with the server down, this simply sleeps.
        """
        end, longest = time.monotonic() + seconds, 1.0
        with suppress(MailboxError):
            while self.settings.idle and (left := end - time.monotonic()) > 0:
                if self._woken(0):
                    return False
                with self._connected() as session:
                    if not session.can_idle:
                        break
                    before, self._newest = self._newest, session.end_of(self.settings.folders[0])[1]
                    if self._newest > before:
                        return True
                    session.idle(min(left, longest), self._wake_reader)
                # News that comes as IDLE begins may lie unseen in a buffer, so waits start short.
                longest = min(4 * longest, LONGEST_IDLE)
        self._woken(max(0, end - time.monotonic()))
        return False

    def wake(self) -> None:
        """End the present `wait`, or else the next. Safe from any thread or a signal handler."""
        with suppress(OSError):
            self._wake_writer.send(b"!")

    def close(self) -> None:
        self._disconnect()
        self._wake_reader.close()
        self._wake_writer.close()

    def _woken(self, timeout: float) -> bool:
        ready, _, _ = select.select([self._wake_reader], [], [], timeout)
        return bool(ready and self._wake_reader.recv(4096))

    @contextmanager
    def _connected(self) -> Iterator[imap.Session]:
        try:
            self._session = self._session or imap.Session(self.settings)
            yield self._session
        except Exception as error:  # a garbled answer can raise anything in the parser
            self._disconnect()
            if "authenticated but not connected" in str(error):  # Microsoft refuses a login so
                refusal = LoginRefused(self.settings, "authenticated but not connected")
                raise MailboxError(str(refusal)) from refusal
            raise MailboxError(explain(self.settings, error)) from error

    def _disconnect(self) -> None:
        if self._session:
            self._session.close()
        self._session, self._checked = None, set()

    def _next_batch(self, cursors: Mapping[str, Cursor]) -> Batch:
        with self._connected() as session:
            folders = session.folders()
        arrivals: list[Arrival] = []
        for folder in folders:
            try:
                unread = self._unread(folder, cursors.get(folder, Cursor(0, 0)))
            except MailboxError as error:
                if folder in self.settings.folders:
                    raise
                arrivals.append(_withheld(folder, Cursor(0, 0), error))
                continue
            for at in unread:
                room = BATCH_BYTES - sum(len(arrival.raw) for arrival in arrivals)
                if len(arrivals) >= BATCH_LETTERS or room <= 0:
                    return Batch(arrivals, more=True)
                arrivals += filter(None, [self.fetch_one(folder, at)])
        return Batch(arrivals, more=False)

    def _unread(self, folder: str, cursor: Cursor) -> list[Cursor]:
        # A mailbox put back from a file backup may keep its UIDVALIDITY, and use UIDs again.
        if cursor.mark and folder not in self._checked:
            there = self.fetch_one(folder, cursor)
            if there and not there.withheld and there.cursor != cursor:
                cursor = Cursor(0, 0)
        with self._connected() as session:
            uidvalidity, uids = session.uids_after(folder, cursor.uidvalidity, cursor.uid)
        if not uids:
            self._checked.add(folder)
        if folder == self.settings.folders[0]:
            self._newest = max(uids, default=cursor.uid)
        return [Cursor(uidvalidity, uid) for uid in uids]


def _withheld(folder: str, at: Cursor, error: MailboxError) -> Arrival:
    return Arrival(folder, Cursor(at.uidvalidity, at.uid), datetime.now(UTC), b"", 0, str(error))
