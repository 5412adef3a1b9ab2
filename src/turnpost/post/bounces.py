"""Reads a mail system's report of a failure: which letter it names, and whose trouble it was."""

import re
from typing import NamedTuple

from turnpost.post import limits, mime
from turnpost.post.refusal_cause import STATUS, Blame, blame

_MOST_BYTES, _MOST_LINES = 200_000, 3_000  # what matters comes before the returned letter's body
_DAEMON = re.compile(r"(^|<)(mail(er)?[-_. ]?(daemon|delivery)|post[-_]?master\b(?!\.))", re.I)
_FAILED = re.compile(r"undeliver|returned mail|failure notice|(mail )?delivery (has )?fail", re.I)
_DELAY = re.compile(
    r"delay|warning|not yet been|(still|will)( be| being| keep)? (retr|try|queued|continue)", re.I
)
_COPY = re.compile(r"^(?=(?:Return-Path|Received|DKIM-Signature|Message-ID|From):|>)", re.I | re.M)
_POLICY = re.compile(r"spam|block|limit|quota|relay|policy|reputation|suspen|authentic", re.I)
_UNREACHABLE = {"4.1", "4.4", "4.7"}  # status codes: the recipient's server was never reached


class Bounce(NamedTuple):
    reason: str
    subjects: tuple[str, str]  # the returned letter's, and the report's own
    whole: str  # all of it as text, in which to look for a Message-ID

    def blame(self, recipient: str) -> Blame:
        """Where no status code says more, to name the recipient alone is to blame them."""
        code = found[2] if (found := STATUS.search(self.reason)) else "0.0"
        named = recipient in self.reason.lower() and not _POLICY.search(self.reason)
        theirs = code in _UNREACHABLE or (code == "0.0" and named)
        return "recipient" if (whose := blame(self.reason)) == "judge" and theirs else whose


def read_bounce(raw: bytes) -> Bounce | None:
    """None for any other automatic letter, such as a warning of delay or an out-of-office reply."""
    raw = b"".join(raw[:_MOST_BYTES].splitlines(keepends=True)[:_MOST_LINES])
    try:
        message = mime.parse(raw)
    except limits.Unreadable:
        return None
    kinds = [(part.get_content_type(), part) for part in message.own_parts()]
    parts = [(kind, _text(part)) for kind, part in kinds if not kind.startswith("multipart/")]
    status = "\n".join(text for kind, text in parts if kind.endswith("delivery-status"))
    prose = next((text for kind, text in parts if kind in ("text/plain", "text/html")), "")
    notice, *copy = _COPY.split(prose, maxsplit=1)
    subject = message.header("Subject")
    codes, answer = _fields(status, "Status"), _fields(status, "Diagnostic-Code")
    if verdict := _fields(status, "Action") or codes:
        failed = bool(re.search(r"(?i)fail|\b5\.\d\.", verdict))
    else:
        daemon = _DAEMON.search(message.get("From", "")) or "X-Failed-Recipients" in message
        own_words = f"{re.split(r'[:[]', subject)[0]} {notice}"
        failed = bool(daemon or _FAILED.match(subject)) and not _DELAY.search(own_words)
    if not failed:
        return None
    copy += [text for kind, text in parts if re.search(r"/(rfc822|global)(-headers)?$", kind)]
    returned = mime.parse_head(copy[-1].encode()).header("Subject") if copy else ""
    reason = f"{answer} {codes}" if STATUS.search(answer) else f"{codes} {answer} {notice}"
    whole = "\n".join([raw.decode("latin-1"), *(text for _, text in parts)])
    return Bounce(" ".join(reason.split()), (returned, subject), whole)


def _text(part: mime.Part) -> str:
    """Of a returned letter or a status part, the fields. Only ASCII matters here."""
    fields = (f"{name}: {value}\n" for inner in [*part.walk()][1:] for name, value in inner.items())
    return "".join(fields) or part.data().decode(errors="replace")


def _fields(status: str, name: str) -> str:
    return " ".join(re.findall(rf"^{name}:(.*(?:\n[ \t].*)*)", status, re.I | re.M))
