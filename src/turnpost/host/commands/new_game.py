"""From the lines of a CREATE to the match that they describe. Nothing here is stored."""

import re
from typing import NamedTuple

from turnpost.errors import TurnpostError
from turnpost.games import catalogue
from turnpost.games.contract import GM
from turnpost.games.installed import game_class
from turnpost.host.commands import game_options, identity, open_creation, settings
from turnpost.host.commands.request import Reply, Request
from turnpost.host.commands.seating import Seating
from turnpost.host.parsing import contents, hints, other_judges, values
from turnpost.host.parsing.grammar import Command, bare, parse
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.store import matches
from turnpost.host.store.records import Match, Seat

_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_SETTING = re.compile(
    r"(player|deadline|short|grace|interrupts?|approval|press|vacate|stand-?in|edition)\b"
    r"|(observers?|ontime|lot|gm reads|victory|last year|stalemate|position|(?:no)?dias)\b"
    r"|\S+ \S+@\S+$",
    re.IGNORECASE,
)
_AGAIN = "Then send the whole CREATE again, with the lines under it."


class Plan(NamedTuple):
    match: Match  # as the sound lines have it
    faults: list[Reply]
    ignored: list[str]


def like_a_setting(line: str) -> str:
    """The setting that a line was meant for, if any."""
    found = _SETTING.match(bare(line))
    return (found[1] or found[2] or "player").upper() if found else ""


def plan(request: Request, command: Command) -> Plan:
    services, sender = request.services, request.letter.sender
    if by_stranger := not identity.is_gamesmaster(services, sender):
        open_creation.need_room(services, sender)
    name, game = (word.lower() for word in command.words("NAME"))
    try:
        _need_free(request, name)
        game = catalogue.game_for(game, services.config.variants)
        rules = game_class(game, services.config.variants)
    except TurnpostError as error:
        raise TurnpostError(f"{error} {_AGAIN}") from None
    body = contents.read(_spaced(command.body))
    faults = list[Reply]()
    seating, sound = Seating(rules.seats), []
    for each in body.commands:
        try:
            if each.name == "player":
                holder = values.holder(each, services.config.address)
                if by_stranger:
                    open_creation.need_own_address(sender, holder.address)
                seating.add(each, holder)
            else:
                given = settings.read([each])
                if by_stranger:
                    open_creation.need_modest(given)
                game_options.need_offered(rules, each)
                sound.append(each)
        except TurnpostError as error:
            faults.append(Reply(each.line, str(error), done=False))
    chosen = settings.read(sound)
    seating.by_lot |= any(each.name == "lot" for each in sound)
    seats = seating.seats()
    options = game_options.choose(rules, chosen, body, list(seats.values()))
    seats[GM] = Seat(sender, joined=True)
    faults[:0] = [
        Reply(line, hints.unreadable(line, keyword), done=False)
        for line in options.unread
        if (keyword := like_a_setting(line))
    ]
    match = Match(name, game, services.games.keep(options.data), services.new_seed(), chosen, seats)
    match.lot, match.by_stranger = seating.lot, by_stranger
    faults += _clashes(match)
    if not options.faults:
        game_options.close_fallen_seats(LiveMatch(services, match))
    ignored = [_explained(line) for line in options.unread if not like_a_setting(line)]
    return Plan(match, faults + options.faults, ignored + options.passed_over)


def _explained(line: str) -> str:
    known = other_judges.look_up(line)
    return f"{line} ({other_judges.explain(other_judges.as_command(line))})" if known else line


def _clashes(match: Match) -> list[Reply]:
    settings, why = match.settings, []
    if settings.gm_reads_press and not settings.has_gm:
        why.append('With APPROVAL none there is no GM to read press. Add "GM reads no press".')
    if match.lot and settings.moved_in:
        why.append(f"A game with a POSITION has no lot, so name each side's player. {_AGAIN}")
    return [Reply("", each, done=False) for each in why]


def _spaced(body: list[str]) -> str:
    """No setting runs on into the next, but the lines of a pasted position may."""
    return "\n".join(f"\n{line}" if like_a_setting(line) or parse(line) else line for line in body)


def _need_free(request: Request, name: str) -> None:
    if not _NAME.fullmatch(name):
        raise TurnpostError("Choose a name of up to 40 plain letters, digits and hyphens.")
    if matches.load(request.services.db, name):
        raise TurnpostError(f"There is already a game called {name}. Choose another name.")
