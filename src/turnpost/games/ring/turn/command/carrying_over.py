"""What each force goes on with next turn: standing orders, duties, ambushes and special orders."""

from collections.abc import Sequence

from msgspec.structs import replace

from turnpost.games.ring import meaning as m
from turnpost.games.ring.events import Group
from turnpost.games.ring.rules import SIDES
from turnpost.games.ring.state import Directive, Plan, Unit
from turnpost.games.ring.turn import hostility, plans
from turnpost.games.ring.turn.command import classes, standing
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge import visibility
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.position import Position
from turnpost.games.ring.turn.tasks import ActiveOrder, Job, Precedence

# Deeds that are not done again once they are done: in any order, and as a step of a journey.
_ONCE = (m.Give, m.Drop, m.Wear, m.Join, m.Lead, m.Separate, m.Garrison)
_ONCE_ON_THE_WAY = (m.Take, m.Play, m.Discard, m.HandOver, m.Release, m.Frisk, m.Identify)


def carry_over(turn: Turn) -> None:
    """Note what each force is to go on with, and end the standing orders that are spent."""
    for aside in turn.orders.set_aside:
        _keep_place(turn, aside)
    for unit in turn.units():
        job = turn.orders.jobs.get(unit.name)
        unit.lasting = lasting(job) if job else ()
        unit.urged = job is not None and _urged(turn, job, unit)
        if job and (given := job.order.directive) and given.meaning.kind == "standing":
            unit.lasting = ()
            if not job.cause or lasting(job) or _is_journey(job):
                given.left[unit.name] = (*_owed(turn, job.order), *_left(job))
    for order in turn.orders.given:
        given, meaning = order.directive, order.meaning
        for unit in turn.serving(order.units, order.side) if given else ():
            _credit_other_orders(turn, order, unit)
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


def _urged(turn: Position, job: Job, unit: Unit) -> bool:
    bound = any(unit.name in given.forces for given in turn.state.sides[unit.side].directives)
    return bound and isinstance(job.step, m.Pursue) and postponed(job)


def _keep_place(turn: Turn, job: Job) -> None:
    """A plan that was broken off does not begin again from the start of the turn."""
    given, (name,) = job.order.directive, job.names
    if isinstance(job.step, m.Pursue):  # the trail is dropped, and any ambush is laid again
        job.go_on(*job.plan[job.sprung :])
    left = (*_owed(turn, job.order, job.order.overtaken), *_left(job))
    if given and left != given.left.get(name, given.meaning.plan):
        given.left[name] = left


def _credit_other_orders(turn: Turn, order: ActiveOrder, unit: Unit) -> None:
    """A journey is done, whichever order brought it about, and so is a Hold that is then ended."""
    given, job = order.directive, turn.orders.jobs.get(unit.name)
    if not given or not job or job.order.directive is given or job.cause:
        return
    left = given.left.get(unit.name, given.meaning.plan)
    steps = [step for step in left if not isinstance(step, m.Policy)]
    match steps:
        case [m.Move(legs=(m.To(m.Area(around=None) as area),)) as move, *rest] if type(
            move
        ) is m.Move and rest in ([], [m.Hold()]):
            goals = Knower(turn, order.side).hexes(area, as_goal=True)
            if unit.hex in goals and (rest or not hostility.opponents(turn, unit)):
                given.left[unit.name] = tuple(rest)
            elif unit.hex not in goals and not goals.isdisjoint(unit.track):
                given.left[unit.name] = ()
        case [m.Hold() as hold] if hold == m.Hold() and unit.moved:
            if plans.first_move(given.meaning.plan) != hold:
                given.left[unit.name] = ()


def _owed(turn: Turn, order: ActiveOrder, overtaken: Sequence[m.Step] = ()) -> Plan:
    """The deeds of its own plan that are still undone, or are never done with."""
    undone = [*overtaken, *(action.step for action in turn.orders.actions if action.order is order)]
    deeds = (step for step in order.deeds if step in order.meaning.plan)
    return tuple(step for step in deeds if step in undone or not _done_with(turn, order, step))


def _done_with(turn: Position, order: ActiveOrder, deed: m.Step) -> bool:
    if isinstance(deed, _ONCE):
        return True
    if not plans.moves(order.meaning.plan):
        return False
    if isinstance(deed, m.Unwear):
        return not any(map(turn.state.wearing, order.units))
    return isinstance(deed, _ONCE_ON_THE_WAY)


def lasting(job: Job) -> Plan:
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


def has_a_goal(step: m.Step | None) -> bool:
    if isinstance(step, m.Move) and step.mode != "flee" and step.legs:
        return not isinstance(step.legs[0], m.Heading | m.Away)
    return isinstance(step, m.Fly)


def _is_journey(job: Job) -> bool:
    """A journey to somewhere, which a standing order keeps up once its condition has begun it."""
    step = job.step
    if isinstance(step, m.Fly):
        return not job.stuck
    return isinstance(step, m.Move) and step.mode != "flee" and bool(job.goals) and not job.stuck


def _review(turn: Turn, side: str, given: Directive) -> None:
    meaning = given.meaning
    hosts = sorted({turn.moves.merged[name] for name in given.forces if name in turn.moves.merged})
    units = (turn.state.unit(name) for name in given.forces)
    given.forces = living = [unit.name for unit in units if unit and unit.side == side]
    classes.rebind(turn, side, given)
    given.left = {name: plan for name, plan in given.left.items() if name in given.forces}
    if not meaning.who or meaning.who.bearer:
        return
    endless = meaning.branches or any(isinstance(step, m.Policy) for step in meaning.plan)
    if not (living or given.forces) and not (endless and classes.class_of(turn.rules, meaning)):
        if not hosts:
            standing.end(turn, side, given, "no force left")
        elif any(isinstance(step, m.Join) for step in meaning.plan):
            standing.end(turn, side, given, "fulfilled")
        else:
            standing.end(turn, side, given, "merged away", Group(armies=tuple(hosts)))
    elif not endless:
        spent = all(given.left.get(name, meaning.plan) == () for name in given.forces)
        if spent:
            standing.end(turn, side, given, "fulfilled")
