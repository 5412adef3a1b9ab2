"""The database's format. Its version is the number of migrations that it has had.

A released migration is never edited: a change is a new one, at the end. Add one, if only an empty
one, whenever an older release could not safely use what is stored.
"""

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
    primary key (folder, validity, uid))
"""


@migrations()
def first_schema(db: Database) -> None:
    for statement in _FIRST_SCHEMA.split(";"):
        db.execute(statement)


@migrations()
def second_schema(db: Database) -> None:
    for statement in _SECOND_SCHEMA.split(";"):
        db.execute(statement)
