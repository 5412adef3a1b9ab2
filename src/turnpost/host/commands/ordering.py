"""A player's orders and answers, with DELETE, CLEAR, CHECK, ORDERS and CONTINUE."""

from msgspec.structs import replace

from turnpost.errors import TurnpostError
from turnpost.games.contract import Order
from turnpost.host.commands import doubtful
from turnpost.host.commands.doubtful import Doubted
from turnpost.host.commands.sheets import Receipt, open_sheet
from turnpost.host.desk.grammar import SHEET_EDITS
from turnpost.host.desk.script import Script
from turnpost.host.desk.visit import Reply, Visit
from turnpost.host.play import holding, seats
from turnpost.host.store.records import Doubt, HeldLine

_TOO_MANY = f"{holding.MOST_HELD} lines at most can be held. Send this one again."


def has_orders(visit: Visit, asked: Script) -> bool:
    receipt = open_sheet(visit.table, visit.seat)
    receipt.amend(Script(texts=asked.texts))
    return any(order.status != "refused" or order.suggestions for order in receipt.read)


def take_orders(visit: Visit, asked: Script) -> Receipt | None:
    """Enter, hold or turn away a player's orders. The receipt is sent after the other commands."""
    edits, wanted = asked.named(*SHEET_EDITS), asked.named("orders", "check")
    doubtful.hold_commands(visit, asked)
    if not (asked.texts or asked.doubtful_paragraphs or edits or wanted or visit.settled):
        _keep_commands(visit)
        return None
    receipt = open_sheet(visit.table, visit.seat)
    doubted, parts = doubtful.orders_in(visit, receipt.view, asked)
    receipt.amend(asked, without=parts)
    visit.ignored += receipt.ignored
    doubted = _without_repeats(visit, receipt, doubted)
    if not (receipt.read or edits or doubted or visit.settled):
        _keep_commands(visit)
        visit.replies += receipt.faults
        visit.sheet_trouble = bool(receipt.faults)
        seat = visit.table.match.seats[visit.seat]
        chat = asked.texts and not asked.commands and visit.current and visit.table.match.turn
        return receipt if (wanted or chat) and (seat.joined or not visit.table.match.turn) else None
    if visit.checking:
        receipt.standing = "checked"
        receipt.would_hold = holding.labelled(_lines(visit, receipt, doubted, None))
        visit.replies += receipt.faults
        return receipt
    try:
        _need_owing(visit, receipt, asked)
    except TurnpostError as error:
        visit.replies.append(Reply("", f"No orders were taken from your letter. {error}", False))
        visit.sheet_trouble = True
        return None
    doubtful.note_own(visit, receipt.read)
    if doubt := _doubt(visit):
        _hold_all(visit, receipt, asked, doubted, doubt)
        return None
    _enter(visit, receipt, asked, doubted)
    return receipt


def _doubt(visit: Visit) -> Doubt | None:
    """Why none of the letter's orders may be entered at once."""
    if visit.doubt == "restored" and visit.current:
        return None  # to enter them again does no harm, and brings the sheet back
    if visit.doubt:
        return visit.doubt
    if not visit.current:
        return "stale"
    return "overtaken" if visit.is_overtaken("orders") else None


def _without_repeats(visit: Visit, receipt: Receipt, doubted: list[Doubted]) -> list[Doubted]:
    """What is on the sheet already, or is among the letter's sure orders, is only listed."""
    known = {order.meaning or order.text for order in (*receipt.sheet.orders, *receipt.read)}
    repeats = [each for each in doubted if (each.order.meaning or each.order.text) in known]
    visit.listed += [each.order.text for each in repeats]
    return [each for each in doubted if each not in repeats]


