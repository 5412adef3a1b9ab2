"""From the lines of a CREATE to the match that they describe. Nothing here is stored."""

import re
from typing import NamedTuple

from turnpost.errors import TurnpostError
from turnpost.games import catalogue, extras
from turnpost.games.contract import GM, Data
from turnpost.games.installed import AnyGame, game_class
from turnpost.host.commands import identity, settings
from turnpost.host.commands.request import Reply, Request
from turnpost.host.parsing import contents, hints, values
from turnpost.host.parsing.grammar import Command, bare
from turnpost.host.store import matches
from turnpost.host.store.records import Match, Seat
from turnpost.text import listed

_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_SETTING = re.compile(
    r"(player|deadline|short|grace|interrupts?|approval|press|vacate|stand-?in|edition)\b"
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
    return (found[1] or "player").upper() if found else ""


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
    body = contents.read("\n\n".join(command.body))
    faults = [
        Reply(line, hints.unreadable(line, keyword), done=False)
        for line in body.rest
        if (keyword := like_a_setting(line))
    ]
    holders, sound = {values.OTHERS: Seat(vacant=True)}, []
    for each in body.commands:
        try:
            if each.name == "player":
                holder = values.holder(each, services.config.address)
                holders[values.side_or_others(each, rules.seats)] = holder
            else:
                _need_edition(rules, settings.read([each]).edition)
                sound.append(each)
        except TurnpostError as error:
            faults.append(Reply(each.line, str(error), done=False))
    others = holders[values.OTHERS]
    seats = {s: holders.get(s, Seat(bot=others.bot, vacant=others.vacant)) for s in rules.seats}
    seats[GM] = Seat(sender, joined=True)
    chosen = settings.read(sound)
    data = services.games.keep(_data(rules, chosen.edition))
    ignored = [line for line in body.rest if not like_a_setting(line)]
    return Plan(Match(name, game, data, services.new_seed(), chosen, seats), faults, ignored)


def _need_free(request: Request, name: str) -> None:
    if not _NAME.fullmatch(name):
        raise TurnpostError("Choose a name of up to 40 plain letters, digits and hyphens.")
    if matches.load(request.services.db, name):
        raise TurnpostError(f"There is already a game called {name}. Choose another name.")


def _need_edition(rules: type[AnyGame], edition: str) -> None:
    offered = extras.of(rules).editions
    if edition and edition not in offered:
        choice = f"Choose from {listed(offered, 'or')}." if offered else "It has only one."
        raise TurnpostError(f'{rules.title} has no edition "{edition}". {choice}')


def _data(rules: type[AnyGame], edition: str) -> Data:
    return {**rules.shipped_data(), extras.EDITION: edition} if edition else rules.shipped_data()
