"""Commands among the lines that would go to the game. Whatever the game can read stays an order.

They are those that name a game, as "Watch vienna" may, and those that only other judges have.
"""

from contextlib import suppress
from typing import NamedTuple

from turnpost.errors import TurnpostError
from turnpost.games import remarks
from turnpost.games.contract import GM, Order, Sheet
from turnpost.host.commands.receipts import open_sheet
from turnpost.host.commands.request import Request
from turnpost.host.commands.seat_request import SeatRequest
from turnpost.host.parsing import blocks, other_judges
from turnpost.host.parsing.contents import Contents
from turnpost.host.parsing.grammar import Command, bare, parse
from turnpost.host.store import matches

_MOST = 20


class _Stray(NamedTuple):
    command: Command
    doubtful: bool  # so it stays an order under a heading, or if the game has a suggestion for it


def take_out(request: Request, asked: Contents) -> None:
    lines, strays = "".join(asked.texts).split("\n"), dict[int, _Stray]()
    for at, (above, line) in enumerate(zip(["", *lines], lines, strict=False)):
        alone = line.strip() and not blocks.runs_on(above, line)
        if alone and len(strays) < _MOST and (stray := _stray(request, line)):
            strays[at] = stray
    for at, (command, doubtful) in strays.items():
        heading = lines[at - 1 : at] if at and lines[at - 1].rstrip().endswith(":") else []
        if heading and doubtful:
            continue
        orders = _orders(request, "\n".join([*heading, lines[at]]))
        if not any(each.status != "refused" or (doubtful and each.suggestions) for each in orders):
            asked.commands.append(command)
            lines[at] = ""
    left = "\n".join(lines).strip("\n")
    asked.texts[:] = [left] if left.strip() else []


def _stray(request: Request, line: str) -> _Stray | None:
    command = parse(line)
    if command and command.game and matches.load(request.services.db, command.game):
        return _Stray(command, command.name == "observe" and not bare(line).split()[0].isupper())
    if known := other_judges.look_up(line):
        return _Stray(other_judges.as_command(line), known.kind == "unless an order")
    return None


def _orders(request: Request, text: str) -> tuple[Order, ...]:
    if isinstance(request, SeatRequest) and request.seat != GM:
        view = open_sheet(request.live, request.seat).view
        with suppress(TurnpostError):
            return remarks.read_orders(request.live.game, view, text, Sheet()).read
    return ()
