"""Letters to a game's observers. None holds a clock, or counts against anybody's cap."""

import logging
from collections.abc import Sequence

from turnpost.host.chronicle.public_record import PublicRecord
from turnpost.host.chronicle.story import public
from turnpost.host.play import letters
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.services import Kind
from turnpost.host.store import broadcasts, caps, observers
from turnpost.host.store.broadcasts import Broadcast
from turnpost.host.store.observers import Observer
from turnpost.host.store.outbox import Filing
from turnpost.host.templates import Context
from turnpost.post.compose import Attachment
from turnpost.post.letter import Letter

NO_SEAT = ""  # what an observer's tokens and letters are filed under
_RELAYED_A_DAY = 10  # in one game; the next report has them all
log = logging.getLogger(__name__)


def record_of(live: LiveMatch) -> PublicRecord:
    services = live.services
    return PublicRecord(services.db, services.templates, live.game, live.match, live.turn_numbered)


def write(
    live: LiveMatch,
    observer: Observer,
    kind: Kind,
    template: str,
    context: Context,
    files: Sequence[Attachment] = (),
    answering: Letter | None = None,
) -> None:
    filing = Filing(live.match.name, NO_SEAT, live.match.turn, observer.token)
    whole = {**live.context(NO_SEAT), **context}
    live.services.send(observer.address, kind, template, whole, filing, files, answering)


def report(live: LiveMatch) -> tuple[Context, list[Attachment]]:
    """The opening of the present turn, as anyone may know it."""
    match, record = live.match, record_of(live)
    opening = record.opening(match.turn)
    context = {
        "phase": opening.phase,
        "words": record.words(opening),
        "press": record.press(match.turn - 1),
        "outcome": public(match.outcome),
    }
    return context, letters.view_files(live, opening.view, "report.json") if opening.view else []


def send_reports(live: LiveMatch) -> None:
    """A fault in them must not keep the players' turn from opening."""
    if not (readers := observers.of(live.services.db, live.match.name)):
        return
    try:
        context, files = report(live)
    except Exception as error:
        log.error("%s: observers get no report (%s).", live.match.name, type(error).__name__)
        return
    for observer in readers:
        write(live, observer, "report", "observer_report", context, files)


def tell(live: LiveMatch, news: str) -> None:
    """That the game is `over`, a turn is `taken back`, or the game is now `private`."""
    context = {"news": news, "outcome": public(live.match.outcome)}
    for observer in observers.of(live.services.db, live.match.name):
        write(live, observer, "notice", "notices/observers", context)


def offer_seat(live: LiveMatch, seat: str) -> None:
    """To each standby, once a day at most. The first to confirm has asked for it."""
    db, match = live.services.db, live.match
    if caps.count(db, f"offered {match.name} {seat}", live.now) > 1:
        return
    for observer in observers.of(db, match.name):
        if observer.standby:
            live.write_to_guest(seat, observer.address, "confirm_signon", context={"offered": True})


def dismiss(live: LiveMatch) -> None:
    db, name = live.services.db, live.match.name
    tell(live, "private")
    for observer in observers.of(db, name):
        observers.remove(db, name, observer.address)


def broadcast(live: LiveMatch, writer: str, text: str) -> None:
    """Keep a message to everyone, and pass it on if the game is open to observers."""
    db, match = live.services.db, live.match
    broadcasts.add(db, match.name, Broadcast(match.turn, writer, text, match.settings.is_public))
    if caps.count(db, f"relayed {match.name}", live.now) <= _RELAYED_A_DAY:
        context = {"writer": writer, "to": "everyone", "lines": public(text).split("\n")}
        for observer in observers.of(db, match.name):
            write(live, observer, "press", "press", context)
