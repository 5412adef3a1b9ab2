"""Testing every order's conditions, and acting on those that come true (8.3.2)."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from turnpost.games.ring import meaning as m
from turnpost.games.ring.events import Event, Kind
from turnpost.games.ring.state import Unit, captive
from turnpost.games.ring.turn import hostility, plans
from turnpost.games.ring.turn.command import carrying_over, qualifying
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge import conditions
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.news import group, tell
from turnpost.games.ring.turn.records import Dropped, Unheeded
from turnpost.games.ring.turn.tasks import ActiveOrder


class Due(NamedTuple):
    """A branch that has come true for one force, or for the side."""

    order: ActiveOrder
    number: int
    force: list[Unit]
    doers: list[Unit]  # the force, with leaders' armies in their place if it is for those
    there: tuple[str, ...]
    fighting: bool  # it is about the force's own fight

    @property
    def branch(self) -> m.Branch:
        return self.order.meaning.branches[self.number]


def fire(turn: Turn) -> bool:
    """All are judged before any acts, and the highest in rank acts last. Says if any fired."""
    orders = (order for order in turn.orders.given if order.meaning.branches)
    due = [one for order in orders for one in _due(turn, order)]
    # First, so that a branch takes over from what came before, and not from one that fires with it.
    for one in filter(_takes_over, due):
        _drop_deeds(turn, one)
    for one in sorted(due, key=lambda one: one.order.rank):
        _act(turn, one)
    return bool(due)


def _due(turn: Turn, order: ActiveOrder) -> Iterator[Due]:
    """Those of one order who have parted are judged each at their own scene."""
    units = turn.serving(order.units, order.side)
    if order.units and not units:
        return
    as_one = len(order.units) < 2 or order.meaning.part or order.meaning.kind == "interrupt"
    for force in [units] if as_one else plans.forces(units):
        spent = order.fired if as_one or not order.fired else turn.orders.fired_for(order, force)
        if len(spent) == len(order.meaning.branches):
            continue
        knower = Knower(turn, order.side, [unit.name for unit in force])
        true = dict(_true(knower, order, spent))
        if order.directive and not order.directive.armed:
            order.directive.armed = not true
            continue
        for number, there in true.items():
            branch = order.meaning.branches[number]
            doers = qualifying.doers(knower, order, force, branch)
            fighting = bool(force) and qualifying.is_about_its_fight(knower, doers, branch)
            if _heeded(knower, due := Due(order, number, force, doers, there, fighting)):
                yield due


def _true(
    knower: Knower, order: ActiveOrder, spent: set[int]
) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Of an "if" and the "otherwise if"s after it, only one ever fires: the first that is true."""
    branches, chosen = order.meaning.branches, False
    for number, branch in enumerate(branches):
        if not branch.otherwise:
            chosen = bool(spent) and not spent.isdisjoint(_choice(branches, number))
        if chosen:
            continue
        true, there = conditions.judge(knower, branch.condition)
        order.unknowable.discard(number)
        if true is None and not _lacks_an_enemy(branch.condition):
            order.unknowable.add(number)
        elif true:
            chosen = True
            yield number, there


def _lacks_an_enemy(condition: m.Condition) -> bool:
    """Odds that cannot be taken are no secret: there is nobody to take them against.

    Nor is a retreat that was not seen, since only one at the force's own scene counts.
    """
    if isinstance(condition, m.Not):
        return isinstance(condition.part, m.Compare) and _lacks_an_enemy(condition.part)
    if isinstance(condition, m.Happens):
        return condition.event == "retreat" and not condition.area
    return isinstance(condition, m.Compare) and condition.measure == "odds"


def _choice(branches: tuple[m.Branch, ...], first: int) -> range:
    """An "if", and the "otherwise if"s after it."""
    others = takewhile(lambda branch: branch.otherwise, branches[first + 1 :])
    return range(first, first + 1 + len(list(others)))


def _heeded(knower: Knower, due: Due) -> bool:
    """One that another order keeps from moving the force is acted on if a fight comes of it."""
    order, force, unheeded = due.order, due.doers, knower.turn.orders.unheeded
    earlier = unheeded.get((order, due.number))
    if earlier and earlier.kind == "outranked" and not set(force).isdisjoint(earlier.units):
        return due.fighting
    attacks = type(plans.first_move(due.branch.plan)) is m.Attack
    if attacks and force and all(qualifying.passing_by(knower, unit, order) for unit in force):
        unheeded.setdefault((order, due.number), Unheeded("came to nothing", force[0].hex, force))
        return False
    return True


def _takes_over(due: Due) -> bool:
    """A branch that is only a deed leaves a journey, and the deeds on it, as they are."""
    return plans.moves(due.branch.plan) or not plans.moves(due.order.meaning.plan)


def _drop_deeds(turn: Turn, due: Due) -> None:
    order = due.order
    for action in [action for action in turn.orders.actions if action.order is order]:
        if not action.units or not set(action.units).isdisjoint(due.force):
            turn.orders.actions.remove(action)
            order.overtaken.append(action.step)
            turn.orders.dropped.append(Dropped(order, action.units, (action.step,), "overtaken"))


def _act(turn: Turn, due: Due) -> None:
    order, branch, plan = due.order, due.branch, due.branch.plan
    earlier = turn.orders.unheeded.pop((order, due.number), None)
    if earlier and earlier.kind == "outranked":  # its first deeds were done then
        plan = plans.from_first_move(plan)
    governed = []
    if not _attacks_anyway(turn, due):
        over = qualifying.reach(order, due.fighting)
        governed = plans.take_up(turn, order, plan, branch.condition, due.there, due.doers, over)
    force = order.units if order.meaning.part else due.doers
    free = [unit for unit in force if not captive(unit)]
    hex = free[0].hex if free else ""
    if governed and not due.fighting:
        turn.orders.unheeded[order, due.number] = Unheeded("outranked", hex, governed)
        if len(governed) == len(free):
            return
    turn.orders.note_fired(order, due.number, due.force)
    if m.Interrupt() in plan or (order.directive and not plans.moves(plan)):
        return  # what comes of it is news enough
    kind: Kind = "came true"
    if free and any(_too_late(turn, order, free, step) for step in plan):
        kept_up = order.directive and carrying_over.has_a_goal(plans.first_move(plan))
        kind = "came true for next turn" if kept_up else "came true too late"
    event = Event(kind, hex, label=order.label, orders=(branch.condition,))
    if governed and due.fighting:
        kept = group(turn, order.side, governed)
        event = Event("outranked", hex, whom=kept, label=order.label, orders=(branch.condition,))
    tell(turn, order.side, event, force)


def _attacks_anyway(turn: Turn, due: Due) -> bool:
    """Another order already has the force attack, and keeps its journey for afterwards."""
    if due.branch.plan != (m.Attack(),) or not due.doers:
        return False
    jobs = [turn.orders.jobs.get(unit.name) for unit in due.doers]
    return all(job and job.order is not due.order and hostility.has_foes(turn, job) for job in jobs)


def _too_late(turn: Turn, order: ActiveOrder, force: list[Unit], step: m.Step) -> bool:
    """A flight can still break off a fight."""
    if plans.flees(step):
        return not (turn.points_left(force) or hostility.opponents(turn, force[0]))
    if isinstance(step, m.Fly):
        return turn.clock.flying_over or not turn.moves.flown.isdisjoint(order.names)
    return isinstance(step, m.Move | m.Pursue) and not turn.points_left(force)
