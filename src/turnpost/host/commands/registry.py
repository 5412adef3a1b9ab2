"""Every command: who may give it, and what it belongs to.

A command is a function that returns its part of the answer, or raises TurnpostError before it has
changed anything. grammars/commands.lark has the wording, and parts/topics.txt the HELP.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

from turnpost.host.commands import (
    asking,
    creating,
    drafts,
    joining,
    mending,
    pacing,
    press,
    seating,
    settings,
    standing,
)
from turnpost.host.desk.grammar import SETTINGS, Command
from turnpost.host.desk.visit import Call, Visit

Scope = Literal[
    "question",  # it changes nothing, so it is always answered, to the seat's own address
    "game",  # it needs a proven sender, and belongs to no turn
    "turn",  # it also belongs to the turn of the letter that it answers
    "stage",  # and within that turn, to that letter's prompt or draft
]


class Entry(NamedTuple):
    run: Callable[[Visit, Command], str]
    scope: Scope
    topic: str = ""  # a delayed letter must not undo a later one on the same topic
    need: Callable[[Visit, Command], None] | None = None  # refuses it before it is run or held
    only_asks: Callable[[Visit, Command], bool] | None = None  # whether this one is a question


ANYONE: dict[str, Callable[[Call, Command], str]] = {
    "help": asking.help_,
    "rules": asking.rules,
    "list": asking.list_,
    "catalogue": asking.catalogue_,
    "signon": joining.signon,
    "create": creating.create,
}
EITHER = {
    "status": Entry(standing.status, "question"),
    "report": Entry(standing.report, "question"),
    "address": Entry(seating.address, "game"),
    "press": Entry(press.press, "game"),
}
PLAYER = {
    "join": Entry(joining.join, "game"),
    "ready": Entry(pacing.ready, "stage", "ready", pacing.need_open),
    "wait": Entry(pacing.wait, "game", "ready", pacing.need_open),
    "absence": Entry(pacing.absence, "game", "absence"),
    "draw": Entry(seating.draw, "stage", "draw", pacing.need_open),
    "resign": Entry(seating.resign, "game"),
}
GAMESMASTER = {
    "process": Entry(pacing.process, "stage", "deadline", pacing.need_processable),
    "extend": Entry(pacing.extend, "stage", "deadline", pacing.need_extendable),
    "pause": Entry(pacing.pause, "game", "pause"),
    "resume": Entry(pacing.resume, "game", "pause"),
    "approve": Entry(drafts.approve, "stage", need=drafts.need_newest_draft),
    "reject": Entry(drafts.reject, "stage", need=drafts.need_played),
    "rule": Entry(drafts.rule, "stage", need=drafts.need_draft, only_asks=drafts.asks_for_edits),
    "replay": Entry(drafts.replay_, "stage", need=drafts.need_draft),
    "rollback": Entry(drafts.rollback, "stage", need=drafts.need_published),
    "end": Entry(drafts.end, "turn"),
    "orders_for": Entry(mending.orders_for, "stage", "orders", only_asks=mending.asks_for_sheet),
    "note": Entry(press.note, "game"),
    **{name: Entry(settings.change, "game", f"setting {name}") for name in SETTINGS},
    "player": Entry(seating.replace, "turn", "seats"),
    "replace": Entry(seating.replace, "turn", "seats"),
}
