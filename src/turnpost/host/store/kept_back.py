"""Letters with secrets in them, kept back until the judge is sure of the seat's address."""

from sqlite_utils import Database


def keep_waiting(db: Database, match: str) -> None:
    which = "where match = ? and state = 'waiting'"
    db.execute(f"update outbox set state = 'kept back', clock = '' {which}", [match])


def release(db: Database, match: str, seat: str, address: str) -> None:
    """Those that were written to any other address are given up."""
    which = "where match = ? and seat = ? and state = 'kept back'"
    db.execute(
        f"update outbox set state = 'waiting' {which} and recipient = ?", [match, seat, address]
    )
    db.execute(f"delete from outbox {which}", [match, seat])


def drop_press(db: Database, up_to: int) -> None:
    """Press that was waiting when a backup was made, and that has gone since."""
    which = "where state = 'waiting' and kind = 'press' and id <= ?"
    db.execute(f"update outbox set state = 'sent' {which}", [up_to])
