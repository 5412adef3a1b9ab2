"""Each person's record of deadlines kept and missed, over all the judge's games."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlite_utils import Database

from turnpost.post.addresses import untagged


class Record(NamedTuple):
    kept: int
    due: int

    @property
    def percent(self) -> int:
        return 100 * self.kept // self.due if self.due else 100


def note(db: Database, match: str, turn: int, kept: Mapping[str, bool]) -> None:
    """By address. A turn that is played again is counted anew."""
    forget(db, match, turn)
    rows = [(untagged(address), match, turn, in_time) for address, in_time in kept.items()]
    db.conn.executemany("insert or ignore into punctuality values (?, ?, ?, ?)", rows)


def forget(db: Database, match: str, turn: int) -> None:
    db.execute("delete from punctuality where match = ? and turn = ?", [match, turn])


def of(db: Database, address: str) -> Record:
    query = "select coalesce(sum(kept), 0), count(*) from punctuality where person = ?"
    return Record(*db.execute(query, [untagged(address)]).fetchone())
