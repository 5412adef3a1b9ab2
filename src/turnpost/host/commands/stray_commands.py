"""Commands among the lines that would go to the game. Whatever the game can read stays an order."""

from contextlib import suppress

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM, Sheet
from turnpost.host.commands.receipts import open_sheet
from turnpost.host.commands.request import Request
from turnpost.host.commands.seat_request import SeatRequest
from turnpost.host.parsing import blocks
from turnpost.host.parsing.contents import Contents
from turnpost.host.parsing.grammar import bare, parse
from turnpost.host.store import matches

_MOST_TRIED = 10


def take_out(request: Request, asked: Contents) -> None:
    """A line such as "Watch vienna" is a command if there is such a game."""
    lines, tried = "".join(asked.texts).split("\n"), 0
    for at, (above, line) in enumerate(zip(["", *lines], list(lines), strict=False)):
        command = None if not line or blocks.runs_on(above, line) else parse(line)
        if not (command and command.game and matches.load(request.services.db, command.game)):
            continue
        loose = command.name == "observe" and not bare(line).split()[0].isupper()
        if (tried := tried + 1) <= _MOST_TRIED and not _is_order(request, line, loose):
            asked.commands.append(command)
            lines[at] = ""
    left = "\n".join(lines).strip("\n")
    asked.texts[:] = [left] if left.strip() else []


def _is_order(request: Request, line: str, loose: bool) -> bool:
    """With `loose`, it is enough that the game has a suggestion for it."""
    if isinstance(request, SeatRequest) and request.seat != GM:
        view = open_sheet(request.live, request.seat).view
        with suppress(TurnpostError):
            read = request.live.game.read_orders(view, line, Sheet()).read
            return any(order.status != "refused" or (loose and order.suggestions) for order in read)
    return False
