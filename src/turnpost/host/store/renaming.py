"""Giving a seat another name, so that its earlier letters and tokens stay its own."""

from msgspec import json
from msgspec.structs import replace
from sqlite_utils import Database

from turnpost.host.store.records import HeldLine


def rename_seat(db: Database, match: str, old: str, new: str) -> None:
    """Nothing may have been filed under the new name yet."""
    query = "select secret, shown from tokens where match = ? and seat = ?"
    for secret, shown in db.execute(query, [match, old]).fetchall():
        lines = [replace(line, seat=new) for line in json.decode(shown, type=list[HeldLine])]
        db.table("tokens").update(secret, {"seat": new, "shown": json.encode(lines)})
    for table in ("outbox", "seen"):
        db.execute(f"update {table} set seat = ? where match = ? and seat = ?", [new, match, old])
