"""Downfall's `Dialect`, for Diplomacy's reader of letters."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from turnpost.games.diplomacy.orders.dialect import Calendar, Dialect
from turnpost.games.diplomacy.orders.words import Word
from turnpost.games.downfall import prose
from turnpost.games.downfall.ids import NAMES
from turnpost.games.downfall.order import FigureOrder, Kind
from turnpost.games.downfall.orders.checker import FigureOrderChecker
from turnpost.games.downfall.orders.phrasebook import PHRASEBOOK
from turnpost.games.downfall.orders.reader import Reader, Reading
from turnpost.games.downfall.state import MONTHS, State, Step, When
from turnpost.games.refusal import Refusal
from turnpost.text import fold

_KINDS: tuple[Kind, ...] = ("army", "fleet")


class DownfallDialect(Dialect[FigureOrder]):
    phrasebook = PHRASEBOOK

    def __init__(self, reader: Reader, checker: FigureOrderChecker) -> None:
        self.reader, self.lexicon, self.checker = reader, reader.lexicon, checker
        state = checker.state
        self.step: Step = state.when.step if state else "move"
        self.calendar = _calendar(state.when if state else None)
        self.own: Mapping[str, str] | None = _own(state, checker.powers) if state else None

    def line(self, text: str) -> list[Reading]:
        label, _, rest = text.partition(":")
        headed = rest.strip() and fold(label) in (*self.lexicon.powers, "orders")
        return self.reader.line(rest.strip() if headed else text, self.step)

    def parse(self, words: list[Word]) -> tuple[FigureOrder, ...]:
        try:
            return tuple(self.reader.parse(words))
        except Refusal:
            return ()

    def mended(self, written: tuple[FigureOrder, ...]) -> tuple[FigureOrder, ...]:
        return tuple(
            FigureOrder("hold", order.who)
            if order.to and order == FigureOrder("move", order.who, to=order.who.at)
            else replace(order, to="")
            if order.verb == "support" and order.to == order.other.at
            else order
            for order in written
        )

    def meanings(self, written: tuple[FigureOrder, ...]) -> list[tuple[FigureOrder, ...]]:
        """A unit that is named only by its space may be an army or a fleet."""
        first, *rest = written
        if found := self._legal(written):
            return found
        if first.who.id or first.who.kind or not first.who.at:
            return []
        kinds = (replace(first, who=replace(first.who, kind=kind)) for kind in _KINDS)
        return [orders for order in kinds for orders in self._legal((order, *rest))]

    def write(self, order: FigureOrder) -> str:
        return prose.notation(self.checker.world.names, order)

    def _legal(self, written: Sequence[FigureOrder]) -> list[tuple[FigureOrder, ...]]:
        self.lexicon.spend(200 * len(written))
        try:
            orders = self.checker.accept_all(written)
        except Refusal:
            return []
        return [tuple(replace(order, names=(*sorted(order.names),)) for order in orders)]


def _own(state: State, powers: Sequence[str]) -> dict[str, str]:
    figures = (figure for _, figure in sorted(state.figures.items()) if figure.power in powers)
    return {each.id if each.id in NAMES else each.at: each.kind.upper() for each in figures}


def _calendar(when: When | None) -> Calendar:
    month, step = (when.month, when.step) if when else (0, "")
    words = {
        word: number == month
        for number, name in enumerate(map(str.lower, MONTHS), 1)
        for word in (name, name[:3])
    }
    words |= {"movement": step == "move", "retreats": step == "retreat"}
    words |= dict.fromkeys(("adjustment", "adjustments", "builds"), step == "adjust")
    words |= dict.fromkeys(("starting", "places"), step == "start")
    return Calendar(when.name if when else "", when.year if when else 0, words)
