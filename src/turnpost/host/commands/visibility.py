"""Which game a question from anyone is about, and how much of it the asker may see."""

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM
from turnpost.host.chronicle.public_record import PublicRecord
from turnpost.host.commands.request import Request
from turnpost.host.commands.seat_request import SeatRequest
from turnpost.host.play import observing
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.store import matches, observers
from turnpost.post.addresses import untagged
from turnpost.text import listed

_UNSEEN = "No game of that name is open to you. LIST shows those that are."


def game_meant(request: Request, name: str) -> LiveMatch:
    """A private game answers an outsider as one that does not exist."""
    name = name.lower() or _only_game(request)
    own = request.live if isinstance(request, SeatRequest) else None
    live = own if own and own.match.name == name else LiveMatch.load(request.services, name)
    if not (live and (live.match.settings.is_public or seats_in(request, live))):
        raise TurnpostError(_UNSEEN)
    return live


def seats_in(request: Request, live: LiveMatch) -> list[str]:
    """By the address that the answer goes to. One that has not joined may be mistyped."""
    reader, seats = untagged(request.reader), live.match.seats.items()
    return [name for name, seat in seats if seat.joined and untagged(seat.address) == reader]


def record_for(request: Request, live: LiveMatch) -> PublicRecord:
    """With the press of a private game for its players, and for a GM who may read press."""
    record, own = observing.record_of(live), seats_in(request, live)
    if live.match.unchecked:  # since a restore, its seats may be out of date
        return record
    if own == [GM] and not live.match.settings.gm_reads_press:
        record.may_read = lambda broadcast: broadcast.public or broadcast.writer == GM
    elif own:
        record.may_read = lambda broadcast: True
    return record


def _only_game(request: Request) -> str:
    if isinstance(request, SeatRequest):
        return request.live.match.name
    if request.filing.match:
        return request.filing.match
    db, reader = request.services.db, request.reader
    names = {name for name, _ in matches.seats_of(db, reader)}
    names.update(observers.followed_by(db, reader))
    if len(names) != 1:
        choice = f"Yours are {listed(sorted(names)[:20])}." if names else "LIST shows the games."
        raise TurnpostError(f"Put a game's name after it. {choice}")
    return names.pop()
