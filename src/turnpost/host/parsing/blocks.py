"""The lines that belong to the command above them: a message, settings or a wrapped tail."""

import re
from collections import deque
from collections.abc import Collection

from turnpost.host.parsing import other_judges, values
from turnpost.host.parsing.grammar import SETTINGS, SHEET_EDITS, Command, bare, parse
from turnpost.host.store.records import entrant

_WRAP = 68  # clients break lines at 72 columns or a little more, some of them sooner
_CLOSER = re.compile(r"end[ _-]?(?:of )?(?:press|broadcast|note|orders(?:_for)?)", re.IGNORECASE)
_POSITION = re.compile(r"end[ _-]?position|position\b.*", re.IGNORECASE)
_COLOUR = "(?: (?:gr[ae]y|white|signed|anonymous(?:ly)?))?"
_OPENER = re.compile(
    rf"(?:anonymous(?:ly)? |gr[ae]y )?(?:(?:press{_COLOUR}|note) to:? |broadcast{_COLOUR}(?::|$))",
    re.IGNORECASE,
)
# These open a block only if a side follows, for "PRESS RELEASE" and "ORDERS DUE" are prose.
_LOOSE_OPENER = re.compile(
    r"(?:anonymous(?:ly)? |gr[ae]y )?"
    rf"(?:pres+{_COLOUR}:?|note) (?:from \w+ )?to\b:?"
    r"|(?:press:?|(?-i:NOTE)) (?=[\w-]+(?:(?:, ?| )[\w-]+)?(?:, ?[\w-]+)*(?::|$))|(?-i:PRESS) ",
    re.IGNORECASE,
)
_ORDERS_FOR = re.compile(r"(?:(?i:orders? for):?|ORDERS?:?) (?=[\w-]+(?: [\w-]+){0,2}(?::|$))")
_UNFINISHED = re.compile(r"(?:[,:]|\b(?:and|then|or|to|else|otherwise|is|are))$", re.IGNORECASE)


def runs_on(above: str, line: str) -> bool:
    """Whether the line is the tail of the one above, as when an order wraps before "wait"."""
    above, words = above.rstrip(), line.split()
    if not above or not words or above.endswith((".", "!", "?")):
        return False
    if words[0].isupper() and not above.isupper():
        return False
    wrapped = len(above) + 1 + len(words[0]) > _WRAP and len(above) <= 80
    return wrapped or (len(above) > 20 and words[0].islower() and bool(_UNFINISHED.search(above)))


def command_under(above: str, line: str, sides: Collection[str]) -> Command | None:
    """A side may have several words, but "Sign on the dotted line" is still prose."""
    command = None if runs_on(above, line) else parse(line)
    if not (command and sides):
        return command
    keyword = bare(line).split()[0]
    if command.game:  # any other is a command only if there is such a game: see stray_commands.py
        return command if keyword.isupper() and command.name != "observe" else None
    if command.name == "standby":  # someone with a seat can only mean an order
        return None
    if command.name == "prefer" and keyword.lower() != "set":
        return command if keyword.isupper() or entrant(1) in sides else None
    if not command.long_side:
        return command
    meant = keyword.isupper() or keyword.lower() in ("signon", "set")
    return command if meant or values.may_address(command.long_side, sides) else None


def opens_foreign_block(above: str, line: str) -> bool:
    known = other_judges.look_up(line) if 0 < len(line) < 30 else None
    return known is not None and known.kind == "block" and not runs_on(above, line)


def take(command: Command, lines: deque[str], sides: Collection[str]) -> None:
    if command.name in ("press", "note") and closer_in(lines, sides):
        while not closes_message(line := lines.popleft()):
            command.body.append(line)
        while lines and closes_message(lines[0]):  # some write two, to be sure
            lines.popleft()
        command.closer = f"END{command.name.upper()}"
    elif command.name == "press":
        if on_one_line(command):
            _take_wrapped(command, lines)
        else:
            _take_unclosed(command, lines, sides)
    elif command.name == other_judges.LACKING:
        _take_foreign(command, lines)
    elif command.name == "note":
        _take_until_command(command, lines, (), sides)
    elif command.name == "orders_for":
        _take_until_command(command, lines, SHEET_EDITS, sides)
    elif command.name == "create":
        _take_until_command(command, lines, SETTINGS, sides)
    elif command.name == "position":
        command.body += _position(lines)
        if command.body:
            command.closer = command.body.pop()
        else:
            _take_until_command(command, lines, (), sides)
    elif command.word("TEXT"):
        _unwrap(command, lines)


