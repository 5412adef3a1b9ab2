"""The GM's hand on a turn: APPROVE, REJECT, RULE, ROLLBACK and END."""

from turnpost.errors import TurnpostError
from turnpost.games.extras import Edits
from turnpost.host.commands import asking
from turnpost.host.desk.grammar import Command
from turnpost.host.desk.visit import Visit
from turnpost.host.play import letters, replay, turns
from turnpost.host.play.table import Table
from turnpost.text import fold


def approve(visit: Visit, command: Command) -> str:
    table, match = visit.table, visit.table.match
    _need_draft(visit)
    if not visit.current:
        raise TurnpostError(
            "Your letter was not a reply to the newest draft, so nothing was approved. "
            "REPORT sends that draft again."
        )
    if visit.redraft:
        raise TurnpostError("Your ruling makes a new draft. Read it, and approve that one.")
    if visit.failed or visit.sheet_trouble:
        raise TurnpostError("Something else in your letter went wrong, so the draft still waits.")
    played = match.turn
    turns.publish(table)
    sent = f"Turn {played} is published, and the reports are on their way."
    if match.outcome:
        return f"{sent} The game is over. {match.outcome}"
    return f"{sent} Turn {match.turn} closes on {match.settings.schedule.show(match.deadline)}."


def reject(visit: Visit, command: Command) -> str:
    table = visit.table
    if not visit.sees_all or table.match.stage not in ("resolving", "ruling", "interrupted"):
        _need_draft(visit)
    turns.reopen(table, at_least=table.match.deadline)
    _tell_reopened(table, rolled_back=False, reason=command.text)
    return _reopened(visit)


def rule(visit: Visit, command: Command) -> str:
    table = visit.table
    if fold(command.text) == "help" and isinstance(table.game, Edits):
        return asking.explain(visit, "rule")
    _need_draft(visit)
    state = table.game.rule(turns.draft_state(table), command.text)
    state = replay.skip_idle_phases(table.game, state, replay.dice_of(table.match.seed, table.turn))
    table.turn.rulings.append(command.text)
    table.turn.draft, visit.redraft = replay.pack(state), True
    return f'Ruled: "{command.text}".'


def rollback(visit: Visit, command: Command) -> str:
    visit.need_running()
    table, match = visit.table, visit.table.match
    if not visit.sees_all:
        raise TurnpostError("This game has no gamesmaster, so its turns stand as they fell.")
    if match.turn < 2:
        raise TurnpostError("No turn has been published yet.")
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
        visit.held += command.lines
        return ""
    turns.end(visit.table, "The gamesmaster has called it off.")
    visit.answered = True
    return ""


def _need_draft(visit: Visit) -> None:
    visit.need_running()
    if not visit.sees_all:
        raise TurnpostError("This game has no gamesmaster, and so no drafts.")
    if visit.table.match.stage != "draft":
        turn = visit.table.match.turn
        raise TurnpostError(f"No draft is waiting, so nothing has changed. This is turn {turn}.")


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
