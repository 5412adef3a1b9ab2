"""Answering a line of `turnpost adjudicate`: the next position, and what became of each order."""

from collections.abc import Iterable
from typing import Any

from msgspec import json

from turnpost.games import wording
from turnpost.games.diplomacy import prose
from turnpost.games.diplomacy.adjudicate.question import Question
from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.endings import NEWS
from turnpost.games.diplomacy.judging import phases
from turnpost.games.diplomacy.judging.editions import EDITIONS
from turnpost.games.diplomacy.judging.results import Result, Why
from turnpost.games.diplomacy.order import UnitOrder


def write(board: Board, question: Question) -> str:
    given = [
        (power, order)
        for power, readings in question.orders.items()
        for _, order in readings
        if isinstance(order, UnitOrder)
    ]
    played = phases.play(board, EDITIONS[question.edition], question.position, given)
    after, results = played.after, iter(played.results)
    entries = {
        power: [
            _unread(text, order) if isinstance(order, str) else _entry(board, text, next(results))
            for text, order in readings
        ]
        for power, readings in question.orders.items()
    }
    dislodged: dict[str, dict[str, tuple[str, ...]]] = {}
    for _, each in sorted(after.dislodged.items()):
        dislodged.setdefault(each.unit.power, {})[str(each.unit)] = each.retreats
    fields = {
        "phase": after.when.code,
        "edition": question.edition,
        "units": _by_power((unit.power, unit) for _, unit in sorted(after.units.items())),
        "centres": _by_power((owner, at) for at, owner in sorted(after.centres.items())),
        "dislodged": dict(sorted(dislodged.items())),
        "disbanded": _by_power((unit.power, unit) for unit in played.disbanded),
        "results": dict(sorted(entries.items())),
    }
    if winner := phases.winner(board, after):
        fields["winner"] = winner
    return json.encode(fields).decode()


def _by_power(owned: Iterable[tuple[str, object]]) -> dict[str, list[str]]:
    by_power: dict[str, list[str]] = {}
    for power, each in owned:
        by_power.setdefault(power, []).append(str(each))
    return dict(sorted(by_power.items()))


def _entry(board: Board, text: str, result: Result) -> dict[str, Any]:
    entry: dict[str, Any] = {"order": text, "succeeded": result.why is None}
    if result.why:
        entry["illegal"] = result.illegal
        entry["reason"] = result.why.reason
        entry["why"] = _why(board, result, result.why)
    if result.dislodged_by:
        entry["dislodged_by"] = result.dislodged_by
    return entry


def _why(board: Board, result: Result, why: Why) -> str:
    if result.illegal:
        return prose.refusal(board, result.order, why)
    sentence: str = wording.macros(NEWS).failures[why.reason]
    return sentence.format(place=board.labels[why.place], ours=why.strength, theirs=why.against)


def _unread(text: str, why: str) -> dict[str, Any]:
    return {"order": text, "succeeded": False, "illegal": True, "reason": "unreadable", "why": why}
