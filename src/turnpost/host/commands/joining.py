"""Taking a seat: JOIN, SIGNON, and the answer from the new address that ADDRESS named."""

from collections.abc import Sequence

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM
from turnpost.host.commands import preferences
from turnpost.host.commands.njudge import initialled
from turnpost.host.commands.request import Reply, Request
from turnpost.host.commands.seat_request import SeatRequest
from turnpost.host.parsing import values
from turnpost.host.parsing.contents import Contents
from turnpost.host.parsing.grammar import Command, parse
from turnpost.host.play import held_lines, letters, lot, seats, turns
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.store import kept_back, matches, observers, tokens
from turnpost.host.store.records import Seat
from turnpost.host.store.tokens import Token
from turnpost.post.letter import Letter
from turnpost.text import fold

# A game that is full answers as one that does not exist.
_NONE_OPEN = "No game of that name has an open seat. LIST shows those that do."
_ASKED = (
    "Thank you. This game is under way and has secrets, so its gamesmaster has been asked to let "
    "you in. If the answer is yes, your report will come."
)


def join(request: SeatRequest, command: Command) -> str:
    request.need_unfinished()
    live, seat = request.live, request.live.match.seats[request.seat]
    if seat.joined:
        seats.note_move(live, request.seat)
        return f"You have already joined, as {live.side(request.seat)}."
    if request.command_trouble and request.seat in live.match.entrants:
        raise TurnpostError("The lot might be drawn without your list, so send both again.")
    _sit_down(live, request.seat)
    if request.seat in live.match.entrants:
        return "Welcome! The sides will be drawn as soon as everyone has joined."
    welcome = f"Welcome! You play {live.side(request.seat)}."
    if live.match.stage == "forming":
        return f"{welcome} Your first report will come as soon as everyone has joined."
    return f"{welcome} Your report comes in a letter of its own."


def signon(request: Request, command: Command) -> str:
    services, sender = request.services, request.letter.sender
    name, *wanted = (word.lower() for word in command.words("NAME"))
    live = LiveMatch.load(services, name)
    if command.has("any_side"):
        wanted = []  # a password
    elif found := initialled(services, name):
        live, wanted = found[0], [found[1]]
    if live is None:
        raise TurnpostError(_NONE_OPEN)
    seat = _open_seat(live, sender, " ".join(wanted))
    listing = "".join(command.body)  # the letter's PREFER
    if not listing and seat in live.match.entrants and (side := _lot_side(live, wanted)):
        listing = f"PREFER {side}"
    prefers = _preferences(live, listing)
    if not (wanted or seat in live.match.entrants):
        liked = (side for rank in prefers for side in rank if live.match.seats[side].vacant)
        seat = next(liked, seat)
    if request.may_answer():
        context = {"prefers": prefers if seat in live.match.entrants else []}
        live.write_to_guest(seat, sender, "confirm_signon", request.letter, context, plan=listing)
    return ""


def _preferences(live: LiveMatch, line: str) -> list[list[str]]:
    command = parse(line)
    return preferences.read(live, command) if command else []


def _lot_side(live: LiveMatch, wanted: list[str]) -> str:
    """The side that these words name, if it is yet to be drawn."""
    sides = live.game.seats
    name = values.first_name(" ".join(wanted), sides)
    undrawn = live.match.lot if live.match.entrants else []
    return next((side for side in undrawn if fold(side) == fold(name)), "")


def open_place(live: LiveMatch) -> str:
    """The first entrant's place that nobody has."""
    for name in live.match.entrants:
        if live.match.seats[name].vacant:
            return name
    raise TurnpostError("Every place in the lot is taken.")


def finish(request: Request, token: Token, reply: Contents) -> bool:
    """Take a guest's CONFIRM out of the reply, and act on it. False if it has none."""
    live = LiveMatch.load(request.services, token.match)
    if not (live and reply.take("confirm", "join")):
        return False
    try:
        if live.match.seats[token.seat].moving_to == token.guest:
            _move(request, live, token)
        else:
            listing = [token.plan, *(each.line for each in reply.take("prefer"))][-1]
            _sign_on(request, live, token, listing)
            lot.draw_if_full(live)
        live.save()
    except TurnpostError as error:
        request.replies.append(Reply("CONFIRM", str(error), done=False))
    return True