def on_one_line(press: Command) -> bool:
    """Whether its message begins on its own line, so that it needs no ENDPRESS."""
    message = press.text if press.has("broadcast") else press.text.partition(":")[2]
    return bool(message.strip())


def _take_foreign(command: Command, lines: deque[str]) -> None:
    """A diary may hold what look like orders, and a form ends with the word END."""
    while lines and not _signs_off(lines[0]):
        line = lines.popleft()
        if _is_closer(line) or bare(line).lower() in ("end", "enddiary"):
            command.closer = "END"
            return
        command.body.append(line)


def _take_unclosed(command: Command, lines: deque[str], sides: Collection[str]) -> None:
    """Press with no closing line at all is refused whole: nobody can tell it from orders."""
    alone = True
    while lines and not (_signs_off(lines[0]) or (alone and _is_closer(lines[0]))):
        command.body.append(line := lines.popleft())
        alone = alone and not _opens_message(line, sides)
    if lines and alone:
        command.closer = "SIGNOFF" if _signs_off(lines[0]) else lines.popleft().strip()


def _take_until_command(
    command: Command, lines: deque[str], own: tuple[str, ...], sides: Collection[str]
) -> None:
    above = command.line
    while lines:
        if _is_closer(lines[0]):
            lines.popleft()
            command.closer = f"END{command.name.upper()}"
            return
        other = command_under(above, lines[0], sides)
        if other and other.name not in own and not (command.name == "note" and other.has("yes")):
            return
        if command.name == "note" and opens_block(lines[0], sides):
            return
        command.body.append(above := lines.popleft())
        if other and other.name == "position":
            command.body += _position(lines)


def _position(lines: deque[str]) -> list[str]:
    """Down to its ENDPOSITION, if it has one: pasted text may hold what looks like a command."""
    for count, line in enumerate(lines, 1):
        if _POSITION.fullmatch(words := bare(line[:60])):
            return [lines.popleft() for _ in range(count if words[0] in "Ee" else 0)]
    return []


def setting_follows(lines: deque[str]) -> bool:
    command = parse(next((line for line in lines if line.strip()), ""))
    return command is not None and command.name in SETTINGS


def _take_wrapped(command: Command, lines: deque[str]) -> None:
    """The rest of one line of press. A line with a colon is more likely an order."""
    above = command.line
    while lines and runs_on(above, lines[0]) and ":" not in lines[0] and not parse(lines[0]):
        command.body.append(above := lines.popleft())


def _unwrap(command: Command, lines: deque[str]) -> None:
    above = command.line
    while lines and runs_on(above, lines[0]) and not parse(lines[0]):
        above = lines.popleft()
        if longer := parse(f"{command.line} {above.strip()}"):
            command.line, command.tree = longer.line, longer.tree


def closer_in(lines: deque[str], sides: Collection[str]) -> bool:
    """Whether this message is closed before another block opens."""
    for line in lines:
        if closes_message(line):
            return True
        if _opens_message(line, sides) or _signs_off(line):
            return False
    return False


def opens_block(line: str, sides: Collection[str]) -> bool:
    """Whether it is meant to, well written or not: what is under it is for some other reader."""
    return _opens_message(line, sides) or _before_a_side(_ORDERS_FOR, bare(line), sides)


def _opens_message(line: str, sides: Collection[str]) -> bool:
    words = bare(line)
    return bool(_OPENER.match(words)) or _before_a_side(_LOOSE_OPENER, words, sides)


def _before_a_side(keywords: re.Pattern[str], words: str, sides: Collection[str]) -> bool:
    found = keywords.match(words)
    return found is not None and values.may_address(words[found.end() :].strip(), sides)


def _signs_off(line: str) -> bool:
    return len(line) < 40 and bool(re.fullmatch("sign[ -]?off", bare(line), re.IGNORECASE))


def _is_closer(line: str) -> bool:
    return len(line) < 40 and bool(_CLOSER.fullmatch(bare(line)))


def closes_message(line: str) -> bool:
    """END ORDERS does not: it shows that there are orders above it."""
    return _is_closer(line) and "order" not in line.lower()
