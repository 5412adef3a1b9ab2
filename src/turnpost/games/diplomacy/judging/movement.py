"""A movement phase: from orders to the resolver's forces, and from its answers to a position."""

from collections.abc import Mapping

from turnpost.games.diplomacy.board import Board, space_of
from turnpost.games.diplomacy.judging.editions import Edition
from turnpost.games.diplomacy.judging.forces import Force, Resolution
from turnpost.games.diplomacy.judging.legality import MoveChecker
from turnpost.games.diplomacy.judging.resolver import resolve
from turnpost.games.diplomacy.judging.results import Checked, Given, Played, Result, Why
from turnpost.games.diplomacy.judging.routes import routes
from turnpost.games.diplomacy.order import UnitOrder
from turnpost.games.diplomacy.position import Dislodged, Position, Unit


def play(board: Board, edition: Edition, position: Position, given: Given) -> Played:
    units = position.units
    board = board.given(units, position.when.season)
    checker = MoveChecker(board, units)
    checked, orders = one_each([checker.check(power, order) for power, order in given])
    forces = _forces(board, edition, units, orders)
    done = resolve(forces.values(), edition)
    results = []
    for (power, _), (order, why) in zip(given, checked, strict=True):
        results.append(Result(power, order, why, True) if why else _result(order, forces, done))
    for space in sorted(units.keys() - orders.keys()):
        hold = UnitOrder("hold", units[space].at, units[space].kind)
        results.append(_result(hold, forces, done, unordered=True))

    after = {}
    for space, force in forces.items():
        if force.to and force not in done.failed:
            after[force.to] = Unit(force.power, units[space].kind, orders[space].to)
        elif force not in done.dislodged:
            after[space] = units[space]
    dislodged, disbanded = {}, []
    for loser, winner in done.dislodged.items():
        unit = units[loser.at]
        shut = done.contested if winner in done.carried else done.contested | {winner.at}
        if retreats := open_to(board.given(after, position.when.season), unit, after.keys() | shut):
            dislodged[loser.at] = Dislodged(unit, retreats)
        else:
            disbanded.append(unit)
    return Played(results, Position(position.when, after, position.centres, dislodged), disbanded)


def open_to(board: Board, unit: Unit, shut: set[str]) -> tuple[str, ...]:
    beside = (board.army if unit.kind == "A" else board.fleet)[unit.at]
    return tuple(sorted(to for to in beside if space_of(to) not in shut))


def one_each(checked: list[Checked]) -> tuple[list[Checked], dict[str, UnitOrder]]:
    """The legal orders by space. A unit that has two different ones has none."""
    orders: dict[str, UnitOrder] = {}
    torn = set()
    for order, why in checked:
        if not why and orders.setdefault(space_of(order.at), order) != order:
            torn.add(order.at)
    if not torn:
        return checked, orders
    return one_each(
        [(o, why or (Why("two-orders") if o.at in torn else None)) for o, why in checked]
    )


def matches(help_: UnitOrder, order: UnitOrder | None) -> bool:
    """Whether a unit does what a support or a convoy says. A coast, if named, must be right."""
    if order is None or order.verb != "move":
        return not help_.to
    return help_.to in (order.to, space_of(order.to))


def _forces(
    board: Board, edition: Edition, units: Mapping[str, Unit], orders: Mapping[str, UnitOrder]
) -> dict[str, Force]:
    forces = {space: Force(unit.power, space) for space, unit in units.items()}
    convoys: dict[str, set[str]] = {}
    for space, order in orders.items():
        if order.verb == "move":
            forces[space].to = space_of(order.to)
        elif order.other and matches(order, orders.get(origin := space_of(order.other))):
            if order.verb == "support":
                forces[space].helps = forces[origin]
            else:
                convoys.setdefault(origin, set()).add(space)
    for space, order in orders.items():
        if order.verb == "move" and order.kind == "A":
            army, fleets = forces[space], convoys.get(space, set())
            army.overland = army.to in board.army[space]
            if fleets and order.way != "land":
                army.routes = tuple(routes(board, space, army.to, fleets))
            if army.overland and (fleets or order.way == "convoy"):
                own = any(forces[fleet].power == army.power for fleet in fleets)
                meant = order.way == "convoy" or (own and not order.way)
                _choose_way(army, meant, forces.get(army.to), edition)
    for kind, space, to in board.weak:
        if space in forces and forces[space].to == to and units[space].kind == kind:
            _weaken(forces[space])
    return forces


def _choose_way(army: Force, sea_meant: bool, facing: Force | None, edition: Edition) -> None:
    """For an army that could walk. If it keeps both ways, it walks when its convoy fails."""
    if edition.next_door == "to swap":
        if not (facing and facing.to == army.at):
            army.routes = ()
    elif sea_meant and (army.routes or edition.next_door == "if meant"):
        army.overland = False
    else:
        army.routes = ()


def _weaken(force: Force) -> None:
    """Over a weak crossing only supports count. An army that is convoyed does not use it."""
    if force.routes:
        force.overland = False
    elif force.overland:
        force.strength = 0


def _result(
    order: UnitOrder, forces: Mapping[str, Force], done: Resolution, unordered: bool = False
) -> Result:
    force = forces[space_of(order.at)]
    why, winner = done.failed.get(force), done.dislodged.get(force)
    if winner and order.verb != "move":
        why = Why("dislodged", winner.at)
    elif order.verb == "support" and not force.helps:
        why = Why("unmatched", space_of(order.other))
    elif order.verb == "convoy":
        army = forces[order.other]
        if army.to != order.to:
            why = Why("unmatched", army.at)
        elif army not in done.carried:
            why = Why("went-by-land", army.at) if army.overland else done.failed[army]
    return Result(force.power, order, why, False, winner.at if winner else "", unordered)
