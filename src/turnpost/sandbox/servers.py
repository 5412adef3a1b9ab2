"""An SMTP and an IMAP server on loopback, in one background thread, with mail kept in memory."""

import asyncio
import logging
import threading
from argparse import Namespace
from collections.abc import Coroutine, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.headerregistry import ContentDispositionHeader
from typing import Any, Literal, Self, TypeVar

from aiosmtpd.smtp import SMTP, Envelope, Session
from proxyprotocol.sock import SocketInfoLocal
from pymap.backend.dict import Config, FilterSet, Login, MailboxSet  # type: ignore[attr-defined]
from pymap.imap import IMAPServer
from pymap.parsing.message import AppendMessage
from pymap.parsing.primitives import List, String
from pymap.parsing.response import fetch
from pymap.parsing.specials import FetchRequirement
from pymap.user import UserMetadata
from pysasl.hashing import Cleartext

from turnpost.errors import TurnpostError
from turnpost.post.letter import read_headers
from turnpost.post.settings import ImapSettings, SmtpSettings

HOST = "127.0.0.1"
AUTHSERV_ID = "mx.sandbox.test"
FOLDERS = ("Junk", "Sent", "Drafts", "Trash")  # mail clients expect these beside INBOX
Service = Literal["smtp", "imap"]
T = TypeVar("T")


def verdict(honest: bool) -> str:
    """The header that the SMTP server puts on top of every letter."""
    return f"Authentication-Results: {AUTHSERV_ID}; dmarc={'pass' if honest else 'fail'}\r\n"


class _Field:
    """pymap gives a disposition as one string. RFC 3501 wants a list, and so does Roundcube."""

    @staticmethod
    def build(value: object, binary: bool = False, fallback: object = None) -> object:
        if not isinstance(value, ContentDispositionHeader):
            return String.build(value, binary, fallback)
        options = [String.build(word) for pair in value.params.items() for word in pair]
        kind = String.build(value.content_disposition, fallback="attachment")
        return List([kind, List(options) if options else String.build(None)])


fetch.String = _Field  # type: ignore[attr-defined,assignment]  # it has no hook for this


