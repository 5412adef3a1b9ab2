"""Opening the database, and the named values in it.

The store writes through sqlite-utils' tables, which join the transaction that is open. What an idle
poll or the loading of a match reads is plain SQL, since a table's calls first read the schema.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from turnpost.errors import TurnpostError
from turnpost.host.store.schema import migrations


def open_store(path: Path) -> Database:
    """Open the database for the judge, making it or bringing it up to date."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)  # it holds every secret of every game
    with explained(path), ExitStack() as on_failure:
        db = _connect(path)
        on_failure.callback(db.close)
        db.execute("pragma journal_mode = wal")
        db.execute("pragma synchronous = full")
        migrations.apply(db)
        on_failure.pop_all()
    return db


def read_store(path: Path) -> Database:
    """Open one snapshot of the database to look at, which is safe while the judge runs."""
    db = read_any_version(path)
    if migrations.pending(db):
        db.close()
        raise TurnpostError(f"{path} is not up to date. Run `turnpost serve` once.")
    db.execute("begin")
    return db


def read_any_version(path: Path) -> Database:
    if not path.is_file():
        raise TurnpostError(f"There is no database at {path} yet. `turnpost serve` makes it.")
    with explained(path):
        db = _connect(path)
        db.execute("pragma query_only = on")
    return db


def _connect(path: Path) -> Database:
    # One thread uses a connection at a time, though not always the one that opened it.
    db = Database(sqlite3.connect(path, timeout=30, check_same_thread=False))
    with ExitStack() as on_failure, closing(Database(memory=True)) as empty:
        on_failure.callback(db.close)
        known = {migration.name for migration in migrations.pending(empty)}
        if any(migration.name not in known for migration in migrations.applied(db)):
            raise TurnpostError(f"{path} was written by a newer turnpost. Upgrade this one.")
        on_failure.pop_all()
    return db


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise TurnpostError(f"Cannot use the database {path}: {error}.") from error


def first(db: Database, query: str, *values: object) -> Any:
    """The first value that the query finds, or None."""
    row = db.execute(query, values).fetchone()
    return row[0] if row else None


def recall(db: Database, name: str) -> Any:
    return first(db, "select value from facts where name = ?", name)


def remember(db: Database, name: str, value: float | str) -> None:
    db.table("facts").insert({"name": name, "value": value}, replace=True)
