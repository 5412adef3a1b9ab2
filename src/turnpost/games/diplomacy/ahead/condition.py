"""What must be true of the position, as a phase opens, for an order to be entered."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.judging import adjustments
from turnpost.games.diplomacy.position import Position, When
from turnpost.games.diplomacy.prose import KINDS
from turnpost.games.refusal import need
from turnpost.text import counted

_WHO_IS_THERE = (
    'A centre is kept or lost only when the fall is over. Say "if I own {0}", or say who stands '
    'there, as in "if I am in {0}".'
)

Test = Literal["stands", "owns", "builds", "takes", "keeps", "arrives", "and", "or"]


class Condition(Struct, frozen=True, omit_defaults=True):
    test: Test  # `for_phase` turns "takes", "keeps" and "arrives" into "stands" or "owns"
    at: str = ""
    power: str = ""  # any, if it is not given
    kind: str = ""
    count: int | None = None  # of builds; None is at least one
    parts: tuple["Condition", ...] = ()
    negated: bool = False

    @property
    def size(self) -> int:
        return sum(part.size for part in self.parts) or 1

    @property
    def is_on_a_move(self) -> bool:
        return self.test == "arrives" or any(part.is_on_a_move for part in self.parts)


def negation(condition: Condition) -> Condition:
    return replace(condition, negated=not condition.negated)


def joined(test: Test, conditions: list[Condition]) -> Condition:
    parts = [
        part
        for each in conditions
        for part in (each.parts if each.test == test and not each.negated else [each])
    ]
    return Condition(test, parts=tuple(parts)) if parts[1:] else parts[0]


def for_phase(board: Board, condition: Condition, when: When) -> Condition:
    """To take a centre is to own it once the fall is over, and until then to stand in it."""
    counted_up = when.step == "A" or (when.season, when.step) == ("S", "M")
    test, name = condition.test, board.labels[condition.at]
    if test in ("takes", "keeps"):
        owned = counted_up and condition.at in board.centres and not condition.kind
        need(owned or test == "takes", _WHO_IS_THERE.format(name))
        test = "owns" if owned else "stands"
    test = "stands" if test == "arrives" else test
    need(test != "owns" or condition.at in board.centres, f"{name} is not a supply centre.")
    need(test != "builds" or when.step == "A", "Builds are counted only in the winter.")
    parts = tuple(for_phase(board, part, when) for part in condition.parts)
    return replace(condition, test=test, parts=parts)


def holds(board: Board, condition: Condition, position: Position) -> bool:
    parts = (holds(board, part, position) for part in condition.parts)
    match condition.test:
        case "and":
            true = all(parts)
        case "or":
            true = any(parts)
        case "owns":
            true = position.centres.get(condition.at) == condition.power
        case "builds":
            builds = max(adjustments.due(board, position).get(condition.power, 0), 0)
            true = builds > 0 if condition.count is None else builds == condition.count
        case _:
            unit = position.units.get(condition.at)
            true = unit is not None and (
                condition.power in ("", unit.power) and condition.kind in ("", unit.kind)
            )
    return true != condition.negated


def written(board: Board, condition: Condition, within: bool = False) -> str:
    """In words that read back as the same condition."""
    power, place = board.powers.get(condition.power), board.labels[condition.at]
    name, negated = power.name if power else "", condition.negated
    if condition.parts:
        text = f" {condition.test} ".join(written(board, part, True) for part in condition.parts)
        return f"not ({text})" if negated else f"({text})" if within else text
    if condition.test == "owns":
        return f"{name} {'does not own' if negated else 'owns'} {place}"
    if condition.test == "builds":
        count = condition.count
        builds = "a build" if count is None else f"exactly {counted(count, 'build')}"
        return f"{name} {'does not have' if negated else 'has'} {builds}"
    unit = f"{power.adjective if power else ''} {KINDS[condition.kind]}".lstrip()
    article = "no" if negated else "an" if unit[0] in "AEIOUa" else "a"
    return f"{article} {unit} is in {place}"
