"""What to tell someone whose line was nearly a command. Such a line is never obeyed."""

import re
from collections.abc import Collection

from turnpost.host.parsing import zones
from turnpost.host.parsing.grammar import bare, parse, unread

_LONGEST = 300
_PAUSE = re.compile(r"[.;!:,](?:\s+(?!\d)|$)|\s[-\u2013\u2014]+\s|\s(?:so|but|and(?! \d))\s")
_UNDO = r"(?:scrap|scratch|cancel|remove|drop|delete|forget|ignore|withdraw|strike|undo|disregard)"
_I_WILL = r"(?:i(?:'d| would) like to |i want to |(?:can|could) you |just )?"
_OTHER_WORDS = {
    rf"{_UNDO} (?:my )?(?:orders? (?:numbers? |no )?|numbers? )?(#?\d[\d#, -]*(?:and \d+)?)": (
        r"DELETE \1"
    ),
    rf"{_UNDO} (?:all (?:of )?)?my orders|{_UNDO} all orders": "CLEAR",
    r"(?:we are |we're |all )?ready(?: now| to go| when you are)?": "READY",
    r"count me in|i(?:'m| am) in|(?:i )?accept|(?:happy|glad) to (?:join|play)": "JOIN",
    r"count me out|(?:i )?(?:quit|decline)": "RESIGN",
}
_FORMS = {
    "DEADLINE": 'Write it like "DEADLINE Friday 20:00 Europe/London" or "DEADLINE every 3 days".',
    "PLAYER": 'Write PLAYER, a side or "others", and then an address, "bot" or "open".',
}


def among_words(line: str, names: Collection[str]) -> str:
    """For a line that holds one of these commands among other words, or says it in other words."""
    for clause in _PAUSE.split(line[:_LONGEST].replace("\u2019", "'")):
        words = re.sub(rf"(?i)^{_I_WILL}", "", bare(clause))
        for pattern, wording in _OTHER_WORDS.items():
            if found := re.fullmatch(pattern, words.rstrip("?"), re.IGNORECASE):
                words = found.expand(wording)
        if (command := parse(words)) and command.name in names and not command.long_side:
            first, space, rest = bare(words).partition(" ")
            wording = f"{first.upper()}{space}{rest}"
            return f'If you mean "{wording}", write that on a line by itself.'
    return ""


def unreadable(line: str, keyword: str) -> str:
    """For a line that begins as that command does: the part of it that is at fault."""
    form = _FORMS.get(keyword, f"HELP {keyword} shows how to write it.")
    rest = unread(line)
    if rest == bare(line):
        return f"This looks like {keyword}, but cannot be read. {form}"
    if not rest and keyword in ("PLAYER", "REPLACE"):  # a side's name may have several words
        rest = " ".join(bare(line).split()[2:][-1:])
    if not rest:
        return f"This stops short. {form}"
    if keyword in ("DEADLINE", "EXTEND") and zones.nearest(rest):
        return zones.refusal(rest)
    return f'This cannot be read from "{rest[:60]}" on. {form}'
