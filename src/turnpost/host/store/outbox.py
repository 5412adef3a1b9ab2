"""Letters to be sent. Each is composed once, so a repeat after a crash is the same letter.

A letter is `waiting`, `sent` or `failed`. One that has bounced and gone again is *watched*: it
stays `waiting`, with no trouble, until its `next_try` passes with no second bounce. In a letter
that is sent, `next_try` is when it went.
"""

import zlib
from typing import Literal, NamedTuple

from sqlite_utils import Database

from turnpost.host.schedule import DAY, HOUR
from turnpost.host.store import database
from turnpost.post.compose import Outgoing, compose

KEPT_FOR = 5 * DAY  # so long may a mail system keep a letter before it returns it

_COLUMNS = """id, recipient, kind, match, seat, token, clock, tries, text, raw,
              state, next_try, troubled_since, bounces"""
_WATCHED = "(tries > 0 and bounces > 0 and trouble = '')"


class Filing(NamedTuple):
    """Where a letter belongs."""

    match: str = ""
    seat: str = ""
    turn: int = 0
    token: str = ""
    clock: str = ""  # the stamp whose time runs from when this letter is sent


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
        return zlib.decompress(self.packed_text).decode()


def _packed(text: str) -> bytes:
    return zlib.compress(text.encode(errors="replace"))


def add(db: Database, letter: Outgoing, kind: str, filing: Filing, answer: bool) -> None:
    db.execute(
        "insert into outbox values "
        "(null, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'waiting', 0, 0, ?, ?, '', null, 0)",
        [
            *(letter.message_id, letter.to, kind),
            *(filing.match, filing.seat, filing.token, filing.clock),
            *(answer, letter.date.timestamp()),
            *(_packed(letter.text), compose(letter)),
        ],
    )


def ready(db: Database, now: float, most: int) -> list[Item]:
    """Answers go first."""
    return _due(db, now, f"not {_WATCHED} order by answer desc, id limit {most}")


def unreturned(db: Database, now: float) -> list[Item]:
    """The watched letters that have been out long enough to count as sent."""
    return _due(db, now, _WATCHED)


def _due(db: Database, now: float, which: str) -> list[Item]:
    """A retry set too far ahead shows that the clock has jumped back."""
    due = f"(next_try <= ? or next_try > ? + iif(bounces, {2 * DAY}, {2 * HOUR}))"
    query = f"select {_COLUMNS} from outbox where state = 'waiting' and {due} and {which}"
    rows = db.execute(query, [now, now])
    return [Item(*row) for row in rows]


def next_retry(db: Database, now: float) -> float | None:
    query = "select min(next_try) from outbox where state = 'waiting' and next_try > ?"
    soonest: float | None = db.execute(query, [now]).fetchone()[0]
    return soonest


def is_as_read(db: Database, item: Item) -> bool:
    """False if it was withdrawn, or its bounce was read, while it was being sent."""
    query = "select state, tries from outbox where id = ?"
    return bool(db.execute(query, [item.id]).fetchone() == (item.state, item.tries))


def awaits_retry(db: Database, item: Item, now: float) -> bool:
    """Whether it bounced and has not gone again since."""
    query = "select 1 from outbox where id = ? and bounces > 0 and trouble != '' and next_try > ?"
    return db.execute(query, [item.id, now]).fetchone() is not None


def note_trouble(db: Database, item: Item, trouble: str) -> None:
    db.execute("update outbox set trouble = ? where id = ?", [trouble, item.id])


def put_off(
    db: Database, item: Item, trouble: str, since: float, until: float, bounced: bool = False
) -> None:
    db.execute(
        """update outbox set state = 'waiting', trouble = ?, troubled_since = ?, next_try = ?,
           tries = tries + 1, bounces = bounces + ? where id = ?""",
        [trouble, since, until, bounced, item.id],
    )


