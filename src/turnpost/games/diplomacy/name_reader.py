"""Powers, places and units that are named outside an order: in a position, or in a ruling."""

from difflib import get_close_matches

from turnpost.errors import TurnpostError
from turnpost.games.diplomacy import prose
from turnpost.games.diplomacy.board import space_of
from turnpost.games.diplomacy.judging.adjustments import new_unit
from turnpost.games.diplomacy.judging.results import Why
from turnpost.games.diplomacy.order import UnitOrder
from turnpost.games.diplomacy.orders.reader import Reader
from turnpost.games.diplomacy.position import Unit
from turnpost.text import fold


class NameReader:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.board = board = reader.board
        self._short = {f"A {at}": ("A", at) for at in board.army}
        self._short |= {f"F {at}": ("F", at) for at in board.fleet}

    def power(self, text: str) -> str:
        powers = self.reader.lexicon.powers
        if seat := powers.get(text) or powers.get(fold(text)):
            return seat
        close = get_close_matches(fold(text[:40]), powers, 1)
        choices = f"Choose from: {', '.join(self.board.powers)}."
        hint = f"Did you mean {powers[close[0]]}?" if close else choices
        raise TurnpostError(f'There is no power "{text[:40]}". {hint}')

    def location(self, text: str) -> str:
        return text if text in self.board.spaces else self._named(text, "a place").at

    def centre(self, text: str) -> str:
        space = space_of(self.location(text))
        if space not in self.board.centres:
            raise TurnpostError(f"{self.board.labels[space]} is not a supply centre.")
        return space

    def unit(self, power: str, text: str) -> Unit:
        if short := self._short.get(text):
            return Unit(power, *short)
        named = self._named(text, "a unit")
        unit = new_unit(self.board, named)
        if isinstance(unit, Why):
            raise TurnpostError(f'"{text}" is not a unit. {prose.refusal(self.board, named, unit)}')
        return Unit(power, unit.kind, unit.at)

    def _named(self, text: str, what: str) -> UnitOrder:
        (_, order), *more = self.reader.line(text)
        if isinstance(order, str) or order.verb != "name" or more:
            why = order if isinstance(order, str) and self.reader.is_misspelt(text) else ""
            raise TurnpostError(f'"{text[:40]}" is not {what}. {why}'.strip())
        return order
