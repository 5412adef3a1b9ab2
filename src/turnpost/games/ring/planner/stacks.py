"""The units that may be given orders, a stack at a time, with how far and where each may go."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from turnpost.games.ring import meaning as m
from turnpost.games.ring.figures import Figure
from turnpost.games.ring.hexes import Grid, Hex
from turnpost.games.ring.orders.position import pace
from turnpost.games.ring.orders.position.bounds import bounds
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.planner.offers import Mode, Offers


class Bound(Struct):
    hexes: list[Hex]
    why: str
    yields: bool
    outside: bool  # it is all the other hexes that are barred, and they are too many to list


class Unit(Struct):
    name: str
    label: str
    points: int  # by itself, this turn
    later: int  # and in later turns
    left: int | None  # of those points, at an interrupt
    rope: bool
    follows: str  # it goes with that unit, unless it has an order of its own
    bounds: list[Bound]


class Stack(Struct):
    """The characters, or the armies, of one hex."""

    hex: Hex
    form: str
    engaged: bool  # others of that form are in the hex
    units: list[Unit]
    modes: list[Mode]


def of(offers: Offers, sheet: Sequence[m.Meaning]) -> Iterator[Stack]:
    """The Ring's own stack comes first."""
    roster = offers.roster
    escorts = pace.escorts_after(roster, sheet)
    mergers = {
        army.label: host for host in roster.armies for army in pace.joining(roster, [host], sheet)
    }
    alarm = roster.view.prompt
    stacks: dict[tuple[Hex, str], list[Figure]] = {}
    for one in sorted(roster.select(m.Pick()), key=lambda one: not one.bearer):
        heeds = not alarm or (one.name in alarm.forces and one.name not in alarm.fleeing)
        if heeds and (one.name in escorts or one.name in roster.armies):
            stacks.setdefault((one.hex, one.form), []).append(one)
    for (hex, form), stack in stacks.items():
        if modes := list(offers.modes(stack)):
            units = [_unit(roster, one.name, escorts, mergers, sheet) for one in stack]
            engaged = any((seen.hex, seen.form) == (hex, form) for seen in roster.view.sightings)
            yield Stack(hex, form, engaged, units, modes)


def _unit(
    roster: Roster,
    name: str,
    escorts: dict[str, str],
    mergers: dict[str, str],
    sheet: Sequence[m.Meaning],
) -> Unit:
    base, extra = pace.alone(roster, name, escorts, sheet)
    army, alarm = roster.armies.get(name), roster.view.prompt
    orders = [order.meaning for order in roster.standing_after(sheet) if name in order.forces]
    orders += [order for order in sheet if name in roster.names(order.who)]
    closed = bounds(roster, [name], (army or roster.characters[name]).hex, orders)
    grid = roster.rules.board.grid
    return Unit(
        name,
        f"{name} ({army.strength})" if army else name,
        base + extra,
        base,
        alarm.points.get(name) if alarm else None,
        roster.has_rope([name]),
        escorts.get(name) or mergers.get(name, ""),
        [_bound(grid, one.hexes, one.why, one.yields) for one in closed],
    )


def _bound(grid: Grid, hexes: frozenset[Hex], why: str, yields: bool) -> Bound:
    outside = 2 * len(hexes) > len(grid.hexes)
    return Bound(sorted(grid.outside(hexes) if outside else hexes), why, yields, outside)
