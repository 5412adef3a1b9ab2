"""Standing orders and interrupts: given, taken up each turn, and ended (8.3.3)."""

from collections.abc import Collection

from turnpost.games.ring import meaning as m
from turnpost.games.ring.events import Event, Group, Kind, Why
from turnpost.games.ring.figures import names_in
from turnpost.games.ring.orders import explain
from turnpost.games.ring.state import Directive, Plan, Unit
from turnpost.games.ring.turn import plans
from turnpost.games.ring.turn.command import classes
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge import conditions
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.news import tell
from turnpost.games.ring.turn.position import Position
from turnpost.games.ring.turn.tasks import ActiveOrder, Precedence


def record(turn: Turn, side: str, meaning: m.Meaning, units: list[Unit]) -> None:
    known = turn.state.sides[side]
    known.directives_given += 1
    names = [unit.name for unit in units]
    reading = explain.reading(turn.rules, meaning)
    given = Directive(known.directives_given, meaning, reading, names, excused=[])
    if meaning.kind == "interrupt":
        knower = Knower(turn, side, names)
        given.armed = not any(conditions.judge(knower, b.condition).true for b in meaning.branches)
    known.directives.append(given)


def resume(turn: Turn, side: str, given: Directive, gifts: Collection[Unit]) -> None:
    """Take up a standing order for another turn, each force where it left off."""
    meaning, rank = given.meaning, (Precedence.STANDING, given.number)
    classes.rebind(turn, side, given, gifts)
    if meaning.who and meaning.who.bearer:  # it goes with the Ring
        given.forces = [unit.name for unit in Knower(turn, side).units(meaning.who)]
    units = [unit for name in given.forces if (unit := turn.state.unit(name)) and unit.side == side]
    if meaning.who and not units:
        return
    stages: dict[Plan, list[Unit]] = {}
    for unit in units:
        stages.setdefault(given.left.get(unit.name, meaning.plan), []).append(unit)
    policies = tuple(step for step in meaning.plan if isinstance(step, m.Policy))
    for plan, staged in stages.items() or [(meaning.plan, [])]:
        for force in [staged] if meaning.kind == "interrupt" else plans.forces(staged) or [[]]:
            order = ActiveOrder(side, meaning, rank, force, given)
            turn.orders.given.append(order)
            plans.take_up(turn, order, (*policies, *(s for s in plan if s not in policies)))


def cancel(turn: Turn, side: str, order: m.Cancel) -> Why | None:
    known = turn.state.sides[side]
    names = {f.name for f in Knower(turn, side).figures(order.forces)} if order.forces else set()
    chosen = [
        given
        for given in known.directives
        if given.label in (order.labels or [given.label])
        and order.kind in ("any", given.meaning.kind)
        and (not order.forces or _concerns(turn, given, names))
        and (not order.about or set(order.about).intersection(names_in(turn.rules, given.meaning)))
    ]
    for given in chosen:
        spared = [name for name in given.forces if name not in names] if order.forces else []
        if spared:
            freed = Group(tuple(sorted(names.intersection(given.forces))))
            given.forces = spared
            if given.excused is not None and classes.class_of(turn.rules, given.meaning):
                given.excused = sorted({*given.excused, *freed.names})
            tell(turn, side, Event("unbound", who=freed, label=given.label))
        else:
            end(turn, side, given, "cancelled")
    return None if chosen else Why("no such order")


def retire(turn: Turn, side: str, given: Directive) -> None:
    directives = turn.state.sides[side].directives
    directives[:] = [other for other in directives if other is not given]
    turn.orders.given = [order for order in turn.orders.given if order.directive is not given]


def end(turn: Turn, side: str, given: Directive, kind: Kind, whom: Group | None = None) -> None:
    retire(turn, side, given)
    tell(turn, side, Event(kind, whom=whom, label=given.label, quotes=(given.reading,)))


def _concerns(turn: Position, given: Directive, names: set[str]) -> bool:
    if given.meaning.who:
        return not names.isdisjoint(given.forces)
    return not names.isdisjoint(names_in(turn.rules, given.meaning))
