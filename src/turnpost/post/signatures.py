"""The judge's own check of a letter's DKIM signature (RFC 6376)."""

import re
import time
from contextlib import suppress
from email.utils import getaddresses
from typing import Any

import dkim  # type: ignore[import-untyped]

from turnpost.post.addresses import untagged
from turnpost.post.authentication import speaks_for

SECONDS = 5  # for all of one letter's look-ups
MAX_LOOK_UPS = 3
# dkimpy holds up other threads while it works, and is slow on anything past these.
MAX_BYTES, MAX_HEAD, MAX_SIGNATURE, MAX_KEY = 3_000_000, 100_000, 4_000, 1_000
MAX_HEADERS, MAX_BLANKS_SQUARED = 500, 5_000_000
# A head that every parser splits alike. With a bare CR, say, we would see a header dkimpy did not.
_HEAD = re.compile(rb"(?:[!-9;-~]++:(?:[^\r\n]|\r?\n[ \t])*+\r?\n)++\r?\n")
# A signature covers the last header of a name, and the judge reads the first.
_SINGLE = b"from to cc subject date content-type content-transfer-encoding".split()


def worth_checking(raw: bytes, sender: str) -> bool:
    """Whether it has a signature that would prove `sender` if it verified. Nothing is looked up."""
    return bool(_signatures(raw, sender))


def verifies(raw: bytes, sender: str, judge: str) -> bool:
    """Whether `sender`'s domain signed all of this letter, as one to `judge`. It waits on DNS."""
    end = time.monotonic() + SECONDS

    def look_up(name: bytes, timeout: float) -> bytes | None:
        left = end - time.monotonic()
        key = dkim.dnsplug.get_txt(name, timeout=left) if left > 0 else None
        return key if key and len(key) <= MAX_KEY else None

    for index, signed in _signatures(raw, sender):
        with suppress(Exception):  # dkimpy and dnspython raise many kinds on a bad signature or key
            letter = dkim.DKIM(raw)
            lists = [value for name, value in letter.headers if name.lower() in signed]
            if any(_names(each, judge) for each in lists) and letter.verify(index, look_up):
                return True
    return False


def _signatures(raw: bytes, sender: str) -> list[tuple[int, set[bytes]]]:
    """The index of each signature that is enough, and which of To and Cc it covers."""
    head = _HEAD.match(raw[:MAX_HEAD])
    if not head or len(raw) > MAX_BYTES:
        return []
    headers = [(name.lower(), value) for name, value in dkim.rfc822_parse(head[0])[0]]
    names = [name for name, _ in headers]
    if len(names) > MAX_HEADERS or any(names.count(name) > 1 for name in _SINGLE):
        return []
    found = []
    for index, tags in enumerate(_tags(v) for name, v in headers if name == b"dkim-signature"):
        signed = {name.strip() for name in tags.get(b"h", b"").lower().split(b":")}
        if (
            speaks_for(tags.get(b"d", b"").decode(errors="replace").lower(), sender)
            and tags.get(b"a") in (b"rsa-sha256", b"ed25519-sha256")
            and b"l" not in tags
            and signed >= {b"from", b"subject"}.intersection(names)
            and (lists := signed & {b"to", b"cc"})
        ):
            found.append((index, lists))
    if found and sum(len(run) ** 2 for run in re.findall(rb"\s{20,}", raw)) > MAX_BLANKS_SQUARED:
        return []
    return found[:MAX_LOOK_UPS]


def _tags(signature: bytes) -> Any:
    with suppress(dkim.util.InvalidTagValueList):
        if len(signature) <= MAX_SIGNATURE:
            return dkim.util.parse_tag_value(signature)
    return {}


def _names(recipients: bytes, judge: str) -> bool:
    """Whether the judge is among them, with or without a +tag."""
    found = getaddresses([" ".join(recipients.decode(errors="replace").lower().split())])
    return any(judge in (each, untagged(each)) for _, each in found)
