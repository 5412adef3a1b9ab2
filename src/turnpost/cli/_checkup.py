"""Tries a mailbox from end to end: log in, send it a letter, wait for it, and look at it."""

import secrets
import time
from collections.abc import Iterator
from datetime import UTC, datetime

from msgspec.structs import replace

from turnpost.cli._authserv_check import check_vouching
from turnpost.cli._finding import Finding
from turnpost.post.compose import Outgoing, compose
from turnpost.post.letter import read_headers
from turnpost.post.mailbox import Arrival, Cursor, Mailbox, MailboxError
from turnpost.post.sender import Sender, SendError
from turnpost.post.settings import ImapSettings, SmtpSettings

CLOCK_SLACK = 60  # seconds
RECENT_LETTERS = 20


def check_up(
    address: str, imap: ImapSettings, smtp: SmtpSettings, authserv_id: str | None, patience: float
) -> Iterator[Finding]:
    """SMTP is tried even if IMAP fails, so that one run shows both faults."""
    with Mailbox(imap) as mailbox:
        try:
            ends = mailbox.ends()
            yield Finding("ok", f"Logged in to {imap.place}. Reading {' and '.join(ends)}.")
            yield _speed(mailbox)
        except MailboxError as error:
            ends = {}
            yield Finding("fault", str(error))
        sent = _test_letter(address)
        try:
            with Sender(smtp) as sender:
                sender.send(address, address, compose(sent))
        except SendError as error:
            yield Finding("fault", str(error))
            return
        yield Finding("ok", f"Sent a test letter to {address} through {smtp.place}.")
        if ends:
            try:
                yield from _follow(mailbox, ends, sent, authserv_id, patience)
            except MailboxError as error:
                yield Finding("fault", str(error))


def _speed(mailbox: Mailbox) -> Finding:
    if mailbox.can_idle():
        return Finding("ok", "The server tells of new mail at once (IDLE).")
    why = "The server has no IDLE" if mailbox.settings.idle else "imap.idle is off"
    return Finding("warning", f"{why}, so a receipt may wait for up to poll_seconds.")


def _test_letter(address: str) -> Outgoing:
    mark = secrets.token_hex(6)
    return Outgoing(
        sender=address,
        to=address,
        subject=f"turnpost doctor {mark}",
        text="A test from `turnpost doctor`. The judge ignores it, and you may delete it.\n",
        message_id=f"<doctor.{mark}@{address.rpartition('@')[2].encode('idna').decode()}>",
        date=datetime.now(UTC),
    )


def _follow(
    mailbox: Mailbox,
    ends: dict[str, Cursor],
    sent: Outgoing,
    authserv_id: str | None,
    patience: float,
) -> Iterator[Finding]:
    start = {name: replace(end, uid=max(0, end.uid - RECENT_LETTERS)) for name, end in ends.items()}
    arrival, recent = _wait_for(mailbox, start, sent, patience)
    if not arrival:
        yield Finding(
            "fault",
            f"The test letter did not reach {' or '.join(ends)} in {patience:g} seconds. Check "
            f"that mail for {sent.to} goes to the mailbox of imap.user, and that no filter moves "
            "it out of imap.folders. If the server is only slow, give a longer --wait.",
        )
        return
    now = datetime.now(UTC)
    took = (now - sent.date).total_seconds()
    yield Finding("ok", f"It reached {arrival.folder} in {took:.1f} seconds.")
    if arrival.folder not in mailbox.settings.folders:
        yield Finding(
            "warning",
            "It was taken for junk, so the players' copies may be too. Set up SPF, DKIM and DMARC "
            "for the judge's domain, and ask players to add the judge to their contacts.",
        )
    if (author := read_headers(arrival.raw).sender) != sent.sender:
        yield Finding(
            "fault",
            f"The server changed From to {author}, and replies will go there. Make that the "
            f"config's address, or have the provider let smtp.user send as {sent.sender}.",
        )
    off = max(arrival.arrived - now, sent.date - arrival.arrived).total_seconds()
    if off > CLOCK_SLACK:
        yield Finding(
            "fault",
            f"This machine's clock and the mail server's differ by {off / 60:.0f} minutes, so "
            "orders near a deadline would be misjudged. Set the one that is wrong (NTP).",
        )
    yield check_vouching(recent, sent.sender, authserv_id)


def _wait_for(
    mailbox: Mailbox, cursors: dict[str, Cursor], sent: Outgoing, patience: float
) -> tuple[Arrival | None, list[bytes]]:
    """The test letter, known by its subject, and all that was read on the way."""
    end, found, recent = time.monotonic() + patience, None, []
    while True:
        batch = mailbox.fetch(cursors)
        for arrival in batch.arrivals:
            cursors[arrival.folder] = arrival.cursor
            recent.append(arrival.raw)
            if read_headers(arrival.raw).subject.endswith(sent.subject) and not found:
                found = arrival
        if not batch.more:
            if found or time.monotonic() >= end:
                return found, recent
            mailbox.wait(min(2, end - time.monotonic()))
