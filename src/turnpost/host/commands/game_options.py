"""The lines under CREATE that reach the game through its data: edition, endings and position."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from turnpost.errors import TurnpostError
from turnpost.games import extras
from turnpost.games.contract import GM, Data
from turnpost.games.installed import AnyGame
from turnpost.host import replay
from turnpost.host.commands.request import Reply
from turnpost.host.parsing.contents import Contents
from turnpost.host.parsing.grammar import Command
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.store.records import Seat, Settings
from turnpost.text import listed

_OPTIONS = {
    "victory": extras.VICTORY,
    "last_year": extras.LAST_YEAR,
    "stalemate": extras.STALEMATE,
    "position": extras.POSITION,
}
_PHASE = re.compile(r"phase\b", re.IGNORECASE)
_AGAIN = "A POSITION is corrected by sending the whole of it again."


class Chosen(NamedTuple):
    data: Data
    faults: list[Reply]
    unread: list[str]  # the lines that are no commands
    passed_over: list[str]  # and those between POSITION and ENDPOSITION that say nothing of it


def need_offered(rules: type[AnyGame], command: Command) -> None:
    offered, option = extras.of(rules), _OPTIONS.get(command.name)
    if option and option not in offered.options:
        raise TurnpostError(f"{rules.title} does not offer {option.upper()}.")
    if command.name == "edition" and (name := command.word("NAME").lower()) not in offered.editions:
        editions = listed(offered.editions, "or")
        choice = f"Choose from {editions}." if editions else "It has only one."
        raise TurnpostError(f'{rules.title} has no edition "{name}". {choice}')


def choose(
    rules: type[AnyGame], settings: Settings, body: Contents, seats: Sequence[Seat]
) -> Chosen:
    """The game's own time limits are for bots, so with a person to play they must be asked for."""
    chosen = {
        extras.EDITION: settings.edition,
        extras.VICTORY: settings.victory,
        extras.LAST_YEAR: settings.last_year,
    }
    options = {name: str(value) for name, value in chosen.items() if value}
    people = not all(seat.bot for seat in seats)
    if extras.STALEMATE in extras.of(rules).options and (people or settings.stalemate):
        options[extras.STALEMATE] = str(settings.stalemate)
    data, faults, unread, passed_over = rules.shipped_data(), list[Reply](), body.rest, list[str]()
    if blocks := body.named("position") if extras.POSITION in extras.of(rules).options else []:
        read = extras.of(rules(data)).read_position
        assert read
        phase = [line for line in unread if _PHASE.match(line)]
        try:
            text = "\n".join([*phase, blocks[-1].line, *blocks[-1].body])
            options[extras.POSITION], passed_over = read(text)
            unread = [line for line in unread if line not in phase]
            if not blocks[-1].closer:  # a faulty setting may have run into it
                unread, passed_over = unread + passed_over, []
        except TurnpostError as error:
            faults += [Reply("", why, done=False) for why in (str(error), _AGAIN)]
    try:
        if body.named(*_OPTIONS) and not faults:
            rules({**data, **options})
    except TurnpostError as error:
        faults.append(Reply("", str(error), done=False))
    return Chosen(data if faults else {**data, **options}, faults, unread, passed_over)


def close_fallen_seats(live: LiveMatch) -> None:
    """A side that is out before a game moves here needs no player, so it holds nothing up."""
    if live.match.settings.moved_in and live.offered.survivors:
        left = live.offered.survivors(replay.opening(live.game, live.match.seed))
        for name, seat in live.match.players.items():
            if name not in left and not seat.address:
                live.match.seats[name] = Seat(bot=True)


def position_as_read(live: LiveMatch) -> str:
    if not live.match.settings.moved_in:
        return ""
    view = live.game.view(replay.opening(live.game, live.match.seed), GM)
    return live.part("opening", view=view).text
