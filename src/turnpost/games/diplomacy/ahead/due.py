"""When a phase opens: which of the orders that were sent ahead are entered, and which lapse."""

from collections.abc import Sequence

from msgspec import json
from msgspec.structs import replace

from turnpost.games.contract import Order as Entry
from turnpost.games.contract import Sheet
from turnpost.games.diplomacy import prose
from turnpost.games.diplomacy.ahead import condition, timetable
from turnpost.games.diplomacy.ahead.plan import Plan, plans_of
from turnpost.games.diplomacy.board import space_of
from turnpost.games.diplomacy.judging import adjustments
from turnpost.games.diplomacy.order import UnitOrder
from turnpost.games.diplomacy.orders.checker import UnitOrderChecker
from turnpost.games.diplomacy.position import Position
from turnpost.games.extras import Due
from turnpost.games.refusal import Refusal, need

_NOT_NEEDED = {"R": "The unit had no retreat to make.", "A": "You had no adjustment to make."}


def bring_forward(checker: UnitOrderChecker, position: Position, entries: Sequence[Entry]) -> Due:
    plans, now = dict(enumerate(plans_of(entries))), timetable.rank(position.when)
    due = [number for number, plan in plans.items() if timetable.rank(plan.when) <= now]
    orders, entered, account = list[UnitOrder](), list[Entry](), dict[int, Entry]()
    # For one unit, a condition that holds comes before none, and a later order before an earlier.
    by_right = sorted(due, key=lambda number: (plans[number].only_if is None, -number))
    for number in due if position.when.step == "A" else by_right:
        try:
            order, entry = _first_legal(checker, position, plans[number], orders)
        except Refusal as why:
            account[number] = replace(entries[number], status="refused", message=str(why))
            continue
        text = prose.written(checker.board.labels, order)
        account[number] = replace(entries[number], message=text)
        orders.append(order)
        entered.append(replace(entry, text=text, meaning=json.encode(order).decode()))
    sheet = Sheet(tuple(sorted(entered, key=lambda e: e.text)), notes=tuple(checker.notes(orders)))
    whole = len(orders) >= _owed(checker, position)
    return Due(sheet, whole, tuple(account[number] for number in due))


def _first_legal(
    checker: UnitOrderChecker, position: Position, plan: Plan, others: list[UnitOrder]
) -> tuple[UnitOrder, Entry]:
    board, step = checker.board, plan.when.step
    needed = plan.when == position.when and _owed(checker, position)
    fleeing = position.dislodged.get(plan.space)
    if step == "R" and (fleeing is None or fleeing.unit.power != checker.power):
        needed = False
    need(needed, _NOT_NEEDED.get(step, "You had no units to order."))
    if plan.only_if and not condition.holds(board, plan.only_if, position):
        raise Refusal("Its condition was not met.")
    rival = step != "A" and any(space_of(order.at) == plan.space for order in others)
    need(not rival, "Another of your orders for the unit came first.")
    whys = []
    for written in plan.choices:
        order, why = checker.check(written, others)
        if why:
            whys.append(prose.refusal(board, order, why))
        elif written.kind not in ("", order.kind) or written.other_kind not in (
            "",
            order.other_kind,
        ):
            whys.append("A unit that it names is of the other kind.")
        else:
            return checker.admit(written, others)
    raise Refusal(" ".join(dict.fromkeys(whys)))


def _owed(checker: UnitOrderChecker, position: Position) -> int:
    """How many orders the power has to give."""
    if position.when.step == "A":
        return abs(adjustments.due(checker.board, position).get(checker.power, 0))
    fleeing = [each.unit for each in position.dislodged.values()]
    units = fleeing if position.when.step == "R" else position.units.values()
    return sum(unit.power == checker.power for unit in units)
