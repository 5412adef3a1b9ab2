"""Lists by preference: "A Mun retreats to Ber, Kie or OTB", and "Build F Bre or A Par"."""

import re

from turnpost.games import lines
from turnpost.games.diplomacy.order import UnitOrder
from turnpost.games.diplomacy.orders.interpreter import Interpreter, Read

SEQUEL = re.compile(r"\b(?:build|remove|disband|waive|retreat)s?\b|^b ", re.IGNORECASE)

_IF_DISLODGED = re.compile(
    r"\bif (?:(?:it(?: is|.s| gets)?|i(?: am|.m)|(?P<unit>[^,;:]{2,40}?) (?:is|gets)) )?"
    r"(?:dislodged|forced(?: out| to retreat)?)\b(?! (?:from|by|and|or)\b)[ ,:]*(?:then )?",
    re.IGNORECASE,
)
_IF_NEEDED = re.compile(
    r"\bif (?:necessary|needed|need be|possible|i can|i (?:must|have to)(?: remove| retreat)?)"
    r"(?:[,:] *|(?=[.)])|$)",
    re.IGNORECASE,
)
_RETREAT = re.compile(r"(?:it )?(?:retreats?|ret|r)\b[ .:-]*(?:to\b)?[ :]*", re.IGNORECASE)
_OFF = re.compile(r"(?:it )?(?:disbands?(?: it)?|otb|off(?: the)?(?: board)?)", re.IGNORECASE)
_NEXT = r"\b(?:or else|or|else|otherwise|failing that|then)\b"
_PAUSE = re.compile(rf"(?:[,;]|/(?![nsew]c?\b)|{_NEXT})(?: *(?:to|{_NEXT})\b)*", re.IGNORECASE)
_OR = re.compile(r",? (?:or else|or|else|otherwise|failing that),? ", re.IGNORECASE)
_TAIL = re.compile(r"[ ,;.-]+(?=(?:if|retreats?|ret)\b|r:)", re.IGNORECASE)
_ASIDE = re.compile(r" *[(\[]((?:[^()\[\]]|\([^()]*\))+)[)\]]")
_LIST = re.compile(
    rf"[(\[] *(?:retreats?|ret|r|if dislodged)\b(?:[^()\[\]]|\([^()]*\))*[)\]]"
    rf"|(?:[,;.] )?{_IF_DISLODGED.pattern}.*?(?=[.;] (?!else|otherwise)|,? (?:if|unless)\b|$)",
    re.IGNORECASE,
)
_MOST = 12

Reads = list[Read[UnitOrder]]


def _without_if_needed(line: str) -> str:
    if len(line) > lines.LONGEST_ORDER or not _IF_NEEDED.search(line):
        return line
    if re.search(r"(?i)\bretreat", line):
        return _IF_NEEDED.sub("if dislodged ", line)
    bare = _IF_NEEDED.sub("", line).strip(" ,.")
    return bare if re.match(r"(?i)(?:build|remove) ", lines.unmarked(bare)) else line


def without_if_dislodged(text: str) -> str:
    """Every retreat has that condition."""
    return _IF_DISLODGED.sub("", text).strip(" ,.")


def masked(text: str) -> str:
    """With each list of retreats blotted out, since its commas and its "if" are its own."""
    return _LIST.sub(lambda found: "_" * len(found[0]), text)


