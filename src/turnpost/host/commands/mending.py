"""The GM's hand on a sheet: ORDERS FOR, and CONFIRM of the held lines in a draft."""

from itertools import groupby

from msgspec.structs import replace

from turnpost.errors import TurnpostError
from turnpost.host.commands.sheets import Receipt, open_sheet, reopen_answer
from turnpost.host.desk import script, values
from turnpost.host.desk.grammar import Command
from turnpost.host.desk.script import Script
from turnpost.host.desk.visit import Reply, Visit
from turnpost.host.play import holding
from turnpost.host.store.records import HeldLine

_OLD_DRAFT = (
    "Those lines were in an earlier draft, so nothing was entered. REPORT sends the newest."
)


def asks_for_sheet(visit: Visit, command: Command) -> bool:
    """Whether it gives no orders."""
    try:
        first = values.addressees(command.text, visit.table.match.players)[1]
    except TurnpostError:
        return True  # it will be refused, and so can change nothing
    return not "".join([first.strip(":. "), *command.body]).strip()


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
        if not receipt.answering and table.match.stage in ("resolving", "interrupted"):
            raise TurnpostError("The turn is being played. Mend it when its draft comes.")
        if not receipt.answering and seat not in table.turn.owing:
            raise TurnpostError(f"No orders are owed by {table.side(seat)} this turn.")
        if not receipt.refused and not asked.named("delete", "void"):
            left = [o for o in receipt.sheet.orders if o.for_gm and o.text in waiting]
            receipt.remove(left[: len(receipt.read)])  # each new order takes the place of one
        receipt.drop_held([])
        _enter(receipt, go_on=bool(asked.named("continue")))
    context = {**receipt.context(), "replies": receipt.faults, "ignored": receipt.ignored}
    visit.answer("receipt", "receipt", context)
    visit.sheet_trouble = visit.sheet_trouble or bool(receipt.refused or receipt.faults)
    return ""


def enter_held(visit: Visit, lines: list[HeldLine]) -> None:
    """Players' lines that the GM has accepted. The turn is then played again."""
    table = visit.table
    if not lines:
        return
    if table.match.stage != "draft" or not visit.current:
        visit.replies.append(Reply("", _OLD_DRAFT, done=False))
    elif visit.doubt:
        visit.held += [replace(line, doubt=visit.doubt, label="") for line in lines]
    else:
        for _, group in groupby(lines, lambda line: (line.seat, line.stamp, line.letter)):
            _enter_held(visit, list(group))


def _enter_held(visit: Visit, lines: list[HeldLine]) -> None:
    table, seat, stamp = visit.table, lines[0].seat, lines[0].stamp
    try:
        for_turn = stamp == table.turn.stamp
        receipt = open_sheet(table, seat) if for_turn else reopen_answer(table, stamp)
    except TurnpostError as error:
        visit.replies.append(Reply(lines[0].text, str(error), done=False))
        return
    receipt.amend(Script(texts=["\n\n".join(line.choices[0].text for line in lines)]))
    visit.replies += [Reply(order.text, order.message, done=False) for order in receipt.refused]
    if receipt.changed:
        refused = {order.text for order in receipt.refused}
        entered = [line for line in lines if line.choices[0].text not in refused]
        holding.settle(table, entered)
        _enter(receipt, go_on=True)
        visit.redraft = True
        for line in entered:
            visit.replies.append(
                Reply("", f"Entered for {table.side(seat)}: {line.choices[0].text}")
            )


def _enter(receipt: Receipt, go_on: bool) -> None:
    table = receipt.table
    receipt.enter(go_on)
    table.turn.mended = table.match.stage == "draft"
    context = {**receipt.context(), "by_gm": True, "refused": []}
    held = table.held(receipt.seat) if context["until"] else []
    table.write(receipt.seat, "receipt", "receipt", context, held=held)
