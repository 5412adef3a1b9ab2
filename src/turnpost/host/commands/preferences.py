"""PREFER: an entrant's list of sides, which nobody else is ever shown."""

import re

from turnpost.errors import TurnpostError
from turnpost.host.commands.seat_request import SeatRequest
from turnpost.host.parsing import values
from turnpost.host.parsing.grammar import Command
from turnpost.host.play.live_match import LiveMatch

_NO_LIST = ("*", "any", "none", "random")
_STAR = re.compile(r"[\s:]\*\W*$")  # the command's text lacks it, as it may mark bold type
_BETWEEN = re.compile(r"(?:[\s,;>.]|\b(?:then|and|or|the)\b|\b\d+\b)*", re.IGNORECASE)
_FORM = (
    'Write it like "PREFER {}", the best first, with brackets round sides that you like equally.'
)


def need_lot(request: SeatRequest, command: Command) -> None:
    request.need_unfinished()
    match = request.live.match
    if request.seat not in match.entrants:
        raise TurnpostError(f"Your side is settled: you play {request.live.side(request.seat)}.")
    read(request.live, command)


def prefer(request: SeatRequest, command: Command) -> str:
    live = request.live
    if not live.match.settings.preferences:
        return "This game's sides go by lot alone, so your list is not used."
    ranks = live.match.seats[request.seat].prefers = read(live, command)
    return request.render("prefers", {**live.context(request.seat), "prefers": ranks})


def read(live: LiveMatch, command: Command) -> list[list[str]]:
    """The sides by rank. Any that are not in the lot are left out."""
    text, sides = command.text.strip(), live.game.seats
    if not text and _STAR.search(command.line):
        return []
    if not text:
        raise TurnpostError(_FORM.format(", ".join(sides[:2])))
    if text.lower().strip(".") in _NO_LIST:
        return []
    ranks: list[list[str]] = []
    for at, part in enumerate(re.split(r"[(\[]([^()\[\]]*)[)\]]", command.word("TEXT"))):
        named = _named(live, part)
        ranks += [named] if at % 2 else [[side] for side in named]
    left = list(live.match.lot or sides)
    for rank in ranks:
        rank[:] = [side for side in dict.fromkeys(rank) if side in left]
        left = [side for side in left if side not in rank]
    return [rank for rank in ranks if rank]


def _named(live: LiveMatch, text: str) -> list[str]:
    sides, named = live.game.seats, list[str]()
    while text := text[next(_BETWEEN.finditer(text)).end() :]:
        if not (word := values.first_name(text, sides)):
            raise TurnpostError(f'"{text[:40]}" is not understood. {_FORM.format(sides[0])}')
        named += values.sides([word], sides, live.offered.initials)
        text = text[len(word) :]
    return named
