"""Telling each side which of its orders came to nothing, and why."""

from collections.abc import Iterator

from msgspec.structs import replace

from turnpost.games.ring import meaning as m
from turnpost.games.ring.events import Event, Kind, Reason, Why
from turnpost.games.ring.state import Army, Plan, Unit
from turnpost.games.ring.turn import hostility, plans
from turnpost.games.ring.turn.combat import unfought
from turnpost.games.ring.turn.command import actions, carrying_over
from turnpost.games.ring.turn.forces import leaders
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge import conditions
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.movement import progress, rendezvous
from turnpost.games.ring.turn.news import group, tell
from turnpost.games.ring.turn.position import Position
from turnpost.games.ring.turn.records import Dropped
from turnpost.games.ring.turn.tasks import ActiveOrder, Job, Precedence


def of_fighting(turn: Turn) -> None:
    """Told as the battles end, while everyone is still where they stood."""
    for job in progress.jobs(turn.orders):
        if failure := _no_fight(turn, job):
            tell(turn, job.side, failure, job.units)


def report(turn: Turn) -> None:
    lifted = [event for event, unit, hex in turn.moves.barred if hex in unit.track[1:]]
    turn.state.events = [told for told in turn.state.events if told.event not in lifted]
    leaders.report_partings(turn)
    for dropped in turn.orders.dropped:
        _report_dropped(turn, dropped)
    for job in progress.jobs(turn.orders):
        if failure := _no_progress(turn, job):
            tell(turn, job.side, failure, job.units)
        if job.on_duty and not job.order.directive:
            duty = m.Meaning("other", plan=tuple(map(_as_ordered, job.plan)))
            tell(turn, job.side, Event("on duty", orders=(duty,)), job.units)
        if not job.order.directive and not carrying_over.lasting(job):
            # A force that has not finished its journey stands still at the end of the turn anyway.
            rest = tuple(step for step in job.plan[1:] if not isinstance(step, m.Hold | m.Policy))
            under_way = isinstance(job.step, m.Move) and job.route
            why = Why("unfinished", hex=job.hex) if under_way else Why("not reached")
            _not_done(turn, job.order, job.units, rest, why)
    for action in turn.orders.actions:
        actions.report_undone(turn, action)
    for order in turn.orders.given:
        for event, units in _of_conditions(turn, order):
            tell(turn, order.side, event, units)


def _as_ordered(step: m.Step) -> m.Step:
    """Where a shadow last saw its quarry is no part of its order."""
    if isinstance(step, m.Shadow):
        return replace(step, quarry=replace(step.quarry, area=None))
    return step


def _report_dropped(turn: Position, dropped: Dropped) -> None:
    """A standing order is taken up again, so it is enough to say when it gave way."""
    order, units, plan, reason = dropped
    why = Why(reason, units[0].name if reason == "stays home" else "")
    if not order.directive and order.rank[0] > Precedence.POSTPONED:
        _not_done(turn, order, units, plan, why)
    elif order.directive and reason == "outranked" and plans.moves(plan):
        tell(turn, order.side, Event("gave way", label=order.label), units)


def _not_done(turn: Position, order: ActiveOrder, units: list[Unit], plan: Plan, why: Why) -> None:
    if plan:
        who = m.Pick(names=tuple(unit.name for unit in units)) if units else None
        undone = m.Meaning("standard", who, plan)
        tell(turn, order.side, Event("not done", orders=(undone,), why=why))


def _of_conditions(turn: Turn, order: ActiveOrder) -> Iterator[tuple[Event, list[Unit]]]:
    chosen = False  # one of an "if" and its "otherwise if"s, so that the rest were not tried
    for number, branch in enumerate(order.meaning.branches):
        unheeded = turn.orders.unheeded.get((order, number))
        if unheeded and (unheeded.kind == "outranked" or not order.directive):
            kind, hex, units = unheeded
            whom = group(turn, order.side, units) if kind == "outranked" else None
            yield Event(kind, hex, whom=whom, label=order.label, orders=(branch.condition,)), units
        chosen = (chosen and branch.otherwise) or number in order.fired or bool(unheeded)
        if not (chosen or order.directive):
            never: Kind = "unknowable" if number in order.unknowable else "did not come true"
            yield Event(never, orders=(branch.condition,)), order.units


def _no_progress(turn: Turn, job: Job) -> Event | None:
    if job.blocked_at:
        return Event("blocked", job.hex, name=job.blocked_at)
    if carrying_over.postponed(job):
        return Event("postponed", job.hex)
    if type(job.step) is m.Attack and job.too_late:
        return Event("no attack", job.hex, why=Why("fighting over"))
    if isinstance(job.step, m.Meet):
        absent = rendezvous.awaited(turn, turn.orders, job)
        return Event("waited for", job.hex, whom=group(turn, job.side, absent))
    if job.friend and job.route and not (job.stuck or _stopped(turn, job)):
        kind: Kind = "fell behind" if job.caught_up else "fell short"
        if job.caught_up or not job.order.directive:
            return Event(kind, job.hex, whom=group(turn, job.side, [job.friend]))
    if isinstance(job.step, m.Pursue | m.Shadow) and not job.stuck and not job.sighted:
        return Event("lost the quarry" if job.trail else "no quarry", job.hex)
    if isinstance(job.step, m.Pursue) and not job.stuck and job.trail != job.hex:
        return Event("not caught", job.hex)
    idle = turn.fights.fought.isdisjoint(job.names)
    if isinstance(job.step, m.Pursue) and idle and hostility.has_foes(turn, job):
        return Event("no attack", job.hex, why=Why("fighting over"))  # the quarry came since
    if reason := None if job.stuck else _stopped(turn, job):
        return Event("halted", job.hex, why=Why(reason))
    return None


def _stopped(turn: Turn, job: Job) -> Reason | None:
    """What ended a journey, other than its goal or the end of its points."""
    first = job.units[0]
    if isinstance(first, Army) and first.mode == "march" and job.route:
        fought = first.name in turn.fights.fought
        if (first.moved or fought) and hostility.strangers(turn, first):
            return "army in the way"
        return "stopped to fight" if fought else None
    if job.friend:  # it may share the mode of a friend who has nowhere to flee
        return None
    if first.moved or job.route or job.hex in job.goals or job.order.rank[0] == Precedence.LASTING:
        return None
    begun = job.plan or job.cause or plans.first_move(job.order.meaning.plan)
    by_compass = isinstance(begun, m.Move) and any(isinstance(g, m.Heading) for g in begun.legs)
    return "no way" if first.mode == "flee" or (by_compass and not job.order.directive) else None


def _no_fight(turn: Turn, job: Job) -> Event | None:
    """Why a force that was sent to fight did not, or a march stopped without a fight."""
    if job.engaged or not turn.fights.fought.isdisjoint(job.names) or carrying_over.postponed(job):
        return None
    if job.too_late:
        return None
    if why := unfought.held_back(turn, job):
        return Event("no attack", job.hex, why=why)
    first = job.units[0]
    if type(job.step) is m.Attack and (job.cause or not job.order.directive):
        seen = {one.form for one in turn.last_look.sights[job.side].get(job.hex, ())}
        reason: Reason = "not the quarry" if first.form in seen else "other form"
        knower = Knower(turn, job.side, job.names)
        if job.cause and conditions.judge(knower, job.cause).true is False:
            reason = "proviso"
        if seen:
            return Event("no attack", job.hex, why=Why(reason))
        return Event("nobody to attack", job.hex)
    return None
