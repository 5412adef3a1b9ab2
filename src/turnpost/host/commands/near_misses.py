"""Lines that nothing could read, but which were meant as commands, are errors and not chat."""

import difflib
from collections.abc import Collection

from turnpost.host.commands.public_questions import TOPICS
from turnpost.host.commands.request import Reply, Request
from turnpost.host.parsing import hints
from turnpost.host.parsing.grammar import bare

_MOST = 50
# These have HELP, but in a game's letters they are headings or plain words.
_KEYWORDS = [
    topic for topic in TOPICS if topic not in ("phase", "position", "victory", "stalemate")
]


def point_out(request: Request, wanted: Collection[str]) -> None:
    """`wanted` are the commands that the writer could give, and has not."""
    for line in request.ignored[:_MOST]:
        if hint := hints.among_words(line, wanted) or _misspelt(line, wanted):
            request.replies.append(Reply(line, hint, done=False))
            request.ignored.remove(line)


def _misspelt(line: str, wanted: Collection[str]) -> str:
    if not (words := bare(line).split()):
        return ""
    first = words[0].lower().rstrip(":")
    timed = first in ("deadline", "extend") and first in wanted and any(map(str.isdigit, line))
    if not (timed or words[0].isupper() or len(words) <= 2):
        return ""
    close = difflib.get_close_matches(first, _KEYWORDS, n=1, cutoff=0.85)
    return hints.unreadable(line, close[0].upper()) if close else ""
