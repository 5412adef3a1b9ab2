"""CONFIRM and DELETE, for the held lines that the answered letter shows.

An accepted line joins the letter as if it had been typed there, so it meets the same checks.
"""

from itertools import groupby

from msgspec.structs import replace

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM
from turnpost.host.commands import mending
from turnpost.host.desk import script
from turnpost.host.desk.grammar import Command
from turnpost.host.desk.script import Script
from turnpost.host.desk.visit import Reply, Visit
from turnpost.host.play import holding
from turnpost.host.store import tokens
from turnpost.host.store.records import HeldLine
from turnpost.text import listed

_NOTHING = (
    "There was nothing to confirm, so nothing has changed. CONFIRM works once, as a reply to the "
    "letter that asks for it."
)
_STILL_HELD = (
    "What you wrote before is still held. To go ahead with it, reply CONFIRM, on a line by "
    "itself, to the letter that showed it."
)


def settles(asked: Script) -> bool:
    return any(command.name == "confirm" or command.words("LABEL") for command in asked.commands)


def take(visit: Visit, asked: Script) -> None:
    """Put the accepted lines into the script, and take CONFIRM out of it."""
    shown = _still_held(visit)
    if not settles(asked):
        if not asked.commands and any(not _is_kept(visit, line) for line in shown):
            visit.replies.append(Reply("", _STILL_HELD))
        return
    dropped = [] if visit.doubt or visit.checking else _dropped(visit, asked, shown)
    accepted = _accepted(visit, asked, [line for line in shown if line not in dropped])
    if visit.slipped:  # a bare CONFIRM might enter the very line that was meant to be set aside
        accepted = []
    if not (visit.doubt or visit.checking):
        _settle(visit, shown, accepted, dropped)
    theirs = [line for line in accepted if line.seat != visit.seat]
    mending.enter_held(visit, theirs)
    _add_to_script(visit, asked, [line for line in accepted if line not in theirs])


def _still_held(visit: Visit) -> list[HeldLine]:
    """A line that is kept with its turn is shown by many letters, and settled by any of them."""
    shown = visit.token.shown if visit.token else ()
    return [line for line in shown if not line.kept or _is_kept(visit, line)]


def _is_kept(visit: Visit, line: HeldLine) -> bool:
    table = visit.table
    if not line.kept or line.turn > table.match.turn:
        return False
    return holding.is_among(line, table.turn_numbered(line.turn).held)


def _dropped(visit: Visit, asked: Script, shown: list[HeldLine]) -> list[HeldLine]:
    dropped = []
    for command in [each for each in asked.named("delete") if each.words("LABEL")]:
        lines = [*shown, *visit.held_with_turn()]
        try:
            dropped += [_find(lines, word) for word in command.words("LABEL")]
        except TurnpostError as error:
            _refuse(visit, command, str(error))
        if not command.has("range"):
            asked.commands.remove(command)
    if dropped:
        labels = listed(dict.fromkeys(line.label for line in dropped))
        visit.replies.append(Reply("", f"Dropped, and not entered: {labels}."))
    return dropped


def _accepted(visit: Visit, asked: Script, shown: list[HeldLine]) -> list[HeldLine]:
    """Each with only the choice that was picked. A bare CONFIRM picks the first of the others."""
    picks: dict[HeldLine, int] = {}
    commands = asked.named("confirm")
    asked.commands[:] = [command for command in asked.commands if command not in commands]
    for command in commands:
        if not shown:
            visit.replies.append(Reply(command.line, _NOTHING))
            break
        try:
            picks = dict.fromkeys([] if command.words("LABEL") else shown, 0) | picks
            picks |= _picks(shown, command.words("LABEL"))
        except TurnpostError as error:
            _refuse(visit, command, str(error))
    return [replace(line, choices=(line.choices[picks[line]],)) for line in shown if line in picks]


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
    raise TurnpostError(f"No line {label} is held in the letter that you answered.")


def _refuse(visit: Visit, command: Command, why: str) -> None:
    visit.replies.append(Reply(command.line, why, done=False))
    visit.slipped = True


def _settle(
    visit: Visit, shown: list[HeldLine], accepted: list[HeldLine], dropped: list[HeldLine]
) -> None:
    table, seen, done = visit.table, visit.table.seen(visit.seat), [*accepted, *dropped]
    if not (done and visit.token):
        return
    tokens.spend(visit.office.db, visit.token)
    left = [line for line in shown if not line.kept and not holding.is_among(line, done)]
    visit.held += [replace(line, label="") for line in left]
    seen.forget(line.text for line in accepted)
    seen.add([line.text for line in dropped], for_good=True)
    # A line that is confirmed too late stays where the GM will see it.
    if visit.current and visit.being_asked:
        visit.settled = any(holding.is_among(line, table.held(visit.seat)) for line in done)
        holding.settle(table, done)


def _add_to_script(visit: Visit, asked: Script, accepted: list[HeldLine]) -> None:
    commands, texts = [], []
    player, sides = "" if visit.seat == GM else visit.seat, visit.table.match.players
    for _, lines in groupby(accepted, lambda line: line.letter):
        orders = []
        for line in lines:
            text = line.choices[0].text
            part = Script(texts=[text]) if line.is_order else script.read(text, player, sides)
            for command in part.commands:
                command.accepted = line
            commands += part.commands
            orders += part.texts
            if line.is_order and line.turn != visit.table.match.turn:
                visit.written_for = line.written_for or line.turn
        texts += ["\n\n".join(orders)] if orders else []
    asked.commands[:0], asked.texts[:0] = commands, texts
    if dropping := [command for command in commands if command.words("LABEL")]:
        # An unproven DELETE, now confirmed, is of the lines that are held with the turn.
        _settle(visit, [], [], _dropped(visit, Script(dropping), []))
        asked.commands[:] = [c for c in asked.commands if c not in dropping or c.has("range")]
