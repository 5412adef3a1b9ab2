"""Copying the database, putting a copy back, and noticing that someone has."""

import os
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from sqlite_utils import Database

from turnpost.errors import TurnpostError
from turnpost.host.store import database, lock

_IS_COPY = "copy"  # a fact that a copy holds until a judge is started on it
_CHECKS = (
    "select integrity_check from pragma_integrity_check(1) where integrity_check != 'ok'",
    "select 'the game ' || name from matches where not json_valid(cast(body as text))",
    "select 'a turn of ' || match from turns where not json_valid(cast(body as text))",
)


def back_up(path: Path, copy: Path) -> None:
    if copy.exists():
        raise TurnpostError(f"{copy} exists already. Choose another name, or move it away.")
    partial = _checked_copy(path, beside=copy)
    partial.replace(copy)


def restore(copy: Path, path: Path) -> Path | None:
    """Put a copy in the database's place. Returns where the one that was there is now kept."""
    if not copy.is_file():
        raise TurnpostError(f"There is no file {copy}.")
    if path.exists() and copy.samefile(path):
        raise TurnpostError(f"{copy} is the judge's own database. Name a backup.")
    with lock.sole_judge(path):
        partial = _checked_copy(copy, beside=path)
        kept = path.with_name(f"{path.name}.replaced-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}")
        for suffix in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{path}{suffix}").rename(f"{kept}{suffix}")
        partial.replace(path)
    return kept if kept.exists() else None


def _checked_copy(path: Path, beside: Path) -> Path:
    """One consistent copy under a hidden name, so that no half of one can pass for a backup."""
    partial = beside.with_name(f".{beside.name}.{os.getpid()}")
    try:
        with closing(database.read_any_version(path)) as db, database.explained(path):
            if not db["matches"].exists():
                raise TurnpostError(f"{path} is not a turnpost database.")
            partial.touch(mode=0o600)
            with closing(sqlite3.connect(partial)) as target:
                db.conn.backup(target)
                target.execute("pragma journal_mode = delete")
                for check in _CHECKS:
                    if fault := target.execute(check).fetchone():
                        where = " ".join(fault[0].split())
                        raise TurnpostError(f"{path} is damaged ({where}), so it was not copied.")
                target.execute("insert or replace into facts values (?, 1)", [_IS_COPY])
                target.commit()
                target.execute("vacuum")  # the room that dropped spam once took is not copied
    except BaseException:
        partial.unlink(missing_ok=True)
        raise
    return partial


def was_restored(db: Database, path: Path) -> bool:
    """A copy says that it is one. One made in another way has fewer letters than have been sent."""
    newest: int = database.first(db, "select coalesce(max(id), 0) from outbox")
    return bool(database.recall(db, _IS_COPY)) or newest < last_sent(path)


def note_restore_seen(db: Database) -> None:
    db.table("facts").delete_where("name = ?", [_IS_COPY])


def last_sent(path: Path) -> int:
    """The number of the newest letter that has gone. It is kept outside the database."""
    try:
        return int(_sent_file(path).read_bytes())
    except (OSError, ValueError):
        return 0


def note_sent(path: Path, number: int) -> None:
    with suppress(OSError):  # a full disk
        _sent_file(path).write_text(str(number))


def _sent_file(path: Path) -> Path:
    return Path(f"{path}-sent")
