"""A movement phase's orders: again and again, the operation that gains most for each unit in it."""

from collections.abc import Iterator
from typing import NamedTuple

from turnpost.games.diplomacy.board import space_of
from turnpost.games.diplomacy.bot.outlook import Outlook
from turnpost.games.diplomacy.judging.routes import routes
from turnpost.games.diplomacy.order import Order
from turnpost.games.diplomacy.position import Unit

DISLODGING = 0.3  # the worth of driving a unit back, beside that of a centre, which is about 1


class Operation(NamedTuple):
    gain: float
    leader: Unit
    to: str  # its own location, if it holds
    supporters: tuple[Unit, ...] = ()
    fleets: tuple[Unit, ...] = ()


class Campaign:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.board = outlook, outlook.board
        self.free = list(outlook.units)
        self.given: dict[Unit, Order] = {}
        self.aims: dict[str, Unit] = {}  # who is to end the phase in each space
        self.near: dict[str, list[Unit]] = {}
        for unit in outlook.units:
            for space in outlook.reach(unit):
                self.near.setdefault(space, []).append(unit)
        self.voyages = [voyage for unit in outlook.units for voyage in self._voyages(unit)]

    def orders(self) -> list[Order]:
        while self.free:
            self._commit(max(self._operations()))
        idle = [unit for unit, order in self.given.items() if order.verb == "hold"]
        for unit in idle:
            self._lend(unit)
        return [self.given[unit] for unit in self.outlook.units]

    def _voyages(self, army: Unit) -> Iterator[tuple[Unit, str, tuple[Unit, ...]]]:
        """The shortest convoy by its own fleets to each shore that an army could not walk to."""
        board = self.board
        fleets = {unit.at: unit for unit in self.outlook.units if unit.at in board.seas}
        if army.kind == "A" and not board.neighbours[army.at].isdisjoint(fleets):
            shores = {at for sea in fleets for at in board.neighbours[sea] if at in board.army}
            for shore in sorted(shores - board.army[army.at] - {army.at}):
                if found := sorted(routes(board, army.at, shore, fleets.keys()), key=len):
                    yield army, shore, tuple(fleets[sea] for sea in found[0])

    def _operations(self) -> Iterator[Operation]:
        free = set(self.free)
        for unit in self.free:
            beside = (self.board.army if unit.kind == "A" else self.board.fleet)[unit.at]
            yield from self._backed(unit, unit.at, (), free)
            for to in beside:
                if self._open(space_of(to)):
                    yield from self._backed(unit, to, (), free)
        for army, shore, fleets in self.voyages:
            if army in free and free.issuperset(fleets) and self._open(shore):
                yield from self._backed(army, shore, fleets, free.difference(fleets))

    def _open(self, space: str) -> bool:
        occupant = self.outlook.position.units.get(space)
        return space not in self.aims and occupant not in self.free

    def _backed(
        self, leader: Unit, to: str, fleets: tuple[Unit, ...], free: set[Unit]
    ) -> Iterator[Operation]:
        """The same move with no support, and with as many more as could be of use."""
        outlook, space = self.outlook, space_of(to)
        stay = outlook.promise(leader.kind, leader.at)
        value = outlook.prize(space) + outlook.promise(leader.kind, to)
        occupant = outlook.position.units.get(space)
        if occupant and occupant.power != leader.power:
            value += DISLODGING
        if to == leader.at and not outlook.prize(space):
            value *= 0.8
        helpers = [unit for unit in self.near.get(space, ()) if unit in free and unit != leader]
        helpers.sort(key=lambda unit: outlook.threat[space_of(unit.at)])
        cost = sum(0.1 * outlook.promise("F", fleet.at) for fleet in fleets)
        for count in range(min(len(helpers), outlook.threat[space]) + 1):
            if count:
                helper = helpers[count - 1]
                cost += 0.15 * outlook.promise(helper.kind, helper.at) + 0.05
            chance = outlook.chance(space, 1 + count)
            gain = chance * value + (1 - chance) * 0.8 * stay - cost
            yield Operation(gain - 0.5 * stay, leader, to, tuple(helpers[:count]), fleets)

    def _commit(self, operation: Operation) -> None:
        _, leader, to, supporters, fleets = operation
        moving = to != leader.at
        self._give(leader, Order("move", leader.at, leader.kind, to) if moving else None)
        aim = to if moving else ""
        for unit in supporters:
            self._give(unit, Order("support", unit.at, unit.kind, aim, leader.at, leader.kind))
        for unit in fleets:
            self._give(unit, Order("convoy", unit.at, unit.kind, aim, leader.at, leader.kind))

    def _give(self, unit: Unit, order: Order | None) -> None:
        self.given[unit] = order = order or Order("hold", unit.at, unit.kind)
        self.aims[space_of(order.to if order.verb == "move" else unit.at)] = unit
        self.free.remove(unit)

    def _lend(self, unit: Unit) -> None:
        """A unit that only holds may as well support the neighbour that is most at risk."""
        outlook = self.outlook
        pressed = [at for at in outlook.reach(unit) if at in self.aims and outlook.threat[at]]
        if pressed:
            aim = max(pressed, key=lambda at: (outlook.prize(at) * outlook.threat[at], at))
            friend = self.aims[aim]
            to = self.given[friend].to if self.given[friend].verb == "move" else ""
            self.given[unit] = Order("support", unit.at, unit.kind, to, friend.at, friend.kind)
