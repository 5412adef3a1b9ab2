"""Obeying a letter: in what order its commands are taken, and which of them are held."""

import re

from turnpost.errors import TurnpostError
from turnpost.games import lines
from turnpost.games.contract import GM
from turnpost.host.commands import (
    confirming,
    doubtful_lines,
    drafts,
    near_misses,
    player_orders,
    readiness,
    stray_commands,
)
from turnpost.host.commands.registry import ANYONE, EITHER, GAMESMASTER, OBSERVER, PLAYER, Entry
from turnpost.host.commands.request import Reply, Request
from turnpost.host.commands.seat_request import NOT_JOINED, SeatRequest
from turnpost.host.parsing.contents import Contents
from turnpost.host.parsing.grammar import SETTINGS, SHEET_EDITS, Command
from turnpost.host.play import turns
from turnpost.host.store import tokens
from turnpost.host.store.records import Doubt

MOST_COMMANDS = 50
MOST_SLOW = 2  # of those that draw a map or load a game
LONG_LETTER = 3000  # characters; reading one is work enough without those

_NO_SEAT = (
    "The letter that you answered is not for a seat that you now hold. If you have resigned or "
    "been replaced, SIGNON asks for a seat and OBSERVE follows the game. If you still play, answer "
    "the judge's latest letter."
)
_THE_REST = "Your letter is answered separately, but some of its lines were not acted on."
_NAME = re.compile(r"[^\W\d]{2,}(?: [^\W\d]{2,})?\W?")
_SLOW = ("report", "map", "history", "summary", "rules", "create")
_SHEET = (*SHEET_EDITS, "check", "orders")  # these are dealt with together with the orders
# These must know whether the rest of the letter stood, and after RESIGN there is no seat.
_LATE = {"ready": 1, "wait": 1, "resign": 2, "replay": 1, "approve": 2}


def obey(request: Request, asked: Contents) -> None:
    """Do what the letter asks and answer it."""
    if asked.unread:
        note = "Nothing below SIGNOFF was read: " + " / ".join(asked.unread)[:300]
        request.replies.append(Reply("SIGNOFF", note))
    stray_commands.take_out(request, asked)
    if len(asked.commands) > MOST_COMMANDS:
        refusal = f"A letter may hold {MOST_COMMANDS} commands at most, so nothing was done."
        request.replies.append(Reply("", refusal, done=False))
    elif not isinstance(request, SeatRequest):
        doubtful_lines.list_all(request, asked)
        _obey_commands(request, asked)
        _list_the_rest(request, asked)
    else:
        confirming.take(request, asked)
        if request.seat == GM:
            _obey_gm(request, asked)
        else:
            _obey_player(request, asked)
    request.finish()


def _obey_commands(request: Request, asked: Contents) -> None:
    request.ignored += asked.rest
    near_misses.point_out(request, _not_given(request, asked))
    # What a letter was written for is judged before its own commands move the game on.
    for command, doubt in [(each, _doubt(request, each)) for each in _in_order(request, asked)]:
        _attempt(request, command, doubt)


def _list_the_rest(request: Request, asked: Contents) -> None:
    """A confirmation or a welcome has no list of ignored lines, so they get a letter of their own.

    A greeting or a name is not worth one.
    """
    unsaid = [line for line in asked.rest if not lines.is_courteous(line)]
    unsaid = [line for line in unsaid if not (line.istitle() and _NAME.fullmatch(line))]
    if request.answered and not request.replies and (unsaid or asked.doubtful_commands):
        request.replies.append(Reply("", _THE_REST))


def _obey_gm(request: SeatRequest, asked: Contents) -> None:
    """What the GM has changed goes out once, however many lines it took."""
    live = request.live
    doubtful_lines.hold_commands(request, asked)
    doubtful_lines.list_lines(request, asked.doubtful_lines)
    _obey_commands(request, asked)
    if request.settings:
        live.tell_players("settings", {"line": "; ".join(request.settings)})
    if request.redraft and live.match.stage == "draft":
        if live.turn.mended:
            turns.replay_turn(live)
        else:
            turns.offer_draft(live)
        request.replies.append(Reply("", drafts.draft_follows(live)))


def _obey_player(request: SeatRequest, asked: Contents) -> None:
    # The last JOIN sets off the lot, so it must know whether its PREFER stood.
    first = ("join",) if request.checking else ("prefer", "join")
    for command in [each for name in first for each in asked.named(name)[-1:]]:
        if not _attempt(request, command, _doubt(request, command)):
            readiness.note_refusal(request, command)
    receipt = player_orders.take_orders(request, asked)
    near_misses.point_out(request, _not_given(request, asked))
    for command in _in_order(request, asked):
        if command.name in (*_SHEET, *first):
            continue
        if request.checking and command.name not in (*ANYONE, "status", "report", "map"):
            refusal = "With CHECK, nothing in a letter is acted on."
            request.replies.append(Reply(command.line, refusal, done=False))
        elif not _attempt(request, command, _doubt(request, command)):
            readiness.note_refusal(request, command)
    player_orders.keep_commands(request)
    if request.settled:
        readiness.ready_if_settled(request)
    _ask_to_join(request, asked)
    if receipt:
        receipt.send(request)


