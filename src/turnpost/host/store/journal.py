"""Every letter that came in, and how far each folder has been read."""

import json
import re
from collections.abc import Collection
from hashlib import sha256
from typing import Literal, NamedTuple

from sqlite_utils import Database

from turnpost.host.store import database
from turnpost.post.letter import Letter
from turnpost.post.mailbox import Arrival, Cursor

_BULK = re.compile(rb"^(List-(Id|Unsubscribe):|Precedence:\s*(bulk|list|junk))", re.I | re.M)


class Entry(NamedTuple):
    id: int
    arrived: float
    junk: bool
    size: int
    raw: bytes
    signed: bool = False  # the judge has itself verified a DKIM signature of its From domain


def cursors(db: Database) -> dict[str, Cursor]:
    rows = db.execute("select name, validity, uid, last_letter from folders")
    return {name: Cursor(*rest) for name, *rest in rows}


def move_cursor(db: Database, folder: str, cursor: Cursor) -> None:
    row = {"validity": cursor.uidvalidity, "uid": cursor.uid, "last_letter": cursor.mark}
    db.table("folders").insert({"name": folder, **row}, replace=True)


def record(db: Database, arrival: Arrival, head: Letter, junk: bool, whole: bool) -> None:
    """Keep a letter, or only its headers, unless it is one that is already here.

    A letter with a Message-ID is the same wherever it turns up. Two without one may be alike and
    both be meant, so such a letter is a repeat only if its twin was seen in another folder, under
    another UIDVALIDITY, or at the same UID and time.
    """
    headers, body = _split(arrival.raw)
    identity = ascii((head.message_id, head.sender, head.subject)).encode() + body
    fingerprint = sha256(identity if head.message_id else arrival.raw).hexdigest()
    folder, arrived = f"{arrival.cursor.uidvalidity} {arrival.folder}", arrival.arrived.timestamp()
    place = f"{folder}\n{arrival.cursor.uid}"
    query = "select id, place, arrived from journal where fingerprint = ?"
    for twin, seen_in, seen_at in db.execute(query, [fingerprint]).fetchall():
        moved = seen_in.partition("\n")[0] != folder
        if head.message_id or moved or (seen_in in (place, folder) and seen_at == arrived):
            db.table("journal").update(twin, {"place": place})
            return
    db.table("journal").insert(
        {
            "fingerprint": fingerprint,
            "place": place,
            "junk": junk,
            "arrived": arrived,
            "size": arrival.size,
            "state": "new",
            "raw": arrival.raw if whole else headers,
        }
    )


def is_bulk(raw: bytes) -> bool:
    return bool(_BULK.search(_split(raw)[0]))


def drop_body(db: Database, entry: Entry) -> None:
    db.table("journal").update(entry.id, {"raw": _split(entry.raw)[0]})


def _split(raw: bytes) -> tuple[bytes, bytes]:
    gap = re.search(rb"\r?\n\r?\n", raw)
    return (raw[: gap.end()], raw[gap.end() :]) if gap else (raw, raw)


def first_new(db: Database, but: Collection[int] = ()) -> Entry | None:
    row = db.execute(
        """select id, arrived, junk, size, raw from journal
           where state = 'new' and id not in (select value from json_each(?))
           order by arrived, id limit 1""",
        [json.dumps(list(but))],
    ).fetchone()
    return Entry(*row) if row else None


def last_arrival(db: Database) -> float:
    """The mail server's time when it last gave one."""
    return database.first(db, "select arrived from journal order by id desc limit 1") or 0


def mark(db: Database, entry: Entry, state: Literal["handled", "aside"]) -> None:
    db.table("journal").update(entry.id, {"state": state})


def count(db: Database, state: str) -> int:
    return int(db.execute("select count(*) from journal where state = ?", [state]).fetchone()[0])
