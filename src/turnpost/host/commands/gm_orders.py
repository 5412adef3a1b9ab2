"""The GM changing a side's orders: ORDERS FOR, and CONFIRM of the held lines in a draft."""

from itertools import groupby

from msgspec.structs import replace

from turnpost.errors import TurnpostError
from turnpost.host.commands.receipts import Receipt, open_sheet, reopen_answer
from turnpost.host.commands.request import Reply
from turnpost.host.commands.seat_request import SeatRequest
from turnpost.host.parsing import contents, values
from turnpost.host.parsing.contents import Contents
from turnpost.host.parsing.grammar import Command
from turnpost.host.play import held_lines
from turnpost.host.store.records import HeldLine

_OLD_DRAFT = (
    "Those lines were in an earlier draft, so nothing was entered. REPORT sends the newest."
)


def asks_for_sheet(request: SeatRequest, command: Command) -> bool:
    """Whether it gives no orders."""
    try:
        first = values.addressees(command.text, request.live.match.players)[1]
    except TurnpostError:
        return True  # it will be refused, and so can change nothing
    return not "".join([first.strip(":. "), *command.body]).strip()


def orders_for(request: SeatRequest, command: Command) -> str:
    live = request.live
    if not request.sees_all:
        raise TurnpostError("This game has no gamesmaster, so nobody may touch another's orders.")
    request.need_running()
    named, first = values.addressees(command.text, live.match.players)
    if len(named) > 1:
        raise TurnpostError("Give one side's orders at a time.")
    seat = values.side(named[0], live.match.players)
    asked = contents.read("\n".join([first.lstrip(":. "), *command.body]), sides=live.match.players)
    receipt = open_sheet(live, seat)
    waiting = [order.text for order in receipt.sheet.orders if order.for_gm]
    receipt.amend(asked)
    if receipt.changed:
        if not receipt.answering and live.match.stage in ("resolving", "interrupted"):
            raise TurnpostError("The turn is being played. Mend it when its draft comes.")
        if not receipt.answering and seat not in live.turn.owing:
            raise TurnpostError(f"No orders are owed by {live.side(seat)} this turn.")
        if not receipt.refused and not asked.named("delete", "void"):
            left = [o for o in receipt.sheet.orders if o.for_gm and o.text in waiting]
            receipt.remove(left[: len(receipt.read)])  # each new order takes the place of one
        receipt.drop_held([])
        _enter(receipt, go_on=bool(asked.named("continue")))
    context = {**receipt.context(), "replies": receipt.faults, "ignored": receipt.ignored}
    request.answer("receipt", "receipt", context)
    request.sheet_trouble = request.sheet_trouble or bool(receipt.refused or receipt.faults)
    return ""


def enter_held(request: SeatRequest, lines: list[HeldLine]) -> None:
    """Players' lines that the GM has accepted. The turn is then played again."""
    live = request.live
    if not lines:
        return
    if live.match.stage != "draft" or not request.current:
        request.replies.append(Reply("", _OLD_DRAFT, done=False))
    elif request.doubt:
        request.held += [replace(line, doubt=request.doubt, label="", kept=False) for line in lines]
    else:
        for _, group in groupby(lines, lambda line: (line.seat, line.stamp, line.letter)):
            _enter_held(request, list(group))


def _enter_held(request: SeatRequest, lines: list[HeldLine]) -> None:
    live, seat, stamp = request.live, lines[0].seat, lines[0].stamp
    try:
        for_turn = stamp == live.turn.stamp
        receipt = open_sheet(live, seat) if for_turn else reopen_answer(live, stamp)
    except TurnpostError as error:
        request.replies.append(Reply(lines[0].text, str(error), done=False))
        return
    receipt.amend(Contents(texts=["\n\n".join(line.choices[0].text for line in lines)]))
    request.replies += [Reply(order.text, order.message, done=False) for order in receipt.refused]
    if receipt.changed:
        refused = {order.text for order in receipt.refused}
        entered = [line for line in lines if line.choices[0].text not in refused]
        held_lines.settle(live, entered)
        _enter(receipt, go_on=True)
        request.redraft = True
        news = f"Entered for {live.side(seat)}: "
        request.replies += [Reply("", news + line.choices[0].text) for line in entered]


def _enter(receipt: Receipt, go_on: bool) -> None:
    live = receipt.live
    receipt.enter(go_on)
    live.turn.mended = live.match.stage == "draft"
    context = {**receipt.context(), "by_gm": True, "refused": []}
    held = live.held(receipt.seat) if context["until"] else []
    live.write(receipt.seat, "receipt", "receipt", context, held=held)
