"""What the IMAP server has not given: single letters, whole folders (as UID 0), or anything."""

from sqlite_utils import Database

from turnpost.host.store import database, tokens
from turnpost.post.mailbox import Cursor

_TROUBLE = "mailbox trouble"


def add(db: Database, folder: str, at: Cursor, now: float) -> bool:
    """False if it was known already."""
    row = [folder, at.uidvalidity, at.uid, now]
    return bool(db.execute("insert or ignore into unfetched values (?, ?, ?, ?)", row).rowcount)


def remove(db: Database, folder: str, at: Cursor) -> None:
    where = "folder = ? and validity = ? and uid = ?"
    db.table("unfetched").delete_where(where, [folder, at.uidvalidity, at.uid])


def everything(db: Database) -> list[tuple[str, Cursor, float]]:
    """Each with the time when it was first withheld."""
    rows = db.execute("select folder, validity, uid, since from unfetched order by since, uid")
    return [(folder, Cursor(validity, uid), since) for folder, validity, uid, since in rows]


def describe(folder: str, at: Cursor) -> str:
    if not at.uid:
        return f"The IMAP server will not list the folder {folder}. Other mail is being read."
    return (
        f"The IMAP server withholds the letter with UID {at.uid} in {folder}. Other mail is being "
        "read. If that goes on, look at the letter in a mail client, and move or delete it."
    )


def note_trouble(db: Database, trouble: str) -> None:
    """Why the mailbox cannot be read at all, or "" once it can."""
    if (trouble := tokens.scrub(trouble)) != (database.recall(db, _TROUBLE) or ""):
        database.remember(db, _TROUBLE, trouble)


def troubles(db: Database) -> list[str]:
    withheld = [describe(folder, at) for folder, at, _ in everything(db)[:10]]
    return [*filter(None, [database.recall(db, _TROUBLE)]), *withheld]
