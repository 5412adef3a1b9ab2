"""Lines that a seat has sent before, so that no doubtful one is asked about twice."""

from collections.abc import Iterable
from hashlib import sha256

from sqlite_utils import Database

from turnpost.text import fold

_ALWAYS = 0


class Seen:
    """One seat's lines. Case, spacing and punctuation make no difference."""

    def __init__(self, db: Database, match: str, seat: str, turn: int) -> None:
        self._db, self._owner, self._turn = db, (match, seat), turn

    def __contains__(self, text: str) -> bool:
        query = "select 1 from seen where match = ? and seat = ? and digest = ? and turn in (?, ?)"
        key = [*self._owner, _digest(text), _ALWAYS, self._turn]
        return self._db.execute(query, key).fetchone() is not None

    def add(self, texts: Iterable[str], for_good: bool = False) -> None:
        """Otherwise for this turn alone, since the same order may well be meant in the next."""
        query = "delete from seen where match = ? and seat = ? and turn not in (?, ?)"
        self._db.execute(query, [*self._owner, _ALWAYS, self._turn])
        rows = [
            (*self._owner, _digest(text), _ALWAYS if for_good else self._turn) for text in texts
        ]
        # A table's `insert_all(ignore=True)` looks for a rowid, and this one has none.
        self._db.conn.executemany("insert or ignore into seen values (?, ?, ?, ?)", rows)

    def forget(self, texts: Iterable[str]) -> None:
        query = "delete from seen where match = ? and seat = ? and digest = ?"
        self._db.conn.executemany(query, [(*self._owner, _digest(text)) for text in texts])

    def clear(self) -> None:
        self._db.execute("delete from seen where match = ? and seat = ?", self._owner)


def _digest(text: str) -> str:
    return sha256(fold(text).encode()).hexdigest()[:16]
