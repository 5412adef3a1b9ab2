"""Handling one letter: deciding whose it is, and how far to trust it."""

import re
from collections.abc import Sequence
from hashlib import sha256

from turnpost.games.contract import GM
from turnpost.host import commands, post_room
from turnpost.host.commands import confirming, creating, joining, ordering
from turnpost.host.desk import identity, script, signon
from turnpost.host.desk.grammar import SETTINGS, parse
from turnpost.host.desk.script import Script
from turnpost.host.desk.visit import Call, Cap, Reply, Visit
from turnpost.host.office import Office
from turnpost.host.play.table import Table
from turnpost.host.store import caps, matches, tokens
from turnpost.host.store.journal import Entry
from turnpost.host.store.outbox import Filing
from turnpost.host.store.records import Doubt
from turnpost.host.store.tokens import Token
from turnpost.post.addresses import untagged
from turnpost.post.letter import Letter, Line, read_letter

Place = tuple[str, str]  # a match and a seat in it

_IDLE_REPLIES = 3  # a day, to a stranger whose letters ask for nothing
_IDLE_REPLIES_TO_ALL = 20
_AUTOMATIC_REPLIES = 5  # a day, to a seat's automatic letters, until it confirms one
_UNCONFIRMED = "Nothing is done yet. To go ahead, reply CONFIRM, on a line by itself."
_TURN = re.compile(r"\bturn (\d{1,4})\b", re.IGNORECASE)


def handle(office: Office, entry: Entry, head: Letter, born: float) -> None:
    letter = read_letter(
        entry.raw,
        earlier=identity.quotable(office, head),
        authserv_id=office.config.authserv_id,
        size=entry.size,
    )
    if letter.automatic:
        post_room.note_bounce(office, entry.raw)
    if untagged(letter.sender) in ("", untagged(office.config.address)):
        return
    token = identity.token_of(office, letter)
    table = Table.load(office, token.match) if token else None
    if token and untagged(token.guest) == untagged(letter.sender):
        _from_guest(office, letter, token, table.match.turn if table else 0)
    elif token and table and identity.holds(table.match, token, letter.sender):
        _from_seat(entry, letter, table, token.seat, token)
    elif letter.automatic:
        return
    elif token:
        if not entry.junk:
            _call(office, letter, asks=False).answer("error", "not_yours", {})
    else:
        _without_token(office, entry, letter, old=entry.arrived < born - 1)


def _from_seat(entry: Entry, letter: Letter, table: Table, seat: str, token: Token | None) -> None:
    office, player = table.office, "" if seat == GM else seat
    lines = letter.lines if token else _with_subject(letter)
    asked = script.read_lines(lines, player, table.match.players)
    named = signon.own_seat(office, letter.sender, asked.commands)
    if named and (named[0].match.name, named[1]) != (table.match.name, seat):
        _from_seat(entry, letter, *named, None)  # it answers a letter of another game
        return
    doubt = _doubt(entry, letter, table, token, asked)
    # Counted apart, so that a forger cannot use up a player's answers.
    share = f"{'unproven' if doubt == 'unproven' else 'seat'} {table.match.name} {seat}"
    visit = Visit(
        office=office,
        letter=letter,
        caps=[Cap(share, office.config.limits.letters_per_seat)],
        listed=list(letter.ignored),
        table=table,
        seat=seat,
        entry=entry,
        token=token,
        written_for=token.turn if token else _turn_in_subject(letter),
        doubt=doubt,
        checking=bool(asked.named("check")),
    )
    capped = visit.muted
    if letter.automatic and not _may_be_a_persons(visit, asked):
        return
    if capped and caps.count(office.db, f"capped {share}", table.now) == 1:
        table.write(seat, "notice", "notices/capped")
    _obey(visit, asked)
    table.save()


def _doubt(
    entry: Entry, letter: Letter, table: Table, token: Token | None, asked: Script
) -> Doubt | None:
    shown = token.shown if token and confirming.settles(asked) else ()
    # Such a token went to the seat's own address alone, so it proves what the From could not.
    fresh = any(line.doubt == "unproven" and line.turn >= table.match.turn for line in shown)
    if not (fresh or identity.is_proven(table.office, letter, entry.signed)):
        return "unproven"
    # A restore spends every token, so one that shows lines was sent after it.
    if entry.arrived <= table.match.restored_at and not (token and token.shown):
        return "restored"
    if letter.automatic and not shown:
        return "automatic"
    return None if token else "tokenless"


def _turn_in_subject(letter: Letter) -> int:
    """After a restore, only this tells the turn of a letter whose token was lost."""
    found = _TURN.search(letter.subject) if tokens.secrets_in(letter.subject) else None
    return int(found[1]) if found else 0


