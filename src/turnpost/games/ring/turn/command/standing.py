"""Orders that outlive their turn: standing orders, interrupts, and ambushes (8.3.3)."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from turnpost.games.ring import meaning as m
from turnpost.games.ring.events import Event, Group, Kind, Why
from turnpost.games.ring.figures import names_in
from turnpost.games.ring.orders import explain
from turnpost.games.ring.rules import SIDES
from turnpost.games.ring.state import Directive, Plan, Unit
from turnpost.games.ring.turn import plans
from turnpost.games.ring.turn.command import classes
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge import conditions, visibility
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.news import tell
from turnpost.games.ring.turn.tasks import ActiveOrder, Job, Precedence

# Deeds that are not done again once they are done: in any order, and as a step of a journey.
_ONCE = (m.Give, m.Drop, m.Wear, m.Join, m.Lead, m.Separate, m.Garrison)
_ONCE_ON_THE_WAY = (m.Take, m.Play, m.Discard, m.HandOver, m.Release, m.Frisk, m.Identify)


def record(turn: Turn, side: str, meaning: m.Meaning, units: list[Unit]) -> None:
    known = turn.state.sides[side]
    known.directives_given += 1
    names = [unit.name for unit in units]
    given = Directive(known.directives_given, meaning, explain.reading(turn.rules, meaning), names)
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
            if classes.class_of(turn.rules, given.meaning):
                given.excused = sorted({*given.excused, *freed.names})
            tell(turn, side, Event("unbound", who=freed, label=given.label))
        else:
            _end(turn, side, given, "cancelled")
    return None if chosen else Why("no such order")


def retire(turn: Turn, side: str, given: Directive) -> None:
    directives = turn.state.sides[side].directives
    directives[:] = [other for other in directives if other is not given]
    turn.orders.given = [order for order in turn.orders.given if order.directive is not given]


def _end(turn: Turn, side: str, given: Directive, kind: Kind) -> None:
    retire(turn, side, given)
    tell(turn, side, Event(kind, label=given.label, quotes=(given.reading,)))


def carry_over(turn: Turn) -> None:
    """Note what each force is to go on with, and end the standing orders that are spent."""
    for aside in turn.orders.set_aside:
        _keep_place(turn, aside)
    for unit in turn.units():
        job = turn.orders.jobs.get(unit.name)
        unit.lasting = _lasting(job) if job else ()
        unit.urged = job is not None and _urged(turn, job, unit)
        if job and (given := job.order.directive) and given.meaning.kind == "standing":
            unit.lasting = ()
            if not job.cause or _lasting(job) or _is_journey(job):
                given.left[unit.name] = (*_owed(turn, job.order), *_left(job))
    for order in turn.orders.given:
        given, meaning = order.directive, order.meaning
        if given and not meaning.branches:
            settled = (n for n in order.names if not plans.moves(given.left.get(n, meaning.plan)))
            given.left |= dict.fromkeys(settled, _owed(turn, order))
    visibility.look(turn)
    for side in SIDES:
        for given in list(turn.state.sides[side].directives):
            _review(turn, side, given)


def postponed(job: Job) -> bool:
    """Special orders to move, which came too late to be begun."""
    travels = isinstance(job.step, m.Move | m.Pursue | m.Fly) and not job.stuck
    fled = job.jumped and job.units[0].mode == "flee"
    return job.order.late and travels and not (job.engaged or fled)


def lasts(job: Job) -> bool:
    return bool(_lasting(job))


def _urged(turn: Turn, job: Job, unit: Unit) -> bool:
    bound = any(unit.name in given.forces for given in turn.state.sides[unit.side].directives)
    return bound and isinstance(job.step, m.Pursue) and postponed(job)


def _concerns(turn: Turn, given: Directive, names: set[str]) -> bool:
    if given.meaning.who:
        return not names.isdisjoint(given.forces)
    return not names.isdisjoint(names_in(turn.rules, given.meaning))


def _keep_place(turn: Turn, job: Job) -> None:
    """A plan that was broken off does not begin again from the start of the turn."""
    given, (name,) = job.order.directive, job.names
    if isinstance(job.step, m.Pursue):  # the trail is dropped, and any ambush is laid again
        job.go_on(*job.plan[job.sprung :])
    left = (*_owed(turn, job.order, job.order.overtaken), *_left(job))
    if given and left != given.left.get(name, given.meaning.plan):
        given.left[name] = left


def _owed(turn: Turn, order: ActiveOrder, overtaken: Sequence[m.Step] = ()) -> Plan:
    """The deeds of its own plan that are still undone, or are never done with."""
    undone = [*overtaken, *(action.step for action in turn.orders.actions if action.order is order)]
    deeds = (step for step in order.deeds if step in order.meaning.plan)
    return tuple(step for step in deeds if step in undone or not _done_with(turn, order, step))


def _done_with(turn: Turn, order: ActiveOrder, deed: m.Step) -> bool:
    if isinstance(deed, _ONCE):
        return True
    if not plans.moves(order.meaning.plan):
        return False
    if isinstance(deed, m.Unwear):
        return not any(map(turn.state.wearing, order.units))
    return isinstance(deed, _ONCE_ON_THE_WAY)


def _lasting(job: Job) -> Plan:
    """A duty, an ambush, the pursuit that it sprang, or special orders that are postponed."""
    sprung = job.sprung or job.order.rank[0] in (Precedence.LASTING, Precedence.POSTPONED)
    hunting = isinstance(job.step, m.Ambush) or (isinstance(job.step, m.Pursue) and sprung)
    if job.on_duty:  # with its order's policies, wherever in it they were written
        policies = (step for step in job.order.meaning.plan if isinstance(step, m.Policy))
        return (*_left(job), *(policy for policy in policies if policy not in job.plan))
    return _left(job) if hunting or postponed(job) else ()


def _left(job: Job) -> Plan:
    last = job.order.meaning.plan[-1:] if job.order.directive and not job.cause else ()
    if len(job.plan) <= 1 and not (job.plan and job.sighted) and any(map(_hunts_any, last)):
        return last
    if isinstance(job.step, m.Pursue) and job.trail:
        quarry = replace(job.step.quarry, area=m.Area((job.trail,)))
        return (m.Pursue(quarry), *job.plan[1:])
    if isinstance(job.step, m.Shadow):
        quarry = replace(job.step.quarry, area=m.Area((job.trail,)) if job.glimpsed else None)
        return (replace(job.step, quarry=quarry), *job.plan[1:])
    return tuple(_fixed(job, step) for step in job.remaining())


def _hunts_any(step: m.Step) -> bool:
    """A pursuit of whoever turns up, which no one catch fulfils."""
    if not isinstance(step, m.Pursue) or step.quarry.names:
        return False
    return not (step.quarry.area and step.quarry.area.names)


def _fixed(job: Job, step: m.Step) -> m.Step:
    """Next turn, "there" and "back" would mean other places."""

    def goal(leg: m.There | m.Back) -> m.To:
        return m.To(m.Area(job.there if isinstance(leg, m.There) else (job.units[0].track[0],)))

    if isinstance(step, m.Fly) and not isinstance(step.goal, m.To):
        return m.Fly(goal(step.goal))
    if isinstance(step, m.Move):
        legs = (goal(leg) if isinstance(leg, m.There | m.Back) else leg for leg in step.legs)
        return replace(step, legs=tuple(legs))
    return step


def _is_journey(job: Job) -> bool:
    """A journey to somewhere, which a standing order keeps up once its condition has begun it."""
    step = job.step
    if isinstance(step, m.Fly):
        return not job.stuck
    return isinstance(step, m.Move) and step.mode != "flee" and bool(job.goals) and not job.stuck


def _review(turn: Turn, side: str, given: Directive) -> None:
    meaning = given.meaning
    classes.rebind(turn, side, given)
    units = (turn.state.unit(name) for name in given.forces)
    given.forces = [unit.name for unit in units if unit and unit.side == side]
    given.left = {name: plan for name, plan in given.left.items() if name in given.forces}
    if not meaning.who or meaning.who.bearer:
        return
    endless = meaning.branches or any(isinstance(step, m.Policy) for step in meaning.plan)
    if not given.forces and not (endless and classes.class_of(turn.rules, meaning)):
        _end(turn, side, given, "no force left")
    elif not endless:
        spent = all(given.left.get(name, meaning.plan) == () for name in given.forces)
        if spent:
            _end(turn, side, given, "fulfilled")
