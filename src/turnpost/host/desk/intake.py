"""Handling one letter: deciding whose it is, and how far to trust it."""

import re

from turnpost.games.contract import GM
from turnpost.host import commands, post_room
from turnpost.host.commands import creating, joining
from turnpost.host.desk import identity, script, signon
from turnpost.host.desk.grammar import SETTINGS, parse
from turnpost.host.desk.script import Script
from turnpost.host.desk.visit import Call, Reply, Visit
from turnpost.host.office import Office
from turnpost.host.play.table import Table
from turnpost.host.store import caps, matches, tokens
from turnpost.host.store.journal import Entry
from turnpost.host.store.outbox import Filing
from turnpost.host.store.tokens import Token
from turnpost.post.letter import Letter, read_letter

Place = tuple[str, str]  # a match and a seat in it

_IDLE_REPLIES = 3  # a day, to a stranger whose letters ask for nothing
_UNCONFIRMED = "Nothing is done yet. To go ahead, reply CONFIRM, on a line by itself."
_STILL_HELD = (
    "What you wrote before is still held. To go ahead with it, reply CONFIRM, on a line by "
    "itself, to the letter that quoted it."
)


def handle(office: Office, entry: Entry, head: Letter, born: float) -> None:
    earlier = identity.answered(office, head)
    letter = read_letter(
        entry.raw,
        earlier=[earlier.text] if earlier else [],
        authserv_id=office.config.authserv_id,
        size=entry.size,
    )
    if letter.automatic:
        post_room.note_bounce(office, entry.raw)
        return
    if letter.sender in ("", office.config.address):
        return
    token = identity.token_of(office, letter)
    table = Table.load(office, token.match) if token else None
    if token and token.guest == letter.sender:
        _from_guest(office, letter, token, table.match.turn if table else 0)
    elif token and table and identity.holds(table.match, token, letter.sender):
        _from_seat(entry, letter, table, token.seat, token)
    elif token:
        call = _call(office, letter, asks=False)
        if not entry.junk:
            call.answer("error", "not_yours", {})
    else:
        _without_token(office, entry, letter, old=entry.arrived < born - 1)


def _from_seat(entry: Entry, letter: Letter, table: Table, seat: str, token: Token | None) -> None:
    office, player = table.office, "" if seat == GM else seat
    sides = table.match.players
    asked = script.read(letter.text if token else _with_subject(letter), player, sides)
    named = signon.own_seat(office, letter.sender, asked.commands)
    if named and (named[0].match.name, named[1]) != (table.match.name, seat):
        _from_seat(entry, letter, *named, None)  # it answers a letter of another game
        return
    proven = token is not None and identity.vouched_for(office, letter)
    waiting = bool(token and token.held and not token.spent)
    confirmed = bool(asked.named("confirm"))
    if token and waiting and confirmed:
        # This token went to the seat's own address alone, so it proves what the From could not.
        tokens.spend(office.db, token)
        asked, proven = _released(script.read(token.held, player, sides), asked), True
    visit = Visit(
        office=office,
        letter=letter,
        table=table,
        seat=seat,
        arrived=entry.arrived,
        stamp=token.stamp if token else "",
        proven=proven,
        ignored=list(letter.ignored),
    )
    # Counted apart, so that a forger cannot use up a player's answers.
    share = f"{'seat' if proven else 'unproven'} {table.match.name} {seat}"
    over = caps.count(office.db, share, table.now) - office.config.limits.letters_per_seat
    if over == 1:
        table.write(seat, "notice", "notices/capped")
    visit.muted = over > 0
    if waiting and not confirmed and not asked.commands:
        visit.replies.append(Reply("", _STILL_HELD))
    _obey(visit, asked)
    table.save()


def _released(held: Script, reply: Script) -> Script:
    for command in held.commands:
        command.confirmed = True
    others = [command for command in reply.commands if command.name != "confirm"]
    return Script([*held.commands, *others], [*held.texts, *reply.texts], reply.unread)


def _from_guest(office: Office, letter: Letter, token: Token, turn: int) -> None:
    """Someone who was asked to confirm a new game, or the taking of an open seat."""
    asked = script.read(letter.text)
    call = _call(office, letter, asks=bool(asked.commands))
    finish = creating.finish if token.seat == GM else joining.finish_signon
    if not finish(call, token, asked):
        if not _names_game(asked):
            call.filing = Filing(token.match, token.seat, turn, token.secret)
        if not asked.commands:
            call.replies.append(Reply("", _UNCONFIRMED, done=False))
        _obey(call, asked)


def _without_token(office: Office, entry: Entry, letter: Letter, old: bool) -> None:
    asked = script.read(_with_subject(letter))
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
        call = _call(office, letter, asks=bool(asked.commands or places))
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
    places = [place for place in places if _address_of(office, place) == letter.sender] or places
    if len({name for name, _ in places}) == 1:
        places = [place for place in places if place[1] in words] or places
    places = [place for place in places if (place[1] == GM) == as_gm] or places
    return places[0] if len(places) == 1 else None


def _address_of(office: Office, place: Place) -> str:
    match = matches.load(office.db, place[0])
    return match.seats[place[1]].address if match else ""


def _with_subject(letter: Letter) -> str:
    """People put HELP or CREATE in the subject, as they would for a mailing list."""
    command = parse(letter.subject)
    if command is None or not commands.is_public(command):
        return letter.text
    body = script.read(letter.text).commands
    settings_only = command.name == "create" and all(c.name in SETTINGS for c in body)
    return f"{command.line}\n{letter.text}" if settings_only or not body else letter.text


def _call(office: Office, letter: Letter, asks: bool) -> Call:
    db, limits, sender, now = office.db, office.config.limits, letter.sender, office.clock()
    if sender in office.config.gamesmasters or matches.seats_of(db, sender):
        muted = caps.count(db, f"known {sender}", now) > limits.letters_per_seat
    else:
        muted = (
            (not asks and caps.count(db, f"idle {sender}", now) > _IDLE_REPLIES)
            or caps.count(db, f"stranger {sender}", now) > limits.replies_per_stranger
            or caps.count(db, "strangers", now) > limits.replies_to_all_strangers
        )
    return Call(office=office, letter=letter, muted=muted, ignored=list(letter.ignored))


def _obey(call: Call, asked: Script) -> None:
    if call.letter.refusal:
        call.replies.append(Reply("", call.letter.refusal, done=False))
        call.finish()
    else:
        commands.obey(call, asked)
