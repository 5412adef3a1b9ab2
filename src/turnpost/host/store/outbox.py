"""Letters to be sent. Each is composed once, so a repeat after a crash is the same letter."""

import zlib
from typing import Literal, NamedTuple

from sqlite_utils import Database

from turnpost.host.schedule import HOUR
from turnpost.post.compose import Outgoing, compose

_COLUMNS = "id, recipient, kind, match, seat, token, clock, tries, text, raw"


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
    raw: bytes  # empty once it is sent

    @property
    def text(self) -> str:
        return zlib.decompress(self.packed_text).decode()


def add(db: Database, letter: Outgoing, kind: str, filing: Filing, answer: bool) -> None:
    db.execute(
        "insert into outbox values "
        "(null, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'waiting', 0, 0, ?, ?, '', null, 0)",
        [
            *(letter.message_id, letter.to, kind),
            *(filing.match, filing.seat, filing.token, filing.clock),
            *(answer, letter.date.timestamp()),
            *(zlib.compress(letter.text.encode(errors="replace")), compose(letter)),
        ],
    )


def ready(db: Database, now: float, most: int) -> list[Item]:
    """Answers go first. A retry set too far ahead shows that the clock has jumped back."""
    rows = db.execute(
        f"""select {_COLUMNS} from outbox where state = 'waiting' and next_try not between ? and ?
            order by answer desc, id limit ?""",
        [now + 0.001, now + HOUR, most],
    )
    return [Item(*row) for row in rows]


def next_retry(db: Database, now: float) -> float | None:
    query = "select min(next_try) from outbox where state = 'waiting' and next_try > ?"
    soonest: float | None = db.execute(query, [now]).fetchone()[0]
    return soonest


def put_off(db: Database, item: Item, now: float) -> None:
    next_try = now + min(2**item.tries, HOUR)
    db.execute(
        "update outbox set tries = tries + 1, next_try = ? where id = ?", [next_try, item.id]
    )


def close(db: Database, item: Item, state: Literal["sent", "failed"]) -> None:
    db.execute("update outbox set state = ?, raw = x'' where id = ?", [state, item.id])


def overtaken(db: Database, item: Item) -> bool:
    """Whether any later letter has gone."""
    query = "select 1 from outbox where id > ? and state = 'sent' limit 1"
    return db.execute(query, [item.id]).fetchone() is not None


def withdraw(db: Database, match: str, seat: str) -> list[str]:
    """Give up a seat's waiting letters that hold a clock, and return those clocks."""
    which = "where state = 'waiting' and match = ? and seat = ? and clock != ''"
    rows = db.execute(f"select distinct clock from outbox {which}", [match, seat]).fetchall()
    db.execute(f"update outbox set state = 'failed', raw = x'' {which}", [match, seat])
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


def count(db: Database, state: Literal["waiting", "failed"]) -> int:
    return int(db.execute(f"select count(*) from outbox where state = '{state}'").fetchone()[0])


def oldest_untried(db: Database) -> float | None:
    query = "select min(queued) from outbox where state = 'waiting' and tries = 0"
    queued: float | None = db.execute(query).fetchone()[0]
    return queued
