"""Taking a seat: JOIN, SIGNON, and the answer from the new address that ADDRESS named."""

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM
from turnpost.host.desk import values
from turnpost.host.desk.grammar import Command
from turnpost.host.desk.script import Script
from turnpost.host.desk.signon import initialled
from turnpost.host.desk.visit import Call, Reply, Visit
from turnpost.host.play import holding, letters, seats, turns
from turnpost.host.play.table import Table
from turnpost.host.store import embargo, matches, tokens
from turnpost.host.store.records import Seat
from turnpost.host.store.tokens import Token
from turnpost.post.letter import Letter

_ASKED = (
    "Thank you. This game is under way and has secrets, so its gamesmaster has been asked to let "
    "you in. If the answer is yes, your report will come."
)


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
    if table and call.may_answer():
        table.write_to_guest(seat, sender, "confirm_signon", call.letter)
    return ""


def finish(call: Call, token: Token, reply: Script) -> bool:
    """Deal with a guest's CONFIRM. False if the reply has none."""
    table = Table.load(call.office, token.match)
    if not (table and reply.named("confirm", "join")):
        return False
    try:
        if table.match.seats[token.seat].moving_to == token.guest:
            _move(call, table, token)
        else:
            _sign_on(call, table, token)
        table.save()
    except TurnpostError as error:
        call.replies.append(Reply("CONFIRM", str(error), done=False))
    call.finish()
    return True


def _move(call: Call, table: Table, token: Token) -> None:
    db, match, seat = call.office.db, table.match, table.match.seats[token.seat]
    context = {**table.context(token.seat), "address": token.guest}
    call.office.send(seat.address, "notice", "notices/moved", context, table.filing())
    embargo.release(db, match.name, token.seat, address="")
    seat.address, seat.moving_to = token.guest, ""
    seat.aliases = [alias for alias in seat.aliases if alias != seat.address]
    tokens.spend_all(db, match.name, token.seat)  # they went to the old address
    tokens.admit(db, token)
    if token.seat != GM:  # after a restore, the GM must know which address is right
        table.tell_gm("player_moved", {"mover": token.seat, "address": seat.address})
    call.answered = True
    stamp = table.turn_stamp if token.seat == GM else ""
    table.write(token.seat, "notice", "notices/moved_here", stamp=stamp, answering=call.letter)


def _sign_on(call: Call, table: Table, token: Token) -> None:
    match, name = table.match, token.seat
    if name == GM or not match.seats[name].vacant:
        raise TurnpostError("That seat is no longer on offer. LIST shows those that are.")
    _open_seat(table, token.guest, name)
    if not (match.turn and table.game.secret):
        tokens.admit(call.office.db, token)
        call.answered = True
        seat_newcomer(table, name, token.guest, call.letter)
        return
    # The seat knows secrets, and the newcomer may be another player under another name.
    if call.may_answer():
        text = f"REPLACE {name} {token.guest}"
        line = holding.for_gm_to_confirm(table, text, "takeover")
        context = {"wanted": name, "address": token.guest}
        table.write(GM, "confirm", "confirm_takeover", context, held=[line], stamp=table.turn_stamp)
    call.replies.append(Reply("CONFIRM", _ASKED))


def seat_newcomer(table: Table, name: str, address: str, answering: Letter | None = None) -> str:
    """Its address has already answered, so it needs no invitation."""
    _open_seat(table, address, name)
    table.write(name, "notice", "notices/replaced")
    seats.hand_over(table, name, Seat(address))
    context = letters.invitation(table, name)
    table.write(name, "notice", "notices/signed_on", context, answering=answering)
    _sit_down(table, name)
    return f"{address} has the seat of {table.side(name)}."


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
    if set(seats.held_by(match, address)) - {seat}:
        raise TurnpostError("You already have a part in this game.")
    return seat


def _sit_down(table: Table, name: str) -> None:
    match = table.match
    match.seats[name].joined = True
    seats.note_move(table, name)
    if not match.unchecked:
        embargo.release(table.office.db, match.name, name, match.seats[name].address)
    if match.stage == "forming":
        turns.start_if_full(table)
    else:
        letters.send_report(table, name, match.turn)
        table.tell_gm("seated", {"taken": name, "address": match.seats[name].address})
