"""Moving each job on to its next step, once the present one is finished."""

import dataclasses

from msgspec.structs import replace

from turnpost.games.ring import meaning as m
from turnpost.games.ring import ratings
from turnpost.games.ring.board import journeys
from turnpost.games.ring.events import Event, Why
from turnpost.games.ring.state import Army, Character, Unit, captive
from turnpost.games.ring.turn import hostility, plans
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge import conditions
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.movement import closed_hexes, following, pursuit, rendezvous, routing
from turnpost.games.ring.turn.news import tell, tell_once
from turnpost.games.ring.turn.position import Position
from turnpost.games.ring.turn.records import Dropped, Fights, Orders
from turnpost.games.ring.turn.tasks import Job


def jobs(orders: Orders) -> list[Job]:
    """Every job once, in an order that does not depend on how the orders came."""
    return list(dict.fromkeys(orders.jobs[name] for name in sorted(orders.jobs)))


def advance(turn: Turn) -> bool:
    """Returns whether any job went on to another step."""
    changed = False
    instant = (turn.last_look.number, turn.clock.segment)
    every = jobs(turn.orders)
    due = [job for job in every if job.checked != instant or _may_be_over(turn.fights, job)]
    twins = [twin for job in due if job.units[1:] for twin in _regroup(turn.orders, job)]
    every += twins
    for job in due + twins:
        job.checked = instant
        while job.step is not None and not job.stuck:
            step = job.step
            if not isinstance(step, m.Movement):
                plans.queue(turn, job.order, step, job.units, job.there)
            elif not _finished(turn, job, step):
                if job.step is step:
                    break
                changed = True
                continue
            if isinstance(step, m.Duty):
                turn.set_mode(job.units, "hold")
            fleeing = plans.flees(step)
            job.go_on(*(s for s in job.plan[1:] if not (fleeing and isinstance(s, m.Movement))))
            changed = True
    following.fall_in(turn, every)
    return rendezvous.go_on_together(turn, turn.orders, every) or changed


def halt(turn: Position, job: Job, why: Why) -> None:
    job.stuck = True
    tell(turn, job.side, Event("halted", job.hex, why=why), job.units)


def _may_be_over(fights: Fights, job: Job) -> bool:
    """Whether its step may be over although no time has passed and nobody has moved."""
    until = isinstance(job.step, m.Stoppable) and job.step.until is not None
    return until or job.engaged or job.hex in fights.rounds


def _regroup(orders: Orders, job: Job) -> list[Job]:
    """Units that have been parted go on separately. Returns the new jobs."""
    _, *others = plans.forces(job.units)
    twins = [dataclasses.replace(job, units=f, plan=job.remaining(), route=None) for f in others]
    for twin in twins:
        for unit in twin.units:
            job.units.remove(unit)
            orders.jobs[unit.name] = twin
    return twins


def _finished(turn: Turn, job: Job, step: m.Movement) -> bool:
    """Also puts the force in the step's mode, and may change the step into another."""
    match step:
        case m.Guard():
            return _at_its_post(turn, job, step) and _comes_true(turn, job, step.until)
        case m.Shadow(quarry, _, until):
            turn.set_mode(job.units, "scout")
            pursuit.track_quarry(turn, job, quarry)
            return _comes_true(turn, job, until)
        case m.Move():
            following.set_out(turn, job, step)
            if _comes_true(turn, job, step.until):
                return True
            return _travelled(turn, job, step) and not _opposed(turn, job)
        case m.Hold(None, None) if type(step) is m.Hold and _waits_for_nothing(job):
            job.go_on(*job.plan[1:], *([] if plans.moves(job.plan[1:]) else [step]))
        case m.Hold(points, until):
            turn.set_mode(job.units, "hold")
            return (points is not None and job.waited >= points) or _comes_true(turn, job, until)
        case m.Ambush():
            _ambush(turn, job, step)
        case m.Fly(goal):
            if all(_can_fly(turn, unit) for unit in job.units):
                turn.set_mode(job.units, "fly" if job.names[0] in turn.moves.flown else "hold")
            else:
                tell(turn, job.side, Event("could not fly", job.hex), job.units)
                job.go_on(m.Move("march", (goal,)), *job.plan[1:])
        case m.Pursue(prey) if prey.whose == "own":
            job.go_on(m.Move("march", (m.To(m.Area(around=prey)),)), *job.plan[1:])
        case m.Pursue():
            turn.set_mode(job.units, "pursue")
            # A pursuit is over when the quarry was beaten, not when it got away.
            if job.engaged and job.trail == job.hex and not hostility.has_foes(turn, job):
                return True
            pursuit.track_quarry(turn, job, step.quarry)
        case m.Attack():
            turn.set_mode(job.units, "hold" if job.too_late else "attack")
            return _has_attacked(turn, job, step)
    return False


