"""Remarks beside an order, such as "(should bounce)", which can be set aside without doubt."""

import re

from turnpost.games.diplomacy.orders.suggest.cues import ASIDE, CONDITIONS, NEGATIONS
from turnpost.games.diplomacy.orders.words import UNITS, Lexicon

# What adjudicators and web sites print after an order.
_RESULT = re.compile(
    r"(?:[ -]+>)? +(?:(?:succeeds|fails|resolved|bounced)\.?"
    r"|(?:(?:bounced with|dislodged from) [\w/]+ \([0-9]+ against [0-9]+\)\.? *)+"
    r"|convoy path taken: [\w -]+\.?|failed because \w+: [\w -]+ failed\.?)$",
    re.IGNORECASE,
)
# After a whole move, such a remark gives its purpose, whatever place it names.
_PURPOSE = re.compile(
    r"\W(?:to |should |will )?(?:bounce|block|cover|cut|defend|guard|prepare|protect)s? ",
    re.IGNORECASE,
)
_SECOND_THOUGHTS = frozenset(
    {"?", "maybe", "perhaps", "possibly", "probably", "example", "old", "was", "last", "previous"}
    | {"next", "later", "only", "wrong", "ignore", "delete", "scratch", "void", "oops", "instead"}
    | {"spring", "fall", "autumn", "winter", "or", "else", "otherwise", "overland"}
)
_DOUBTS = CONDITIONS | NEGATIONS | _SECOND_THOUGHTS
_NO_PART = 'The remark "{}" is not part of the order.'
_RETREATS = "Retreats are asked for when they fall due, so the list {} is not kept."


def set_aside(lexicon: Lexicon, line: str) -> tuple[str, tuple[str, ...]]:
    """The line without them, and a warning for each."""
    warnings = []
    if result := _RESULT.search(line):
        warnings.append(_NO_PART.format(result[0].strip()))
        line = line[: result.start()]

    def without(found: re.Match[str]) -> str:
        before, words = lexicon.words(line[: found.start()])[-2:], lexicon.words(found[0])
        if not (before and words) or before[-1].terminal in UNITS:  # as in "F(Blk)"
            return found[0]
        terminals, texts = [word.terminal for word in words], {word.text for word in words}
        purpose = [w.terminal for w in before] == ["_TO", "PLACE"] and _PURPOSE.match(found[0])
        naming = {"PLACE", "NAME"} & {*terminals} and not purpose
        if terminals[0] in ("_RETREAT", "_R") and "PLACE" in terminals:
            warnings.append(_RETREATS.format(found[0]))
        elif "" in terminals and not (texts & _DOUBTS or naming):
            warnings.append(_NO_PART.format(found[0]))
        else:
            return found[0]
        return " "

    return " ".join(ASIDE.sub(without, line).split()), tuple(warnings)
