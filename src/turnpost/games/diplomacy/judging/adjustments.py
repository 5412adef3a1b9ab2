"""Builds and removals. Orders are taken in turn, and the first legal ones count."""

from collections import Counter

from turnpost.games.diplomacy.board import Board, space_of
from turnpost.games.diplomacy.judging.editions import Edition
from turnpost.games.diplomacy.judging.legality import misplaced
from turnpost.games.diplomacy.judging.results import Checked, Given, Played, Result, Why
from turnpost.games.diplomacy.judging.routes import distances
from turnpost.games.diplomacy.order import UnitOrder
from turnpost.games.diplomacy.position import Position, Unit
from turnpost.text import fold


def balances(position: Position) -> Counter[str]:
    """Each power's centres less its units."""
    balance = Counter(position.centres.values())
    balance.subtract(unit.power for unit in position.units.values())
    return balance


def sites(board: Board, position: Position, power: str) -> list[str]:
    """Where a power could build."""
    owned = [] if _exiled(board, position, power) else position.centres_of(power)
    return sorted(allowed(board, power).intersection(owned).difference(position.units))


def allowed(board: Board, power: str) -> frozenset[str]:
    """The centres that a power builds in while it owns them."""
    if board.builds.startswith("anywhere"):
        return board.centres
    hosts = board.powers.values() if board.builds == "in any home" else [board.powers[power]]
    return frozenset(board.powers[power].also_builds).union(*(host.homes for host in hosts))


def _exiled(board: Board, position: Position, power: str) -> bool:
    owners = map(position.centres.get, board.powers[power].homes)
    return board.builds == "anywhere while a home is held" and power not in owners


def buildable(board: Board, site: str) -> list[tuple[str, str]]:
    """The kind and location of each unit that could stand in a centre."""
    ports = (at for at in board.coasts.get(site, (site,)) if at in board.fleet)
    return [("A", site)] * (site in board.army) + [("F", at) for at in ports]


def due(board: Board, position: Position) -> dict[str, int]:
    """The builds that each power has room for, or below zero its removals."""
    counts = {
        power: min(balance, len(sites(board, position, power)))
        for power, balance in sorted(balances(position).items())
        if balance
    }
    return {power: count for power, count in counts.items() if count}


def new_unit(board: Board, order: UnitOrder) -> UnitOrder | Why:
    """A build in full, if such a unit can stand there. Its kind may be plain from its place."""
    space = space_of(order.at)
    only = {"land": "A", "sea": "F", "coast": "F" if order.at != space else ""}
    kind = order.kind or only[board.spaces[space].kind]
    if not kind:
        return Why("which-kind", space)
    if kind == "A" or space not in board.coasts:
        return misplaced(board, kind, space) or UnitOrder("build", space, kind)
    if order.at in board.coasts[space]:
        return UnitOrder("build", order.at, kind)
    return Why("which-coast", space) if order.at == space else Why("wrong-coast", order.at)


class Adjustments:
    """The board as the adjustments so far leave it."""

    def __init__(self, board: Board, position: Position) -> None:
        self.board = board
        self.position = position
        self.units = dict(position.units)
        self.left = balances(position)
        self.shrinking = {power for power, balance in self.left.items() if balance < 0}

    def take(self, power: str, order: UnitOrder) -> Checked:
        verb = order.verb
        if verb == "name":
            verb = "disband" if power in self.shrinking else "build"
        if verb == "disband":
            done = self._remove(power, space_of(order.at))
        elif verb in ("build", "waive"):
            done = self._build(power, order)
        else:
            done = Why("wrong-phase")
        return (order, done) if isinstance(done, Why) else (done, None)

    def _build(self, power: str, order: UnitOrder) -> UnitOrder | Why:
        built = order if order.verb == "waive" else self._site(power, order)
        if isinstance(built, Why):
            return built
        if self.left[power] <= 0:
            return Why("no-builds")
        self.left[power] -= 1
        if built.at:
            self.units[space_of(built.at)] = Unit(power, built.kind, built.at)
        return built

    def _site(self, power: str, order: UnitOrder) -> UnitOrder | Why:
        space = space_of(order.at)
        if space not in allowed(self.board, power):
            return Why("not-home", space)
        if _exiled(self.board, self.position, power):
            return Why("no-home-held")
        if self.position.centres.get(space) != power:
            return Why("not-owned", space)
        return Why("occupied", space) if space in self.units else new_unit(self.board, order)

    def _remove(self, power: str, space: str) -> UnitOrder | Why:
        unit = self.position.units.get(space)
        if unit is None or unit.power != power:
            return Why("not-yours" if unit else "no-unit", space)
        if space not in self.units:
            return Why("removed-already", space)
        if self.left[power] >= 0:
            return Why("no-removals")
        self.left[power] += 1
        del self.units[space]
        return UnitOrder("disband", unit.at, unit.kind)

    def forfeits(self, power: str, edition: Edition) -> list[Unit]:
        """What a power still has to lose: the farthest first, then fleets, then by name."""
        if self.left[power] >= 0:
            return []
        board = self.board
        owned = self.position.centres_of(power)
        bases = owned if edition.removes_by_owned else board.powers[power].homes or owned
        overland = distances(board.neighbours, bases)
        ports = (at for base in bases for at in board.coasts.get(base, (base,)))
        by_sea = distances(board.fleet, (at for at in ports if at in board.fleet))

        def rank(unit: Unit) -> tuple[int, bool, str]:
            space, sails = space_of(unit.at), unit.kind == "F" and not edition.removes_by_owned
            far = by_sea.get(unit.at) if sails else overland.get(space)
            name = fold(board.spaces[space].name)
            return -(len(board.spaces) if far is None else far), unit.kind != "F", name

        units = (unit for unit in self.units.values() if unit.power == power)
        return sorted(units, key=rank)[: -self.left[power]]


def play(board: Board, edition: Edition, position: Position, given: Given) -> Played:
    winter = Adjustments(board, position)
    results = []
    for power, written in given:
        order, why = winter.take(power, written)
        results.append(Result(power, order, why, illegal=why is not None))
    for power in sorted(winter.shrinking):
        for unit in winter.forfeits(power, edition):
            order, _ = winter.take(power, UnitOrder("disband", unit.at))
            results.append(Result(power, order, unordered=True))
    disbanded = [unit for space, unit in position.units.items() if space not in winter.units]
    return Played(results, Position(position.when, winter.units, position.centres), disbanded)