class MailServers:
    """`with MailServers({address: password}) as servers:` runs both until the block ends.

    There is no TLS. SMTP needs no login (and accepts any); the IMAP login is the address.
    SMTP vouches for a letter whose From is its envelope sender.
    To make SMTP fail, set `smtp_reply` (its answer to every letter, as "451 Try later") or
    `refused[address]` (its answer to that recipient). Unknown recipients get 550.
    """

    host = HOST

    def __init__(self, accounts: Mapping[str, str], smtp_port: int = 0, imap_port: int = 0) -> None:
        self.accounts = {address.lower(): password for address, password in accounts.items()}
        self.smtp_port, self.imap_port = smtp_port, imap_port  # 0 becomes a free port on entry
        self.smtp_reply: str | None = None
        self.refused: dict[str, str] = {}
        self._listeners: dict[Service, asyncio.Server] = {}
        self._clients: dict[Service, set[asyncio.BaseTransport]] = {"smtp": set(), "imap": set()}

    def __enter__(self) -> Self:
        logging.getLogger("mail.log").setLevel(logging.ERROR)  # aiosmtpd logs every line
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="mail", daemon=True)
        self._thread.start()
        try:
            self._run(self._open_accounts())
            self.start("imap")
            self.start("smtp")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop("smtp")
        self.stop("imap")
        self._run(_end_other_tasks())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def imap_settings(self, address: str) -> ImapSettings:
        password = self.accounts[address]
        return ImapSettings(
            host=HOST, port=self.imap_port, security="none", user=address, password=password
        )

    def smtp_settings(self) -> SmtpSettings:
        return SmtpSettings(host=HOST, port=self.smtp_port, security="none")

    def stop(self, service: Service) -> None:
        """Close the port and cut every connection. The mail is kept."""
        self._run(self._stop(service))

    def start(self, service: Service) -> None:
        """Listen again, on the same port."""
        if service in self._listeners:
            return
        if service == "smtp":
            self.smtp_port = self._run(self._listen(service, self.smtp_port))
        else:
            self.imap_port = self._run(self._listen(service, self.imap_port))

    def deliver(
        self, address: str, raw: bytes, folder: str = "INBOX", arrived: datetime | None = None
    ) -> None:
        """Put a letter straight into a folder, without SMTP."""
        self._run(self._deliver(address, raw, folder, arrived))

    def letters(self, address: str, folder: str = "INBOX") -> list[bytes]:
        """Everything in a folder, oldest first, without IMAP."""
        return self._run(self._letters(address, folder))

    def renumber(self, address: str) -> None:
        """Give an inbox a new UIDVALIDITY, as a server does when it is restored from a backup."""
        self.stop("imap")
        self._run(self._renumber(address))
        self.start("imap")

    def _run(self, work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _open_accounts(self) -> None:
        config = Config(
            Namespace(proxy_protocol=None),
            host=HOST,
            port=0,
            tls_enabled=False,
            hash_context=Cleartext(),
            demo_data=False,
            demo_user="",
            demo_password="",
        )
        login = Login(config)
        self._mailboxes = {address: MailboxSet() for address in self.accounts}
        for address, password in self.accounts.items():
            login.users_dict[address] = UserMetadata(config, address, password=password)
            config.set_cache[address] = (self._mailboxes[address], FilterSet())
            for folder in FOLDERS:
                await self._mailboxes[address].add_mailbox(folder)
        self._imap = IMAPServer(login, config)

    async def _listen(self, service: Service, port: int) -> int:
        def protocol() -> asyncio.BaseProtocol:
            if service == "smtp":
                return _Smtp(self, self._clients["smtp"])
            return asyncio.StreamReaderProtocol(asyncio.StreamReader(), self._serve_imap)

        try:
            self._listeners[service] = await self._loop.create_server(protocol, HOST, port)
        except OSError as error:
            raise TurnpostError(
                f"Cannot serve {service.upper()} on port {port}: {error}"
            ) from error
        return int(self._listeners[service].sockets[0].getsockname()[1])

    async def _stop(self, service: Service) -> None:
        if listener := self._listeners.pop(service, None):
            listener.close()
        await asyncio.sleep(0)
        for transport in list(self._clients[service]):
            transport.abort()  # type: ignore[attr-defined]
        await asyncio.sleep(0)

    async def _serve_imap(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._clients["imap"].add(writer.transport)
        with suppress(ConnectionError, EOFError, asyncio.CancelledError):
            await self._imap(reader, writer, SocketInfoLocal(writer))
        self._clients["imap"].discard(writer.transport)

    async def handle_RCPT(
        self, server: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        address = address.lower()
        if address in self.refused or address not in self.accounts:
            return self.refused.get(address, "550 5.1.1 No such mailbox here")
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        if self.smtp_reply:
            return self.smtp_reply
        sender, raw = (envelope.mail_from or "").strip("<>"), envelope.original_content or b""
        honest = bool(sender) and read_headers(raw).sender == sender.lower()
        marks = f"Return-Path: <{sender}>\r\n{verdict(honest)}".encode()
        for address in envelope.rcpt_tos:
            await self._deliver(address, marks + raw)
        return "250 OK"

    async def _deliver(
        self, address: str, raw: bytes, folder: str = "INBOX", arrived: datetime | None = None
    ) -> None:
        mailbox = await self._mailboxes[address].get_mailbox(folder)
        message = AppendMessage(raw, arrived or datetime.now(UTC), frozenset())
        await mailbox.append(message, recent=True)

    async def _renumber(self, address: str) -> None:
        mailboxes = self._mailboxes[address]
        old = await mailboxes.get_mailbox("INBOX")
        while (new := await mailboxes.get_mailbox("INBOX")).uid_validity == old.uid_validity:
            await mailboxes.rename_mailbox("INBOX", "Old")  # which leaves a new, empty inbox
            await mailboxes.delete_mailbox("Old")
        async for message in old.messages():
            await old.copy(message.uid, new)

    async def _letters(self, address: str, folder: str) -> list[bytes]:
        mailbox = await self._mailboxes[address].get_mailbox(folder)
        whole = FetchRequirement.CONTENT
        return [bytes(await message.load_content(whole)) async for message in mailbox.messages()]


class _Smtp(SMTP):
    line_length_limit = 40_000_000  # scripts send long lines, and the judge should see them

    def __init__(self, handler: MailServers, clients: set[asyncio.BaseTransport]) -> None:
        super().__init__(
            handler,
            hostname="sandbox.test",
            enable_SMTPUTF8=True,
            auth_require_tls=False,
            auth_callback=lambda *credentials: True,
        )
        self._clients = clients

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._clients.add(transport)
        super().connection_made(transport)

    def connection_lost(self, error: Exception | None) -> None:
        self._clients.discard(self.transport)
        super().connection_lost(error)


async def _end_other_tasks() -> None:
    others = asyncio.all_tasks() - {asyncio.current_task()}
    for task in others:
        task.cancel()
    await asyncio.gather(*others, return_exceptions=True)
