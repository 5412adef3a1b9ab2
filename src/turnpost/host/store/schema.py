"""The database's format. Its version is the number of migrations that it has had.

A released migration is never edited: a change is a new one, at the end. Add one, if only an empty
one, whenever an older release could not safely use what is stored.
"""

import json

from sqlite_utils import Database, Migrations

migrations = Migrations("turnpost")

_FIRST_SCHEMA = """
create table facts (name text primary key, value not null);
create table folders (name text primary key, validity integer not null, uid integer not null);
create table journal (
    id integer primary key, fingerprint text not null, place text not null, junk integer not null,
    arrived real not null, size integer not null, state text not null, raw blob not null);
create index journal_fingerprint on journal (fingerprint);
create index journal_state on journal (state, arrived);
create table game_data (digest text primary key, files blob not null);
create table matches (name text primary key, due real, vacant integer not null, body blob not null);
create index matches_due on matches (due) where due is not null;
create index matches_vacant on matches (name) where vacant;
create table members (
    match text not null, seat text not null, address text not null,
    primary key (match, seat, address));
create index members_address on members (address);
create table turns (
    match text not null, number integer not null, body blob not null, primary key (match, number));
create table tokens (
    secret text primary key, match text not null, seat text not null, stamp text not null,
    guest text not null, held text not null, spent integer not null);
create index tokens_seat on tokens (match, seat, stamp);
create table outbox (
    id integer primary key, message_id text not null unique, recipient text not null,
    kind text not null, match text not null, seat text not null, token text not null,
    clock text not null, answer integer not null, queued real not null, state text not null,
    tries integer not null, next_try real not null, text blob not null, raw blob);
create index outbox_waiting on outbox (answer desc, id) where state = 'waiting';
create index outbox_failed on outbox (id) where state = 'failed';
create index outbox_clock on outbox (match, clock) where state = 'waiting';
create table counts (day integer not null, name text not null, n integer not null,
    primary key (day, name))
"""

_SECOND_SCHEMA = """
alter table outbox add column trouble text not null default '';
alter table outbox add column troubled_since real;
alter table outbox add column bounces integer not null default 0;
alter table folders add column last_letter text not null default '';
create table unfetched (
    folder text not null, validity integer not null, uid integer not null, since real not null,
    primary key (folder, validity, uid));
create index outbox_seat on outbox (match, seat, id);
create index outbox_token on outbox (token);
create table seen (
    match text not null, seat text not null, digest text not null, turn integer not null,
    primary key (match, seat, digest, turn)) without rowid;
create table observers (
    match text not null, person text not null, address text not null, token text not null,
    standby integer not null, primary key (match, person));
create index observers_person on observers (person);
create table broadcasts (
    id integer primary key, match text not null, turn integer not null, writer text not null,
    text text not null, public integer not null);
create index broadcasts_turn on broadcasts (match, turn);
create table punctuality (
    person text not null, match text not null, turn integer not null, kept integer not null,
    primary key (match, turn, person)) without rowid;
create index punctuality_person on punctuality (person);
alter table tokens rename column held to plan;
alter table tokens add column turn integer not null default 0;
alter table tokens add column shown blob not null default '[]';
alter table tokens add column shared integer not null default 0;
update tokens set shared = (guest = '' and plan = '');
update or replace members set address =
    substr(address, 1, instr(address, '+') - 1) || substr(address, instr(address, '@'))
    where instr(address, '+') > 1
"""


@migrations()
def first_schema(db: Database) -> None:
    for statement in _FIRST_SCHEMA.split(";"):
        db.execute(statement)


@migrations()
def second_schema(db: Database) -> None:
    for statement in _SECOND_SCHEMA.split(";"):
        db.execute(statement)
    for (name,) in db.execute("select name from matches").fetchall():
        _give_tokens_their_turns(db, name)
    _move_held_letters(db)
    db.execute("alter table tokens drop column spent")


def _give_tokens_their_turns(db: Database, match: str) -> None:
    """Version 1 had one token for all the GM's letters, which is taken as the present turn's."""
    numbers, present_stamp = {"turn/1": 1}, "turn/1"
    for (body,) in db.execute("select body from turns where match = ? order by number", [match]):
        turn = json.loads(body)
        prompts = [question["stamp"] for question in turn["questions"]]
        numbers |= dict.fromkeys([turn["stamp"], turn["draft_stamp"], *prompts], turn["number"])
        present_stamp = turn["stamp"]
    db.execute(
        """update tokens set stamp = iif(seat = 'gm', ?, 'turn/1')
           where match = ? and stamp in ('desk', 'fault')""",
        [present_stamp, match],
    )
    for stamp, number in numbers.items():
        query = "update tokens set turn = ? where match = ? and stamp = ?"
        db.execute(query, [number, match, stamp])


def _move_held_letters(db: Database) -> None:
    """Version 1 held a letter's text whole, and did not record whether its sender was proven."""
    query = "select secret, seat, stamp, turn, plan from tokens where guest = '' and not spent"
    for secret, seat, stamp, turn, text in db.execute(f"{query} and plan != ''").fetchall():
        line = {"seat": seat, "stamp": stamp, "turn": turn, "text": text, "label": "A"}
        shown = json.dumps([{**line, "doubt": "unproven", "choices": [{"text": text}]}])
        db.execute("update tokens set shown = ? where secret = ?", [shown, secret])
    db.execute("update tokens set plan = '' where guest = ''")
