"""OBSERVE, STANDBY and UNOBSERVE.

Each waits for a CONFIRM under a fresh token, unless it is an observer's own proven reply.
"""

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM
from turnpost.host.commands import visibility
from turnpost.host.commands.request import Reply, Request
from turnpost.host.parsing.contents import Contents
from turnpost.host.parsing.grammar import Command
from turnpost.host.play import observing, seats
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.play.observing import NO_SEAT
from turnpost.host.store import observers, tokens
from turnpost.host.store.observers import Observer
from turnpost.host.store.outbox import Filing
from turnpost.host.store.tokens import Token

OBSERVE, STANDBY, STOP = "observe", "standby", "stop"  # what is asked for, as a token's plan


def observe(request: Request, command: Command) -> str:
    live = visibility.game_meant(request, command.word("NAME"))
    if observers.find(request.services.db, live.match.name, request.reader):
        return f"You already observe {live.match.name}. UNOBSERVE stops that."
    return _ask(request, live, OBSERVE)


def standby(request: Request, command: Command) -> str:
    live = visibility.game_meant(request, command.word("NAME"))
    if command.has("none"):
        _need_observer(request, live)
    return _ask(request, live, OBSERVE if command.has("none") else STANDBY)


def unobserve(request: Request, command: Command) -> str:
    live = visibility.game_meant(request, command.word("NAME"))
    _need_observer(request, live)
    return _ask(request, live, STOP)


def finish(request: Request, token: Token, reply: Contents) -> bool:
    """Take the CONFIRM of a wish out of the reply, and grant it. False if it has none."""
    live = LiveMatch.load(request.services, token.match)
    if not (live and token.plan and reply.take("confirm")):
        return False
    try:
        _need_possible(request, live, token.plan)
        tokens.discard(request.services.db, token.secret)
        if text := _grant(request, live, token.plan):
            request.replies.append(Reply("CONFIRM", text))
        if observer := observers.find(request.services.db, token.match, request.reader):
            # The fresh token proves the whole letter, so the rest is an observer's own.
            request.filing = Filing(token.match, NO_SEAT, live.match.turn, observer.token)
            request.proven = True
    except TurnpostError as error:
        request.replies.append(Reply("CONFIRM", str(error), done=False))
    return True


def _ask(request: Request, live: LiveMatch, wish: str) -> str:
    db, match, reader = request.services.db, live.match, request.reader
    _need_possible(request, live, wish)
    observer = observers.find(db, match.name, reader)
    if observer and request.proven and request.filing.token == observer.token:
        return _grant(request, live, wish)
    if request.may_answer():
        context = {"wish": wish, "observing": bool(observer)}
        live.write_to_guest(NO_SEAT, reader, "confirm_observe", request.letter, context, plan=wish)
    return ""


def _need_observer(request: Request, live: LiveMatch) -> None:
    if not observers.find(request.services.db, live.match.name, request.reader):
        raise TurnpostError(f"You do not observe {live.match.name}.")


def _need_possible(request: Request, live: LiveMatch, wish: str) -> None:
    db, match, reader = request.services.db, live.match, request.reader
    if wish == STOP:
        return
    if set(seats.held_by(match, reader)) - {GM} or (
        wish == STANDBY and seats.held_by(match, reader)
    ):
        raise TurnpostError("You already have a part in this game.")
    if not match.settings.is_public:
        raise TurnpostError("This game is private, and has no observers.")
    if match.stage == "over":
        raise TurnpostError(f"The game is over. HISTORY {match.name} tells how it went.")
    full = len(observers.of(db, match.name)) >= match.settings.observers
    if full and not observers.find(db, match.name, reader):
        raise TurnpostError(
            f"It has as many observers as it allows. HISTORY {match.name} works for anyone."
        )
    if wish == STANDBY:
        seats.need_record(live, reader)


def _grant(request: Request, live: LiveMatch, wish: str) -> str:
    db, match, reader = request.services.db, live.match, request.reader
    if wish == STOP:
        observers.remove(db, match.name, reader)
        request.filing = live.filing()
        return f"You no longer observe {match.name}."
    known = observers.find(db, match.name, reader)
    secret = known.token if known else tokens.issue(db, match.name, NO_SEAT, "", 0, guest=reader)
    observer = Observer(reader, secret, standby=wish == STANDBY)
    observers.save(db, match.name, observer)
    if request.may_answer():
        vacant = [name for name, seat in match.players.items() if seat.vacant]
        context = {"standby": observer.standby, "new": not known, "vacant": vacant}
        observing.write(live, observer, "notice", "notices/observing", context, (), request.letter)
        if match.turn and not known:
            observing.write(live, observer, "report", "observer_report", *observing.report(live))
    return ""
