"""A game's settings: the lines under CREATE, which the GM may also send later."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from turnpost.errors import TurnpostError
from turnpost.host.commands import open_creation
from turnpost.host.commands.seat_request import SeatRequest
from turnpost.host.parsing import values
from turnpost.host.parsing.grammar import Command
from turnpost.host.play import observing
from turnpost.host.schedule import DAY, HOUR, MINUTE, Schedule
from turnpost.host.store.records import Settings

USUAL_OBSERVERS = 20
MOST_OBSERVERS = 100
_SWITCHES = {
    "dias": "dias",
    "standin": "stand_in",
    "press_copies": "gm_reads_press",
    "lot": "preferences",
}
_FIXED = {
    "edition": "edition",
    "victory": "victory count",
    "last_year": "last year",
    "stalemate": "stalemate rule",
    "lot": "lot",
    "position": "position",
}


def read(commands: Sequence[Command]) -> Settings:
    """What is not given is in proportion to the deadline."""
    given: dict[str, Any] = {"schedule": Schedule()}
    for command in commands:
        given |= _values(command, given["schedule"])
    gap = given["schedule"].gap
    usual = Settings(
        schedule=given["schedule"],
        short=min(gap, max(HOUR, min(2 * DAY, gap // 3 // HOUR * HOUR))),
        grace=min(DAY, gap // 3),
        interrupt=min(2 * DAY, max(gap, 2 * MINUTE)),
        has_gm=True,
        approve_after=None,
        press="signed",
        vacate_after=3,
        stand_in=False,
        observers=USUAL_OBSERVERS,
    )
    return structs.replace(usual, **given)


def change(request: SeatRequest, command: Command) -> str:
    request.need_unfinished()
    match = request.live.match
    changed = structs.replace(match.settings, **_values(command, match.settings.schedule))
    if changed.has_gm != match.settings.has_gm:
        raise TurnpostError("Whether a game has a gamesmaster is settled when it is created.")
    if command.name == "position" or (command.name in _FIXED and changed != match.settings):
        raise TurnpostError(f"A game's {_FIXED[command.name]} is settled when it is created.")
    if changed.gm_reads_press and not match.settings.gm_reads_press:
        raise TurnpostError("A gamesmaster reads press only if the invitations said so.")
    if open_creation.is_restricted(request.services, match):
        open_creation.need_modest(changed)
    if changed != match.settings:
        match.settings = changed
        if not changed.is_public:
            observing.dismiss(request.live)
        request.settings.append(command.line)
    return f'"{command.line}" is set. A clock that is already running keeps its time.'


def _values(command: Command, schedule: Schedule) -> dict[str, Any]:
    off = command.has("none")
    seconds = values.duration(command) if command.has("duration") else None
    match command.name:
        case "deadline":
            return {"schedule": _schedule(command, seconds or DAY, schedule.zone)}
        case "short" | "grace" | "interrupt":
            return {command.name: seconds or 0}
        case "approval":
            return {"has_gm": not off, "approve_after": seconds}
        case "vacate":
            return {"vacate_after": None if off else values.number(command.word("NUMBER")) or None}
        case "edition":
            return {"edition": command.word("NAME").lower()}
        case "victory" | "last_year" | "stalemate":
            number = 0 if off else values.number(command.word("NUMBER"))
            if not (off or number):
                raise TurnpostError("The number must be more than nought.")
            return {command.name: number}
        case "position":
            return {"moved_in": True}
        case "observers":
            return {"observers": 0 if off else _observers(command)}
        case "ontime":
            return _on_time(command)
        case name if name in _SWITCHES:
            return {_SWITCHES[name]: not off}
        case _:
            mode = next(filter(command.has, ("signed", "anonymously", "both", "none")))
            return {"press": mode.removesuffix("ly")}


def _observers(command: Command) -> int:
    most = values.number(command.word("NUMBER") or str(USUAL_OBSERVERS))
    if most > MOST_OBSERVERS:
        raise TurnpostError(f"A game may have {MOST_OBSERVERS} observers at most.")
    return most


def _on_time(command: Command) -> dict[str, int]:
    percent, of = [*map(values.number, command.words("NUMBER")), 0, 0][:2]
    if ratio := command.word("RATIO"):
        percent = round(100 * float(ratio))
    if percent > 100:
        raise TurnpostError('Give a percentage, as in "ONTIME 90%".')
    return {"on_time": percent, "on_time_of": of}


def _schedule(command: Command, period: int, zone: str) -> Schedule:
    minute, zone = values.minute(command), values.zone(command, zone)
    if days := values.weekdays(command):
        return Schedule(weekdays=days, minute=24 * 60 - 1 if minute is None else minute, zone=zone)
    if minute is not None and period % DAY:
        raise TurnpostError("A time of day goes only with whole days or weeks.")
    return Schedule(period=period, minute=minute, zone=zone)
