"""Reads a raw letter: who wrote it, whether a person did, and what in it is new."""

from collections.abc import Sequence
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Literal

import msgspec
from msgspec.structs import replace

from turnpost.post import limits, mime
from turnpost.post.addresses import is_address
from turnpost.post.authentication import is_authenticated
from turnpost.post.automatic import why_automatic, why_text_is_automatic
from turnpost.post.reading.new_text import new_text

USUAL_HEADERS = ("From", "To", "Subject", "Date", "Message-ID", "Content-Type")
NOT_A_LETTER = "This is not an email: it has no From, To or Subject line."


class Line(msgspec.Struct, frozen=True):
    """A line that the judge did not write. A blank one parts lines that do not belong together."""

    text: str
    doubt: Literal["", "quote", "signature"] = ""  # where it stands, if it may not be meant


class Letter(msgspec.Struct, frozen=True, kw_only=True):
    """Message-IDs keep their angle brackets. Addresses are bare and in lower case."""

    sender: str = ""  # empty unless From holds exactly one usable address
    recipients: tuple[str, ...] = ()  # To and Cc
    subject: str = ""
    date: float | None = None  # by its writer's clock
    message_id: str | None = None
    in_reply_to: str | None = None
    references: tuple[str, ...] = ()
    authenticated: bool = False  # the named server saw DMARC or aligned DKIM pass
    text: str = ""  # what the writer typed or attached, with line breaks and blank lines kept
    lines: tuple[Line, ...] = ()  # the text, with the doubtful lines in their places
    ignored: tuple[str, ...] = ()  # lines left out that are not quotes; a receipt lists them
    automatic: str | None = None  # why a machine must have sent it: never obey or answer it
    refusal: str | None = None  # why none of it was read, in words for its writer


def read_headers(raw: bytes, *, authserv_id: str | None = None) -> Letter:
    """Only the fields from `sender` to `authenticated`: enough to find the letter it answers."""
    return _from_headers(mime.parse_head(raw), authserv_id)


def read_letter(
    raw: bytes, *, earlier: Sequence[str] = (), authserv_id: str | None = None, size: int = 0
) -> Letter:
    """Read any bytes at all; it never raises. Look at `automatic` first, then at `refusal`.

    `earlier` holds the plain texts of the judge's letters that this one may quote, likeliest
    first. `authserv_id` names the judge's own mail server, the only one
    whose Authentication-Results count. `size` is `Arrival.size`, for when `raw` was cut short.
    Mail from the judge's own address is automatic because `compose` marks it so.
    """
    message = mime.parse_head(raw)
    letter = _from_headers(message, authserv_id)
    try:
        limits.check(size, limits.MAX_BYTES, "bytes")
        message = mime.parse(raw)
        if not why_automatic(message):
            if not any(name in message for name in USUAL_HEADERS):
                raise limits.Unreadable(NOT_A_LETTER)
            text, ignored = new_text(message, next(iter(earlier), ""))
            if why := why_text_is_automatic(text, message.writer()):
                return replace(letter, automatic=why)
            return replace(
                letter, text=text, lines=tuple(map(Line, text.split("\n"))), ignored=ignored
            )
    except limits.Unreadable as refusal:
        if not why_automatic(message):
            return replace(letter, refusal=str(refusal))
    return replace(letter, automatic=why_automatic(message))


def _from_headers(head: mime.Part, authserv_id: str | None) -> Letter:
    sender = _sender(head)
    return Letter(
        sender=sender,
        recipients=tuple(address for name in ("To", "Cc") for _, address in head.mailboxes(name)),
        subject=head.header("Subject"),
        date=_date(head),
        message_id=next(iter(head.message_ids("Message-ID")), None),
        in_reply_to=next(iter(head.message_ids("In-Reply-To")), None),
        references=head.message_ids("References"),
        authenticated=bool(sender and authserv_id and is_authenticated(head, sender, authserv_id)),
    )


def _sender(head: mime.Part) -> str:
    """With two authors, the mail server may have checked one and the judge believe the other."""
    addresses = {address for _, address in head.mailboxes("From") if "@" in address}
    if len(addresses) != 1 or len(head.get_all("From", [])) != 1:
        return ""
    return next(filter(is_address, addresses), "")


def _date(head: mime.Part) -> float | None:
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(head.header("Date")).timestamp()
    return None
