"""The people who follow a game without a seat in it."""

from typing import NamedTuple

from sqlite_utils import Database

from turnpost.host.store import tokens
from turnpost.host.store.outbox import TO_OBSERVER
from turnpost.post.addresses import untagged


class Observer(NamedTuple):
    address: str
    token: str  # the one that all its letters from the game bear
    standby: bool  # it is offered any seat that falls open


def of(db: Database, match: str) -> list[Observer]:
    query = "select address, token, standby from observers where match = ? order by rowid"
    return [Observer(*row) for row in db.execute(query, [match])]


def find(db: Database, match: str, address: str) -> Observer | None:
    return next((one for one in of(db, match) if untagged(one.address) == untagged(address)), None)


def followed_by(db: Database, address: str) -> list[str]:
    query = "select match from observers where person = ? order by match"
    return [name for (name,) in db.execute(query, [untagged(address)])]


def save(db: Database, match: str, observer: Observer) -> None:
    row = {"match": match, "person": untagged(observer.address), **observer._asdict()}
    db.table("observers").insert(row, replace=True)


def remove(db: Database, match: str, address: str) -> None:
    """Its token goes too, and any letter that it has not yet been sent."""
    if observer := find(db, match, address):
        db.execute("delete from observers where token = ?", [observer.token])
        tokens.discard(db, observer.token)
        query = f"""update outbox set state = 'failed', trouble = '', raw = x''
                    where token = ? and state = 'waiting' and {TO_OBSERVER}"""
        db.execute(query, [observer.token])
