"""An order for a later phase: what it means, and how a receipt shows it."""

from collections.abc import Iterable

from msgspec import Struct, json

from turnpost.games.contract import Order as Entry
from turnpost.games.diplomacy import prose
from turnpost.games.diplomacy.ahead import condition
from turnpost.games.diplomacy.ahead.condition import Condition
from turnpost.games.diplomacy.board import Board, space_of
from turnpost.games.diplomacy.order import UnitOrder
from turnpost.games.diplomacy.position import When


class Plan(Struct, frozen=True, omit_defaults=True):
    when: When
    choices: tuple[UnitOrder, ...]  # the first that is legal then is entered
    only_if: Condition | None = None

    @property
    def space(self) -> str:
        return space_of(self.choices[0].at)


def plans_of(entries: Iterable[Entry]) -> list[Plan]:
    return [json.decode(entry.meaning, type=Plan) for entry in entries]


def text(board: Board, when: When, only_if: Condition | None, words: str) -> str:
    """It names its phase and its condition, so it means the same wherever it is read again."""
    opening = f"If {condition.written(board, only_if)}: " if only_if else ""
    return f"[{when.name}] {opening}{words}"


def entry(board: Board, plan: Plan, words: str = "") -> Entry:
    """`words` are the player's own, if they give the whole order."""
    words = words if words and not plan.choices[1:] else _written(board, plan.choices)
    return Entry(
        text(board, plan.when, plan.only_if, words),
        "standard",
        reading=_reading(board, plan),
        meaning=json.encode(plan).decode(),
        later=plan.when.name,
    )


def _written(board: Board, choices: tuple[UnitOrder, ...]) -> str:
    first, *others = (prose.written(board.labels, order) for order in choices)
    if choices[0].verb == "retreat":
        others = [board.labels[order.to] or "disband" for order in choices[1:]]
    return " or ".join([first, *others])


def _reading(board: Board, plan: Plan) -> str:
    first, *others = (prose.reading(board, order).rstrip(".") for order in plan.choices)
    tests = [condition.written(board, plan.only_if)] if plan.only_if else []
    if plan.when.step == "R":
        tests.append("it is dislodged")
        places = (board.labels[order.to] for order in plan.choices[1:])
        others = [f"to {place}" if place else "is disbanded" for place in places]
    orders = ", or else ".join(each[0].lower() + each[1:] for each in (first, *others))
    only_if = f"if {', and if '.join(tests)}, " if tests else ""
    return f"In {plan.when.name}, {only_if}{orders}."
