"""Loading and saving matches and their turns."""

from collections.abc import Collection

from msgspec import json
from sqlite_utils import Database

from turnpost.host.store.records import Match, Turn
from turnpost.post.addresses import untagged


def load(db: Database, name: str) -> Match | None:
    row = db.execute("select body from matches where name = ?", [name]).fetchone()
    return json.decode(row[0], type=Match) if row else None


def save(db: Database, match: Match, due: float | None) -> None:
    vacant = match.stage != "over" and any(seat.vacant for seat in match.seats.values())
    db.execute(
        "insert or replace into matches values (?, ?, ?, ?)",
        [match.name, due, vacant, json.encode(match)],
    )
    db.execute("delete from members where match = ?", [match.name])
    if match.stage != "over":
        db.conn.executemany(
            "insert or ignore into members values (?, ?, ?)",
            [
                (match.name, name, untagged(address))
                for name, seat in match.seats.items()
                for address in seat.addresses
            ],
        )


def names(db: Database) -> list[str]:
    return [name for (name,) in db.execute("select name from matches order by name")]


def with_vacancies(db: Database) -> list[str]:
    return [name for (name,) in db.execute("select name from matches where vacant order by name")]


def soonest(db: Database, but: Collection[str] = ()) -> tuple[str, float] | None:
    """The match that is due first, and when."""
    query = "select name, due from matches where due is not null order by due limit ?"
    return next(
        (row for row in db.execute(query, [len(but) + 1]).fetchall() if row[0] not in but), None
    )


def set_due(db: Database, name: str, due: float | None) -> None:
    db.execute("update matches set due = ? where name = ?", [due, name])


def seats_of(db: Database, address: str) -> list[tuple[str, str]]:
    """The match and seat of each place that an address holds in an unfinished game."""
    query = "select match, seat from members where address = ? order by match, seat"
    return db.execute(query, [untagged(address)]).fetchall()


def load_turn(db: Database, name: str, number: int) -> Turn:
    query = "select body from turns where match = ? and number = ?"
    return json.decode(db.execute(query, [name, number]).fetchone()[0], type=Turn)


def save_turn(db: Database, name: str, turn: Turn) -> None:
    body = json.encode(turn)
    db.execute("insert or replace into turns values (?, ?, ?)", [name, turn.number, body])


def drop_turn(db: Database, name: str, number: int) -> None:
    db.execute("delete from turns where match = ? and number = ?", [name, number])
