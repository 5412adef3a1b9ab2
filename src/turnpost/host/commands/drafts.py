"""The GM's hand on a turn: APPROVE, REJECT, RULE, REPLAY, ROLLBACK and END."""

from turnpost.errors import TurnpostError
from turnpost.games.extras import Edits
from turnpost.host.commands import asking
from turnpost.host.desk.grammar import Command
from turnpost.host.desk.visit import Visit
from turnpost.host.play import letters, replay, turns
from turnpost.host.play.table import Table
from turnpost.text import fold


def need_draft(visit: Visit, command: Command) -> None:
    visit.need_running()
    if not visit.sees_all:
        raise TurnpostError("This game has no gamesmaster, and so no drafts.")
    if visit.table.match.stage != "draft":
        turn = visit.table.match.turn
        raise TurnpostError(f"No draft is waiting, so nothing has changed. This is turn {turn}.")


def need_newest_draft(visit: Visit, command: Command) -> None:
    need_draft(visit, command)
    if not visit.table.is_current(visit.seat, visit.stamp_of(command)):
        raise TurnpostError(
            "Your letter was not a reply to the newest draft, so nothing was approved. "
            "REPORT sends that draft again."
        )


def need_played(visit: Visit, command: Command) -> None:
    if not visit.sees_all or visit.table.match.stage not in ("resolving", "ruling", "interrupted"):
        need_draft(visit, command)


def need_published(visit: Visit, command: Command) -> None:
    visit.need_running()
    if not visit.sees_all:
        raise TurnpostError("This game has no gamesmaster, so its turns stand as they fell.")
    if visit.table.match.turn < 2:
        raise TurnpostError("No turn has been published yet.")


def approve(visit: Visit, command: Command) -> str:
    table, match = visit.table, visit.table.match
    if visit.redraft:
        raise TurnpostError("Your letter makes a new draft. Read it, and approve that one.")
    if table.turn.mended:
        raise TurnpostError("You have changed orders since this draft was made. Reply REPLAY.")
    if visit.failed or visit.sheet_trouble or visit.held:
        raise TurnpostError(
            "Something else in your letter failed or is held, so the draft still waits."
        )
    played = match.turn
    turns.publish(table)
    sent = f"Turn {played} is published, and the reports are on their way."
    if match.outcome:
        return f"{sent} The game is over. {match.outcome}"
    return f"{sent} Turn {match.turn} closes on {match.settings.schedule.show(match.deadline)}."


def reject(visit: Visit, command: Command) -> str:
    table = visit.table
    turns.reopen(table, at_least=table.match.deadline)
    _tell_reopened(table, rolled_back=False, reason=command.text)
    return _reopened(visit)


def asks_for_edits(visit: Visit, command: Command) -> bool:
    return fold(command.text) == "help" and isinstance(visit.table.game, Edits)


def rule(visit: Visit, command: Command) -> str:
    table = visit.table
    if asks_for_edits(visit, command):
        return asking.explain(visit, "rule")
    dice = replay.dice_of(table.match.seed, table.turn)
    state = replay.ruled(table.game, turns.draft_state(table), command.text, dice)
    table.turn.rulings.append(command.text)
    table.turn.draft, visit.redraft = replay.pack(state), True
    return f'Ruled: "{command.text}".'


def replay_(visit: Visit, command: Command) -> str:
    if visit.sheet_trouble:
        raise TurnpostError("Some of your orders were refused. Put them right, then send REPLAY.")
    turns.replay_turn(visit.table)
    dice = ", with the same dice" if visit.table.rolls_dice else ""
    return f"Turn {visit.table.match.turn} is being played again{dice}. A new draft follows."


def rollback(visit: Visit, command: Command) -> str:
    table, match = visit.table, visit.table.match
    turns.roll_back(table)
    _tell_reopened(table, rolled_back=True)
    for name, seat in match.players.items():
        if seat.joined:
            letters.send_report(table, name, match.turn)
    return _reopened(visit)


def end(visit: Visit, command: Command) -> str:
    visit.need_unfinished()
    # Many people close a letter with that word, as older judges asked them to.
    if command.line.strip() != visit.letter.text.strip() and not command.confirmed:
        visit.hold(command, "weighty")
        return ""
    turns.end(visit.table, "The gamesmaster has called it off.")
    visit.answered = True
    return ""


def _tell_reopened(table: Table, rolled_back: bool, reason: str = "") -> None:
    turn = table.turn
    for name, seat in table.match.players.items():
        if seat.joined:
            own = {"owes": name in turn.owing, "moved": name in turn.sheets}
            context = {"rolled_back": rolled_back, "reason": reason, **own}
            table.write(name, "notice", "notices/reopened", context, clock=turn.stamp)


def _reopened(visit: Visit) -> str:
    match = visit.table.match
    dice = ", the dice will be new," if visit.table.rolls_dice else ""
    return (
        f"Turn {match.turn} is open again until {match.settings.schedule.show(match.deadline)}. "
        f"The orders are kept{dice} and the players have been told."
    )
