"""HISTORY, SUMMARY and LIST with a game's name, and an outsider's STATUS, REPORT and MAP.

They tell only what is public, whoever asks.
"""

import re

from turnpost.errors import TurnpostError
from turnpost.host.chronicle.public_record import PublicRecord
from turnpost.host.chronicle.story import public
from turnpost.host.commands import maps, visibility
from turnpost.host.commands.request import Request
from turnpost.host.parsing.grammar import Command
from turnpost.host.play import observing
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.play.observing import NO_SEAT
from turnpost.host.store import observers
from turnpost.host.templates import Context

_MOST_TURNS = 30
_MOST_LINES = 1000  # a reply that quotes them all must still be readable


def history(request: Request, command: Command) -> str:
    """The latest of the turns that were asked for, as many as fit in a letter."""
    live = _begun(request, command.word("NAME"))
    match, record = live.match, visibility.record_for(request, live)
    ends = sorted(map(int, re.findall(r"\d+", command.word("TURNS")))) or [1, match.turn]
    first, last = max(ends[0], 1), min(ends[-1], match.turn)
    if first > last:
        raise TurnpostError(f"There are turns 1 to {match.turn}.")
    if request.muted:
        return ""
    told: list[str] = []
    while last - len(told) >= first and len(told) < _MOST_TURNS and _has_room(told):
        told.insert(0, request.render("history_turn", _turn(live, record, last - len(told))))
    context = {
        "told": told,
        "first": first,
        "shown_from": last - len(told) + 1,
        "by_date": command.has("period"),
        "all_secret": not live.offered.public_view,
        "outcome": public(live.match.outcome) if last == match.turn else "",
    }
    return request.render("history", {**live.context(NO_SEAT), **context})


def _has_room(told: list[str]) -> bool:
    return sum(text.count("\n") + len(text) // 200 for text in told) < _MOST_LINES


def _turn(live: LiveMatch, record: PublicRecord, number: int) -> Context:
    """A turn's press, and then its results."""
    played = number < live.match.turn
    return {
        **live.context(NO_SEAT),
        "number": number,
        "phase": live.turn_numbered(number).phases if played else live.turn.phase,
        "press": [*([record.press(0)] if number == 1 else []), record.press(number)],
        "words": record.words(record.opening(number + 1), position=False) if played else "",
        "awaited": not played and live.match.stage != "over",
    }


def summary(request: Request, command: Command) -> str:
    live = _begun(request, command.word("NAME"))
    standings = [] if request.muted else observing.record_of(live).standings()
    context = {
        "standings": standings,
        "phase": live.turn.phase,
        "outcome": public(live.match.outcome),
    }
    return request.render("summary", {**live.context(NO_SEAT), **context})


def listing(request: Request, command: Command) -> str:
    """As with a player's STATUS, every stage from the deadline on looks the same."""
    live = visibility.game_meant(request, command.word("NAME"))
    match, record = live.match, observing.record_of(live)
    running = match.stage not in ("forming", "over")
    is_open = running and live.before_deadline(live.now)
    context = {
        "stage": "running" if running else match.stage,
        "phase": live.turn.phase if match.turn else "",
        "outcome": public(live.match.outcome),
        "is_open": is_open,
        "paused": running and bool(match.paused_at),
        "missing": live.unheard if is_open and not live.game.secret else [],
        "vacant": [name for name, seat in match.players.items() if seat.vacant],
        "observers": len(observers.of(request.services.db, match.name)),
        "words": record.words(record.opening(match.turn)) if match.turn else "",
    }
    return request.render("listing", {**live.context(NO_SEAT), **context})


def report(request: Request, command: Command) -> str:
    live = _begun(request, "")
    if command.word("NUMBER"):
        raise TurnpostError("An observer gets only the latest report. HISTORY has earlier turns.")
    if not request.muted:
        context, files = observing.report(live)
        request.answer("report", "observer_report", {**live.context(NO_SEAT), **context}, files)
    return ""


def map_(request: Request, command: Command) -> str:
    """Outside a game's letters, its name comes before any place."""
    name, place = "", maps.place_in(command)
    if not request.filing.match or place.lower() == request.filing.match:
        name, _, place = place.partition(" ")
    live = _begun(request, name)
    if not (view := observing.record_of(live).opening(live.match.turn).view):
        raise TurnpostError(f"In {live.game.title}, only the players have maps.")
    if not request.muted:
        context = {"place": place, "page": "", "close_ups": bool(live.offered.close_up)}
        context |= {**live.context(NO_SEAT), "drafted": False, "truth": False}
        request.answer("map", "map", context, maps.drawn(live.game, view, place))
    return ""


def _begun(request: Request, name: str) -> LiveMatch:
    live = visibility.game_meant(request, name)
    if not live.match.turn:
        raise TurnpostError(f"{live.match.name} has not begun. LIST {live.match.name} tells of it.")
    return live
