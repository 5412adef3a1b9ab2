"""Sends finished letters over SMTP, and says what kind of failure a failure was."""

import asyncio
import time
from collections import deque
from contextlib import suppress

import aiosmtplib

from turnpost.errors import TurnpostError
from turnpost.post.refusal_cause import blame
from turnpost.post.server_errors import LoginRefused, explain
from turnpost.post.settings import SmtpSettings


class SendError(TurnpostError):
    """The letter did not go. It is always one of the kinds below."""


class ServerDown(SendError):
    """No letter can go now: there is no connection or login, or the judge's address is refused."""


class Deferred(SendError):
    """The server put this letter off, hung up on it or blamed nobody else. Others may go now."""


class RecipientBusy(Deferred):
    """It was put off for a reason that is plainly the recipient's, such as a full mailbox."""


class TooLarge(SendError):
    """The server refused this letter for its size."""


class RecipientRefused(SendError):
    """The server refused this address for good."""


class Sender:
    """One kept connection, opened when first needed. For one thread at a time."""

    def __init__(self, settings: SmtpSettings) -> None:
        self.settings = settings
        self._loop = asyncio.new_event_loop()
        self._client: aiosmtplib.SMTP | None = None
        self._sent: deque[float] = deque(maxlen=settings.max_per_minute or 0)

    def __enter__(self) -> "Sender":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def ready_in(self) -> float:
        """Seconds until the rate limit lets the next letter go; 0 if it may go now."""
        if len(self._sent) != self.settings.max_per_minute:
            return 0
        return max(0, self._sent[0] + 60 - time.monotonic())

    def send(self, sender: str, recipient: str, raw: bytes) -> None:
        """Hand one letter to the server, or raise a SendError. The addresses are bare.

        It first sleeps for `ready_in()`, so ask that beforehand if you have other work.
        """
        time.sleep(self.ready_in())
        self._loop.run_until_complete(self._send(sender, recipient, raw))
        self._sent.append(time.monotonic())

    def close(self) -> None:
        if self._loop.is_closed():
            return
        self._loop.run_until_complete(self._disconnect())
        self._loop.close()

    async def _send(self, sender: str, recipient: str, raw: bytes) -> None:
        client = await self._connection()
        options = [] if f"{sender}{recipient}".isascii() else ["SMTPUTF8"]
        try:
            await client.sendmail(sender, [recipient], raw, mail_options=options)
        except aiosmtplib.SMTPRecipientsRefused as error:
            raise _refusal(error.recipients[0], recipient) from error
        except aiosmtplib.SMTPResponseException as error:
            raise _refusal(error, recipient) from error
        except (aiosmtplib.SMTPNotSupported, ValueError) as error:
            raise RecipientRefused(f"Mail cannot be sent to {recipient!r}: {error}") from error
        except (aiosmtplib.SMTPException, OSError) as error:
            # The server answered a moment ago. If it chokes on this letter, others must still go.
            await self._disconnect()
            raise Deferred(explain(self.settings, error)) from error

    async def _connection(self) -> aiosmtplib.SMTP:
        if self._client:
            # Ask first: a letter that fails midway on a dead connection might go twice.
            with suppress(aiosmtplib.SMTPException, OSError):
                await self._client.noop()
                return self._client
            await self._disconnect()
        try:
            return await self._connect()
        except (TurnpostError, aiosmtplib.SMTPException, OSError, ValueError) as error:
            await self._disconnect()
            raise ServerDown(explain(self.settings, error)) from error

    async def _connect(self) -> aiosmtplib.SMTP:
        settings = self.settings
        secret = settings.secret() if settings.user else ""
        self._client = client = aiosmtplib.SMTP(
            hostname=settings.host,
            port=settings.real_port,
            use_tls=settings.security == "tls",
            start_tls=settings.security == "starttls",
            tls_context=None if settings.security == "none" else settings.tls_context(),
            timeout=settings.timeout_seconds,
        )
        await client.connect()
        try:
            if settings.user and settings.oauth2_command:
                await client.ehlo()
                await client.auth_xoauth2(settings.user, secret)
            elif settings.user:
                await client.login(settings.user, secret)
        except aiosmtplib.SMTPAuthenticationError as error:
            raise LoginRefused(settings, f"{error.code} {error.message}", secret) from None
        return client

    async def _disconnect(self) -> None:
        if client := self._client:
            self._client = None
            with suppress(aiosmtplib.SMTPException, OSError):
                await client.quit(timeout=1)
            client.close()
            await asyncio.sleep(0)  # the loop closes the socket on its next turn


def _refusal(error: aiosmtplib.SMTPResponseException, recipient: str) -> SendError:
    code, answer = error.code, " ".join(f"{error.code} {error.message}".split())
    if code in (530, 535):
        return ServerDown(f"The SMTP server wants a login ({answer}). Check smtp.user.")
    whose = blame(answer)
    if code >= 500 and whose == "size":
        return TooLarge(f"The SMTP server finds the letter to {recipient} too large ({answer}).")
    if isinstance(error, aiosmtplib.SMTPSenderRefused) and code >= 500:
        return ServerDown(
            f"The SMTP server takes no mail from {error.sender} ({answer}). "
            "The judge's address must belong to smtp.user, and be allowed to send."
        )
    if (code == 421 or code < 400) and not isinstance(error, aiosmtplib.SMTPRecipientRefused):
        return ServerDown(f"The SMTP server takes no mail for now ({answer}).")
    if code >= 500 and whose == "recipient":
        return RecipientRefused(f"The SMTP server refused the address {recipient} ({answer}).")
    kind = RecipientBusy if whose == "recipient" else Deferred
    return kind(f"The SMTP server did not take the letter to {recipient} ({answer}).")
