"""JOIN, for an invited player, and SIGNON, for anyone who wants an open seat."""

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM
from turnpost.host.desk import values
from turnpost.host.desk.grammar import Command
from turnpost.host.desk.script import Script
from turnpost.host.desk.signon import initialled
from turnpost.host.desk.visit import Call, Reply, Visit
from turnpost.host.play import letters, seats, turns
from turnpost.host.play.table import DESK, Table
from turnpost.host.store import matches, tokens
from turnpost.host.store.outbox import Filing
from turnpost.host.store.records import Seat
from turnpost.host.store.tokens import Token


def join(visit: Visit, command: Command) -> str:
    visit.need_unfinished()
    table, seat = visit.table, visit.table.match.seats[visit.seat]
    if seat.joined:
        seats.note_move(table, visit.seat)
        return f"You have already joined, as {table.side(visit.seat)}."
    _sit_down(table, visit.seat)
    welcome = f"Welcome! You play {table.side(visit.seat)}."
    if table.match.stage == "forming":
        return f"{welcome} Your first report will come as soon as everyone has joined."
    return f"{welcome} Your report comes in a letter of its own."


def signon(call: Call, command: Command) -> str:
    office, sender = call.office, call.letter.sender
    name, *wanted = (word.lower() for word in command.words("NAME"))
    table = Table.load(office, name)
    if command.has("any_side"):
        wanted = []  # a password
    elif found := initialled(office, name):
        table, wanted = found[0], [found[1]]
        name = table.match.name
    seat = _open_seat(table, sender, " ".join(wanted))
    call.answered = True
    if table and not call.muted:
        token = tokens.issue(office.db, name, seat, DESK, guest=sender)
        filing = Filing(name, seat, table.match.turn, token)
        context = table.context(seat)
        office.send(sender, "confirm", "confirm_signon", context, filing, answering=call.letter)
    return ""


def finish_signon(call: Call, token: Token, reply: Script) -> bool:
    """Seat the writer, if the reply confirms. False if it does not."""
    if not reply.named("confirm", "join"):
        return False
    table = Table.load(call.office, token.match)
    try:
        _open_seat(table, token.guest, token.seat)
    except TurnpostError as error:
        call.replies.append(Reply(f"SIGNON {token.match} {token.seat}", str(error), done=False))
        call.finish()
        return True
    if table:
        table.write(token.seat, "notice", "notices/replaced")
        seats.hand_over(table, token.seat, Seat(token.guest))
        tokens.admit(call.office.db, token)
        context = letters.invitation(table, token.seat)
        table.write(token.seat, "notice", "notices/signed_on", context, answering=call.letter)
        _sit_down(table, token.seat)
        table.save()
    return True


def _open_seat(table: Table | None, address: str, wanted: str) -> str:
    """A game that is full answers as one that does not exist."""
    if table is None or table.match.name not in matches.with_vacancies(table.office.db):
        raise TurnpostError("No game of that name has an open seat. LIST shows those that do.")
    match = table.match
    sides = [name for name, seat in match.players.items() if seat.vacant]
    wanted = values.first_name(wanted, match.players)  # a password may follow it
    seat = values.side(wanted, match.players) if wanted else sides[0]
    if seat not in sides:
        raise TurnpostError(f"That seat is taken. Open: {', '.join(sides)}.")
    others = [
        name for name in match.seats if name != seat and (name != GM or match.settings.has_gm)
    ]
    if any(address in match.seats[name].addresses for name in others):
        raise TurnpostError("You already have a part in this game.")
    return seat


def _sit_down(table: Table, name: str) -> None:
    match = table.match
    match.seats[name].joined = True
    seats.note_move(table, name)
    if match.stage == "forming":
        turns.start_if_full(table)
    else:
        letters.send_report(table, name, match.turn)
        table.tell_gm("seated", {"taken": name, "address": match.seats[name].address})
