"""Daily counts of letters, which stop floods and mail loops."""

from sqlite_utils import Database

from turnpost.host.schedule import DAY
from turnpost.host.store import database


def count(db: Database, name: str, now: float) -> int:
    """Add one to today's count of that name, and return it."""
    today = int(now // DAY)
    db.table("counts").delete_where("day < ?", [today])
    db.execute(
        "insert into counts values (?, ?, 1) on conflict do update set n = n + 1", [today, name]
    )
    return so_far(db, name, now)


def so_far(db: Database, name: str, now: float) -> int:
    query = "select n from counts where day = ? and name = ?"
    return database.first(db, query, int(now // DAY), name) or 0


def reset(db: Database, name: str) -> None:
    """That count, and those whose names add words to its name."""
    db.table("counts").delete_where("instr(name || ' ', ? || ' ') = 1", [name])
