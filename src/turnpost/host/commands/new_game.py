"""From the lines of a CREATE to the match that they describe. Nothing here is stored."""

import re
from typing import NamedTuple

from turnpost.errors import TurnpostError
from turnpost.games import catalogue
from turnpost.games.contract import GM
from turnpost.games.installed import game_class
from turnpost.host.commands import game_options, identity, settings
from turnpost.host.commands.request import Reply, Request
from turnpost.host.parsing import contents, hints, values
from turnpost.host.parsing.grammar import Command, bare, parse
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.store import matches
from turnpost.host.store.records import Match, Seat

_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_SETTING = re.compile(
    r"(player|deadline|short|grace|interrupts?|approval|press|vacate|stand-?in|edition)\b"
    r"|(victory|last year|stalemate|position|(?:no)?dias)\b"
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
    if not identity.is_gamesmaster(services, sender):
        raise TurnpostError("Only this judge's gamesmasters can create a game. Ask its host.")
    name, game = (word.lower() for word in command.words("NAME"))
    try:
        _need_free(request, name)
        game = catalogue.game_for(game)
        rules = game_class(game, services.config.variants)
    except TurnpostError as error:
        raise TurnpostError(f"{error} {_AGAIN}") from None
    body = contents.read(_spaced(command.body))
    faults = list[Reply]()
    holders, sound = {values.OTHERS: Seat(vacant=True)}, []
    for each in body.commands:
        try:
            if each.name == "player":
                holder = values.holder(each, services.config.address)
                holders[values.side_or_others(each, rules.seats)] = holder
            else:
                settings.read([each])
                game_options.need_offered(rules, each)
                sound.append(each)
        except TurnpostError as error:
            faults.append(Reply(each.line, str(error), done=False))
    others = holders[values.OTHERS]
    seats = {s: holders.get(s, Seat(bot=others.bot, vacant=others.vacant)) for s in rules.seats}
    seats[GM] = Seat(sender, joined=True)
    chosen = settings.read(sound)
    options = game_options.choose(rules, chosen, body, [seats[name] for name in rules.seats])
    faults[:0] = [
        Reply(line, hints.unreadable(line, keyword), done=False)
        for line in options.unread
        if (keyword := like_a_setting(line))
    ]
    match = Match(name, game, services.games.keep(options.data), services.new_seed(), chosen, seats)
    if not options.faults:
        game_options.close_fallen_seats(LiveMatch(services, match))
    ignored = [line for line in options.unread if not like_a_setting(line)]
    return Plan(match, faults + options.faults, ignored + options.passed_over)


def _spaced(body: list[str]) -> str:
    """No setting runs on into the next, but the lines of a pasted position may."""
    return "\n".join(f"\n{line}" if like_a_setting(line) or parse(line) else line for line in body)


def _need_free(request: Request, name: str) -> None:
    if not _NAME.fullmatch(name):
        raise TurnpostError("Choose a name of up to 40 plain letters, digits and hyphens.")
    if matches.load(request.services.db, name):
        raise TurnpostError(f"There is already a game called {name}. Choose another name.")
