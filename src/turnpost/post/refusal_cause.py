"""Whose trouble a mail server's refusal is. It is the judge's, unless it is plainly another's."""

import re
from typing import Literal

Blame = Literal["recipient", "size", "judge"]

STATUS = re.compile(r"(?<![\d.])([45])\.(\d\.\d{1,3})(?!\.?\d)")  # RFC 3463
_RECIPIENT_CODES = {"1.1", "1.2", "1.3", "1.6", "1.10", "2.1", "2.2"}
_SIZE_CODES = {"2.3", "3.4"}
# Postfix and Exchange use a recipient's codes of the judge's own address and mailbox too.
_SENDER = re.compile(r"sender (address|verif)|submission", re.I)
_SIZE = re.compile(r"too (large|big|much mail data)|message size|size (limit|exceed)", re.I)
_RECIPIENT = re.compile(
    r"(no such|unknown|invalid|unroute?able) (local )?(user|mailbox|recipient|address)"
    r"|\b(user|mailbox|recipient)( is| was)? (unknown|not found|unavailable|full|does not exist)"
    r"|\b5\.4\.1 recipient address rejected",
    re.I,
)


def blame(answer: str) -> Blame:
    code = found[2] if (found := STATUS.search(answer)) else ""
    if code in _SIZE_CODES or (code not in _RECIPIENT_CODES and _SIZE.search(answer)):
        return "size"
    plain = code in _RECIPIENT_CODES or _RECIPIENT.search(answer)
    return "recipient" if plain and not _SENDER.search(answer) else "judge"
