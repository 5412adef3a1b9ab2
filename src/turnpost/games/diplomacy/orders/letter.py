"""Finding the orders in a letter."""

import re
from typing import Protocol, TypeVar

from turnpost.errors import TurnpostError
from turnpost.games import lines
from turnpost.games.diplomacy.orders.order import Order
from turnpost.games.diplomacy.orders.reader import Reader, Reading
from turnpost.games.diplomacy.orders.words import Lexicon
from turnpost.text import fold

LONGEST = 20_000  # characters in a letter, apart from its press

_HEADING = re.compile(r"(?:(build)|remov|disband)(?:e|al)?s?")
_CONDITION = re.compile(
    r"\b(?:if|unless|otherwise|else|when|whenever|should|provided|in case|as long as)\b",
    re.IGNORECASE,
)
_OF_PLAY = {"POWER", "PLACE", "NAME", "_MOVE", "_SUPPORT", "_RING"}
_VERBS = {"_TO", "_HOLD", "_MOVE", "_SUPPORT", "_CONVOY", "_RETREAT", "_BUILD", "_DISBAND"}


T = TypeVar("T")


class Wording(lines.Language, Protocol[T]):
    """The standard game's, or that of a variant with orders of its own."""

    def readings(self, text: str) -> list[tuple[str, T | str]]:
        """Each order on a line, or why it is none."""


class Standard:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader

    def readings(self, text: str) -> list[Reading]:
        """A line may open with its power's name, as in "France: A Par-Bur"."""
        label, colon, rest = text.partition(":")
        if colon and rest.strip():
            if fold(label) in (*self.reader.lexicon.powers, "orders", "moves", "retreats"):
                text = rest.strip()
            elif _HEADING.fullmatch(fold(label)):
                text = self.under(label, rest.strip()) or text
        return self.reader.line(text)

    def reads(self, text: str) -> bool:
        """A bare place is no order: it may be a signature, or a power that heads its orders."""
        return all(
            isinstance(order, Order) and (order.verb != "name" or order.kind or "/" in order.at)
            for _, order in self.readings(text)
        )

    def resembles(self, text: str, courteous: bool) -> bool:
        terminals = [
            word.terminal for word in self.reader.lexicon.words(text[: lines.LONGEST_ORDER])
        ]
        places, verbs = terminals.count("PLACE"), len(_VERBS.intersection(terminals))
        if courteous:
            return places > 1 and verbs > 0
        opener = terminals[0] if len(terminals) > 1 else ""
        if opener in ("FLEET", "_BUILD", "_DISBAND", "_WAIVE", "_RETREAT"):
            return True
        if places and verbs and (places > 1 or 2 * terminals.count("") <= len(terminals)):
            return True
        if opener == "ARMY":  # or the first word of a sentence
            terse = len(terminals) == 2 or (len(terminals) < 7 and "-" in text)
            return bool(places) or not _VERBS.isdisjoint(terminals[2:3]) or terse
        return places > 1 and opener == "PLACE"

    def under(self, heading: str, text: str) -> str | None:
        found = _HEADING.fullmatch(fold(heading))
        readings = self.reader.line(text)
        if found and all(isinstance(o, Order) and o.verb == "name" for _, o in readings):
            return "; ".join(f"{'Build' if found[1] else 'Remove'} {unit}" for unit, _ in readings)
        return under_condition(self.reader.lexicon, heading, text)


def under_condition(lexicon: Lexicon, heading: str, text: str) -> str | None:
    """An order under "If France attacks:" keeps that heading, and is refused with it."""
    if _CONDITION.match(heading) and any(w.terminal in _OF_PLAY for w in lexicon.words(heading)):
        return f"{heading} {text}"
    return None


def read(language: Wording[T], text: str) -> tuple[list[tuple[str, T | str]], tuple[str, ...]]:
    """A letter's orders, each with its text, and the lines that are none."""
    if len(text) > LONGEST:
        raise TurnpostError(
            f"A letter's orders may have at most {LONGEST:,} characters, so none was read."
        )
    found = lines.split(text, language)
    return [each for line in found.orders for each in _readings(language, line)], found.ignored


def _readings(language: Wording[T], line: str) -> list[tuple[str, T | str]]:
    """A condition that cannot be read may govern any order on its line, so none of them stands."""
    readings = language.readings(line)
    for text, order in readings:
        if isinstance(order, str) and _CONDITION.search(text):
            return [(line, order)]
    return readings
