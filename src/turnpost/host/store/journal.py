"""Every letter that came in, kept as it came, and how far each folder has been read."""

import re
from hashlib import sha256
from typing import Literal, NamedTuple

from sqlite_utils import Database

from turnpost.post.letter import Letter
from turnpost.post.mailbox import Arrival, Cursor


class Entry(NamedTuple):
    id: int
    arrived: float
    junk: bool
    size: int
    raw: bytes
    signed: bool = False  # the judge has itself verified a DKIM signature of its From domain


def cursors(db: Database) -> dict[str, Cursor]:
    rows = db.execute("select name, validity, uid from folders")
    return {name: Cursor(*rest) for name, *rest in rows}


def move_cursor(db: Database, folder: str, cursor: Cursor) -> None:
    row = [folder, cursor.uidvalidity, cursor.uid]
    db.execute("insert or replace into folders (name, validity, uid) values (?, ?, ?)", row)


def record(db: Database, arrival: Arrival, head: Letter, junk: bool) -> None:
    """Keep a letter, unless it is one that is already here.

    A letter with a Message-ID is the same wherever it turns up. Two without one may be alike and
    both be meant, so such a letter is a repeat only if its twin was seen in another folder or
    under another UIDVALIDITY.
    """
    if head.message_id:
        body = re.split(rb"\r?\n\r?\n", arrival.raw, maxsplit=1)[-1]
        identity = ascii((head.message_id, head.sender, head.subject)).encode() + body
    else:
        identity = arrival.raw
    fingerprint = sha256(identity).hexdigest()
    place = f"{arrival.cursor.uidvalidity} {arrival.folder}"
    twin = db.execute(
        "select id from journal where fingerprint = ? and (? or place != ?) limit 1",
        [fingerprint, bool(head.message_id), place],
    ).fetchone()
    if twin:
        db.execute("update journal set place = ? where id = ?", [place, twin[0]])
    else:
        db.execute(
            "insert into journal values (null, ?, ?, ?, ?, ?, 'new', ?)",
            [fingerprint, place, junk, arrival.arrived.timestamp(), arrival.size, arrival.raw],
        )


def first_new(db: Database) -> Entry | None:
    row = db.execute(
        """select id, arrived, junk, size, raw from journal
           where state = 'new' order by arrived, id limit 1"""
    ).fetchone()
    return Entry(*row) if row else None


def last_arrival(db: Database) -> float:
    """The mail server's time when it last gave one."""
    row = db.execute("select arrived from journal order by id desc limit 1").fetchone()
    return float(row[0]) if row else 0


def mark(db: Database, entry: Entry, state: Literal["handled", "aside"]) -> None:
    db.execute("update journal set state = ? where id = ?", [state, entry.id])


def count(db: Database, state: str) -> int:
    return int(db.execute("select count(*) from journal where state = ?", [state]).fetchone()[0])