def _in_order(request: Request, asked: Contents) -> list[Command]:
    """A repeated command is done once, where it last stands."""
    last = {command.gist: command for command in asked.commands}
    commands = [command for command in asked.commands if last[command.gist] is command]
    for command in _too_slow(request, asked, commands):
        refusal = f"Ask for this in a short letter by itself. It may ask for {MOST_SLOW} at most."
        request.replies.append(Reply(command.line, refusal, done=False))
        commands.remove(command)
    late = _LATE
    if isinstance(request, SeatRequest) and request.live.match.unchecked:
        late = {**_LATE, "resume": 3}  # it lets the secrets go, so the seats are mended first
    return sorted(commands, key=lambda command: late.get(command.name, 0))


def _too_slow(request: Request, asked: Contents, commands: list[Command]) -> list[Command]:
    """The more that a letter takes to read, the fewer reports and rulebooks it may draw."""
    slow = [each for each in commands if each.name in _SLOW or (each.name == "list" and each.game)]
    if sum(len(line.text) for line in request.letter.lines) > LONG_LETTER:
        return [each for at, each in enumerate(slow) if at or each.name != "create"]
    return slow[1 if asked.texts and asked.doubtful_paragraphs else MOST_SLOW :]


def _ask_to_join(request: SeatRequest, asked: Contents) -> None:
    match = request.live.match
    settled = match.seats[request.seat].joined or asked.named("join", "resign")
    if not (settled or request.told_to_join or match.stage == "over"):
        request.replies.append(Reply("", NOT_JOINED, done=bool(asked.commands)))


def _entry(request: SeatRequest, command: Command) -> Entry | None:
    own = GAMESMASTER if request.seat == GM else PLAYER
    return EITHER.get(command.name) or own.get(command.name)


def _doubt(request: Request, command: Command) -> Doubt | None:
    """Why the command must be held, if it must."""
    if not isinstance(request, SeatRequest) or not (entry := _entry(request, command)):
        return None
    if entry.scope == "question" or (entry.only_asks and entry.only_asks(request, command)):
        return None
    if request.doubt and (request.doubt, command.name) != ("restored", "join"):
        return request.doubt
    if command.accepted and command.accepted.proposed:
        return None
    live, stamp = request.live, request.stamp_of(command)
    turn = command.accepted.turn if command.accepted else request.written_for
    undoing = command.name == "rollback" and stamp == live.match.published
    if entry.scope == "stage" and not (live.is_current(request.seat, stamp) or undoing):
        return "stale"
    if entry.scope == "turn" and turn != live.match.letters_turn:
        return "stale"
    return "overtaken" if entry.topic and request.is_overtaken(entry.topic) else None


def _attempt(request: Request, command: Command, doubt: Doubt | None) -> bool:
    """False if it was refused."""
    changes = request.services.db.conn.total_changes
    try:
        if text := _run(request, command, doubt):
            request.replies.append(Reply(command.line, text))
    except TurnpostError as error:
        if request.services.db.conn.total_changes != changes:
            raise  # it is half done, as when a map cannot be drawn, so the letter is set aside
        request.replies.append(Reply(command.line, str(error), done=False))
        return False
    return True


def _run(request: Request, command: Command, doubt: Doubt | None) -> str:
    name = command.name
    if name in ANYONE:
        return ANYONE[name](request, command)
    if not isinstance(request, SeatRequest):
        if name in OBSERVER and (request.is_observers or (name == "map" and command.text)):
            return OBSERVER[name](request, command)
        if request.is_observers:
            raise TurnpostError("An observer cannot do that. HELP OBSERVE says what you can do.")
        if request.seated:
            raise TurnpostError(
                "Send it again, in reply to the judge's other answer to this letter."
            )
        if tokens.secrets_in(request.letter.subject) and not request.filing.token:
            raise TurnpostError(_NO_SEAT)
        new = " For a new game, send the whole CREATE with this under it." * (name in SETTINGS)
        raise TurnpostError(
            "This belongs to a game. Send it as a reply to one of the judge's letters from that "
            f"game, from the address that the letter went to.{new}"
        )
    entry = _entry(request, command)
    if entry is None and name in _SHEET:
        raise TurnpostError("Put ORDERS FOR and a side on the line above it.")
    if entry is None:
        who = "the gamesmaster" if name in GAMESMASTER else "a player"
        raise TurnpostError(f"Only {who} can do that.")
    asks = bool(entry.only_asks and entry.only_asks(request, command))
    # The GM's held line above it, such as REJECT, may be what makes it possible.
    later = doubt and request.held and request.seat == GM and name != "approve"
    if entry.need and not (asks or later):
        entry.need(request, command)
    if doubt:
        request.hold(command, doubt)
        return ""
    text = entry.run(request, command)
    if entry.topic and not asks:
        request.note_obeyed(entry.topic)
    return text


def _not_given(request: Request, asked: Contents) -> set[str]:
    """The commands that a line of chat may have been meant for."""
    names = {"help", "list", "signon", "create"}
    if isinstance(request, SeatRequest):
        names |= {"status", "confirm", *(GAMESMASTER if request.seat == GM else PLAYER)}
        if request.seat != GM and request.live.question(request.seat):
            names.add("continue")
    given = {command.name for command in asked.commands}
    return names - given - {"rule", "note", "orders_for", "prefer"}
