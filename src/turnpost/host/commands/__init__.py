"""Obeying a letter: in what order its commands are taken, and which of them are held."""

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM
from turnpost.host.commands import confirming, doubtful, ordering, pacing, slips
from turnpost.host.commands.registry import ANYONE, EITHER, GAMESMASTER, PLAYER, Entry
from turnpost.host.desk.grammar import SETTINGS, SHEET_EDITS, Command
from turnpost.host.desk.script import Script
from turnpost.host.desk.visit import NOT_JOINED, Call, Reply, Visit
from turnpost.host.play import turns
from turnpost.host.store.records import Doubt

MOST_COMMANDS = 50
MOST_SLOW = 2  # of those that draw a map or load a game

_SLOW = ("report", "rules", "create")
_SHEET = (*SHEET_EDITS, "check", "orders")  # these are dealt with together with the orders
# These must know whether the rest of the letter stood, and after RESIGN there is no seat.
_LATE = {"ready": 1, "wait": 1, "resign": 2, "replay": 1, "approve": 2}


def is_public(command: Command) -> bool:
    return command.name in ANYONE


def is_for_gm(command: Command) -> bool:
    return command.name in GAMESMASTER


def obey(call: Call, script: Script) -> None:
    """Do what the letter asks and answer it."""
    if script.unread:
        note = "Nothing below SIGNOFF was read: " + " / ".join(script.unread)[:300]
        call.replies.append(Reply("SIGNOFF", note))
    if len(script.commands) > MOST_COMMANDS:
        refusal = f"A letter may hold {MOST_COMMANDS} commands at most, so nothing was done."
        call.replies.append(Reply("", refusal, done=False))
    elif not isinstance(call, Visit):
        doubtful.list_all(call, script)
        _obey_commands(call, script)
    else:
        confirming.take(call, script)
        if call.seat == GM:
            _obey_gm(call, script)
        else:
            _obey_player(call, script)
    call.finish()


def _obey_commands(call: Call, script: Script) -> None:
    call.ignored += script.rest
    slips.point_out(call, _not_given(call, script))
    # What a letter was written for is judged before its own commands move the game on.
    for command, doubt in [(each, _doubt(call, each)) for each in _in_order(call, script)]:
        _attempt(call, command, doubt)


def _obey_gm(visit: Visit, script: Script) -> None:
    """What the GM has changed goes out once, however many lines it took."""
    table = visit.table
    doubtful.hold_commands(visit, script)
    doubtful.list_lines(visit, script.doubtful_lines)
    _obey_commands(visit, script)
    if visit.settings:
        table.tell_players("settings", {"line": "; ".join(visit.settings)})
    if visit.redraft and table.match.stage == "draft":
        if table.turn.mended:
            turns.replay_turn(table)
        else:
            turns.offer_draft(table)
        visit.replies.append(Reply("", "A new draft follows."))


def _obey_player(visit: Visit, script: Script) -> None:
    for command in script.named("join")[:1]:
        _attempt(visit, command, _doubt(visit, command))
    receipt = ordering.take_orders(visit, script)
    slips.point_out(visit, _not_given(visit, script))
    for command in _in_order(visit, script):
        if command.name in (*_SHEET, "join"):
            continue
        if visit.checking and command.name not in (*ANYONE, "status", "report"):
            refusal = "With CHECK, nothing in a letter is acted on."
            visit.replies.append(Reply(command.line, refusal, done=False))
        elif not _attempt(visit, command, _doubt(visit, command)):
            pacing.note_slip(visit, command)
    if visit.settled:
        pacing.ready_if_settled(visit)
    _ask_to_join(visit, script)
    if receipt:
        receipt.send(visit)


def _in_order(call: Call, script: Script) -> list[Command]:
    """A repeated command is done once, where it last stands."""
    last = {command.gist: command for command in script.commands}
    commands = [command for command in script.commands if last[command.gist] is command]
    surplus = [command for command in commands if command.name in _SLOW][MOST_SLOW:]
    for command in surplus:
        refusal = f"One letter gets {MOST_SLOW} reports or rulebooks at most. Please write again."
        call.replies.append(Reply(command.line, refusal, done=False))
        commands.remove(command)
    return sorted(commands, key=lambda command: _LATE.get(command.name, 0))


def _ask_to_join(visit: Visit, script: Script) -> None:
    match = visit.table.match
    settled = match.seats[visit.seat].joined or script.named("join", "resign")
    told = any("JOIN" in reply.text for reply in visit.replies)
    if not (settled or told or match.stage == "over"):
        visit.replies.append(Reply("", NOT_JOINED, done=bool(script.commands)))


def _entry(visit: Visit, command: Command) -> Entry | None:
    return EITHER.get(command.name) or (GAMESMASTER if visit.seat == GM else PLAYER).get(
        command.name
    )


def _doubt(call: Call, command: Command) -> Doubt | None:
    """Why the command must be held, if it must."""
    if not isinstance(call, Visit) or not (entry := _entry(call, command)):
        return None
    if entry.scope == "question" or (entry.only_asks and entry.only_asks(call, command)):
        return None
    if call.doubt:
        return call.doubt
    table, stamp = call.table, call.stamp_of(command)
    turn = command.accepted.turn if command.accepted else call.written_for
    undoing = command.name == "rollback" and stamp == table.match.published
    if entry.scope == "stage" and not (table.is_current(call.seat, stamp) or undoing):
        return "stale"
    if entry.scope == "turn" and turn != max(table.match.turn, 1):
        return "stale"
    return "overtaken" if entry.topic and call.is_overtaken(entry.topic) else None


def _attempt(call: Call, command: Command, doubt: Doubt | None) -> bool:
    """False if it was refused."""
    changes = call.office.db.conn.total_changes
    try:
        if text := _run(call, command, doubt):
            call.replies.append(Reply(command.line, text))
    except TurnpostError as error:
        if call.office.db.conn.total_changes != changes:
            raise  # it is half done, as when a map cannot be drawn, so the letter is set aside
        call.replies.append(Reply(command.line, str(error), done=False))
        return False
    return True


def _run(call: Call, command: Command, doubt: Doubt | None) -> str:
    name = command.name
    if name in ANYONE:
        return ANYONE[name](call, command)
    if not isinstance(call, Visit):
        new = " For a new game, send the whole CREATE with this under it." * (name in SETTINGS)
        raise TurnpostError(
            "This belongs to a game. Send it as a reply to one of the judge's letters from that "
            f"game, from the address that the letter went to.{new}"
        )
    entry = _entry(call, command)
    if entry is None and name in _SHEET:
        raise TurnpostError("Put ORDERS FOR and a side on the line above it.")
    if entry is None:
        raise TurnpostError(
            f"Only {'the gamesmaster' if is_for_gm(command) else 'a player'} can do that."
        )
    asks = bool(entry.only_asks and entry.only_asks(call, command))
    # A held line above it may be what makes it possible.
    if entry.need and not asks and not (doubt and call.held and name != "approve"):
        entry.need(call, command)
    if doubt:
        call.hold(command, doubt)
        return ""
    text = entry.run(call, command)
    if entry.topic and not asks:
        call.note_obeyed(entry.topic)
    return text


def _not_given(call: Call, script: Script) -> set[str]:
    """The commands that a line of chat may have been meant for."""
    names = {"help", "list", "signon", "create"}
    if isinstance(call, Visit):
        names |= {"status", "confirm", *(GAMESMASTER if call.seat == GM else PLAYER)}
        if call.seat != GM and call.table.question(call.seat):
            names.add("continue")
    return names - {"rule", "note", "orders_for"} - {command.name for command in script.commands}
