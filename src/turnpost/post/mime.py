"""Parses bytes into MIME parts, within the limits, and reads their headers."""

import codecs
import re
from email.feedparser import BytesFeedParser
from email.message import Message
from email.parser import BytesParser
from email.utils import getaddresses
from typing import cast

from turnpost.post import limits
from turnpost.post.addresses import MESSAGE_ID
from turnpost.text import clean, decode_verbatim

# The standard library needs quadratic time for some headers, so only these may be long.
LONG_HEADERS = {"references": 50_000, "authentication-results": 20_000}
HEADER_LENGTH = 2_000


class Part(Message):
    """Headers are unfolded text. The lenient old parser is used, since mail is often malformed."""

    depth = 0

    def set_raw(self, name: str, value: str) -> None:
        value = value[: LONG_HEADERS.get(name.lower(), HEADER_LENGTH)]
        if not value.isascii():
            value = decode_verbatim(value.encode("utf-8", "surrogateescape"))
        super().set_raw(name, value.replace("\r", "").replace("\n", "").strip())

    def attach(self, payload: "Message | str") -> None:
        if isinstance(payload, Part):
            payload.depth = self.depth + 1
            limits.check(payload.depth, limits.MAX_PART_DEPTH, "parts inside one another")
        super().attach(payload)

    def header(self, name: str) -> str:
        """The first header of this name as one line of text, or an empty string."""
        return _readable(self.get(name, ""))

    def mailboxes(self, name: str) -> list[tuple[str, str]]:
        """The names and lower-case addresses in the first header of this name."""
        value = self.get(name, "")
        if len(value) >= HEADER_LENGTH - 100 or value.count("(") + value.count(":") > 50:
            return []  # it was cut short, or would take the parser too deep
        pairs = getaddresses([value])
        return [(_readable(who), clean(where).lower()) for who, where in pairs if where]

    def writer(self) -> str:
        """The name in From, if it has one."""
        return next((name for name, _ in self.mailboxes("From")), "")

    def message_ids(self, name: str) -> tuple[str, ...]:
        value = self.get(name, "")
        if value and "<" not in value:
            value = f"<{value}>" if "@" in value else self.header(name)
        return tuple(MESSAGE_ID.findall(re.sub(r"\s", "", value)))

    def option(self, name: str) -> str:
        """A parameter of Content-Type, in lower case."""
        found = re.search(rf'[;\s]{name}\s*=\s*"?([^\s";]*)', self.get("Content-Type", ""), re.I)
        return found[1].lower() if found else ""

    def file_name(self) -> str:
        try:
            return _readable((self.get_filename() or "")[:300])
        except (ValueError, TypeError):  # a garbled RFC 2231 parameter
            return "with an unreadable name"

    def parts(self) -> list["Part"]:
        return cast(list[Part], self.get_payload()) if self.is_multipart() else []

    def own_parts(self) -> list["Part"]:
        """Itself and all within it. An attached letter is one part, whatever it holds."""
        inner = self.parts() if self.get_content_maintype() == "multipart" else []
        return [self, *(each for part in inner for each in part.own_parts())]

    def data(self) -> bytes:
        data = self.get_payload(decode=True)
        return data if isinstance(data, bytes) else b""


def parse(raw: bytes) -> Part:
    """Raises Unreadable past a limit."""
    limits.check(len(raw), limits.MAX_BYTES, "bytes")
    raw = _as_mailed(raw)
    limits.check(max(raw.count(b"\n"), raw.count(b"\r")), limits.MAX_RAW_LINES, "lines")
    limits.check(_head_length(raw), limits.MAX_HEADER_BYTES, "bytes of headers")
    made = 0

    def new_part(**options: object) -> Part:
        nonlocal made
        made += 1
        limits.check(made - 1, limits.MAX_PARTS, "parts")  # the parser makes one as a test
        return Part()

    if b"quoted-printable" in raw.lower():
        # Relays may pad a line, and RFC 2045 says to drop that. The library would keep the "=".
        raw = re.sub(rb"=[ \t]++(?=\r?\n)", b"=", raw)
    parser = BytesFeedParser(new_part)
    try:
        parser.feed(raw)
        return parser.close()
    except (ValueError, TypeError) as error:  # a garbled RFC 2231 boundary
        raise limits.Unreadable(limits.DAMAGED) from error


def parse_head(raw: bytes) -> Part:
    """The headers alone, of any letter at all."""
    raw = _as_mailed(raw[: limits.MAX_HEADER_BYTES])
    return BytesParser(Part).parsebytes(raw[: _head_length(raw)], headersonly=True)


def _as_mailed(raw: bytes) -> bytes:
    """Undo what a text editor does to a saved letter."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or 0 in raw[:2]:
        raw = decode_verbatim(raw).encode(errors="replace")
    if b"\n" not in raw.strip():
        raw = raw.replace(b"\r", b"\n")
    return raw.removeprefix(codecs.BOM_UTF8).lstrip().replace(b"\r\r\n", b"\r\n")


def _head_length(raw: bytes) -> int:
    gap = re.search(rb"\n\r?\n|\r\r", raw)
    return gap.end() if gap else len(raw)


def _readable(value: str) -> str:
    if "=?" in value:
        from email.policy import default  # slow to import

        value = default.header_factory("Subject", value)
    return " ".join(clean(value).split())
