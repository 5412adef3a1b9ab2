"""Finds, in a mail system's report, who cannot be reached and which letter came back."""

import logging
import re
from collections.abc import Iterator
from contextlib import suppress

from turnpost.post import limits, mime
from turnpost.post.addresses import MESSAGE_ID, is_address
from turnpost.post.automatic import DAEMON, FAILURE_SUBJECT
from turnpost.post.mime import Part
from turnpost.text import decode

_STATUS_PARTS = ("message/delivery-status", "message/global-delivery-status")
_DELAY = re.compile(
    r"delay|warning|still (being )?(retr|tr|queued)|will (be )?(retr|keep trying|continue)"
    r"|not yet been delivered",
    re.IGNORECASE,
)
_RETURNED_ID = re.compile(rf"^[> ]{{0,4}}Message-ID:\s{{0,9}}({MESSAGE_ID.pattern})", re.I | re.M)


def read_bounce(raw: bytes) -> tuple[tuple[str, ...], str | None]:
    """The addresses that failed for good, and the Message-ID of the letter that came back."""
    try:
        message = mime.parse(raw)
    except limits.Unreadable:
        message = mime.parse_head(raw)
    failed = failed_addresses(message)
    return failed, returned_message_id(message) if failed else None


def failed_addresses(message: Part) -> tuple[str, ...]:
    """Those that failed for good. A delay is no failure."""
    reports = [part for part in _own_parts(message) if part.get_content_type() in _STATUS_PARTS]
    if reports:
        found = [address for report in reports for address in _failed_in(report)]
    elif "X-Failed-Recipients" in message:
        found = [address for _, address in message.mailboxes("X-Failed-Recipients")]
    else:
        found = _guessed(message)
    addresses = (address.strip("<> ").lower() for address in found)
    return tuple(dict.fromkeys(filter(is_address, addresses)))


def returned_message_id(message: Part) -> str | None:
    for part in message.walk():
        assert isinstance(part, Part)
        if part is not message and (ids := part.message_ids("Message-ID")):
            return ids[0]
        if found := _RETURNED_ID.search(decode(part.data())):
            return found[1]
    return next(iter(message.message_ids("In-Reply-To")), None)


def _own_parts(part: Part) -> Iterator[Part]:
    yield part
    if part.get_content_maintype() == "multipart":
        for child in part.parts():
            yield from _own_parts(child)


def _failed_in(report: Part) -> Iterator[str]:
    """The report's blocks of fields (RFC 3464), which the parser splits only for some types."""
    for block in report.parts():
        rest = re.split(rb"\n\r?\n", block.data())[:100]
        for fields in (block, *(mime.parse_head(piece[:4000]) for piece in rest)):
            if fields.header("Action").lower().startswith("fail"):
                # Where mail is forwarded, the original is the address that the judge knows.
                for name in ("Original-Recipient", "Final-Recipient"):
                    if "@" in (address := fields.header(name).rpartition(";")[2]):
                        yield address
                        break


def _guessed(message: Part) -> list[str]:
    """Bounces in free prose, as older mail systems write them."""
    subject = message.header("Subject")
    from_daemon = any(DAEMON.match(address) for _, address in message.mailboxes("From"))
    if not (from_daemon or re.match(FAILURE_SUBJECT, subject, re.IGNORECASE)):
        return []
    part = next((p for p in _own_parts(message) if p.get_content_type() == "text/plain"), message)
    prose = "\n".join(line[:300] for line in decode(part.data()[:20_000]).split("\n"))
    notice = re.split(r"(?im)^(?:Return-Path|Received|Message-ID|From):", prose)[0]
    failed = re.match(FAILURE_SUBJECT, subject, re.IGNORECASE)
    if _DELAY.search(subject.partition(":")[0] if failed else subject) or _DELAY.search(notice):
        return []
    return _read_by_flufl(message, prose) or _only_address(message, notice)


def _read_by_flufl(message: Part, prose: str) -> list[str]:
    from flufl.bounce import all_failures  # slow to import, and seldom needed

    logging.getLogger("flufl.bounce").disabled = True  # it would print each detector's traceback
    plain = Part()
    plain["From"], plain["Subject"] = message.header("From"), message.header("Subject")
    plain.set_payload(prose)
    with suppress(Exception):  # its many detectors each assume a well-formed letter
        return sorted(decode(address) for address in all_failures(plain)[1])
    return []


def _only_address(message: Part, notice: str) -> list[str]:
    ours = {address for name in ("To", "From") for _, address in message.mailboxes(name)}
    words = {word.strip(".").lower() for word in re.split(r"[\s<>()\[\]:;,\"]", notice)}
    named = [word for word in words - ours if is_address(word) and not DAEMON.match(word)]
    return named if len(named) == 1 else []
