"""When a letter or a turn raises: tell the people concerned, and keep secrets out of the log."""

import errno
import sqlite3
import traceback

from turnpost.games.contract import GM
from turnpost.host.commands import identity
from turnpost.host.crash_guard import FatalStep
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.services import Services
from turnpost.host.store import caps, journal, matches, tokens
from turnpost.host.store.outbox import Filing
from turnpost.host.store.records import Match
from turnpost.post.letter import Letter

_ALERTS_A_DAY = 20
_SYSTEM_TROUBLES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EMFILE, errno.ENFILE, errno.EIO)
_DATABASE_TROUBLES = ("FULL", "IOERR", "BUSY", "CANTOPEN", "READONLY", "PROTOCOL")


def is_the_machines(error: Exception) -> bool:
    """Whether it is a trouble such as a full disk, for which no letter or turn is to blame."""
    if isinstance(error, OSError):
        return error.errno in _SYSTEM_TROUBLES
    name = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
    return isinstance(error, sqlite3.Error) and name.startswith(_DATABASE_TROUBLES)


def describe(error: BaseException) -> str:
    """Where it was raised. Its message is left out, since that may quote orders or a position."""
    if isinstance(error, FatalStep):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)[-3:]
    places = (f"{frame.filename.rpartition('/')[2]}:{frame.lineno}" for frame in reversed(frames))
    return f"{type(error).__name__} at {' < '.join(places)}"


def set_aside(services: Services, entry: journal.Entry, head: Letter, error: Exception) -> None:
    token = identity.token_of(services, head)
    match = matches.load(services.db, token.match) if token else None
    seat = token.seat if token and match and identity.holds(match, token, head.sender) else None
    context = {"number": entry.id, "sender": head.sender, "writer": seat, "fault": describe(error)}
    if match and seat:
        if caps.count(services.db, f"aside {match.name} {seat}", services.clock()) <= _ALERTS_A_DAY:
            told = {seat, GM} if match.settings.has_gm else {seat}
            for reader in sorted(told):
                _write(services, match, reader, "notices/set_aside", context)
    elif caps.count(services.db, "aside", services.clock()) <= _ALERTS_A_DAY:
        masters = services.config.gamesmasters
        if head.sender in masters or matches.seats_of(services.db, head.sender):
            context["writer"] = "writer"  # it has no token, and so names no seat
            services.send(head.sender, "error", "notices/set_aside", {**context, "seat": "writer"})
        if head.sender != masters[0]:
            services.send(masters[0], "error", "notices/set_aside", {**context, "seat": GM})


def halt(services: Services, name: str, error: Exception) -> None:
    """Stop one match until its GM sends RESUME. Players see only a turn being resolved."""
    if match := matches.load(services.db, name):
        match.fault = describe(error)
        if match.settings.has_gm and not isinstance(error, FatalStep):
            match.fault += f": {str(error)[:300]}"
        matches.save(services.db, match, due=None)
        context = {"fault": match.fault, "turn": match.turn, "has_gm": match.settings.has_gm}
        _write(services, match, GM, "notices/fault", context)


def _write(
    services: Services, match: Match, seat: str, name: str, context: dict[str, object]
) -> None:
    """This asks nothing of the game, which may be the very thing that is broken."""
    stamp = LiveMatch(services, match).turn_stamp
    token = tokens.issue(services.db, match.name, seat, stamp, match.letters_turn)
    filing = Filing(match.name, seat, match.turn, token)
    services.send(match.seats[seat].address, "error", name, {**context, "seat": seat}, filing)
