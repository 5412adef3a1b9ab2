"""The secret in each subject line, which tells the judge who is writing and about what."""

import re
import secrets
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import json
from sqlite_utils import Database

from turnpost.host.store.records import HeldLine

_COLUMNS = "secret, match, seat, stamp, turn, guest, plan, shared, shown"
_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
_TOKEN = re.compile(rf"tp-[{_ALPHABET}]{{16}}", re.IGNORECASE)
_MESSAGE_ID = re.compile(r"tp\.[0-9a-f]{32}@[\w.-]+")


class Token(NamedTuple):
    secret: str
    match: str
    seat: str
    stamp: str  # the turn, prompt or draft that the seat was being asked about
    turn: int  # 0 if it is not known
    guest: str = ""  # the address of someone who does not hold the seat yet
    plan: str = ""  # what a guest has asked for, such as the lines of a CREATE
    shared: bool = False  # by all the letters for its stamp that show no held lines
    shown: tuple[HeldLine, ...] = ()  # the held lines in its letter that it may still confirm


def issue(
    db: Database,
    match: str,
    seat: str,
    stamp: str,
    turn: int,
    *,
    guest: str = "",
    plan: str = "",
    shown: Sequence[HeldLine] = (),
) -> str:
    """The seat's one token for this stamp, or a fresh one for a letter that asks for CONFIRM."""
    if shared := not (guest or shown):
        query = "select secret from tokens where match = ? and seat = ? and stamp = ? and shared"
        if found := db.execute(query, [match, seat, stamp]).fetchone():
            return str(found[0])
    secret = "tp-" + "".join(secrets.choice(_ALPHABET) for _ in range(16))
    row = Token(secret, match, seat, stamp, turn, guest, plan, shared)._asdict()
    db.table("tokens").insert({**row, "shown": json.encode(shown)})
    return secret


def look_up(db: Database, secret: str) -> Token | None:
    query = f"select {_COLUMNS} from tokens where secret = ?"
    row = db.execute(query, [secret.lower()]).fetchone()
    return row and Token._make([*row[:-1], json.decode(row[-1], type=tuple[HeldLine, ...])])


def show_only(db: Database, token: Token, lines: Sequence[HeldLine]) -> None:
    db.execute("update tokens set shown = ? where secret = ?", [json.encode(lines), token.secret])


def spend_all(db: Database, match: str, seat: str) -> None:
    db.execute("update tokens set shown = '[]' where match = ? and seat = ?", [match, seat])


def admit(db: Database, token: Token, seat: str) -> None:
    """Its guest has taken that seat, so it is now one of the seat's tokens."""
    db.table("tokens").update(token.secret, {"seat": seat, "guest": "", "plan": ""})


def discard(db: Database, secret: str) -> None:
    db.execute("delete from tokens where secret = ?", [secret])


def revoke(db: Database, match: str, seat: str) -> None:
    """A seat that changes hands leaves every earlier letter powerless."""
    db.table("tokens").delete_where("match = ? and seat = ? and guest = ''", [match, seat])


def secrets_in(subject: str) -> list[str]:
    return _TOKEN.findall("".join(subject.split()))  # a client may fold the line anywhere


def new_message_id(address: str) -> str:
    """A Message-ID recovers its letter's token, so it must be as hard to guess."""
    domain = address.rpartition("@")[2].encode("idna").decode()
    return f"<tp.{secrets.token_hex(16)}@{domain}>"


def message_ids_in(text: str) -> list[str]:
    return [f"<{found}>" for found in _MESSAGE_ID.findall(text)]


def scrub(text: str) -> str:
    """Players paste whole letters into press and orders, headers and all."""
    return _MESSAGE_ID.sub("...", _TOKEN.sub("...", text))
