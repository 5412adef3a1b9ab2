"""One logged-in IMAP connection, and the few things that the mailbox asks of it."""

import imaplib
import math
import select
import socket
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from imapclient import IMAPClient  # type: ignore[import-untyped]
from imapclient.exceptions import LoginError  # type: ignore[import-untyped]

from turnpost.errors import TurnpostError
from turnpost.post.limits import MAX_BYTES, MAX_HEADER_BYTES
from turnpost.post.server_errors import LoginRefused
from turnpost.post.settings import ImapSettings

JUNK_NAMES = {"junk", "spam", "junk email", "junk e-mail", "junk mail", "bulk mail", "bulk"}
RELIST_SECONDS = 60  # some servers make the Junk folder only when the first junk comes


class Session:
    def __init__(self, settings: ImapSettings) -> None:
        self._settings = settings
        self._open = ("", 0)  # the selected folder and its UIDVALIDITY
        self._given = math.inf  # the highest UID that the selected folder is known to have given
        self._junk: list[str] = []
        self._listed = float("-inf")
        secret = settings.secret()
        context = None if settings.security == "none" else settings.tls_context()
        self._client = IMAPClient(
            settings.host,
            settings.real_port,
            ssl=settings.security == "tls",
            ssl_context=context,
            timeout=settings.timeout_seconds,
        )
        self._client.normalise_times = False
        try:
            # imapclient writes a command in pieces, and each would wait 40 ms for the last's ACK.
            self._client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if settings.security == "starttls":
                self._client.starttls(context)
            self._log_in(secret)
            self.can_idle: bool = self._client.has_capability("IDLE")
        except BaseException:
            self.close()
            raise

    def _log_in(self, secret: str) -> None:
        user = self._settings.user
        try:
            if self._settings.oauth2_command:
                self._client.oauth2_login(user, secret)
            elif f"{user}{secret}".isascii():
                self._client.login(user, secret)
            else:
                self._client.plain_login(user, secret)
        except LoginError as error:
            if isinstance(error.__context__, imaplib.IMAP4.abort):
                raise ConnectionError("it hung up during the login") from None
            answer = str(error).removeprefix("b'").removesuffix("'")
            raise LoginRefused(self._settings, answer, secret) from None

    def close(self) -> None:
        with suppress(OSError, ValueError, imaplib.IMAP4.error):
            self._client.shutdown()

    def folders(self) -> list[str]:
        if self._settings.junk and time.monotonic() - self._listed > RELIST_SECONDS:
            self._junk, self._listed = self._find_junk(), time.monotonic()
        return list(dict.fromkeys([*self._settings.folders, *self._junk]))

    def _find_junk(self) -> list[str]:
        marked, named = [], []
        for flags, delimiter, name in self._client.list_folders():
            marks = {flag.lower() for flag in flags}
            if marks & {b"\\noselect", b"\\nonexistent"}:
                continue
            if b"\\junk" in marks:
                marked.append(name)
            elif name.lower().removeprefix("inbox" + (delimiter or b"").decode()) in JUNK_NAMES:
                named.append(name)
        return marked or named

    def end_of(self, folder: str, at: datetime | None = None) -> tuple[int, int]:
        """The folder's UIDVALIDITY, and its highest UID or one before all that came since `at`."""
        uidvalidity, last = self._select(folder), max(self._search("*"), default=0)
        # SINCE takes a day, in whatever zone the server likes.
        since = self._client.search(["SINCE", at.date() - timedelta(days=1)]) if at else []
        return uidvalidity, min([last, *(uid - 1 for uid in since)])

    def uids_after(self, folder: str, uidvalidity: int, last: int) -> tuple[int, list[int]]:
        """The folder's true UIDVALIDITY and its unread UIDs."""
        elsewhere = folder not in (self._settings.folders[0], self._open[0])
        if elsewhere and self._unchanged(folder, uidvalidity, last):
            return uidvalidity, []
        if self._select(folder) != uidvalidity or last > self._given:
            last = 0
        # `n:*` always matches the last letter, even when its UID is below n.
        return self._open[1], sorted(uid for uid in self._search(f"{last + 1}:*") if uid > last)

    def _search(self, uids: str) -> list[int]:
        try:
            found: list[int] = self._client.search(["UID", uids])
        except imaplib.IMAP4.error:
            if self._client.search("ALL"):
                raise
            return []  # Proton Bridge refuses `*` in an empty folder
        self._given = max([self._given, *found])
        return found

    def _unchanged(self, folder: str, uidvalidity: int, last: int) -> bool:
        try:
            status = self._client.folder_status(folder, ["UIDVALIDITY", "UIDNEXT", "MESSAGES"])
        except imaplib.IMAP4.error:
            return False  # opening the folder will say what is wrong
        same = status.get(b"UIDVALIDITY") == uidvalidity and status.get(b"UIDNEXT") == last + 1
        return bool(same or status.get(b"MESSAGES") == 0)

    def _select(self, folder: str) -> int:
        if folder == self._open[0]:
            self._client.noop()  # some servers show new mail only after this
            return self._open[1]
        try:
            answer = self._client.select_folder(folder, readonly=True)
        except imaplib.IMAP4.abort:
            raise
        except imaplib.IMAP4.error as error:
            raise TurnpostError(
                f"The IMAP server cannot open the folder {folder} ({error}). Check imap.folders."
            ) from error
        self._open = (folder, answer[b"UIDVALIDITY"])
        self._given = answer.get(b"UIDNEXT", math.inf) - 1
        return self._open[1]

    def download(self, folder: str, validity: int, uid: int) -> tuple[bytes, int, datetime] | None:
        """A letter, its size and when it came, or None if it is gone. An oversize one is cut."""
        if (self._open[1] if folder == self._open[0] else self._select(folder)) != validity:
            return None
        wanted = ["RFC822.SIZE", "INTERNALDATE", f"BODY.PEEK[]<0.{MAX_HEADER_BYTES}>"]
        facts = self._client.fetch([uid], wanted).get(uid, {})
        raw, size = _body(facts), facts.get(b"RFC822.SIZE", 0)
        if raw and len(raw) >= MAX_HEADER_BYTES and size <= MAX_BYTES:
            raw = _body(self._client.fetch([uid], ["BODY.PEEK[]"]).get(uid, {}))
        if raw is not None:
            return raw, size, (facts.get(b"INTERNALDATE") or datetime.now(UTC)).astimezone(UTC)
        if uid in self._search(str(uid)):
            raise TurnpostError("The IMAP server lists the letter, and sends none of it.")
        return None

    def idle(self, seconds: float, wake: socket.socket) -> None:
        """Wait for word of the open folder, or until `wake` can be read."""
        self._client.idle()
        select.select([self._client.socket(), wake], [], [], seconds)
        self._client.idle_done()


def _body(facts: dict[bytes, bytes | None]) -> bytes | None:
    return next((value for key, value in facts.items() if key.startswith(b"BODY[")), None)
