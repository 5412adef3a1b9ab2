"""What a mailbox's recent letters show of `authserv_id`: whether it works, and what would."""

import re
from email.parser import BytesHeaderParser

from turnpost.cli._finding import Finding
from turnpost.post import limits
from turnpost.post.authentication import is_authenticated, verdicts
from turnpost.post.letter import read_headers
from turnpost.post.providers import AUTHSERV_IDS

HELD = "a letter with no DKIM signature of its sender's domain is held for CONFIRM"


class _Letter:
    def __init__(self, raw: bytes) -> None:
        self.head = BytesHeaderParser().parsebytes(raw[: limits.MAX_HEADER_BYTES])
        self.sender = read_headers(raw).sender
        self.verdicts = [verdict for verdict in verdicts(self.head) if verdict.on_top]

    def is_vouched_by(self, name: str) -> bool:
        return bool(self.sender) and is_authenticated(self.head, self.sender, name)

    def is_marked_by(self, name: str) -> bool:
        """A DKIM filter alone will not do: it passes over the unsigned letter of a forger."""
        return any(each.is_by(name) and each.methods & {"spf", "dmarc"} for each in self.verdicts)


def check_vouching(recent: list[bytes], address: str, authserv_id: str | None) -> Finding:
    """Servers seldom check their own user's mail, so other people's letters count if any came."""
    everyones = [_Letter(raw) for raw in recent]
    others = [letter for letter in everyones if letter.sender != address]
    letters = others or everyones
    if better := _suggestion(letters):
        advice = f'Recent letters suggest authserv_id = "{better}".'
    elif others:
        advice = "No server both marked every recent letter and vouched for one."
    else:
        advice = f"Write to {address} from an account elsewhere and run this again."
    if not authserv_id:
        return Finding("warning", f"With no authserv_id, {HELD}. {advice}")
    vouches = any(letter.is_vouched_by(authserv_id) for letter in letters)
    marks_all = all(letter.is_marked_by(authserv_id) for letter in letters)
    if better and not (vouches and marks_all):
        return Finding("fault", f"{authserv_id} is not the name of this server's verdict. {advice}")
    # The large providers write their verdict below Received lines of their own.
    if others and not marks_all and authserv_id not in AUTHSERV_IDS.values():
        return Finding(
            "warning",
            f"{authserv_id} did not mark every recent letter at its top, so a forger may be able "
            "to write its verdict. Remove authserv_id, unless the server strips such headers.",
        )
    if vouches:
        return Finding("ok", f"{authserv_id} vouches for senders.")
    return Finding("warning", f"{authserv_id} has vouched for nobody yet, so {HELD}. {advice}")


def _suggestion(letters: list[_Letter]) -> str | None:
    """The name that vouches for most letters, of those with which the server marked them all."""
    seen = next((verdict.server for verdict in letters[0].verdicts), "")
    names = [
        *AUTHSERV_IDS.values(),
        re.sub(r"^[^.]*\d[^.]*(?=\..*\.)", "*", seen),  # a numbered machine is one of several
        re.sub(r"^.*(?=\.[^.]+\.[^.]+$)", "*", seen),
    ]
    scores = {
        name: sum(letter.is_vouched_by(name) for letter in letters)
        for name in names
        if all(letter.is_marked_by(name) for letter in letters)
    }
    return max((name for name in scores if scores[name]), key=scores.__getitem__, default=None)