class Alternatives:
    def __init__(self, interpreter: Interpreter[UnitOrder]) -> None:
        self._interpreter = interpreter
        self._known: dict[str, tuple[UnitOrder, ...]] = {}

    def retreats(self, text: str, unit: str = "") -> Reads:
        """Each choice, if the text is one unit's retreat. It may leave out the `unit`."""
        if found := _IF_DISLODGED.search(text):
            unit = found["unit"] or unit
        text = without_if_dislodged(text)
        first, *others = [part.strip(" .") for part in _PAUSE.split(text) if part.strip(" .")] or [
            ""
        ]
        if not first or len(others) > _MOST:
            return []
        head = (unit and self._to(unit, first)) or self._one(re.sub(r": *", " - ", first, count=1))
        head = head or self._one(first)
        if not head or isinstance(head.order, str):
            return []
        if head.order.verb not in ("move", "retreat", "disband"):
            return []
        rest = [self._to(f"{head.order.kind} {head.order.at}", place) for place in others]
        return [head, *filter(None, rest)] if all(rest) else []

    def adjustments(self, text: str) -> Reads:
        """Each choice, if the text is one build or removal with others to fall back on."""
        parts = _OR.split(text)
        reads = [self._one(part) for part in parts] if 1 < len(parts) <= _MOST else [None]
        return [*filter(None, reads)] if all(reads) else []

    def beside(self, line: str) -> tuple[str, list[Reads]]:
        """A line's moves, and the retreats in brackets among them or after the only one."""
        found: list[Reads] = []

        def without(aside: re.Match[str]) -> str:
            units = self._units(_ASIDE.sub(self._unless_a_retreat, line[: aside.start()]))
            reads = self._is_retreat(aside[1]) and units and self.retreats(aside[1], units[-1])
            found.extend([reads] if reads else [])
            return "" if reads else aside[0]

        if len(line) > lines.LONGEST_ORDER or not re.search(r"(?i)\b(if|ret|r\b)", line):
            return line, []
        rest = _ASIDE.sub(without, line)
        for cut in [*_TAIL.finditer(rest)][:2]:
            head, tail = rest[: cut.start()], rest[cut.end() :]
            units = self._units(head) if self._is_retreat(tail) else []
            if units and (reads := self.retreats(tail, "" if units[1:] else units[0])):
                return head, [*found, reads]
        return rest, found

    def tidied(self, text: str) -> str:
        """With each retreat on the line of its unit, and no condition that goes without saying."""
        found: list[str] = []
        for line in map(_without_if_needed, text.split("\n")):
            if found and (above := _IF_DISLODGED.fullmatch(lines.unmarked(found[-1]))):
                named = not above["unit"] and self.retreats(lines.unmarked(line))
                line = f"Retreats:\n{line}" if named else f"{found[-1]} {line}"
                del found[-1]
            words = lines.unmarked(line).strip("()")
            units = self._units(found[-1]) if found and self._is_retreat(words) else []
            # "Retreat: Ber, Kie" belongs to the order above it, and is no heading.
            if len(units) == 1 and not self.retreats(words) and self.retreats(words, units[0]):
                found[-1] += f" ({words})"
            else:
                found.append(line)
        return "\n".join(found)

    def alone(self, line: str) -> Reads:
        """The line as a retreat, if it could be no move: it is a list, or says "if dislodged"."""
        sure = bool(_IF_DISLODGED.search(line))
        listing = re.search(r"(?i)\b(?:retreats?|ret|r)\b", line)
        if len(line) > lines.LONGEST_ORDER or not (sure or listing):
            return []
        reads = self.retreats(lines.unmarked(line))
        return reads if sure or reads[1:] else []

    def one_order(self, text: str) -> tuple[UnitOrder, ...]:
        """What the text orders, if it is one order with any retreats, or one list."""
        if text not in self._known:
            rest = self.beside(text)[0]
            reads = self._interpreter.readings(rest) if self._is_whole(rest) else []
            if len({read.text for read in reads}) != 1:
                reads = (self.retreats(rest) or self.adjustments(rest))[:1] if rest else []
            self._known[text] = tuple(r.order for r in reads if not isinstance(r.order, str))
        return self._known[text]

    def _is_whole(self, text: str) -> bool:
        return 0 < len(text) <= lines.LONGEST_ORDER and self._interpreter.reads(text)

    def _is_retreat(self, text: str) -> bool:
        return bool(_RETREAT.match(text) or _IF_DISLODGED.search(text))

    def _unless_a_retreat(self, aside: re.Match[str]) -> str:
        return "" if self._is_retreat(aside[1]) else aside[0]

    def _units(self, text: str) -> list[str]:
        """Those that the text orders, if it is nothing but moves."""
        text = lines.unmarked(text)
        reads = self._interpreter.readings(text) if self._is_whole(text) else []
        orders = [read.order for read in reads if not isinstance(read.order, str)]
        moves = all(order.verb in ("hold", "move", "support", "convoy") for order in orders)
        whole = moves and len(orders) == len(reads)
        return [f"{order.kind} {order.at}" for order in orders] if whole else []

    def _to(self, unit: str, place: str) -> Read[UnitOrder] | None:
        if found := _RETREAT.match(place):
            place = place[found.end() :]
        return self._one(f"Disband {unit}" if _OFF.fullmatch(place) else f"{unit} R {place}")

    def _one(self, text: str) -> Read[UnitOrder] | None:
        text = text.strip()
        reads = self._interpreter.readings(text) if self._is_whole(text) else []
        return reads[0] if len(reads) == 1 else None
