"""A player's orders and answers, with DELETE, CLEAR, CHECK, ORDERS and CONTINUE."""

from msgspec.structs import replace

from turnpost.errors import TurnpostError
from turnpost.games.contract import Order
from turnpost.host.commands import doubtful_lines
from turnpost.host.commands.doubtful_lines import Doubted
from turnpost.host.commands.receipts import Receipt, open_sheet
from turnpost.host.commands.request import Reply
from turnpost.host.commands.seat_request import SeatRequest
from turnpost.host.parsing.contents import Contents
from turnpost.host.parsing.grammar import SHEET_EDITS
from turnpost.host.play import held_lines, seats
from turnpost.host.store.records import Doubt, HeldLine

_MOST_QUOTED = 2000  # characters
_NOT_OWING = "You owe no orders this turn."
_FOR_LATER = "Orders for a later phase go under a PHASE line: HELP PHASE shows how."
_TOO_MANY = f"{held_lines.MOST_HELD} lines at most can be held. Send this one again."


def has_orders(request: SeatRequest, asked: Contents) -> bool:
    """A machine's notice may be refused as an order too, but seldom with nothing else in it."""
    quoted = "\n".join(line.text for line in asked.doubtful_lines if line.doubt == "quote")
    own, other = open_sheet(request.live, request.seat), open_sheet(request.live, request.seat)
    own.amend(Contents(texts=asked.texts))
    other.amend(Contents(texts=[quoted[:_MOST_QUOTED]]))
    readable = any(order.status != "refused" or order.suggestions for order in own.read)
    return readable or other.changed or bool(own.read and not own.ignored)


def take_orders(request: SeatRequest, asked: Contents) -> Receipt | None:
    """Enter, hold or turn away a player's orders. The receipt is sent after the other commands."""
    edits, wanted = asked.named(*SHEET_EDITS), asked.named("orders", "check")
    doubtful_lines.hold_commands(request, asked)
    if not (asked.texts or asked.doubtful_paragraphs or edits or wanted or request.settled):
        _keep_placed_commands(request)
        return None
    receipt = open_sheet(request.live, request.seat)
    doubted, parts = doubtful_lines.orders_in(request, receipt.view, asked)
    receipt.amend(asked, without=parts)
    request.ignored += receipt.ignored
    doubted = _without_repeats(request, receipt, doubted)
    if not (receipt.read or edits or doubted or request.settled):
        _keep_placed_commands(request)
        request.replies += receipt.faults
        request.sheet_trouble = bool(receipt.faults)
        match = request.live.match
        chat = asked.texts and not asked.commands and request.current and match.turn
        may_see = match.seats[request.seat].joined or not match.turn
        return receipt if (wanted or chat) and may_see else None
    if request.checking:
        receipt.standing = "checked"
        receipt.would_hold = held_lines.labelled(_lines(request, receipt, doubted, None))
        request.replies += receipt.faults
        return receipt
    try:
        _need_owing(request, receipt, asked)
    except TurnpostError as error:
        request.replies.append(Reply("", f"No orders were taken from your letter. {error}", False))
        request.sheet_trouble = True
        return None
    doubtful_lines.note_own(request, receipt.read)
    if doubt := _doubt(request, asked):
        _hold_all(request, receipt, asked, doubted, doubt)
        return open_sheet(request.live, request.seat) if wanted else None
    _enter(request, receipt, asked, doubted)
    return receipt


def _doubt(request: SeatRequest, asked: Contents) -> Doubt | None:
    """Why none of the letter's orders may be entered at once."""
    # To enter orders again after a restore brings the sheet back, but its numbers may differ.
    again = request.doubt == "restored" and request.current and not asked.named("delete")
    if request.doubt and not again:
        return request.doubt
    if not request.current:
        return "stale"
    return "overtaken" if request.is_overtaken("orders") else None


def _without_repeats(
    request: SeatRequest, receipt: Receipt, doubted: list[Doubted]
) -> list[Doubted]:
    """What is on the sheet already, or is among the letter's sure orders, is only listed."""
    known = {order.meaning or order.text for order in (*receipt.sheet.orders, *receipt.read)}
    repeats = [each for each in doubted if (each.order.meaning or each.order.text) in known]
    request.listed += [each.order.text for each in repeats]
    return [each for each in doubted if each not in repeats]


def _lines(
    request: SeatRequest, receipt: Receipt, doubted: list[Doubted], doubt: Doubt | None
) -> list[HeldLine]:
    """The orders to hold. They leave the receipt's own list, and those with no choice join it."""
    live = request.live
    own = [
        each for each in receipt.read if each.suggestions or (doubt and each.status != "refused")
    ]
    receipt.read = [order for order in receipt.read if order not in own]
    room, lines = held_lines.MOST_HELD - len(live.held(request.seat)), list[HeldLine]()
    for order, place in [*(Doubted(order, "") for order in own), *doubted]:
        if len(lines) >= room:
            receipt.read.append(Order(order.text, status="refused", message=_TOO_MANY))
        elif choices := held_lines.choices(live.game, receipt.view, order, receipt.may_ask_gm):
            message = order.message if order.status == "refused" else ""
            line = request.line(order.text, doubt or ("place" if place else "meaning"), choices)
            lines.append(replace(line, place=place, message=message))
        else:
            receipt.read.append(replace(order, suggestions=()))
    return lines


