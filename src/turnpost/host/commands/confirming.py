"""CONFIRM and DELETE, for the held lines that the answered letter shows.

An accepted line joins the letter as if it had been typed there, so it meets the same checks.
"""

import re
from itertools import groupby

from msgspec.structs import replace

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM
from turnpost.host.commands import gm_orders
from turnpost.host.commands.request import Reply
from turnpost.host.commands.seat_request import SeatRequest
from turnpost.host.parsing import contents
from turnpost.host.parsing.contents import Contents
from turnpost.host.parsing.grammar import Command
from turnpost.host.play import held_lines
from turnpost.host.store import tokens
from turnpost.host.store.records import HeldLine
from turnpost.text import fold, listed

_NOTHING = (
    "There was nothing to confirm. CONFIRM works once, as a reply to the letter that asks for it."
)
_ELSEWHERE = (
    "The letter that you answered shows no line that is still held, so nothing was confirmed. "
    "Send it again in reply to this one."
)
_QUALIFIED = (
    'Your line "{}" may change what that means, so nothing was confirmed. Name what you want on '
    'one line, as in "CONFIRM A2, C".'
)
_EXCEPTING = {"no", "not", "but", "except", "only", "without"}
_STILL_HELD = (
    "What you wrote before is still held. To go ahead with it, reply CONFIRM, on a line by "
    "itself, to the letter that showed it."
)


def settles(asked: Contents) -> bool:
    return any(command.name == "confirm" or command.words("LABEL") for command in asked.commands)


def take(request: SeatRequest, asked: Contents) -> None:
    """Put the accepted lines into what the letter asks, and take CONFIRM out of it."""
    shown = _still_held(request)
    if not settles(asked):
        if not asked.commands and any(not _is_kept(request, line) for line in shown):
            request.replies.append(Reply("", _STILL_HELD))
        return
    # Labels are used again, so the present ones count only if the answered letter had none.
    plain = request.token and request.token.shared and request.current
    droppable = request.held_with_turn() if plain else shown
    dropped = [] if request.doubt or request.checking else _dropped(request, asked, droppable)
    accepted = _accepted(request, asked, [line for line in shown if line not in dropped])
    if request.command_trouble:  # a bare CONFIRM might enter the very line that was to be dropped
        accepted = []
    if not (request.doubt or request.checking):
        if not asked.texts:
            apart = [line.written for line in accepted if line.doubt == "unproven"]
            request.speaks_for = max(apart, default=0)
        _settle(request, shown, accepted, dropped)
    theirs = [line for line in accepted if line.seat != request.seat]
    gm_orders.enter_held(request, theirs)
    _add_to_contents(request, asked, [line for line in accepted if line not in theirs])


def _still_held(request: SeatRequest) -> list[HeldLine]:
    """A line that is kept with its turn is shown by many letters, and settled by any of them."""
    shown = request.token.shown if request.token else ()
    return [line for line in shown if not line.kept or _is_kept(request, line)]


def _is_kept(request: SeatRequest, line: HeldLine) -> bool:
    live = request.live
    if not line.kept or line.turn > live.match.turn:
        return False
    return held_lines.is_among(line, live.turn_numbered(line.turn).held)


def _dropped(request: SeatRequest, asked: Contents, shown: list[HeldLine]) -> list[HeldLine]:
    dropped = []
    for command in [each for each in asked.named("delete") if each.words("LABEL")]:
        try:
            dropped += [_find(shown, word) for word in command.words("LABEL")]
        except TurnpostError as error:
            _refuse(request, command, str(error))
        if not command.has("range"):
            asked.commands.remove(command)
    if dropped:
        labels = listed(dict.fromkeys(line.label for line in dropped))
        request.replies.append(Reply("", f"Dropped, and not entered: {labels}."))
    return dropped


