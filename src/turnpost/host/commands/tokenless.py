"""What a letter with no token is for: one of its writer's seats, or the judge at large."""

import re
from collections.abc import Sequence

from turnpost.games.contract import GM
from turnpost.host.commands.registry import ANYONE, GAMESMASTER
from turnpost.host.parsing import contents
from turnpost.host.parsing.contents import Contents
from turnpost.host.parsing.grammar import SETTINGS, Command, parse
from turnpost.host.services import Services
from turnpost.host.store import matches
from turnpost.post.addresses import untagged
from turnpost.post.letter import Letter, Line

MatchAndSeat = tuple[str, str]


def public_commands(
    services: Services, asked: Contents, places: list[MatchAndSeat]
) -> list[Command]:
    """From someone with a seat, "Watch 5" and "Watch Moria" may be orders instead."""
    own = {name for name, _ in places}
    return [
        each
        for each in asked.named(*ANYONE)
        if not (own and _names_no_game(services, each))
        and not (each.name == "observe" and each.game in own)
    ]


def _names_no_game(services: Services, command: Command) -> bool:
    return bool(command.game) and not matches.load(services.db, command.game)


def names_game(asked: Contents) -> bool:
    return bool(asked.named("create", "signon"))


def meant(
    services: Services, places: list[MatchAndSeat], letter: Letter, asked: Contents
) -> MatchAndSeat | None:
    """Which of an address's seats a letter is for. The subject may name the game and the side."""
    words = set(re.findall(r"[\w-]+", letter.subject.lower()))
    as_gm = bool(asked.named(*GAMESMASTER))
    places = [place for place in places if place[0] in words] or places
    # Anyone can name this address as an extra one, and would then be shown the letter.
    places = [place for place in places if _is_main(services, place, letter.sender)] or places
    if len({name for name, _ in places}) == 1:
        places = [place for place in places if place[1] in words] or places
    places = [place for place in places if (place[1] == GM) == as_gm] or places
    return places[0] if len(places) == 1 else None


def _is_main(services: Services, place: MatchAndSeat, address: str) -> bool:
    match = matches.load(services.db, place[0])
    return match is not None and untagged(match.seats[place[1]].address) == untagged(address)


def with_subject(services: Services, letter: Letter) -> Sequence[Line]:
    """People put HELP or CREATE in the subject, as they would for a mailing list."""
    command = parse(letter.subject)
    if command is None or command.name not in ANYONE or _names_no_game(services, command):
        return letter.lines
    body = contents.read(letter.text).commands
    settings_only = command.name == "create" and all(c.name in SETTINGS for c in body)
    return [Line(command.line), *letter.lines] if settings_only or not body else letter.lines