def _hold_all(
    request: SeatRequest, receipt: Receipt, asked: Contents, doubted: list[Doubted], doubt: Doubt
) -> None:
    for edit in asked.named(*SHEET_EDITS):
        request.hold(edit, doubt)
    lines = _lines(request, receipt, doubted, doubt)
    request.held += (
        lines if doubt in ("unproven", "restored", "overtaken") else _keep(request, lines)
    )
    request.replies += receipt.faults
    request.replies += [Reply(order.text, order.message, done=False) for order in receipt.refused]
    request.sheet_trouble = bool(receipt.refused or receipt.faults)


def _enter(request: SeatRequest, receipt: Receipt, asked: Contents, doubted: list[Doubted]) -> None:
    live, seat = request.live, request.seat
    lines = _lines(request, receipt, doubted, None)
    cleared = live.held(seat) if asked.named("clear") else []
    live.seen(seat).add([line.text for line in cleared], for_good=True)
    request.settled |= receipt.drop_held(cleared)
    _keep(request, lines)
    _keep_placed_commands(request)
    request.replies += receipt.faults
    request.sheet_trouble = bool(receipt.refused or receipt.faults)
    if not receipt.answering and not live.before_deadline(request.arrived):
        moved = receipt.moved or (request.settled and seat in live.turn.sheets)
        live.note_late(seat, done=moved and not (request.sheet_trouble or live.held(seat)))
    receipt.enter(go_on=receipt.answering and _continues(request, asked), settled=request.settled)
    if receipt.changed:
        request.note_obeyed("orders")
        seats.note_move(live, seat)
    waiting = live.turn.for_gm.get(seat)
    if waiting and any(order.for_gm for order in receipt.read):
        live.tell_gm("ruling", {"owner": seat, "orders": waiting})


def _continues(request: SeatRequest, asked: Contents) -> bool:
    """CONTINUE waits for the held lines of its letter, as READY does."""
    live, seat = request.live, request.seat
    waiting = live.turn.ready_if_settled
    if asked.named("continue") and request.kept:
        waiting.add(seat)
        return False
    if asked.named("continue") or (seat in waiting and request.settled and not live.held(seat)):
        waiting.discard(seat)
        return bool(asked.named("continue")) or not request.sheet_trouble
    return False


def _keep(request: SeatRequest, lines: list[HeldLine]) -> list[HeldLine]:
    """Hold them with the turn, where reminders, grace and the GM's draft take account of them."""
    live, seat = request.live, request.seat
    if lines:
        request.kept = True
        seats.note_move(live, seat)
    if any(line.doubt != "stale" and line.place != "signature" for line in lines):
        request.note_obeyed("orders")  # so that no earlier letter can replace them
        if seat in live.turn.ready:  # it has since amended its orders
            live.turn.ready.remove(seat)
            live.turn.ready_if_settled.add(seat)
    return held_lines.keep(live, seat, lines)


def keep_commands(request: SeatRequest) -> None:
    """A letter's commands stay with its held orders, so that no CONFIRM does only half of it."""
    if request.kept:
        lines = [line for line in request.held if line.kept or not _stays_apart(line)]
        others = [line for line in request.held if line not in lines]
        request.held = [*held_lines.keep(request.live, request.seat, lines), *others]


def _stays_apart(line: HeldLine) -> bool:
    """These must be confirmed by themselves, and never with a CONFIRM that was meant for orders."""
    return line.doubt == "unproven" or line.command in ("resign", "address")


def _keep_placed_commands(request: SeatRequest) -> None:
    """A command that is in doubt for its place is settled together with the orders."""
    if request.current and request.being_asked:
        placed = [line for line in request.held if line.doubt == "place"]
        request.held = [line for line in request.held if line not in placed]
        _keep(request, placed)


def _need_owing(request: SeatRequest, receipt: Receipt, asked: Contents) -> None:
    live, seat = request.live, request.seat
    request.need_unfinished()
    request.need_joined()
    request.need_running()
    if live.question(seat):
        if not request.being_asked:
            raise TurnpostError("The time to answer had run out.")
        return
    request.need_open()
    for_later = any(order.later for order in (*receipt.read, *receipt.removed))
    if seat not in live.turn.owing and not (for_later or (request.settled and not receipt.read)):
        later = [_FOR_LATER] * bool(live.offered.bring_forward and receipt.read)
        raise TurnpostError(" ".join([_NOT_OWING, *receipt.sheet.notes, *later]))
    if asked.named("continue") and not receipt.read and len(asked.named(*SHEET_EDITS)) == 1:
        raise TurnpostError("CONTINUE answers an interrupt, and none is waiting for you.")
