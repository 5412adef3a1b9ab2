"""Remarks beside an order, such as "(should bounce)", which can be set aside without doubt."""

import re

from turnpost.games.diplomacy.orders.cues import CONDITIONS, NEGATIONS
from turnpost.games.diplomacy.orders.words import UNITS, Lexicon

ASIDE = re.compile(r"\([^()]+\)|\[[^\[\]]+\]|\{[^{}]+\}|(?<=\s)(?:#|//|-- ).+")
_SECOND_THOUGHTS = frozenset(
    {"?", "maybe", "perhaps", "possibly", "probably", "example", "old", "was", "last", "previous"}
    | {"next", "later", "only", "wrong", "ignore", "delete", "scratch", "void", "oops", "instead"}
    | {"spring", "fall", "autumn", "winter", "or", "else", "otherwise", "overland"}
)
_DOUBTS = CONDITIONS | NEGATIONS | _SECOND_THOUGHTS
_RETREATS = "Retreats are asked for when they fall due, so the list {} is not kept."


def set_aside(lexicon: Lexicon, line: str) -> tuple[str, tuple[str, ...]]:
    """The line without them, and a warning for each."""
    warnings = []

    def without(found: re.Match[str]) -> str:
        before, words = lexicon.words(line[: found.start()])[-1:], lexicon.words(found[0])
        if not (before and words) or before[0].terminal in UNITS:  # as in "F(Blk)"
            return found[0]
        terminals, texts = [word.terminal for word in words], {word.text for word in words}
        if terminals[0] in ("_RETREAT", "_R") and "PLACE" in terminals:
            warnings.append(_RETREATS.format(found[0]))
        elif "" in terminals and not ({"PLACE", "NAME"} & {*terminals} or texts & _DOUBTS):
            warnings.append(f'The remark "{found[0]}" is not part of the order.')
        else:
            return found[0]
        return " "

    return " ".join(ASIDE.sub(without, line).split()), tuple(warnings)
