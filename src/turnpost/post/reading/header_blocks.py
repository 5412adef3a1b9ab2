"""Recognises the From/Sent/To block that Outlook and others put above a quote.

Orders look like headers too ("Frodo: March"), so a field's value must be one that the judge knows.
"""
# ruff: noqa: RUF001

import re
from typing import NamedTuple

from turnpost.post.reading.rows import key_of

ADDRESS = re.compile(r"[\w+-]@[\w-]+\.[\w.-]+")
TIME = re.compile(r"(?<![\d.])\d\d?( h |[:.h])\d\d(?![\d/])")
_FIELD = re.compile(
    r"[\s*|]*+(?:(?P<known>(?P<from>from|von|de|da|van|från|fra|od|mittente|от|发件人|差出人)"
    r"|(?:date )?sent|date|to|cc|subject|reply-to|importan[cz]\w+|attachments|gesendet|datum|an"
    r"|betreff|envoyé|objet|sujet|enviado el|fecha|asunto|data|oggetto|кому|тема|日期)"
    r"(?:[\s*]*+(?P<colon>[:：])|(?!\w|[^:：]{1,12}[:：]\s))|(?P<other>[^:：]{1,24}[:：]))?"
    r"[\s*|\"]*(?P<value>.*)",
    re.IGNORECASE,
)
_COMMAND = re.compile(r"(?i)\W*(deadline|extend|absence|address|player|replace)")
_LAST_VALUE = re.compile(rf".*({ADDRESS.pattern}[>\]]?|\d:\d\d(\W*([AP]M|GMT|UTC|\d+))*)")


class Parties(NamedTuple):
    """What a client's introduction is made from."""

    judge: re.Pattern[str]  # its name or address
    writer: str  # the name in From
    address: str
    subject: str


def start_of_block(line: str, below: list[str], parties: Parties) -> int | None:
    judge, field = parties.judge.search(line), _field(line)
    glued = judge and re.search(r"\*?(From|Von|De|Van|Da) ?:[*\s\"]*$", line[: judge.start()])
    if glued and TIME.search(line, glued.end()):
        return glued.start()  # the whole block is on one line
    fits = (
        glued
        or (field["other"] and parties.judge.match(field["value"]))
        or (field["colon"] and field["value"] and _is_known(field["value"], parties))
        or (field["from"] and below and is_dated(below[0]) and _field(below[0])["colon"])
    )
    if fits and any(is_field(text, parties, adjoining=True) for text in below):
        return glued.start() if glued else 0
    return None


def is_field(text: str, parties: Parties, adjoining: bool) -> bool:
    """One with a label in another language counts only if it is `adjoining` the field above."""
    field = _field(text)
    if field["known"]:
        return bool(field["colon"] and not field["from"]) or _is_known(field["value"], parties)
    if field["other"]:
        known = bool(field["value"]) and _is_known(field["value"], parties)
        return known and not _COMMAND.match(text) and (adjoining or text.endswith(parties.subject))
    key = key_of(text)  # the rest of a wrapped value
    ours = len(key) > 9 and key in key_of(f"{parties.address} {parties.subject}")
    return adjoining and ours


def end_of_field(text: str, parties: Parties) -> int:
    """The writer may have typed on from its value."""
    if parties.subject and parties.subject in text:
        return text.index(parties.subject) + len(parties.subject)
    value = _LAST_VALUE.match(text[:300])
    return value.end() if value and re.search(": | - ", text[value.end() :]) else len(text)


def is_dated(text: str) -> bool:
    return bool(TIME.search(text) and re.search(r"\d{4}|\d[./]\d\d?[./]\d", text))


def _field(text: str) -> re.Match[str]:
    return next(_FIELD.finditer(text[:300]))


def _is_known(value: str, parties: Parties) -> bool:
    named = set(re.findall(r"\w+", value.lower())) <= set(parties.writer.lower().split())
    subject = len(key := key_of(value)) > 4 and key in key_of(parties.subject)
    typed_on = len(parties.subject) > 9 and value.startswith(parties.subject)
    found = parties.judge.search(value) or ADDRESS.search(value)
    return bool(named or subject or typed_on or found or is_dated(value))
