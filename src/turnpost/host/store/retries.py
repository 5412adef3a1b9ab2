"""Letters in the outbox that were put off or bounced, and when each is tried again.

One that has bounced and gone again is *watched*: it stays `waiting`, with no trouble, until its
`next_try` passes with no second bounce.
"""

from sqlite_utils import Database

from turnpost.host.store.outbox import Item


def next_retry(db: Database, now: float) -> float | None:
    query = "select min(next_try) from outbox where state = 'waiting' and next_try > ?"
    soonest: float | None = db.execute(query, [now]).fetchone()[0]
    return soonest


def awaits_retry(db: Database, item: Item, now: float) -> bool:
    """Whether it bounced and has not gone again since."""
    query = "select 1 from outbox where id = ? and bounces > 0 and trouble != '' and next_try > ?"
    return db.execute(query, [item.id, now]).fetchone() is not None


def note_trouble(db: Database, item: Item, trouble: str) -> None:
    db.table("outbox").update(item.id, {"trouble": trouble})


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


def watch(db: Database, item: Item, until: float) -> None:
    db.table("outbox").update(item.id, {"trouble": "", "next_try": until})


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
