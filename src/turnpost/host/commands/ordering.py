"""Orders and answers, with DELETE, CLEAR, CHECK, ORDERS and CONTINUE; and the GM's ORDERS FOR."""

from turnpost.errors import TurnpostError
from turnpost.host.commands.sheets import Receipt, open_sheet
from turnpost.host.desk import script, values
from turnpost.host.desk.grammar import SHEET_EDITS, Command
from turnpost.host.desk.script import Script
from turnpost.host.desk.visit import Reply, Visit
from turnpost.host.play import resolving, seats
from turnpost.host.play.table import Table


def take_orders(visit: Visit, asked: Script) -> Receipt | None:
    """Enter, hold or turn away a player's orders. The receipt is sent after the other commands."""
    edits, wanted = asked.named(*SHEET_EDITS), asked.named("orders", "check")
    if not (asked.texts or edits or wanted):
        return None
    receipt = open_sheet(visit.table, visit.seat)
    receipt.amend(asked)
    visit.ignored += receipt.ignored
    if not (receipt.read or edits):
        visit.replies += receipt.faults
        visit.sheet_trouble = bool(receipt.faults)
        chat = not asked.commands and visit.current and visit.table.match.stage != "forming"
        return receipt if wanted or chat else None
    if asked.named("check"):
        receipt.standing = "checked"
        visit.replies += receipt.faults
        return receipt
    visit.sheet_trouble = True
    try:
        _need_owing(visit, receipt, asked)
    except TurnpostError as error:
        visit.replies.append(Reply("", f"No orders were taken from your letter. {error}", False))
        return None
    if not (visit.proven and visit.current):
        visit.held += [*(edit.line for edit in edits), *"\n\n".join(asked.texts).splitlines(), ""]
        return None
    visit.replies += receipt.faults
    visit.sheet_trouble = bool(receipt.refused or receipt.faults)
    if not receipt.answering and not visit.table.before_deadline(visit.arrived):
        visit.table.note_late(visit.seat, done=receipt.changed and not visit.sheet_trouble)
    _enter(visit.table, receipt, go_on=bool(asked.named("continue")))
    if receipt.changed:
        seats.note_move(visit.table, visit.seat)
    waiting = visit.table.turn.for_gm.get(visit.seat)
    if waiting and any(order.for_gm for order in receipt.read):
        visit.table.tell_gm("ruling", {"owner": visit.seat, "orders": waiting})
    return receipt


def orders_for(visit: Visit, command: Command) -> str:
    table = visit.table
    if not visit.sees_all:
        raise TurnpostError("This game has no gamesmaster, so nobody may touch another's orders.")
    visit.need_running()
    named, first = values.addressees(command.text, table.match.players)
    if len(named) > 1:
        raise TurnpostError("Give one side's orders at a time.")
    seat = values.side(named[0], table.match.players)
    asked = script.read("\n".join([first.lstrip(":. "), *command.body]))
    receipt = open_sheet(table, seat)
    waiting = [order.text for order in receipt.sheet.orders if order.for_gm]
    receipt.amend(asked)
    if receipt.changed:
        if not receipt.answering and table.match.stage not in ("collecting", "grace", "ruling"):
            raise TurnpostError("The turn has been played. REJECT opens it to orders again.")
        if not receipt.answering and seat not in table.turn.owing:
            raise TurnpostError(f"No orders are owed by {table.side(seat)} this turn.")
        if not receipt.refused and not asked.named("delete", "void"):
            left = [o for o in receipt.sheet.orders if o.for_gm and o.text in waiting]
            receipt.remove(left[: len(receipt.read)])  # each new order takes the place of one
        _enter(table, receipt, go_on=bool(asked.named("continue")))
        own = {"by_gm": True, "refused": []}
        table.write(seat, "receipt", "receipt", {**receipt.context(), **own})
    context = {**receipt.context(), "replies": receipt.faults, "ignored": receipt.ignored}
    visit.answer("receipt", "receipt", context)
    visit.sheet_trouble = visit.sheet_trouble or bool(receipt.refused or receipt.faults)
    return ""


def _need_owing(visit: Visit, receipt: Receipt, asked: Script) -> None:
    table, seat = visit.table, visit.seat
    visit.need_unfinished()
    visit.need_joined()
    visit.need_running()
    if question := table.question(seat):
        if not table.in_time(visit.arrived, question.answer_by, question.stamp):
            raise TurnpostError("The time to answer had run out.")
        return
    visit.need_open()
    if seat not in table.turn.owing:
        raise TurnpostError(" ".join(["You owe no orders this turn.", *receipt.sheet.notes]))
    if asked.named("continue") and not receipt.read and len(asked.named(*SHEET_EDITS)) == 1:
        raise TurnpostError("CONTINUE answers an interrupt, and none is waiting for you.")


def _enter(table: Table, receipt: Receipt, go_on: bool) -> None:
    seat, turn = receipt.seat, table.turn
    if question := table.question(seat):
        if (receipt.refused or receipt.faults or not receipt.read) and not go_on:
            question.so_far, receipt.standing = receipt.sheet, "retry"
        else:
            resolving.answer(table, question, receipt.sheet)
            receipt.standing = "answered"
    elif receipt.changed:
        turn.sheets[seat], receipt.standing = receipt.sheet, "entered"
        if seat in turn.by_bot:
            turn.by_bot.remove(seat)
        if table.match.stage == "ruling" and not turn.for_gm:
            table.enter("resolving")
