"""Every command: who may give it, and what it belongs to.

A command is a function that returns its part of the answer, or raises TurnpostError before it has
changed anything. grammars/commands.lark has the wording, and parts/topics.txt the HELP.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeVar

from turnpost.host.commands import (
    creating,
    deadlines,
    drafts,
    game_questions,
    gm_orders,
    joining,
    maps,
    preferences,
    press,
    public_questions,
    readiness,
    seat_changes,
    seat_questions,
    settings,
    votes,
    watching,
)
from turnpost.host.commands.request import Request
from turnpost.host.commands.seat_request import SeatRequest
from turnpost.host.parsing.grammar import SETTINGS, Command
from turnpost.host.parsing.other_judges import LACKING

T = TypeVar("T")
_Handler = Callable[[SeatRequest, Command], T]
Scope = Literal[
    "question",  # it changes nothing, so it is always answered, to the seat's own address
    "game",  # it needs a proven sender, and belongs to no turn
    "turn",  # it also belongs to the turn of the letter that it answers
    "stage",  # and within that turn, to that letter's prompt or draft
]


class Entry(NamedTuple):
    run: _Handler[str]
    scope: Scope
    topic: str = ""  # a delayed letter must not undo a later one on the same topic
    need: _Handler[None] | None = None  # refuses it before it is run or held
    only_asks: _Handler[bool] | None = None  # whether this one is a question


ANYONE: dict[str, Callable[[Request, Command], str]] = {
    "help": public_questions.help_,
    "rules": public_questions.rules,
    "list": public_questions.list_,
    "catalogue": public_questions.catalogue_,
    "signon": joining.signon,
    "create": creating.create,
    LACKING: public_questions.lacking,
    "record": public_questions.record,
    "history": game_questions.history,
    "summary": game_questions.summary,
    "observe": watching.observe,
    "standby": watching.standby,
    "unobserve": watching.unobserve,
}
# What a player's commands do for someone with no seat, in reply to an observer's letter.
OBSERVER: dict[str, Callable[[Request, Command], str]] = {
    "status": game_questions.listing,
    "report": game_questions.report,
    "map": game_questions.map_,
    "resign": watching.unobserve,
}
EITHER = {
    "status": Entry(seat_questions.status, "question"),
    "report": Entry(seat_questions.report, "question"),
    "map": Entry(maps.map_, "question"),
    "address": Entry(seat_changes.address, "game"),
    "press": Entry(press.press, "game"),
}
PLAYER = {
    "join": Entry(joining.join, "game"),
    "prefer": Entry(preferences.prefer, "game", "prefer", preferences.need_lot),
    "ready": Entry(readiness.ready, "stage", "ready", readiness.need_sound_letter),
    "wait": Entry(readiness.wait, "game", "ready", readiness.need_open),
    "absence": Entry(deadlines.absence, "game", "absence"),
    "draw": Entry(votes.draw, "stage", "draw", readiness.need_open),
    "concede": Entry(votes.concede, "stage", "concede", readiness.need_open),
    "resign": Entry(seat_changes.resign, "game"),
}
GAMESMASTER = {
    "process": Entry(deadlines.process, "stage", "deadline", deadlines.need_processable),
    "extend": Entry(deadlines.extend, "stage", "deadline", deadlines.need_extendable),
    "pause": Entry(deadlines.pause, "game", "pause"),
    "resume": Entry(deadlines.resume, "game", "pause"),
    "approve": Entry(drafts.approve, "stage", need=drafts.need_newest_draft),
    "reject": Entry(drafts.reject, "stage", need=drafts.need_played),
    "rule": Entry(drafts.rule, "stage", need=drafts.need_draft, only_asks=drafts.asks_for_edits),
    "replay": Entry(drafts.replay_, "stage", need=drafts.need_draft),
    "rollback": Entry(drafts.rollback, "stage", need=drafts.need_published),
    "end": Entry(drafts.end, "turn"),
    "orders_for": Entry(
        gm_orders.orders_for, "stage", "orders", only_asks=gm_orders.asks_for_sheet
    ),
    "note": Entry(press.note, "game"),
    **{name: Entry(settings.change, "game", f"setting {name}") for name in SETTINGS},
    "player": Entry(seat_changes.replace, "turn", "seats"),
    "replace": Entry(seat_changes.replace, "turn", "seats"),
}
