"""Parting a letter's commands from the rest of its lines, which may be orders."""

import re
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, field

from turnpost.host.desk import blocks
from turnpost.host.desk.grammar import Command, bare, parse
from turnpost.text import fold

_LOOSE_PRESS = re.compile(r"pres+\b\W*(?:to\b\W*)?", re.IGNORECASE)


@dataclass
class Script:
    commands: list[Command] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)  # the rest, a letter each: held ones come first
    unread: list[str] = field(default_factory=list)  # whatever stands below SIGNOFF

    def named(self, *names: str) -> list[Command]:
        return [command for command in self.commands if command.name in names]

    @property
    def rest(self) -> list[str]:
        return [line.strip() for text in self.texts for line in text.split("\n") if line.strip()]


def read(text: str, seat: str = "", sides: Collection[str] = ()) -> Script:
    """Give a player's seat, since a line that is a command from the GM may be a heading to them."""
    lines = deque(text.split("\n"))
    commands: list[Command] = []
    rest: list[str] = []
    looks_left = 50  # each may run to the end of the letter
    while lines:
        line = lines.popleft()
        command = blocks.command_under(rest[-1] if rest else "", line, sides)
        if command is None and looks_left and _LOOSE_PRESS.match(bare(line)):
            looks_left -= 1
            if blocks.closer_in(lines, sides):
                command = parse(f"PRESS TO {_LOOSE_PRESS.split(line, 1)[-1] or '(nobody)'}")
        if command is None or (seat and command.name in ("orders_for", "note", "rule")):
            heading = command and fold(command.word("TEXT")).removeprefix("the ") == fold(seat)
            rest.append("" if heading else line)
            continue
        if command.name == "signoff":
            break
        # From a player, "Create a diversion" is more likely chat, with orders under it.
        if not (seat and command.name == "create") or blocks.setting_follows(lines):
            blocks.take(command, lines, sides)
        commands.append(command)
        rest.append("")  # no order runs on across a command
    left = "\n".join(rest).strip("\n")
    return Script(commands, [left] if left.strip() else [], [*filter(None, map(str.strip, lines))])
