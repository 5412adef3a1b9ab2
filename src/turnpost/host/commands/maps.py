"""MAP: the present position as pictures, a close-up of a place, and a page on which to plan."""

from typing import Any

from msgspec import json

from turnpost.errors import TurnpostError
from turnpost.games import extras
from turnpost.games.contract import GM, Sheet
from turnpost.games.installed import AnyGame
from turnpost.host.commands.seat_request import SeatRequest
from turnpost.host.parsing.grammar import Command
from turnpost.host.play import letters
from turnpost.host.store import tokens
from turnpost.post.compose import Attachment

_LONGEST_PLACE = 60
_MOST_BYTES = 700_000  # of files, which grow by 37% in a letter that should stay under 1 MB


def map_(request: SeatRequest, command: Command) -> str:
    live, seat = request.live, request.seat
    if not live.match.turn:
        raise TurnpostError("The game has not begun, so there is no map yet.")
    if seat == GM and live.game.secret and not request.sees_all:
        raise TurnpostError("This game has no gamesmaster, so only its players have maps.")
    request.need_joined()
    if request.muted:  # nothing would be sent, so nothing is drawn
        return ""
    place = place_in(command)
    drafted = request.sees_all and live.match.stage == "draft"
    if drafted:
        view, sheet = live.game.view(live.draft_state(), GM), Sheet()
    else:
        view, sheet = live.writing_for(seat)
    files = drawn(live.game, view, place)
    page = ""
    if live.offered.planner and not place and seat != GM and live.match.stage != "over":
        page = f"{live.match.name}-turn-{live.match.turn}.html"
        html = live.offered.planner(_scrubbed(view), _scrubbed(sheet))
        # The page zooms, so close-ups give way to it.
        while files[1:] and len(html) + sum(len(file.data) for file in files) > _MOST_BYTES:
            files.pop()
        files.append(Attachment(page, "text/html", html.encode()))
    context = {"place": place, "page": page, "close_ups": bool(live.offered.close_up)}
    request.answer("map", "map", {**context, "drafted": drafted, "truth": request.sees_all}, files)
    return ""


def place_in(command: Command) -> str:
    return command.word("TEXT")[:_LONGEST_PLACE]


def drawn(game: AnyGame, view: Any, place: str) -> list[Attachment]:
    """The pictures for whoever may see this view: a close-up, if a place is named."""
    close_up = extras.of(game).close_up
    if place and close_up:
        return letters.pictures({"close-up": close_up(view, place)})
    if not (pictures := game.pictures(view)):
        raise TurnpostError(f"{game.title} has no map.")
    if place:
        raise TurnpostError(f"{game.title} has no close-ups. MAP by itself sends the whole map.")
    return letters.pictures(pictures)


def _scrubbed(struct: Any) -> Any:
    """A player may have pasted a token into an order, and a page may hold its data packed."""
    return json.decode(tokens.scrub(json.encode(struct).decode()), type=type(struct))