def _move(request: Request, live: LiveMatch, token: Token) -> None:
    db, match, seat = request.services.db, live.match, live.match.seats[token.seat]
    plays = token.seat != GM or match.settings.has_gm
    if plays and set(seats.held_by(match, token.guest)) - {token.seat}:
        raise TurnpostError("You already have a part in this game, so that seat cannot move here.")
    context = {**live.context(token.seat), "address": token.guest}
    request.services.send(seat.address, "notice", "notices/moved", context, live.filing())
    kept_back.release(db, match.name, token.seat, address="")
    seat.address, seat.moving_to = token.guest, ""
    seat.aliases = [alias for alias in seat.aliases if alias != seat.address]
    tokens.spend_all(db, match.name, token.seat)  # they went to the old address
    tokens.admit(db, token, token.seat)
    if token.seat != GM:  # after a restore, the GM must know which address is right
        live.tell_gm("player_moved", {"mover": token.seat, "address": seat.address})
    request.answered = True
    stamp = live.turn_stamp if token.seat == GM else ""
    live.write(token.seat, "notice", "notices/moved_here", stamp=stamp, answering=request.letter)


def _sign_on(request: Request, live: LiveMatch, token: Token, listing: str) -> None:
    match, name = live.match, token.seat
    if name in match.entrants:  # one place is as good as another
        name = open_place(live)
    if name == GM or not match.seats[name].vacant:
        raise TurnpostError("That seat is no longer on offer. LIST shows those that are.")
    _open_seat(live, token.guest, name)
    if not (match.turn and live.game.secret):
        prefers = _preferences(live, listing) if name in match.entrants else []
        request.answered = True
        seat_newcomer(live, name, token.guest, request.letter, prefers)
        tokens.admit(request.services.db, token, name)
        return
    # The seat knows secrets, and the newcomer may be another player under another name.
    if request.may_answer():
        text = f"REPLACE {name} {token.guest}"
        line = held_lines.proposal(live, text)
        context = {"wanted": name, "address": token.guest}
        live.write(GM, "confirm", "confirm_takeover", context, held=[line], stamp=live.turn_stamp)
    request.replies.append(Reply("CONFIRM", _ASKED))


def seat_newcomer(
    live: LiveMatch,
    name: str,
    address: str,
    answering: Letter | None = None,
    prefers: Sequence[list[str]] = (),
) -> str:
    """Its address has already answered, so it needs no invitation."""
    _open_seat(live, address, name)
    live.write(name, "notice", "notices/replaced")
    seats.hand_over(live, name, Seat(address, prefers=list(prefers)))
    others = (seat for other, seat in live.match.players.items() if other != name)
    last = all(seat.joined or seat.bot for seat in others)
    context = {**letters.invitation(live, name), "prefers": prefers, "last_to_join": last}
    live.write(name, "notice", "notices/signed_on", context, answering=answering)
    _sit_down(live, name)
    return f"{address} has the seat of {live.side(name)}."


def _open_seat(live: LiveMatch, address: str, wanted: str) -> str:
    if live.match.name not in matches.with_vacancies(live.services.db):
        raise TurnpostError(_NONE_OPEN)
    match = live.match
    sides = [name for name, seat in match.players.items() if seat.vacant]
    if _lot_side(live, [wanted]) or (match.entrants and wanted == lot.ANY):
        wanted = open_place(live)
    wanted = values.first_name(wanted, match.players)  # a password may follow it
    seat = values.side(wanted, match.players) if wanted else sides[0]
    if seat not in sides:
        raise TurnpostError(f"That seat is taken. Open: {', '.join(sides)}.")
    if set(seats.held_by(match, address)) - {seat}:
        raise TurnpostError("You already have a part in this game.")
    seats.need_record(live, address)
    return seat


def _sit_down(live: LiveMatch, name: str) -> None:
    match = live.match
    match.seats[name].joined = True
    seats.note_move(live, name)
    observers.remove(live.services.db, match.name, match.seats[name].address)
    if not match.unchecked:
        kept_back.release(live.services.db, match.name, name, match.seats[name].address)
    if match.stage == "forming":
        turns.start_if_full(live)
    else:
        letters.send_report(live, name, match.turn)
        live.tell_gm("seated", {"taken": name, "address": match.seats[name].address})
