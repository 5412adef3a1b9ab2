"""The shapes of an address and a Message-ID that are safe to put in a header."""

import re

MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}>")
_ATOM = r"[\w!#$%&'*+/=?^`{|}~-]+"
_ADDRESS = re.compile(rf"{_ATOM}(\.{_ATOM})*@[\w-]+(\.[\w-]+)*")


def is_address(text: str) -> bool:
    """Whether `text` is one bare address that a letter can be sent to."""
    return len(text) <= 254 and "=?" not in text and bool(_ADDRESS.fullmatch(text))


def untagged(address: str) -> str:
    """The mailbox that it leads to: ann+games@ is ann@."""
    name, at, domain = address.rpartition("@")
    return f"{name.partition('+')[0] or name}{at}{domain}"
