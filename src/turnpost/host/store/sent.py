"""The judge's own words, which are taken out of a reply before it is read."""

import zlib

from sqlite_utils import Database

# Of the many letters that share a token, these are the ones that people answer.
_MAIN_KINDS = "('report', 'interrupt', 'draft', 'invitation')"


def with_token(db: Database, secret: str, most: int) -> list[str]:
    query = "select text from outbox where token = ?"
    main = _texts(db, f"{query} and kind in {_MAIN_KINDS} order by id desc limit 2", secret)
    return [*main, *_texts(db, f"{query} order by id desc limit ?", secret, most)]


def to_seat(db: Database, match: str, seat: str, most: int, recipient: str = "") -> list[str]:
    """With a recipient, only those that went to that address."""
    query = "select text from outbox where match = ? and seat = ? and ? in ('', recipient)"
    key = (match, seat, recipient)
    main = _texts(db, f"{query} and kind in {_MAIN_KINDS} order by id desc limit 3", *key)
    return [*main, *_texts(db, f"{query} order by id desc limit ?", *key, most)]


def _texts(db: Database, query: str, *values: str | int) -> list[str]:
    return [zlib.decompress(text).decode() for (text,) in db.execute(query, values)]
