"""Separating a letter's commands from the rest of its lines, which may be orders."""

import re
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby, repeat

from turnpost.host.parsing import blocks, other_judges
from turnpost.host.parsing.grammar import Command, bare, parse
from turnpost.post.letter import Line
from turnpost.text import fold

_PHASE = re.compile(r"\W{0,9}phase\W+\w", re.IGNORECASE)
_LOOSE_PRESS = re.compile(r"pres+\b\W*(?:to\b\W*)?", re.IGNORECASE)


@dataclass
class Contents:
    commands: list[Command] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)  # the rest, a letter each: held ones come first
    unread: list[str] = field(default_factory=list)  # whatever stands below SIGNOFF
    doubtful_commands: list[tuple[Command, Line]] = field(default_factory=list)  # with first lines
    doubtful_paragraphs: list[list[Line]] = field(default_factory=list)  # each with its sure lines

    def named(self, *names: str) -> list[Command]:
        return [command for command in self.commands if command.name in names]

    def take(self, *names: str) -> list[Command]:
        """Those commands, which are then no longer among the letter's."""
        taken = self.named(*names)
        self.commands[:] = [command for command in self.commands if command.name not in names]
        return taken

    @property
    def rest(self) -> list[str]:
        return [line.strip() for text in self.texts for line in text.split("\n") if line.strip()]

    @property
    def doubtful_lines(self) -> list[Line]:
        return [line for paragraph in self.doubtful_paragraphs for line in paragraph if line.doubt]


def read(text: str, seat: str = "", sides: Collection[str] = ()) -> Contents:
    """Give a player's seat, since a line that is a command from the GM may be a heading to them."""
    return read_lines([Line(line) for line in text.split("\n")], seat, sides)


def read_lines(lines: Sequence[Line], seat: str = "", sides: Collection[str] = ()) -> Contents:
    """Sure and doubtful lines are read apart, so that neither can swallow the other."""
    commands, rest, unread = _parted([x.text * (not x.doubt) for x in lines], seat, sides)
    doubtful = [line.text * bool(line.doubt) for line in lines]
    doubted, others, below = _parted(doubtful[: len(rest)], seat, sides)
    left = "\n".join(rest).strip("\n")
    remaining = [
        Line(sure or other, line.doubt)
        for line, sure, other in zip(lines, rest, chain(others, repeat("")), strict=False)
    ]
    unread += [*below, *(line.strip() for line in doubtful[len(rest) :] if line.strip())]
    return Contents(
        [*commands.values()],
        [left] if left.strip() else [],
        unread,
        [(command, lines[at]) for at, command in doubted.items()],
        [paragraph for paragraph in _paragraphs(remaining) if any(x.doubt for x in paragraph)],
    )


def _paragraphs(lines: list[Line]) -> Iterator[list[Line]]:
    """A signature is a paragraph of its own, however close it stands."""
    for (blank, _), group in groupby(lines, lambda x: (not x.text.strip(), x.doubt == "signature")):
        if not blank:
            yield list(group)


def _parted(
    written: list[str], seat: str, sides: Collection[str]
) -> tuple[dict[int, Command], list[str], list[str]]:
    """The commands by line number; the lines, blank where those stood; and any below SIGNOFF."""
    lines = deque(written)
    commands: dict[int, Command] = {}
    rest: list[str] = []
    under_phase = False
    looks_left = 50  # each may run to the end of the letter
    while lines:
        line = lines.popleft()
        command = blocks.command_under(rest[-1] if rest else "", line, sides) if line else None
        if command is None and looks_left and _LOOSE_PRESS.match(bare(line)):
            looks_left -= 1
            if blocks.closer_in(lines, sides):
                command = parse(f"PRESS TO {_LOOSE_PRESS.split(line, 1)[-1] or '(nobody)'}")
        if command is None and blocks.opens_foreign_block(rest[-1] if rest else "", line):
            command = other_judges.as_command(line)
        if command is None or (seat and command.name in ("orders_for", "note", "rule", "position")):
            heading = command and fold(command.word("TEXT")).removeprefix("the ") == fold(seat)
            rest.append("" if heading else line)
            under_phase = under_phase or bool(_PHASE.match(line))
            continue
        if command.name == "signoff":
            break
        # From a player, "Create a diversion" is more likely chat, with orders under it.
        if not (seat and command.name == "create") or blocks.setting_follows(lines):
            blocks.take(command, lines, sides)
        commands[len(rest)], command.under_phase = command, under_phase
        rest += [""] * (len(written) - len(lines) - len(rest))  # no order runs on across a command
    return commands, rest, [*filter(None, map(str.strip, lines))]
