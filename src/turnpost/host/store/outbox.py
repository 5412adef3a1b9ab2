"""Letters to be sent. Each is composed once, so a repeat after a crash is the same letter.

A letter is `waiting`, `sent` or `failed`. In one that is sent, `next_try` is when it went.
"""

import zlib
from typing import Literal, NamedTuple

from sqlite_utils import Database

from turnpost.host.schedule import DAY, HOUR
from turnpost.host.store import database
from turnpost.post.compose import Outgoing, compose

KEPT_FOR = 5 * DAY  # so long may a mail system keep a letter before it returns it

TO_OBSERVER = "(seat = '' and kind in ('report', 'press'))"
_COLUMNS = """id, recipient, kind, match, seat, token, clock, tries, text, raw,
              state, next_try, troubled_since, bounces"""
_WATCHED = "(tries > 0 and bounces > 0 and trouble = '')"  # see retries.py

# Of the many letters that share a token, these are the ones that people answer.
_MAIN_KINDS = "('report', 'interrupt', 'draft', 'invitation')"
_ALT_TEXTS = "\f"  # no letter's text has one


class Filing(NamedTuple):
    """Where a letter belongs."""

    match: str = ""
    seat: str = ""
    turn: int = 0
    token: str = ""
    clock: str = ""  # the stamp whose time runs from when this letter is sent
    kept_back: bool = False  # see kept_back.py


class Item(NamedTuple):
    id: int
    recipient: str
    kind: str
    match: str
    seat: str
    token: str
    clock: str
    tries: int
    packed_text: bytes
    raw: bytes  # empty once it can no longer be sent again
    state: Literal["waiting", "sent", "failed"]
    next_try: float
    troubled_since: float | None
    bounces: int

    @property
    def text(self) -> str:
        return zlib.decompress(self.packed_text).decode().partition(_ALT_TEXTS)[0]


def _own_words(letter: Outgoing) -> str:
    """Its text, and then its pictures' alt texts, as clients quote them: bare, or as Gmail does."""
    alts = [file.alt for file in letter.attachments if file.alt]
    return letter.text + "".join(f"{_ALT_TEXTS}\n{alt}\n\nimage: {alt}\n" for alt in alts)


def _packed(text: str) -> bytes:
    return zlib.compress(text.encode(errors="replace"))


def add(db: Database, letter: Outgoing, kind: str, filing: Filing, answer: bool) -> None:
    db.table("outbox").insert(
        {
            "message_id": letter.message_id,
            "recipient": letter.to,
            "kind": kind,
            "match": filing.match,
            "seat": filing.seat,
            "token": filing.token,
            "clock": filing.clock,
            "answer": answer,
            "queued": letter.date.timestamp(),
            "state": "kept back" if filing.kept_back else "waiting",
            "tries": 0,
            "next_try": 0,
            "text": _packed(_own_words(letter)),
            "raw": compose(letter),
        }
    )


def ready(db: Database, now: float, most: int) -> list[Item]:
    """Answers go first, and letters to observers only when nothing else is due."""
    first = f"order by answer desc, id limit {most}"
    others = _due(db, now, f"not {_WATCHED} and not {TO_OBSERVER} {first}")
    return others or _due(db, now, f"not {_WATCHED} {first}")


def past_watching(db: Database, now: float) -> list[Item]:
    """The watched letters that have been out long enough to count as sent."""
    return _due(db, now, _WATCHED)


def _due(db: Database, now: float, which: str) -> list[Item]:
    """A retry set too far ahead shows that the clock has jumped back."""
    due = f"(next_try <= ? or next_try > ? + iif(bounces, {2 * DAY}, {2 * HOUR}))"
    query = f"select {_COLUMNS} from outbox where state = 'waiting' and {due} and {which}"
    return [Item(*row) for row in db.execute(query, [now, now])]


def is_unchanged(db: Database, item: Item) -> bool:
    """False if it was withdrawn, or its bounce was read, while it was being sent."""
    query = "select state, tries from outbox where id = ?"
    return bool(db.execute(query, [item.id]).fetchone() == (item.state, item.tries))


def rewrite(db: Database, item: Item, text: str, raw: bytes) -> None:
    db.table("outbox").update(item.id, {"text": _packed(text), "raw": raw})


def mark_sent(db: Database, item: Item, now: float) -> None:
    db.table("outbox").update(item.id, {"state": "sent", "trouble": "", "next_try": now})
    if abs(now - (database.recall(db, "outbox emptied") or 0)) > DAY:
        database.remember(db, "outbox emptied", now)
        query = "update outbox set raw = x'' where state = 'sent' and next_try < ? and length(raw)"
        db.execute(query, [now - KEPT_FOR])


def give_up(db: Database, item: Item, trouble: str) -> None:
    db.table("outbox").update(item.id, {"state": "failed", "trouble": trouble, "raw": b""})


def withdraw(db: Database, match: str, seat: str) -> list[str]:
    """Give up a seat's waiting letters that hold a clock, and return those clocks."""
    which = "where state = 'waiting' and match = ? and seat = ? and clock != ''"
    rows = db.execute(f"select distinct clock from outbox {which}", [match, seat]).fetchall()
    db.execute(
        f"update outbox set state = 'failed', trouble = '', raw = x'' {which}", [match, seat]
    )
    return [clock for (clock,) in rows]


def any_waiting(db: Database, match: str, seat: str, tries: int = 0) -> bool:
    """Whether a letter to the seat has yet to go, after at least so many tries."""
    query = "select 1 from outbox where state = 'waiting' and match = ? and seat = ? and tries >= ?"
    return bool(database.first(db, query, match, seat, tries))


def holds_up(db: Database, match: str, clock: str) -> bool:
    query = "select 1 from outbox where state = 'waiting' and match = ? and clock = ?"
    return bool(database.first(db, query, match, clock))


def find(db: Database, message_ids: list[str]) -> Item | None:
    """The first of these that is one of the judge's letters."""
    for message_id in message_ids:
        query = f"select {_COLUMNS} from outbox where message_id = ?"
        if row := db.execute(query, [message_id]).fetchone():
            return Item(*row)
    return None


def bearing(db: Database, token: str) -> list[Item]:
    """The latest letters with this token, newest first."""
    query = f"select {_COLUMNS} from outbox where token = ? order by id desc limit 50"
    return [Item(*row) for row in db.execute(query, [token])]


def quotable(db: Database, main: int, others: int, **columns: str) -> list[str]:
    """The judge's words in its latest such letters: so many of the main kinds, then of any kind."""
    query = f"select text from outbox where {' and '.join(f'{name} = :{name}' for name in columns)}"
    rows = [
        *db.execute(f"{query} and kind in {_MAIN_KINDS} order by id desc limit {main}", columns),
        *db.execute(f"{query} order by id desc limit {others}", columns),
    ]
    return [zlib.decompress(text).decode() for (text,) in rows]


def count(db: Database, state: Literal["waiting", "failed"]) -> int:
    return db.table("outbox").count_where(f"state = '{state}'")  # a literal, to use its index


def oldest_untried(db: Database) -> float | None:
    query = "select min(queued) from outbox where state = 'waiting' and tries = 0"
    queued: float | None = db.execute(query).fetchone()[0]
    return queued
