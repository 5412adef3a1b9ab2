"""Telling orders from the rest of a letter: the Ring game's side of `lines.split`."""

import re

from turnpost.games.lines import LONGEST_ORDER
from turnpost.games.ring.orders.clerk import Clerk
from turnpost.games.ring.orders.syntax import hints
from turnpost.games.ring.orders.syntax.tree import Tree

_NAMES = {"NAME", "PLACE", "HEX", "LABEL", "RIVER", "ROAD", "ORDER", "ITEM"}
_NOUNS = {"RACE", "FORM", "DIRECTION", "SIDE", '"card'}
_COMMAND = re.compile(
    r"(march|scout|flee|pursue|ambush|attack|fly|flie|search|interrupt|rumou?r)(e?s)?"
)
_BIDDING = (
    "go", "send", "attack", "pursue", "hold", "give", "lend", "play", "discard", "reveal", "recall",
    "cancel", "wear", "drop", "take", "destroy", "release", "escape", "join", "standing",
)  # fmt: skip
_VERBS = {"MODE", *(f'"{verb}' for verb in _BIDDING)}
_ACTS = (  # steps that need no force to be addressed
    "play", "discard", "search", "recall", "reveal", "give", "offer", "pass", "appoint", "detach",
)  # fmt: skip
_HEADINGS = {'"rumor': "Rumor", '"standing': "Standing", '"interrupt': "Interrupt"}
_CONDITIONAL = re.compile(
    r"\b(if|when|whenever|once|unless|until|while|should|provided|as (soon|long) as|in case)\b",
    re.IGNORECASE,
)
_TITLE = re.compile(r"([\w']+[ ,-]+){0,3}turn #?\d+( orders)?\.?", re.IGNORECASE)
_DESIGNATED = re.compile(r"[^\s:]+( [^\s:]+){0,3}: +\w")


class Likeness:
    def __init__(self, clerk: Clerk) -> None:
        self.clerk = clerk

    def reads(self, text: str) -> bool:
        """The grammar also takes "if attacked, flee", which is only the end of an order."""
        if len(text) > LONGEST_ORDER or not self.clerk.is_english(text):
            return False
        order = self._order(text)
        if order is None or order.name != "command" or order.get("standing"):
            return True
        steps = list(order.find("step"))
        implied = order.get("case") and any(order.find("address", '"he'))  # "if Sam ..., he ..."
        return bool(implied) or _says_who(order, steps)

    def opens_order(self, text: str) -> bool:
        """Whether it begins by saying who is to act, or with what needs nobody."""
        order = self._order(text)
        if order is None or order.name != "command":
            return order is not None
        return _says_who(order, [step for step in order.find("step") if step.start == order.start])

    def resembles(self, text: str, courteous: bool) -> bool:
        """A doubtful line is refused and not ignored, since a refusal is the harder to miss."""
        row, parse = self.clerk.parsed(text)
        said = [word.text for word in row if not word.is_mark]
        found = {leaf.name for leaf in parse.phrases}
        commands = any(map(_COMMAND.fullmatch, said))
        if courteous or not said:
            after = {leaf.end + n for leaf in parse.phrases if leaf.name == "NAME" for n in (0, 1)}
            told = any(leaf.name in _VERBS and leaf.start in after for leaf in parse.phrases)
            return told or (commands and bool(found & _NAMES))
        if any(
            (leaf.name, leaf.start, leaf.end) == ("NAME", 0, len(row)) for leaf in parse.phrases
        ):
            return False  # a player signing as Saruman
        verbs = {row[leaf.start].text for leaf in parse.phrases if leaf.name in _VERBS}
        if _TITLE.fullmatch(text) and verbs <= {"turn"}:
            return False
        if commands or found & _NAMES or parse.tree:
            return True
        bids = any(leaf.start == 0 and leaf.name in _VERBS for leaf in parse.phrases)
        if bids or (found & _VERBS and (found & _NOUNS or _DESIGNATED.match(text))):
            return True
        lexicon = self.clerk.lexicon
        strange = (word for word in said[:6] if len(word) > 4 and word not in lexicon.words)
        return len(said) > 1 and any(hints.near_names(lexicon, word) for word in strange)

    def under(self, heading: str, text: str) -> str | None:
        """A heading counts if it is a kind of order, a designation or a condition."""
        row, parse = self.clerk.parsed(heading)
        order = self._order(text)
        own_kind = order is not None and (order.name != "command" or order.get("standing"))
        for leaf in parse.phrases:
            if leaf.name in _HEADINGS and leaf.end == len(row) and leaf.start <= 2:
                other = leaf.name != '"standing' and self.reads(text)
                return text if own_kind or other else f"{_HEADINGS[leaf.name]}: {text}"
        above = self._order(f"{heading} hold")
        if above is None or own_kind:
            return None
        if above.get("case"):  # "Orders for turn 3:" is a title, though it could be a condition
            return f"{heading} {text}" if _CONDITIONAL.search(heading) else None
        named = order and any(step.get("address", "dispatch") for step in order.find("step"))
        addressed = order.get("address") or named if order else _DESIGNATED.match(text)
        return f"{heading} {text}" if above.get("address", "station") and not addressed else None

    def _order(self, text: str) -> Tree | None:
        tree = self.clerk.parsed(text).parse.tree
        return tree.children[0] if tree else None


def _says_who(order: Tree, steps: list[Tree]) -> bool:
    addresses = [*order.all("address", "station"), *(a for s in steps for a in s.find("address"))]
    named = any(leaf.name != "PRONOUN" for address in addresses for leaf in address.leaves())
    return named or any(step.get(*_ACTS) for step in steps)