def _accepted(request: SeatRequest, asked: Contents, shown: list[HeldLine]) -> list[HeldLine]:
    """Each with only the choice that was picked. A bare CONFIRM picks the first of the others."""
    picks: dict[HeldLine, int] = {}
    for command in asked.take("confirm"):
        if not shown:
            _confirm_nothing(request, command)
            break
        if remark := next(filter(_may_qualify, asked.rest), None):
            _refuse(request, command, _QUALIFIED.format(remark))
            break
        try:
            picks = dict.fromkeys([] if command.words("LABEL") else shown, 0) | picks
            picks |= _picks(shown, command.words("LABEL"))
        except TurnpostError as error:
            _refuse(request, command, str(error))
    return [replace(line, choices=(line.choices[picks[line]],)) for line in shown if line in picks]


def _confirm_nothing(request: SeatRequest, command: Command) -> None:
    """READY or APPROVE must not go ahead as if lines had been entered."""
    live = request.live
    if request.held_with_turn():
        _refuse(request, command, _ELSEWHERE)
    elif command.words("LABEL") or (
        request.sees_all and live.match.stage == "draft" and held_lines.for_draft(live)[0]
    ):
        _refuse(request, command, _NOTHING)
    else:
        request.replies.append(Reply(command.line, _NOTHING))


def _may_qualify(line: str) -> bool:
    """As "A2" or "but not B" does, on a line under CONFIRM."""
    words = fold(line).split()
    labels = bool(words) and all(re.fullmatch(r"[a-z]\d?|and", word) for word in words)
    return labels or (len(words) <= 6 and ":" not in line and not _EXCEPTING.isdisjoint(words))


def _picks(shown: list[HeldLine], words: list[str]) -> dict[HeldLine, int]:
    picks: dict[HeldLine, int] = {}
    for word in words:
        line = _find(shown, word)
        at = int(word[-1]) - 1 if word[-1].isdigit() else 0
        if not 0 <= at < len(line.choices):
            raise TurnpostError(f"{line.label} has no choice {word.upper()}.")
        if picks.setdefault(line, at) != at:
            raise TurnpostError(f"Pick one choice for {line.label}.")
    return picks


def _find(lines: list[HeldLine], word: str) -> HeldLine:
    label = word.upper().rstrip("0123456789")
    for line in lines:
        if line.label == label:
            return line
    raise TurnpostError(f"The letter that you answered shows no line {label} that is still held.")


def _refuse(request: SeatRequest, command: Command, why: str) -> None:
    request.replies.append(Reply(command.line, why, done=False))
    request.command_trouble = True


def _settle(
    request: SeatRequest, shown: list[HeldLine], accepted: list[HeldLine], dropped: list[HeldLine]
) -> None:
    live, seen, done = request.live, request.live.seen(request.seat), [*accepted, *dropped]
    if not (done and request.token):
        return
    tokens.show_only(request.services.db, request.token, [line for line in shown if line.kept])
    left = [line for line in shown if not line.kept and not held_lines.is_among(line, done)]
    request.held += [replace(line, label="") for line in left]
    seen.forget(line.text for line in accepted)
    seen.add([line.text for line in dropped], for_good=True)
    # A line that is confirmed too late stays where the GM will see it.
    if request.current and request.being_asked:
        request.settled = any(held_lines.is_among(line, live.held(request.seat)) for line in done)
        held_lines.settle(live, done)
    elif request.current and request.seat == GM and live.match.stage == "draft":
        held_lines.decline(live, dropped)


def _add_to_contents(request: SeatRequest, asked: Contents, accepted: list[HeldLine]) -> None:
    commands, texts = [], []
    player, sides = "" if request.seat == GM else request.seat, request.live.match.players
    for _, lines in groupby(accepted, lambda line: line.letter):
        orders = []
        for line in lines:
            text = line.choices[0].text
            part = Contents(texts=[text]) if line.is_order else contents.read(text, player, sides)
            for command in part.commands:
                command.accepted = line
            commands += part.commands
            orders += part.texts
            if line.is_order and line.turn != request.live.match.turn:
                request.written_for = line.written_for or line.turn
        texts += ["\n\n".join(orders)] if orders else []
    asked.commands[:0], asked.texts[:0] = commands, texts
    if dropping := [command for command in commands if command.words("LABEL")]:
        # An unproven DELETE, now confirmed, is of the lines that are held with the turn.
        _settle(request, [], [], _dropped(request, Contents(dropping), request.held_with_turn()))
        asked.commands[:] = [c for c in asked.commands if c not in dropping or c.has("range")]
