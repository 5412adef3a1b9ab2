"""Amending a seat's sheet by a letter. An illegal order is refused, and any earlier one stands."""

from collections.abc import Sequence

from msgspec import json

from turnpost.games.contract import Amendment, Sheet
from turnpost.games.contract import Order as Entry
from turnpost.games.diplomacy.orders import work
from turnpost.games.diplomacy.orders.letter import Letter, check_length
from turnpost.games.downfall import prose
from turnpost.games.downfall.order import ACTIONS, Order
from turnpost.games.downfall.orders import (
    abilities,
    cautions,
    filled_in,
    finding,
    implied,
    legality,
)
from turnpost.games.downfall.orders.meaning import ONE_EACH
from turnpost.games.downfall.orders.reader import Reader
from turnpost.games.downfall.orders.refusal import Refusal, need
from turnpost.games.downfall.orders.wording import Wording
from turnpost.games.downfall.realm import Realm
from turnpost.games.downfall.rules import supply
from turnpost.games.downfall.state import State, Step
from turnpost.games.downfall.view import View

_OPPOSITES = {
    "forbid": "allow",
    "persist": "concede",
    "restore": "neutralise",
    "disband": "retreat",
}
_TOO_MANY = "That is one too many. To change your mind, DELETE an order in the same letter."
_STANDING = ("allow", "forbid", "oppose", "concede", "persist")


def orders_of(sheet: Sheet) -> list[Order]:
    return [json.decode(entry.meaning, type=Order) for entry in sheet.orders]


def slot(order: Order) -> tuple[object, ...]:
    """An order takes the place of another with the same slot."""
    who, verb = order.who, _OPPOSITES.get(order.verb, order.verb)
    if verb == "oppose":
        return (verb,)
    figure = who.at if verb == "build" else who.id or (who.power, who.kind, who.at)
    return figure, "acts" if verb in ACTIONS else verb, order.names if verb == "allow" else ()


class Clerk:
    """Reads for a seat that plays these powers and knows this much. With no game, no position."""

    def __init__(self, realm: Realm, state: State | None, powers: Sequence[str]) -> None:
        self.realm, self.state, self.powers = realm, state, powers
        self.step: Step = state.when.step if state else "move"

    def accept(self, written: Order) -> Order:
        order = implied.verb(self.state, written)
        order = finding.bind(self.realm, self.state, self.powers, order)
        order = implied.way(self.realm, self.state, order)
        abilities.check(self.realm, order)
        if self.state:
            legality.check(self.realm, self.state, order)
        return order

    def accept_all(self, written: Sequence[Order]) -> tuple[Order, ...]:
        """Orders that can all stand together on an empty sheet."""
        orders: list[Order] = []
        for order in map(self.accept, written):
            need(not any(self._displaces(order, had) for had in orders), ONE_EACH)
            need(not self._is_extra(order, orders), _TOO_MANY)
            orders.append(order)
        return tuple(orders)

    def amend(self, reader: Reader, view: View, text: str, sheet: Sheet) -> Amendment:
        check_length(text)
        reader = reader.counting(work.Work(work.READING))
        text, unfilled = filled_in.orders(reader.lexicon, view, text)
        letter = Letter(Wording(reader, self.realm, self.state, self.powers, self.accept_all), text)
        kept = {
            slot(o): (entry, o) for entry, o in zip(sheet.orders, orders_of(sheet), strict=True)
        }
        read, replaced = list[Entry](), list[Entry]()
        for reading in letter.readings:
            written = reading.order
            try:
                if isinstance(written, str):
                    raise Refusal(written)
                order = self.accept(written)
            except Refusal as why:
                read.append(letter.refused(reading, str(why)))
                continue
            if self._is_extra(order, [had for key, (_, had) in kept.items() if key != slot(order)]):
                read.append(Entry(reading.text, status="refused", message=_TOO_MANY))
                continue
            warnings = [*reading.warnings]
            warnings += cautions.on_order(self.realm, self.state, order) if self.state else ()
            rivals = [key for key, (_, had) in kept.items() if self._displaces(order, had)]
            for earlier, had in map(kept.pop, rivals):
                if had != order:
                    replaced.append(earlier)
                    if any(earlier is entry for entry in read):
                        warnings.append(f'It replaces "{earlier.text}", above it in the letter.')
            read.append(self._entry(reading.text, order, warnings))
            kept[slot(order)] = read[-1], order
        orders = [order for _, order in kept.values()]
        notes = cautions.on_sheet(self.realm, self.state, self.powers, orders) if self.state else ()
        amended = Sheet(tuple(entry for entry, _ in kept.values()), notes=tuple(notes))
        return Amendment(amended, tuple(read), tuple(replaced), (*letter.ignored, *unfilled))

    def _displaces(self, new: Order, had: Order) -> bool:
        """An army cannot both stay aboard and be landed."""
        by_verb = {order.verb: order.who.id for order in (new, had)}
        army = self.state.figures.get(by_verb.get("hold", "")) if self.state else None
        return slot(new) == slot(had) or bool(army and army.aboard == by_verb.get("land"))

    def _is_extra(self, order: Order, others: list[Order]) -> bool:
        if not self.state or self.step != "adjust" or order.verb == "waive":
            return False
        power = order.who.power
        made = sum(had.verb == order.verb and had.who.power == power for had in others)
        return made >= abs(supply.due(self.realm, self.state, power))

    def _entry(self, words: str, order: Order, warnings: list[str]) -> Entry:
        kind = "conditional" if order.then or order.otherwise else "standard"
        return Entry(
            words,
            kind="standing" if order.verb in _STANDING else kind,
            reading=prose.reading(self.realm.names, order),
            warnings=tuple(warnings),
            meaning=json.encode(order).decode(),
        )
