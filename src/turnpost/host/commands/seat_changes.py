"""Commands about a seat itself: ADDRESS, RESIGN and REPLACE."""

from turnpost.errors import TurnpostError
from turnpost.host.commands import joining, open_creation
from turnpost.host.commands.seat_request import SeatRequest
from turnpost.host.parsing import values
from turnpost.host.parsing.grammar import Command
from turnpost.host.play import letters, lot, seats, turns
from turnpost.host.store import caps
from turnpost.host.store.records import Seat
from turnpost.text import listed

MOST_ADDRESSES = 5
_MOVES_A_DAY = 5  # each sends a letter to an address of the writer's choosing


def address(request: SeatRequest, command: Command) -> str:
    seat = request.live.match.seats[request.seat]
    given = values.address(command, request.services.config.address)
    if command.has("remove") and given not in seat.aliases:
        raise TurnpostError(f"{given} is not one of your extra addresses.")
    if command.has("add") and len(seat.addresses) >= MOST_ADDRESSES:
        raise TurnpostError(f"A seat has {MOST_ADDRESSES} addresses at most.")
    moving = not (command.has("add") or command.has("remove"))
    db, share = request.services.db, f"moves {request.live.match.name} {request.seat}"
    if moving and caps.so_far(db, share, request.live.now) >= _MOVES_A_DAY:
        raise TurnpostError("The judge has written to enough new addresses for you today.")
    if not command.confirmed:
        request.hold(command, "weighty")
        return ""
    if moving:
        seat.moving_to = "" if given == seat.address else given
        if seat.moving_to:
            caps.count(db, share, request.live.now)
            if request.may_answer():
                request.live.write_to_guest(request.seat, given, "confirm_address")
            return (
                f"The judge has written to {given}. Your seat moves when you reply CONFIRM from "
                f"there. Until then your letters go to {seat.address}."
            )
    seat.aliases = [alias for alias in seat.aliases if alias != given]
    if command.has("add") and given != seat.address:
        seat.aliases.append(given)
    return f"Your letters go to {seat.address}. You may write from {listed(seat.addresses, 'or')}."


def resign(request: SeatRequest, command: Command) -> str:
    request.need_unfinished()
    if not command.confirmed:
        request.hold(command, "weighty")
        return ""
    seats.hand_over(request.live, request.seat, Seat(vacant=True))
    request.live.tell_gm("resigned", {"vacant": request.seat})
    return f"You have left {request.live.match.name}. Thank you for playing."


def replace(request: SeatRequest, command: Command) -> str:
    request.need_unfinished()
    players = request.live.match.players
    if command.word("NAME").lower() == lot.ANY and request.live.match.entrants:
        return _give(request, command, joining.open_place(request.live))
    names = [values.side_or_others(command, players)]
    if names == [values.OTHERS]:
        names = [name for name, seat in players.items() if seat.vacant and not seat.address]
    return " ".join(_give(request, command, name) for name in names) or "No seat is empty."


def _give(request: SeatRequest, command: Command, name: str) -> str:
    live, match = request.live, request.live.match
    old, new = match.seats[name], values.holder(command, request.services.config.address)
    if not request.sees_all and match.turn and not old.vacant and (old.joined or old.bot):
        raise TurnpostError("With no gamesmaster, only a seat that is open can be given away.")
    if command.accepted and command.accepted.proposed:
        return joining.seat_newcomer(live, name, new.address)
    if open_creation.is_restricted(request.services, match):
        open_creation.need_own_address(request.reader, new.address)
    twice = [each for each in seats.held_by(match, new.address) if each != name]
    if twice and match.turn and not request.sees_all:
        raise TurnpostError("That address already has a seat in this game.")
    if old.address != new.address:
        live.write(name, "notice", "notices/replaced")
    seats.hand_over(live, name, new)
    letters.invite(live, name)
    turns.start_if_full(live)
    side = live.side(name)
    if new.address:
        also = f" That address already has the seat of {listed(map(live.side, twice))}."
        return f"{new.address} is invited to play {side}.{also * bool(twice)}"
    return f"A bot now plays {side}." if new.bot else f"The seat of {side} is open to SIGNON."
