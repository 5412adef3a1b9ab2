"""Giving a force a plan: which order governs it (8.5), and what is done beside moving."""

import dataclasses
from collections.abc import Sequence
from itertools import dropwhile

from msgspec.structs import replace

from turnpost.games.ring import meaning as m
from turnpost.games.ring import provisos
from turnpost.games.ring.state import Army, Character, Plan, Unit, captive
from turnpost.games.ring.turn.forces import armies
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.records import Dropped
from turnpost.games.ring.turn.tasks import Action, ActiveOrder, Job, Precedence

_ABOVE_THE_SHEET = (Precedence.SPECIAL, -1)


def forces(units: list[Unit]) -> list[list[Unit]]:
    """A force is the characters, or the armies, of one hex (5.0). A captive is one by itself."""
    stacks: dict[tuple[str, bool], list[Unit]] = {}
    for unit in units:
        key = (unit.name if captive(unit) else unit.hex, isinstance(unit, Army))
        stacks.setdefault(key, []).append(unit)
    return list(stacks.values())


def moves(plan: Plan) -> bool:
    return any(isinstance(step, m.Movement) for step in plan)


def from_first_move(plan: Plan) -> Plan:
    return tuple(dropwhile(lambda step: not isinstance(step, m.Movement), plan))


def first_move(plan: Plan) -> m.Step | None:
    return next(iter(from_first_move(plan)), None)


def take_up(
    turn: Turn,
    order: ActiveOrder,
    plan: Plan,
    cause: m.Condition | None = None,
    there: tuple[str, ...] = (),
    only: Sequence[Unit] = (),
    over: Precedence | None = None,
) -> list[Unit]:
    """Begin a plan. Returns the units that will not move by it, because another order governs.

    Whatever its rank, it takes over from any order of the class `over` or below.
    """
    units = turn.serving(only or order.units, order.side)
    if order.units and not units:
        return []
    if order.meaning.part and not order.split and (plan or not order.meaning.branches):
        units = _split(turn, order, units, order.meaning.part)
        if not units:
            return []
    _adopt_policies(turn, order, plan, units, on_a_condition=cause is not None)
    journey = from_first_move(plan)
    for step in plan[: len(plan) - len(journey)]:
        queue(turn, order, step, units, there)
    if journey and (held := list(filter(captive, units))):
        turn.orders.dropped.append(Dropped(order, held, journey, "captive"))
    movers = [unit for unit in units if journey and not captive(unit)]
    governed = [unit for unit in movers if not _yields(turn, unit, order, journey, over)]
    if governed and not cause:
        rivals = [turn.orders.jobs[unit.name].plan for unit in governed]
        lost = max((_beyond(journey, rival) for rival in rivals), key=len)
        turn.orders.dropped.append(Dropped(order, governed, lost, "outranked"))
    for force in forces([unit for unit in movers if unit not in governed]):
        over_for_them = turn.clock.fighting_over(force[0])
        _employ(turn, Job(order, force, journey, cause, there, too_late=over_for_them))
    return governed


def _adopt_policies(
    turn: Turn, order: ActiveOrder, plan: Plan, units: list[Unit], on_a_condition: bool
) -> None:
    names, proviso = [unit.name for unit in units], provisos.of(order.meaning)
    named = units if order.meaning.who and order.meaning.who.names else []
    for unit in (*units, *filter(None, map(turn.army_of, named))) if proviso else ():
        _, rival = turn.orders.provisos.get(unit.name, (None, order))
        if proviso and order.rank >= rival.rank:
            turn.orders.provisos[unit.name] = proviso, order
    for step in plan:
        if not isinstance(step, m.Policy) or (proviso and names and step == m.Never("attack")):
            continue
        # "If outnumbered, do not attack" qualifies even an order to attack.
        binding = on_a_condition and order.rank < _ABOVE_THE_SHEET
        source = dataclasses.replace(order, rank=_ABOVE_THE_SHEET) if binding else order
        for name in names or [order.side]:
            turn.orders.policies.setdefault(name, []).append((step, source))


def _employ(turn: Turn, job: Job) -> None:
    """Take its units off their old jobs, noting what is left undone."""
    old = turn.orders.jobs.get(job.units[0].name)
    kept = _as_before(old, job.plan) if old else ()
    if old and kept:
        job.plan = kept
        if job.order.directive:  # the journey is still the other order's, and lasts no longer
            job.order, job.cause = old.order, old.cause
    for old in dict.fromkeys(turn.orders.jobs.get(name) for name in job.names):
        if old is None or old.stuck:
            continue
        units = [unit for unit in job.units if unit in old.units]
        if job.cause or job.order.rank[0] >= Precedence.SPECIAL or old.order is job.order:
            deeds = (s for s in old.plan if isinstance(s, m.Deed | m.Act) and s not in job.plan)
            turn.orders.dropped += [
                Dropped(old.order, units, (deed,), "overtaken" if job.cause else "outranked")
                for deed in deeds
            ]
        elif old.plan and not kept:
            lost = _beyond(old.plan, job.plan)
            turn.orders.dropped.append(Dropped(old.order, units, lost, "outranked"))
    for unit in job.units:
        turn.relieve(unit)
        turn.orders.jobs[unit.name] = job


def _beyond(plan: Plan, rival: Plan) -> Plan:
    """The plan without the first steps, if the one that outranks it begins with just those."""
    while plan and plan[:1] == rival[:1]:
        plan, rival = plan[1:], rival[1:]
    return plan


def queue(
    turn: Turn, order: ActiveOrder, step: m.Step, units: list[Unit], there: tuple[str, ...]
) -> None:
    if isinstance(step, m.Deed | m.Act):
        turn.orders.actions.append(Action(order, list(units), step, there))
        order.deeds.append(step)


def flees(step: m.Step | None) -> bool:
    return isinstance(step, m.Move) and step.mode == "flee"


def _yields(
    turn: Turn, unit: Unit, order: ActiveOrder, plan: Plan, over: Precedence | None
) -> bool:
    job = turn.orders.jobs.get(unit.name)
    if flees(plan[0]) and turn.orders.forbid(unit, "flee", order):
        return False
    if job is None:
        return True
    # Flight lasts the turn, though special orders are in time to stop one that is only beginning.
    if unit.mode == "flee" and (job.jumped or order.rank[0] < Precedence.SPECIAL):
        return flees(plan[0]) and order.rank >= job.order.rank
    qualifies = over is not None and job.order.rank[0] <= over
    return qualifies or order.rank >= job.order.rank or not job.plan or job.stuck


def _as_before(job: Job, plan: Plan) -> Plan:
    """The job's journey in the plan's mode, if the plan is a change of mode with no goal."""
    step = plan[0]
    if not isinstance(step, m.Move) or step.legs or step.mode == "flee" or not job.plan:
        return ()
    journey, *rest = job.remaining()
    if not isinstance(journey, m.Move):
        return ()
    return (replace(journey, mode=step.mode), *(plan[1:] or rest))


def _split(turn: Turn, order: ActiveOrder, units: list[Unit], part: m.Part) -> list[Unit]:
    """The order is for the new army from now on."""
    order.split = True
    parents = [unit for unit in units if isinstance(unit, Army)]
    army = armies.split(turn, parents, part)
    if army is None:
        return []
    order.units = [*(unit for unit in units if isinstance(unit, Character)), army]
    if order.directive:
        order.directive.forces = order.names
        who = m.Pick(names=tuple(order.names))
        order.directive.meaning = replace(order.directive.meaning, who=who, part=None)
    return order.units