def hurry(db: Database, now: float) -> None:
    """Let every letter that the server put off be tried at once."""
    which = "state = 'waiting' and next_try > ? and bounces = 0"
    if db.execute(f"select 1 from outbox where {which}", [now]).fetchone():
        db.execute(f"update outbox set next_try = ? where {which}", [now, now])


def rewrite(db: Database, item: Item, text: str, raw: bytes) -> None:
    db.execute("update outbox set text = ?, raw = ? where id = ?", [_packed(text), raw, item.id])


def watch(db: Database, item: Item, until: float) -> None:
    db.execute("update outbox set trouble = '', next_try = ? where id = ?", [until, item.id])


def mark_sent(db: Database, item: Item, now: float) -> None:
    query = "update outbox set state = 'sent', trouble = '', next_try = ? where id = ?"
    db.execute(query, [now, item.id])
    if abs(now - (database.recall(db, "outbox emptied") or 0)) > DAY:
        database.remember(db, "outbox emptied", now)
        query = "update outbox set raw = x'' where state = 'sent' and next_try < ? and length(raw)"
        db.execute(query, [now - KEPT_FOR])


def give_up(db: Database, item: Item, trouble: str) -> None:
    query = "update outbox set state = 'failed', trouble = ?, raw = x'' where id = ?"
    db.execute(query, [trouble, item.id])


def others_arrive(db: Database, item: Item, since: float, sent_by: float) -> bool | None:
    """Whether the latest letter tried to another address since then went. None if there is none.

    Only trouble within the letter's own game counts against it, so that a stranger's cannot.
    """
    row = db.execute(
        """select state = 'sent' from outbox where recipient != ? and next_try > ?
           and (state = 'sent' and next_try <= ?
                or state = 'waiting' and tries > 0 and match = ? and seat != '')
           order by id desc limit 1""",
        [item.recipient, since, sent_by, item.match],
    ).fetchone()
    return bool(row[0]) if row else None


def waits_for(db: Database, match: str, seat: str) -> bool:
    query = "select 1 from outbox where state = 'waiting' and match = ? and seat = ? and tries > 0"
    return db.execute(query, [match, seat]).fetchone() is not None


def withdraw(db: Database, match: str, seat: str) -> list[str]:
    """Give up a seat's waiting letters that hold a clock, and return those clocks."""
    which = "where state = 'waiting' and match = ? and seat = ? and clock != ''"
    rows = db.execute(f"select distinct clock from outbox {which}", [match, seat]).fetchall()
    db.execute(
        f"update outbox set state = 'failed', trouble = '', raw = x'' {which}", [match, seat]
    )
    return [clock for (clock,) in rows]


def holds_up(db: Database, match: str, clock: str) -> bool:
    query = "select 1 from outbox where state = 'waiting' and match = ? and clock = ? limit 1"
    return db.execute(query, [match, clock]).fetchone() is not None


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


def troubles(db: Database) -> list[tuple[str, str, str]]:
    """The state, recipient and trouble of each letter whose trouble is not known to be over.

    A player's lasts until a later letter reaches them. A stranger's is of no concern once any
    later letter has gone.
    """
    member = "recipient in (select address from members)"
    later = "select 1 from outbox as later where later.id > outbox.id and later.state = 'sent'"
    return db.execute(
        f"""select state, recipient, trouble from outbox
            where state = 'waiting' and trouble != '' and ({member} or not exists ({later}))
            union all select state, recipient, trouble from outbox
            where state = 'failed' and trouble != '' and {member}
            and not exists ({later} and later.recipient = outbox.recipient)"""
    ).fetchall()


def count(db: Database, state: Literal["waiting", "failed"]) -> int:
    return int(db.execute(f"select count(*) from outbox where state = '{state}'").fetchone()[0])


def oldest_untried(db: Database) -> float | None:
    query = "select min(queued) from outbox where state = 'waiting' and tries = 0"
    queued: float | None = db.execute(query).fetchone()[0]
    return queued
