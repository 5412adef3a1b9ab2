"""Checks one seat's orders before the deadline, from what that seat knows."""

from collections.abc import Sequence

from msgspec import json

from turnpost.games.contract import Order as Entry
from turnpost.games.contract import Sheet
from turnpost.games.downfall import prose
from turnpost.games.downfall.order import ACTIONS, FigureOrder
from turnpost.games.downfall.orders import abilities, cautions, implied, legality, lookup
from turnpost.games.downfall.orders.meaning import ONE_EACH
from turnpost.games.downfall.rules import supply
from turnpost.games.downfall.state import State
from turnpost.games.downfall.world_map import WorldMap
from turnpost.games.refusal import SheetFull, need

_OPPOSITES = {
    "forbid": "allow",
    "persist": "concede",
    "restore": "neutralise",
    "disband": "retreat",
}
_TOO_MANY = "That is one too many. To change your mind, DELETE an order in the same letter."
_STANDING = ("allow", "forbid", "oppose", "concede", "persist")


def orders_of(sheet: Sheet) -> list[FigureOrder]:
    return [json.decode(entry.meaning, type=FigureOrder) for entry in sheet.orders]


def slot(order: FigureOrder) -> tuple[object, ...]:
    """An order takes the place of another with the same slot."""
    who, verb = order.who, _OPPOSITES.get(order.verb, order.verb)
    if verb == "oppose":
        return (verb,)
    figure = who.at if verb == "build" else who.id or (who.power, who.kind, who.at)
    return figure, "acts" if verb in ACTIONS else verb, order.names if verb == "allow" else ()


class FigureOrderChecker:
    def __init__(self, world: WorldMap, state: State | None, powers: Sequence[str]) -> None:
        self.world, self.state, self.powers = world, state, powers

    def identify(self, written: FigureOrder) -> FigureOrder:
        order = implied.verb(self.state, written)
        order = lookup.bind(self.world, self.state, self.powers, order)
        order = implied.way(self.world, self.state, order)
        abilities.check(self.world, order)
        if self.state:
            legality.check(self.world, self.state, order)
        return order

    def accept_all(self, written: Sequence[FigureOrder]) -> tuple[FigureOrder, ...]:
        """Orders that can all stand together on an empty sheet."""
        orders: list[FigureOrder] = []
        for order in map(self.identify, written):
            need(not any(self.displaces(order, had) for had in orders), ONE_EACH)
            need(not self._is_extra(order, orders), _TOO_MANY)
            orders.append(order)
        return tuple(orders)

    def admit(self, order: FigureOrder, others: list[FigureOrder]) -> tuple[FigureOrder, Entry]:
        if self._is_extra(order, others):
            raise SheetFull(_TOO_MANY)
        kind = "conditional" if order.then or order.otherwise else "standard"
        return order, Entry(
            "",
            kind="standing" if order.verb in _STANDING else kind,
            reading=prose.reading(self.world.names, order),
            warnings=tuple(cautions.on_order(self.world, self.state, order) if self.state else ()),
        )

    def notes(self, orders: list[FigureOrder]) -> list[str]:
        return (
            [*cautions.on_sheet(self.world, self.state, self.powers, orders)] if self.state else []
        )

    def displaces(
        self, new: FigureOrder, had: FigureOrder, from_earlier_letter: bool = False
    ) -> bool:
        """An army cannot both stay aboard and be landed."""
        by_verb = {order.verb: order.who.id for order in (new, had)}
        army = self.state.figures.get(by_verb.get("hold", "")) if self.state else None
        return slot(new) == slot(had) or bool(army and army.aboard == by_verb.get("land"))

    def _is_extra(self, order: FigureOrder, others: list[FigureOrder]) -> bool:
        if not self.state or self.state.when.step != "adjust" or order.verb == "waive":
            return False
        power = order.who.power
        made = sum(had.verb == order.verb and had.who.power == power for had in others)
        return made >= abs(supply.due(self.world, self.state, power))
