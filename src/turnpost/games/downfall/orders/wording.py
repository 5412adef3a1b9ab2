"""Which lines of a letter are orders, for Diplomacy's `letter.read`."""

from turnpost.games import lines
from turnpost.games.diplomacy.orders.letter import under_condition
from turnpost.games.downfall.order import Order
from turnpost.games.downfall.orders.reader import Reader, Reading
from turnpost.games.downfall.orders.words import UNITS
from turnpost.games.downfall.state import Step
from turnpost.text import fold

_NAMED = {"NAME", "HORSE", "_RING"}
_SUBJECTS = {*_NAMED, "PLACE", "WAY"}
_COMMANDS = {"_SHUT", "_WAKE", "_BUILD", "_DISBAND", "_WAIVE", "_CONCEDE"}
_LEAVES = {"_ALLOW", "_FORBID"}  # which also begin "Let me know" and "Give my regards"
_SMALL_WORDS = {
    "_AND",
    "_OR",
    "_THEN",
    "_ELSE",
    "_DOWN",
    "_NOBODY",
    "_RING",
    "_AGAINST",
    "_FROM",
    "_VIA",
}


class Wording:
    def __init__(self, reader: Reader, step: Step) -> None:
        self.reader, self.step = reader, step

    def readings(self, text: str) -> list[Reading]:
        label, _, rest = text.partition(":")
        headed = rest.strip() and fold(label) in (*self.reader.lexicon.powers, "orders")
        return self.reader.line(rest.strip() if headed else text, self.step)

    def reads(self, text: str) -> bool:
        return all(isinstance(order, Order) for _, order in self.readings(text))

    def resembles(self, text: str, courteous: bool) -> bool:
        """A name alone may be a signature, and a sentence that mentions one is only talk."""
        found = [word.terminal for word in self.reader.lexicon.words(text[: lines.LONGEST_ORDER])]
        subjects = sum(terminal in _SUBJECTS for terminal in found)
        verbs = any(terminal.startswith("_") for terminal in set(found) - _SMALL_WORDS)
        if courteous or len(found) < 2:
            return subjects > 1 and verbs
        terse = len(found) < 5 or (len(found) < 8 and "-" in text)
        if found[0] in _COMMANDS or (found[0] in UNITS and (subjects or (terse and verbs))):
            return True
        if found[0] in _LEAVES and (subjects or "_GATHER" in found):
            return True
        if not found[0] and found[-1] in _NAMED and len(found) < 4 and " the " in text.lower():
            return True  # a verb that is not known: "Summon the Balrog!"
        if found[0] in ("NAME", "PLACE") and (subjects > 1 or verbs or len(found) == 2):
            return True
        return bool(subjects) and verbs and (subjects > 1 or 2 * found.count("") <= len(found))

    def under(self, heading: str, text: str) -> str | None:
        return under_condition(self.reader.lexicon, heading, text)
