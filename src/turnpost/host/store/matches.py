"""Loading and saving matches and their turns."""

from collections.abc import Collection

from msgspec import json
from sqlite_utils import Database

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM
from turnpost.host.store.records import Match, Turn
from turnpost.post.addresses import untagged


def load(db: Database, name: str) -> Match | None:
    row = db.execute("select body from matches where name = ?", [name]).fetchone()
    return json.decode(row[0], type=Match) if row else None


def named(db: Database, name: str) -> Match:
    """For the host's operator, who has typed its name."""
    if match := load(db, name.lower()):
        return match
    raise TurnpostError(f"There is no game called {name}. `turnpost status` lists them.")


def save(db: Database, match: Match, due: float | None) -> None:
    vacant = match.stage != "over" and any(seat.vacant for seat in match.seats.values())
    row = {"name": match.name, "due": due, "vacant": vacant, "body": json.encode(match)}
    db.table("matches").insert(row, replace=True)
    members = db.table("members").delete_where("match = ?", [match.name])
    if match.stage != "over":
        rows = [
            {"match": match.name, "seat": name, "address": untagged(address)}
            for name, seat in match.seats.items()
            for address in seat.addresses
        ]
        members.insert_all(rows, ignore=True)


def names(db: Database) -> list[str]:
    return [name for (name,) in db.execute("select name from matches order by name")]


def with_vacancies(db: Database) -> list[str]:
    return [name for (name,) in db.execute("select name from matches where vacant order by name")]


def soonest(db: Database, but: Collection[str] = ()) -> tuple[str, float] | None:
    """The match that is due first, and when."""
    query = "select name, due from matches where due is not null order by due limit ?"
    rows = db.execute(query, [len(but) + 1]).fetchall()
    return next((row for row in rows if row[0] not in but), None)


def set_due(db: Database, name: str, due: float | None) -> None:
    db.table("matches").update(name, {"due": due})


def seats_of(db: Database, address: str) -> list[tuple[str, str]]:
    """The match and seat of each place that an address holds in an unfinished game."""
    query = "select match, seat from members where address = ? order by match, seat"
    return db.execute(query, [untagged(address)]).fetchall()


def run_by_others(db: Database, addresses: Collection[str]) -> list[str]:
    """The unfinished games whose GM has an address that is none of these."""
    rows = db.execute("select match, address from members where seat = ?", [GM])
    return sorted({name for name, address in rows if address not in addresses})


def load_turn(db: Database, name: str, number: int) -> Turn:
    query = "select body from turns where match = ? and number = ?"
    return json.decode(db.execute(query, [name, number]).fetchone()[0], type=Turn)


def save_turn(db: Database, name: str, turn: Turn) -> None:
    row = {"match": name, "number": turn.number, "body": json.encode(turn)}
    db.table("turns").insert(row, replace=True)


def drop_turn(db: Database, name: str, number: int) -> None:
    db.table("turns").delete_where("match = ? and number = ?", [name, number])