def _has_attacked(turn: Turn, job: Job, step: m.Attack) -> bool:
    """With nobody to fight, it goes on to any later move."""
    if not (job.engaged or plans.moves(job.plan[1:])) or hostility.has_foes(turn, job):
        return False
    if not job.engaged and turn.fights.fought.isdisjoint(job.names):
        turn.orders.dropped.append(Dropped(job.order, list(job.units), (step,), "no foe"))
    return True


def _comes_true(turn: Turn, job: Job, condition: m.Condition | None) -> bool:
    if condition is None:
        return False
    return bool(conditions.judge(Knower(turn, job.side, job.names), condition).true)


def _travelled(turn: Turn, job: Job, step: m.Move) -> bool:
    legs = step.legs or ((m.Away(),) if step.mode == "flee" else ())
    if not legs:
        return True
    if step.mode == "flee":
        if job.route is None:
            job.goals = routing.goals(turn, job, legs[0])
            job.route = routing.plot_fleeing(turn, job, legs[0])
        return not job.route
    if job.route is None or following.goal(step):
        goals = routing.goals(turn, job, legs[0])
        if job.route is None or (goals and goals != job.goals):
            job.goals = goals
            job.route = routing.plot(turn, job, legs[0])
    if job.route is None:
        lost = not job.goals and not isinstance(legs[0], m.Heading)
        halt(turn, job, Why("goal unknown" if lost else "no way"))
        return False
    if isinstance(step, m.Patrol):
        _patrol(turn, job, step)
        return False
    if job.route or following.lasts(job):
        return False
    if legs[1:]:
        job.go_on(replace(step, legs=legs[1:]), *job.plan[1:])
        return False
    turn.moves.arrived.update(unit.name for unit in turn.party(job.units))
    return True


def _patrol(turn: Turn, job: Job, step: m.Patrol) -> None:
    """At a post, or as near to it as it may go, it turns to the next."""
    barred = closed_hexes.barred(turn, job)
    if job.route and job.route[0] not in barred:
        return
    ways = (
        turn.board.route(job.hex, routing.goals(turn, job, leg), barred) for leg in step.legs[1:]
    )
    if job.route:
        if not any(ways):
            return  # it will halt
        why = closed_hexes.why_barred(turn, job, job.route[0])
        tell_once(turn, job.side, Event("turned back", job.hex, why=why), job.units)
    elif all(job.hex in routing.goals(turn, job, leg) for leg in step.legs):
        return
    job.go_on(replace(step, legs=(*step.legs[1:], step.legs[0])), *job.plan[1:])


def _opposed(turn: Turn, job: Job) -> bool:
    """While there is an enemy to fight at its end, a march is not over (8.1.1)."""
    if isinstance(job.units[0], Army) and turn.citadel(job.hex) and _holds_next(job):
        return False  # "march there, then hold" lays siege without an assault
    if _joins_next(turn, job):
        return False  # any fighting is for the whole to do
    more_to_come = job.order.directive is not None or plans.moves(job.plan[1:])
    return more_to_come and job.units[0].mode == "march" and hostility.has_foes(turn, job)


def _waits_for_nothing(job: Job) -> bool:
    """A plain Hold never ends, so a deed or an ambush that follows it is meant for meanwhile."""
    later = [step for step in job.plan[1:] if not isinstance(step, m.Policy)]
    return bool(later) and all(isinstance(step, m.Deed | m.Act | m.Ambush) for step in later)


def _joins_next(turn: Turn, job: Job) -> bool:
    join = next(iter(job.plan[1:]), None)
    if not isinstance(join, m.Join | m.Lead):
        return False
    other = join.other if isinstance(join, m.Join) else join.army
    hosts = Knower(turn, job.side, job.names).units(other)
    return any(host.hex == job.hex and host not in job.units for host in hosts)


def _holds_next(job: Job) -> bool:
    return any(isinstance(step, m.Hold | m.Guard) for step in job.plan[1:2])


def _at_its_post(turn: Turn, job: Job, step: m.Guard) -> bool:
    """If it is not, it marches there."""
    if step.area and job.hex not in routing.goals(turn, job, m.To(step.area)):
        job.go_on(m.Move("march", (m.To(step.area),)), *job.plan)
        return False
    turn.set_mode(job.units, "guard")
    return True


def _ambush(turn: Turn, job: Job, step: m.Ambush) -> None:
    hexes = pursuit.in_sight(turn, job, step.quarry)
    if not hexes:
        turn.set_mode(job.units, "ambush")
        return
    again = (step,) if job.order.directive else ()
    job.go_on(m.Pursue(step.quarry), *(job.plan[1:] or again))
    job.trail, job.sprung = journeys.nearest(job.hex, hexes), True
    tell(turn, job.side, Event("sprang", job.hex, name=job.trail), job.units)


def _can_fly(turn: Turn, unit: Unit) -> bool:
    """A Nazgul with a prisoner or the Ring must ride."""
    if not isinstance(unit, Character) or ratings.race(turn.rules, unit) != "Nazgul":
        return False
    return m.RING not in unit.items and not any(map(captive, turn.party([unit])))
