"""Who may give each command, and the order in which a letter is obeyed.

A command is a function that returns its part of the answer, or raises TurnpostError before it has
changed anything. grammars/commands.lark has the wording, and parts/topics.txt the HELP.
"""

from collections.abc import Callable

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM
from turnpost.host.commands import (
    asking,
    creating,
    drafts,
    joining,
    ordering,
    pacing,
    press,
    seating,
    settings,
    slips,
    standing,
)
from turnpost.host.desk.grammar import SETTINGS, SHEET_EDITS, Command
from turnpost.host.desk.script import Script
from turnpost.host.desk.visit import NOT_JOINED, Call, Reply, Visit
from turnpost.host.play import turns

MOST_COMMANDS = 50

_ANYONE: dict[str, Callable[[Call, Command], str]] = {
    "help": asking.help_,
    "rules": asking.rules,
    "list": asking.list_,
    "catalogue": asking.catalogue_,
    "signon": joining.signon,
    "create": creating.create,
}
_EITHER: dict[str, Callable[[Visit, Command], str]] = {
    "status": standing.status,
    "report": standing.report,
    "address": seating.address,
    "confirm": seating.confirm,
    "press": press.press,
}
_PLAYER: dict[str, Callable[[Visit, Command], str]] = {
    "join": joining.join,
    "ready": pacing.ready,
    "wait": pacing.wait,
    "absence": pacing.absence,
    "draw": seating.draw,
    "resign": seating.resign,
}
_GM: dict[str, Callable[[Visit, Command], str]] = {
    "process": pacing.process,
    "extend": pacing.extend,
    "pause": pacing.pause,
    "resume": pacing.resume,
    "approve": drafts.approve,
    "reject": drafts.reject,
    "rule": drafts.rule,
    "rollback": drafts.rollback,
    "end": drafts.end,
    "orders_for": ordering.orders_for,
    "note": press.note,
    **dict.fromkeys(SETTINGS, settings.change),
    "player": seating.replace,
    "replace": seating.replace,
}
_SHEET = (*SHEET_EDITS, "check", "orders")  # these are dealt with together with the orders
# READY must know whether the rest of the letter stood, and after RESIGN there is no seat.
_LATE = {"ready": 1, "wait": 1, "resign": 2}
_HARMLESS = ("status", "report", "confirm")  # they change nothing, and answer the seat's address


def is_public(command: Command) -> bool:
    return command.name in _ANYONE


def is_for_gm(command: Command) -> bool:
    return command.name in _GM


def obey(call: Call, script: Script) -> None:
    """Do what the letter asks and answer it."""
    if script.unread:
        note = "Nothing below SIGNOFF was read: " + " / ".join(script.unread)[:300]
        call.replies.append(Reply("SIGNOFF", note))
    if len(script.commands) > MOST_COMMANDS:
        refusal = f"A letter may hold {MOST_COMMANDS} commands at most, so nothing was done."
        call.replies.append(Reply("", refusal, done=False))
    elif isinstance(call, Visit) and call.seat != GM:
        _obey_player(call, script)
    else:
        call.ignored += script.rest
        slips.point_out(call, _not_given(call, script))
        # APPROVE goes last, so that it can tell whether the rest of the letter stood.
        for command in sorted(script.commands, key=lambda command: command.name == "approve"):
            _attempt(call, command)
        if isinstance(call, Visit):
            _announce(call)
    call.finish()


def _announce(visit: Visit) -> None:
    """What the GM has changed goes out once, however many lines it took."""
    if visit.settings:
        visit.table.tell_players("settings", {"line": "; ".join(visit.settings)})
    if visit.redraft and visit.table.match.stage == "draft":
        turns.offer_draft(visit.table)
        visit.replies.append(Reply("", "A new draft follows."))


def _obey_player(visit: Visit, script: Script) -> None:
    checking = bool(script.named("check"))
    for command in script.named("join"):
        _attempt(visit, command)
    receipt = ordering.take_orders(visit, script)
    slips.point_out(visit, _not_given(visit, script))
    for command in sorted(script.commands, key=lambda command: _LATE.get(command.name, 0)):
        if command.name in (*_SHEET, "join"):
            continue
        if checking and command.name not in (*_ANYONE, *_HARMLESS):
            refusal = "With CHECK, nothing in a letter is acted on."
            visit.replies.append(Reply(command.line, refusal, done=False))
        elif not _attempt(visit, command) and command.name in ("press", "draw", "absence"):
            pacing.note_slip(visit)
    _ask_to_join(visit, script)
    if receipt:
        receipt.send(visit)


def _ask_to_join(visit: Visit, script: Script) -> None:
    match = visit.table.match
    settled = match.seats[visit.seat].joined or script.named("join", "resign")
    told = any("JOIN" in reply.text for reply in visit.replies)
    if not (settled or told or match.stage == "over"):
        visit.replies.append(Reply("", NOT_JOINED, done=bool(script.commands)))


def _attempt(call: Call, command: Command) -> bool:
    """False if it was refused."""
    changes = call.office.db.conn.total_changes
    try:
        if text := _run(call, command):
            call.replies.append(Reply(command.line, text))
    except TurnpostError as error:
        if call.office.db.conn.total_changes != changes:
            raise  # it is half done, as when a map cannot be drawn, so the letter is set aside
        call.replies.append(Reply(command.line, str(error), done=False))
        return False
    return True


def _run(call: Call, command: Command) -> str:
    name = command.name
    if name in _ANYONE:
        return _ANYONE[name](call, command)
    if not isinstance(call, Visit):
        new = " For a new game, send the whole CREATE with this under it." * (name in SETTINGS)
        raise TurnpostError(
            "This belongs to a game. Send it as a reply to one of the judge's letters from that "
            f"game, from the address that the letter went to.{new}"
        )
    run = _EITHER.get(name) or (_GM if call.seat == GM else _PLAYER).get(name)
    if run is None and name in _SHEET:
        raise TurnpostError("Put ORDERS FOR and a side on the line above it.")
    if run is None:
        raise TurnpostError(f"Only {'the gamesmaster' if name in _GM else 'a player'} can do that.")
    stale = name == "approve" and not call.current
    if call.proven or name in _HARMLESS or stale:
        return run(call, command)
    call.held += command.lines
    return ""


def _not_given(call: Call, script: Script) -> set[str]:
    """The commands that a line of chat may have been meant for."""
    names = {"help", "list", "signon", "create"}
    if isinstance(call, Visit):
        names |= {"status", "confirm", *(_GM if call.seat == GM else _PLAYER)}
        if call.seat != GM and call.table.question(call.seat):
            names.add("continue")
    return names - {"rule", "note", "orders_for"} - {command.name for command in script.commands}
