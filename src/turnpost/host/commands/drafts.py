"""The GM's commands for a played turn: APPROVE, REJECT, RULE, REPLAY, ROLLBACK and END."""

from turnpost.errors import TurnpostError
from turnpost.games.contract import Resolved
from turnpost.host import replay
from turnpost.host.commands import public_questions
from turnpost.host.commands.seat_request import SeatRequest
from turnpost.host.parsing.grammar import Command
from turnpost.host.play import letters, turns
from turnpost.host.play.live_match import LiveMatch
from turnpost.text import fold


def need_draft(request: SeatRequest, command: Command) -> None:
    request.need_running()
    if not request.sees_all:
        raise TurnpostError("This game has no gamesmaster, and so no drafts.")
    if request.live.match.stage != "draft":
        turn = request.live.match.turn
        raise TurnpostError(f"No draft is waiting, so nothing has changed. This is turn {turn}.")


def need_newest_draft(request: SeatRequest, command: Command) -> None:
    need_draft(request, command)
    if not request.live.is_current(request.seat, request.stamp_of(command)):
        raise TurnpostError(
            "Your letter was not a reply to the newest draft, so nothing was approved. "
            "REPORT sends that draft again."
        )


def need_played(request: SeatRequest, command: Command) -> None:
    being_played = request.live.match.stage in ("resolving", "ruling", "interrupted")
    if not (request.sees_all and being_played):
        need_draft(request, command)


def need_published(request: SeatRequest, command: Command) -> None:
    request.need_running()
    if not request.sees_all:
        raise TurnpostError("This game has no gamesmaster, so its turns stand as they fell.")
    if request.live.match.turn < 2:
        raise TurnpostError("No turn has been published yet.")


def approve(request: SeatRequest, command: Command) -> str:
    live, match = request.live, request.live.match
    if request.redraft:
        raise TurnpostError("Your letter makes a new draft. Read it, and approve that one.")
    if live.turn.mended:
        raise TurnpostError("You have changed orders since this draft was made. Reply REPLAY.")
    if request.failed or request.sheet_trouble or request.held:
        raise TurnpostError(
            "Something else in your letter failed or is held, so the draft still waits."
        )
    played = match.turn
    turns.publish(live)
    sent = f"Turn {played} is published, and the reports are on their way."
    if match.outcome:
        return f"{sent} The game is over. {match.outcome}"
    return f"{sent} Turn {match.turn} closes on {match.settings.schedule.show(match.deadline)}."


def reject(request: SeatRequest, command: Command) -> str:
    live = request.live
    turns.reopen(live, at_least=live.match.deadline)
    return _tell_reopened(live, rolled_back=False, reason=command.text)


def asks_for_edits(request: SeatRequest, command: Command) -> bool:
    return fold(command.text) == "help" and bool(request.live.offered.edits)


def rule(request: SeatRequest, command: Command) -> str:
    live = request.live
    if asks_for_edits(request, command):
        return public_questions.explain(request, "rule")
    if fold(command.text) == "undo":
        return _undo_ruling(request)
    dice = replay.dice_of(live.match.seed, live.turn)
    state = replay.ruled(live.game, live.draft_state(), command.text, dice)
    live.turn.rulings.append(command.text)
    live.turn.draft, request.redraft = replay.pack(state), True
    return f'Ruled: "{command.text}".'


def _undo_ruling(request: SeatRequest) -> str:
    """The draft is made again without it, so that it leaves no trace in any report."""
    live, turn = request.live, request.live.turn
    if not turn.rulings:
        raise TurnpostError("This draft has no ruling to undo.")
    undone, request.redraft = turn.rulings.pop(), True
    result = None if turn.mended else replay.play(live.game, live.match.seed, turn)
    if isinstance(result, Resolved):
        turn.draft = replay.pack(result.state)
    else:
        turn.mended = True  # so the turn is played again, with any interrupt that it now has
    return f'Undone: "{undone}".'


def replay_(request: SeatRequest, command: Command) -> str:
    if request.sheet_trouble:
        raise TurnpostError("Some of your orders were refused. Put them right, then send REPLAY.")
    turns.replay_turn(request.live)
    dice = ", with the same dice" if request.live.rolls_dice else ""
    return f"Turn {request.live.match.turn} is played again{dice}. {draft_follows(request.live)}"


def draft_follows(live: LiveMatch) -> str:
    waits = live.match.paused_at and live.match.stage != "draft"
    return "A new draft follows when you send RESUME." if waits else "A new draft follows."


def rollback(request: SeatRequest, command: Command) -> str:
    live, match = request.live, request.live.match
    turns.roll_back(live)
    answer = _tell_reopened(live, rolled_back=True)
    for name in match.joined:
        letters.send_report(live, name, match.turn)
    return answer


def end(request: SeatRequest, command: Command) -> str:
    request.need_unfinished()
    # Many people close a letter with that word, as older judges asked them to.
    if command.line.strip() != request.letter.text.strip() and not command.confirmed:
        request.hold(command, "weighty")
        return ""
    turns.end(request.live, "The gamesmaster has called it off.")
    request.answered = True
    return ""


def _tell_reopened(live: LiveMatch, rolled_back: bool, reason: str = "") -> str:
    """Write to the players, and return the GM's answer."""
    match, turn = live.match, live.turn
    for name in match.joined:
        own = {"owes": name in turn.owing, "moved": name in turn.sheets}
        context = {"rolled_back": rolled_back, "reason": reason, **own}
        live.write(name, "notice", "notices/reopened", context, clock=turn.stamp)
    dice = ", the dice will be new," if live.rolls_dice else ""
    return (
        f"Turn {match.turn} is open again until {match.settings.schedule.show(match.deadline)}. "
        f"The orders are kept{dice} and the players have been told."
    )