def _may_be_a_persons(visit: Visit, asked: Script) -> bool:
    """Relays mark people's letters as automatic too. The caps end any loop with a machine."""
    table, db = visit.table, visit.office.db
    name = f"automatic {table.match.name} {visit.seat}"
    if visit.token and visit.token.shown and confirming.settles(asked):
        caps.reset(db, name)
        return True
    if not (asked.commands or (visit.seat != GM and ordering.has_orders(visit, asked))):
        return False
    words = sha256(visit.letter.text.encode()).hexdigest()
    visit.caps = [*visit.caps, Cap(name, _AUTOMATIC_REPLIES), Cap(f"{name} {words}", 2)]
    return not visit.muted or visit.doubt != "unproven"


def _from_guest(office: Office, letter: Letter, token: Token, turn: int) -> None:
    """Someone who was asked to confirm a new game, a seat or a new address."""
    asked = script.read(letter.text)
    if letter.automatic and not asked.named("confirm", "join"):
        return
    call = _call(office, letter, asks=bool(asked.commands))
    finish = creating.finish if token.plan else joining.finish
    if not finish(call, token, asked):
        if not _names_game(asked):
            call.filing = Filing(token.match, token.seat, turn, token.secret)
        if not asked.commands:
            call.replies.append(Reply("", _UNCONFIRMED, done=False))
        _obey(call, asked)


def _without_token(office: Office, entry: Entry, letter: Letter, old: bool) -> None:
    asked = script.read_lines(_with_subject(letter))
    if named := signon.own_seat(office, letter.sender, asked.commands):
        _from_seat(entry, letter, *named, None)
        return
    places = matches.seats_of(office.db, letter.sender)
    public = [command for command in asked.commands if commands.is_public(command)]
    if len(public) == len(asked.commands) and public and (not asked.texts or _names_game(asked)):
        places = []
    place = _meant(office, places, letter, asked)
    if place and (table := Table.load(office, place[0])):
        _from_seat(entry, letter, table, place[1], None)
    elif public or places or not (old or entry.junk):
        call = _call(office, letter, asks=bool(public or places))
        if places and not public:
            call.answer("error", "which_game", {"places": places})
        else:
            _obey(call, asked)


def _names_game(asked: Script) -> bool:
    return bool(asked.named("create", "signon"))


def _meant(office: Office, places: list[Place], letter: Letter, asked: Script) -> Place | None:
    """Which of an address's seats a letter is for. The subject may name the game and the side."""
    words = set(re.findall(r"[\w-]+", letter.subject.lower()))
    as_gm = any(commands.is_for_gm(command) for command in asked.commands)
    places = [place for place in places if place[0] in words] or places
    # Anyone can name this address as an extra one, and would then be shown the letter.
    places = [place for place in places if _is_main(office, place, letter.sender)] or places
    if len({name for name, _ in places}) == 1:
        places = [place for place in places if place[1] in words] or places
    places = [place for place in places if (place[1] == GM) == as_gm] or places
    return places[0] if len(places) == 1 else None


def _is_main(office: Office, place: Place, address: str) -> bool:
    match = matches.load(office.db, place[0])
    return match is not None and untagged(match.seats[place[1]].address) == untagged(address)


def _with_subject(letter: Letter) -> Sequence[Line]:
    """People put HELP or CREATE in the subject, as they would for a mailing list."""
    command = parse(letter.subject)
    if command is None or not commands.is_public(command):
        return letter.lines
    body = script.read(letter.text).commands
    settings_only = command.name == "create" and all(c.name in SETTINGS for c in body)
    return [Line(command.line), *letter.lines] if settings_only or not body else letter.lines


def _call(office: Office, letter: Letter, asks: bool) -> Call:
    limits, sender = office.config.limits, untagged(letter.sender)
    own = Cap(f"stranger {sender}", limits.replies_per_stranger)
    if identity.is_gamesmaster(office, sender) or matches.seats_of(office.db, sender):
        allowed = [Cap(f"known {sender}", limits.letters_per_seat)]
    elif asks:
        allowed = [own, Cap("strangers", limits.replies_to_all_strangers)]
    else:  # spam has a share of its own, so it cannot use up the answers owed to real requests
        allowed = [
            Cap(f"idle {sender}", min(_IDLE_REPLIES, limits.replies_per_stranger)),
            Cap("idle strangers", min(_IDLE_REPLIES_TO_ALL, limits.replies_to_all_strangers)),
        ]
    return Call(office=office, letter=letter, caps=allowed, listed=list(letter.ignored))


def _obey(call: Call, asked: Script) -> None:
    if call.letter.refusal:
        call.replies.append(Reply("", call.letter.refusal, done=False))
        call.finish()
    else:
        commands.obey(call, asked)
