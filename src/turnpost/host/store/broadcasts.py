"""Press and notes that went to every seat. No other message is kept with its game."""

from typing import NamedTuple

from sqlite_utils import Database


class Broadcast(NamedTuple):
    turn: int
    writer: str  # a seat, or nobody if it was unsigned
    text: str
    public: bool  # the game was open to observers when it was written


def add(db: Database, match: str, broadcast: Broadcast) -> None:
    db.table("broadcasts").insert({"match": match, **broadcast._asdict()})


def in_turn(db: Database, match: str, turn: int) -> list[Broadcast]:
    query = """select turn, writer, text, public from broadcasts
               where match = ? and turn = ? order by id"""
    return [Broadcast(*row) for row in db.execute(query, [match, turn])]


def move_back(db: Database, match: str, turn: int) -> None:
    """That turn has been taken back, so they belong to the one before it."""
    db.execute("update broadcasts set turn = turn - 1 where match = ? and turn = ?", [match, turn])
