"""A movement phase's orders: again and again, the operation that gains most for each unit in it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from turnpost.games.diplomacy.board import space_of
from turnpost.games.diplomacy.bot.valuation import Valuation
from turnpost.games.diplomacy.judging.routes import routes
from turnpost.games.diplomacy.order import UnitOrder
from turnpost.games.diplomacy.position import Unit

DISLODGING = 0.3  # the worth of driving a unit back, beside that of a centre, which is about 1


class Operation(NamedTuple):
    gain: float
    leader: Unit
    to: str  # its own location, if it holds
    supporters: tuple[Unit, ...] = ()
    fleets: tuple[Unit, ...] = ()


class MovePlanner:
    def __init__(self, valuation: Valuation) -> None:
        self.valuation, self.board = valuation, valuation.board
        self.free = list(valuation.units)
        self.given: dict[Unit, UnitOrder] = {}
        self.aims: dict[str, Unit] = {}  # who is to end the phase in each space
        self.barred: set[str] = set()  # the spaces that its pacts attack
        self.near: dict[str, list[Unit]] = {}
        for unit in valuation.units:
            for space in valuation.reach(unit):
                self.near.setdefault(space, []).append(unit)
        self.voyages = [voyage for unit in valuation.units for voyage in self._convoys(unit)]

    def orders(self, agreed: Mapping[Unit, UnitOrder]) -> list[UnitOrder]:
        """`agreed` are the orders that pacts give, to any power's units."""
        for unit in self.valuation.units:
            if order := agreed.get(unit):
                self._give(unit, order)
                self.barred.add(space_of(order.to))
        while self.free:
            self._commit(max(self._operations()))
        idle = [unit for unit, order in self.given.items() if order.verb == "hold"]
        for unit in idle:
            self._spare_supports(unit)
        return [self.given[unit] for unit in self.valuation.units]

    def _convoys(self, army: Unit) -> Iterator[tuple[Unit, str, tuple[Unit, ...]]]:
        """The shortest convoy by its own fleets to each shore that an army could not walk to."""
        board = self.board
        fleets = {u.at: u for u in self.valuation.units if u.kind == "F" and u.at in board.carriers}
        if army.kind == "A" and not board.by_water[army.at].isdisjoint(fleets):
            shores = {at for sea in fleets for at in board.by_water[sea] if at in board.army}
            for shore in sorted(shores - board.army[army.at] - {army.at}):
                if found := sorted(routes(board, army.at, shore, fleets.keys()), key=len):
                    yield army, shore, tuple(fleets[sea] for sea in found[0])

    def _operations(self) -> Iterator[Operation]:
        free = set(self.free)
        for unit in self.free:
            beside = (self.board.army if unit.kind == "A" else self.board.fleet)[unit.at]
            yield from self._with_supports(unit, unit.at, (), free)
            for to in beside:
                if self._open(space_of(to)):
                    yield from self._with_supports(unit, to, (), free)
        for army, shore, fleets in self.voyages:
            if army in free and free.issuperset(fleets) and self._open(shore):
                yield from self._with_supports(army, shore, fleets, free.difference(fleets))

    def _open(self, space: str) -> bool:
        occupant = self.valuation.position.units.get(space)
        return space not in self.aims and space not in self.barred and occupant not in self.free

    def _with_supports(
        self, leader: Unit, to: str, fleets: tuple[Unit, ...], free: set[Unit]
    ) -> Iterator[Operation]:
        """The same move with no support, and with as many more as could be of use."""
        valuation, space = self.valuation, space_of(to)
        stay = valuation.value_later(leader.kind, leader.at)
        value = valuation.value_now(space) + valuation.value_later(leader.kind, to)
        occupant = valuation.position.units.get(space)
        if occupant and occupant.power != leader.power:
            value += DISLODGING
        if to == leader.at and not valuation.value_now(space):
            value *= 0.8
        helpers = [unit for unit in self.near.get(space, ()) if unit in free and unit != leader]
        helpers.sort(key=lambda unit: valuation.threat[space_of(unit.at)])
        cost = sum(0.1 * valuation.value_later("F", fleet.at) for fleet in fleets)
        weak = not fleets and (leader.kind, space_of(leader.at), space) in self.board.weak
        for count in range(min(len(helpers), valuation.threat[space] + weak) + 1):
            if count:
                helper = helpers[count - 1]
                cost += 0.15 * valuation.value_later(helper.kind, helper.at) + 0.05
            chance = valuation.chance(space, 1 + count - weak)
            gain = chance * value + (1 - chance) * 0.8 * stay - cost
            yield Operation(gain - 0.5 * stay, leader, to, tuple(helpers[:count]), fleets)

    def _commit(self, operation: Operation) -> None:
        _, leader, to, supporters, fleets = operation
        moving = to != leader.at
        self._give(leader, UnitOrder("move", leader.at, leader.kind, to) if moving else None)
        aim = to if moving else ""
        for unit in supporters:
            self._give(unit, UnitOrder("support", unit.at, unit.kind, aim, leader.at, leader.kind))
        for unit in fleets:
            self._give(unit, UnitOrder("convoy", unit.at, unit.kind, aim, leader.at, leader.kind))

    def _give(self, unit: Unit, order: UnitOrder | None) -> None:
        self.given[unit] = order = order or UnitOrder("hold", unit.at, unit.kind)
        self.aims[space_of(order.to if order.verb == "move" else unit.at)] = unit
        self.free.remove(unit)

    def _spare_supports(self, unit: Unit) -> None:
        """A unit that only holds may as well support the neighbour that is most at risk."""
        valuation = self.valuation
        pressed = [at for at in valuation.reach(unit) if at in self.aims and valuation.threat[at]]
        if pressed:
            aim = max(pressed, key=lambda at: (valuation.value_now(at) * valuation.threat[at], at))
            friend = self.aims[aim]
            to = self.given[friend].to if self.given[friend].verb == "move" else ""
            self.given[unit] = UnitOrder("support", unit.at, unit.kind, to, friend.at, friend.kind)
