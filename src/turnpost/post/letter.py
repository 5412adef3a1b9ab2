"""Reads a raw letter: who wrote it, whether a person did, and what in it is new."""

from collections.abc import Sequence
from contextlib import suppress
from email.utils import parsedate_to_datetime

import msgspec
from msgspec.structs import replace

from turnpost.post import limits, mime
from turnpost.post.addresses import is_address
from turnpost.post.authentication import is_authenticated
from turnpost.post.automatic import why_automatic, why_text_is_automatic, why_unread
from turnpost.post.reading.classifying import classify
from turnpost.post.reading.rows import Place, Row

USUAL_HEADERS = ("From", "To", "Subject", "Date", "Message-ID", "Content-Type")
NOT_A_LETTER = "This is not an email: it has no From, To or Subject line."


class Line(msgspec.Struct, frozen=True):
    """A line that the judge did not write. A blank one parts lines that do not belong together."""

    text: str
    doubt: Place = ""  # where it stands, if it may not be meant
    echo: bool = False  # nothing shows it to be quoted, but that the judge wrote the same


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
    text: str = ""  # the sure lines
    lines: tuple[Line, ...] = ()  # all that the judge did not write, typed or attached, in order
    ignored: tuple[str, ...] = ()  # what can be no order: pictures, other files, struck-out words
    automatic: str | None = None  # why a machine seems to have sent it: never simply obey it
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
        if why := why_unread(message):
            return replace(letter, automatic=why)
        if not any(name in message for name in USUAL_HEADERS):
            raise limits.Unreadable(NOT_A_LETTER)
        rows, ignored = classify(message, earlier)
    except limits.Unreadable as refusal:
        why = why_unread(message) or why_automatic(message)
        return replace(letter, automatic=why, refusal=None if why else str(refusal))
    lines = _lines(rows)
    sure = _lines([Row("", gone=True) if row.doubt else row for row in rows])
    text = "\n".join(line.text for line in sure)
    why = why_automatic(message) or why_text_is_automatic(text, message.writer())
    return replace(letter, text=text, lines=lines, ignored=tuple(ignored), automatic=why)


def _lines(rows: list[Row]) -> tuple[Line, ...]:
    """One blank line stands for whatever was taken out, and on each side of a signature."""
    lines: list[Line] = []
    blanks, parted = 0, False
    for row in rows:
        if row.gone or not row.text:
            blanks, parted = blanks + 1, parted or row.gone
            continue
        if lines:
            parted |= (row.doubt == "signature") != (lines[-1].doubt == "signature")
            lines += [Line("")] * (1 if parted else blanks)
        lines.append(Line(row.text, row.doubt, row.echo))
        blanks, parted = 0, False
    return tuple(lines)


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