def _lines(
    visit: Visit, receipt: Receipt, doubted: list[Doubted], doubt: Doubt | None
) -> list[HeldLine]:
    """The orders to hold. They leave the receipt's own list, and those with no choice join it."""
    table = visit.table
    own = [
        each for each in receipt.read if each.suggestions or (doubt and each.status != "refused")
    ]
    receipt.read = [order for order in receipt.read if order not in own]
    room, lines = holding.MOST_HELD - len(table.held(visit.seat)), list[HeldLine]()
    for order, place in [*(Doubted(order, "") for order in own), *doubted]:
        if len(lines) >= room:
            receipt.read.append(Order(order.text, status="refused", message=_TOO_MANY))
        elif choices := holding.choices(table.game, receipt.view, order, receipt.may_ask_gm):
            message = order.message if order.status == "refused" else ""
            line = visit.line(order.text, doubt or ("place" if place else "meaning"), choices)
            lines.append(replace(line, place=place, message=message))
        else:
            receipt.read.append(replace(order, suggestions=()))
    return lines


def _hold_all(
    visit: Visit, receipt: Receipt, asked: Script, doubted: list[Doubted], doubt: Doubt
) -> None:
    for edit in asked.named(*SHEET_EDITS):
        visit.hold(edit, doubt)
    lines = _lines(visit, receipt, doubted, doubt)
    visit.held += lines if doubt in ("unproven", "restored") else _keep(visit, lines)
    visit.replies += receipt.faults
    visit.replies += [Reply(order.text, order.message, done=False) for order in receipt.refused]
    visit.sheet_trouble = bool(receipt.refused or receipt.faults)


def _enter(visit: Visit, receipt: Receipt, asked: Script, doubted: list[Doubted]) -> None:
    table, seat = visit.table, visit.seat
    lines = _lines(visit, receipt, doubted, None)
    cleared = table.held(seat) if asked.named("clear") else []
    table.seen(seat).add([line.text for line in cleared], for_good=True)
    visit.settled |= receipt.drop_held(cleared)
    _keep(visit, lines)
    _keep_commands(visit)
    visit.replies += receipt.faults
    visit.sheet_trouble = bool(receipt.refused or receipt.faults)
    if not receipt.answering and not table.before_deadline(visit.arrived):
        moved = receipt.changed or (visit.settled and seat in table.turn.sheets)
        table.note_late(seat, done=moved and not (visit.sheet_trouble or table.held(seat)))
    receipt.enter(go_on=bool(asked.named("continue")) and not visit.kept, settled=visit.settled)
    if receipt.changed:
        visit.note_obeyed("orders")
        seats.note_move(table, seat)
    waiting = table.turn.for_gm.get(seat)
    if waiting and any(order.for_gm for order in receipt.read):
        table.tell_gm("ruling", {"owner": seat, "orders": waiting})


def _keep(visit: Visit, lines: list[HeldLine]) -> list[HeldLine]:
    """Hold them with the turn, where reminders, grace and the GM's draft take account of them."""
    if lines:
        visit.kept = True
        seats.note_move(visit.table, visit.seat)
    return holding.keep(visit.table, visit.seat, lines)


def _keep_commands(visit: Visit) -> None:
    """A command that is in doubt for its place is settled together with the orders."""
    if visit.current and visit.being_asked:
        placed = [line for line in visit.held if line.doubt == "place"]
        visit.held = [line for line in visit.held if line not in placed]
        _keep(visit, placed)


def _need_owing(visit: Visit, receipt: Receipt, asked: Script) -> None:
    table, seat = visit.table, visit.seat
    visit.need_unfinished()
    visit.need_joined()
    visit.need_running()
    if table.question(seat):
        if not visit.being_asked:
            raise TurnpostError("The time to answer had run out.")
        return
    visit.need_open()
    if seat not in table.turn.owing:
        raise TurnpostError(" ".join(["You owe no orders this turn.", *receipt.sheet.notes]))
    if asked.named("continue") and not receipt.read and len(asked.named(*SHEET_EDITS)) == 1:
        raise TurnpostError("CONTINUE answers an interrupt, and none is waiting for you.")
