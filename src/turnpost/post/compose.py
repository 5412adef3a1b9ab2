"""Turns an outgoing letter into bytes. The same letter always gives the same bytes."""

import hashlib
import quopri
import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from email import message_from_bytes, policy
from email.header import Header
from email.headerregistry import HeaderRegistry
from email.message import EmailMessage
from email.utils import format_datetime, formataddr
from functools import lru_cache
from typing import Any

import msgspec

from turnpost.errors import TurnpostError
from turnpost.post.addresses import MESSAGE_ID, is_address
from turnpost.text import clean


class _CachedHeaders(HeaderRegistry):
    """The library parses a header anew at each look, which is half the cost of composing."""

    __call__ = lru_cache(256)(HeaderRegistry.__call__)
    __getitem__ = lru_cache(256)(HeaderRegistry.__getitem__)


POLICY = policy.SMTP.clone(cte_type="7bit", refold_source="none", header_factory=_CachedHeaders())
MAX_REFERENCES = 20
MAX_HTML = 100_000  # bytes as sent. Gmail clips near 102 KB, so past this the text goes alone


class Attachment(msgspec.Struct, frozen=True):
    name: str
    content_type: str  # such as "image/png"
    data: bytes
    cid: str | None = None  # shows it inside the HTML, where that has <img src="cid:...">
    listed: bool = False  # marked as an attachment, though it has a cid
    alt: str = ""  # what such a picture shows, in a sentence


class Outgoing(msgspec.Struct, frozen=True, kw_only=True):
    """Addresses are bare. Message-IDs have their angle brackets, as in `Letter`."""

    sender: str
    to: str
    subject: str
    text: str
    message_id: str
    date: datetime
    sender_name: str = ""
    html: str | None = None
    attachments: tuple[Attachment, ...] = ()
    in_reply_to: str | None = None  # marks the letter auto-replied, not auto-generated
    references: tuple[str, ...] = ()  # those of the letter answered; in_reply_to is added
    headers: Mapping[str, str] = {}


def compose(letter: Outgoing) -> bytes:
    """The letter, ready for `Sender.send`. Raises TurnpostError for a bad address."""
    head = "".join(f"{name}: {value}\r\n" for name, value in _headers(letter).items())
    return head.encode() + _body(letter.text, letter.html, letter.attachments)


def lighten(raw: bytes, text: str) -> bytes | None:
    """A composed letter with this text and no pictures, or failing that no files. None if bare."""
    message = message_from_bytes(raw, policy=policy.default)
    if not message.is_multipart():
        return None
    pictured = any(part.get_content_maintype() == "image" for part in message.walk())
    files = [
        Attachment(part.get_filename(""), part.get_content_type(), data)
        for part in message.iter_attachments()
        if pictured and part.get_content_maintype() != "image"
        if isinstance(data := part.get_payload(decode=True), bytes)
    ]
    head = re.split(rb"(?m)^(?:MIME-Version|Content-Type):", raw, maxsplit=1)[0]
    return head + _body(text, None, files)


def _headers(letter: Outgoing) -> dict[str, str]:
    for address in (letter.sender, letter.to):
        if not is_address(address):
            raise TurnpostError(f"{address!r} is not an email address.")
    if not MESSAGE_ID.fullmatch(letter.message_id):
        raise ValueError(f"{letter.message_id!r} is not a Message-ID in angle brackets")
    headers = {
        "From": _named(letter.sender_name, letter.sender),
        "To": letter.to,
        "Subject": _as_text("Subject", letter.subject),
        "Date": format_datetime(letter.date),
        "Message-ID": letter.message_id,
        "Auto-Submitted": "auto-replied" if letter.in_reply_to else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply, RN, NRN",  # Exchange; bounces are wanted
        "X-Loop": letter.sender,
    }
    if letter.in_reply_to and MESSAGE_ID.fullmatch(letter.in_reply_to):
        headers["In-Reply-To"] = letter.in_reply_to
    # Some providers replace a Message-ID. Replies and bounces still bring it back from here.
    chain = dict.fromkeys([*letter.references, letter.message_id, letter.in_reply_to or ""])
    thread = [link for link in chain if MESSAGE_ID.fullmatch(link)]
    headers["References"] = "\r\n ".join(thread[:1] + thread[1:][1 - MAX_REFERENCES :])
    for name, value in letter.headers.items():
        if not re.fullmatch(r"[A-Za-z0-9-]+", name):
            raise ValueError(f"{name!r} is not the name of a header")
        headers[name] = _as_text(name, value)
    return headers


def _one_line(text: str) -> str:
    return " ".join(clean(text).split())


def _as_text(name: str, value: str) -> str:
    """A header's value that reads back as typed, even if it looks like an encoded word."""
    value = _one_line(value)
    plain = value.isascii() and "=?" not in value and not re.search(r"\S{900}", value)
    return Header(value, "ascii" if plain else "utf-8", header_name=name).encode(linesep="\r\n")


def _named(name: str, address: str) -> str:
    name = _one_line(name)
    if name.isascii() and "=?" not in name and address.isascii():
        return formataddr((name, address))
    encoded = Header(name, "utf-8", header_name="From").encode(linesep="\r\n")
    return f"{encoded} <{address}>".lstrip()


def _body(text: str, html: str | None, files: Sequence[Attachment]) -> bytes:
    text, html = (each.encode(errors="replace").decode() for each in (text, html or ""))
    # Plain ASCII goes as it is, so that a raw letter can be read and searched.
    plain = re.fullmatch(r"(?:[\t -~]{0,900}+\n)*+[\t -~]{0,900}", text)
    body = EmailMessage(POLICY)
    body.set_content(text, cte="7bit" if plain else "quoted-printable")
    typeset = html and len(quopri.encodestring(html.encode()).replace(b"\n", b"\r\n")) <= MAX_HTML
    if typeset:
        body.add_alternative(html, subtype="html", cte="quoted-printable")
    if typeset and any(file.cid for file in files):
        # Thunderbird shows a picture only from multipart/related. Scripts look at the top level.
        words, body = body, EmailMessage(POLICY)
        body["MIME-Version"] = "1.0"
        body["Content-Type"] = 'multipart/related; type="multipart/alternative"'
        body.attach(words)
        for file in files:
            shown = "inline" if file.cid and not file.listed else "attachment"
            cid = file.cid and f"<{file.cid}>"
            body.add_related(file.data, disposition=shown, cid=cid, **_labels(file))
    else:
        for file in files:
            body.add_attachment(file.data, **_labels(file))
    # A text cannot contain its own hash, so no writer can end a part early.
    digest = hashlib.sha256(text.encode()).hexdigest()[:32]
    for number, part in enumerate(body.walk()):
        if part.is_multipart():
            part.set_boundary(f"=_{number}_{digest}")
    return body.as_bytes()


def _labels(file: Attachment) -> dict[str, Any]:
    maintype, _, subtype = file.content_type.partition("/")
    name = _one_line(file.name).replace("=?", "=_")
    params = {"charset": "utf-8"} if maintype == "text" else {}
    return {"maintype": maintype, "subtype": subtype, "filename": name, "params": params}
