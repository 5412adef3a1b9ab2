"""Telling each side which of its orders came to nothing, and why."""

from turnpost.games.ring.events import Event, Kind
from turnpost.games.ring.meaning import Attack, Pursue
from turnpost.games.ring.turn.command import actions, standing
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.movement import progress
from turnpost.games.ring.turn.news import tell
from turnpost.games.ring.turn.tasks import Job


def report(turn: Turn) -> None:
    for job in progress.jobs(turn):
        if failure := _failure(turn, job):
            tell(turn, job.side, failure, job.units)
    for action in turn.orders.actions:
        actions.report_undone(turn, action)
    for order in turn.orders.given:
        for index, branch in enumerate(order.meaning.branches):
            if not order.directive and index not in order.fired:
                kind: Kind = "unknowable" if index in order.unknowable else "did not come true"
                tell(turn, order.side, Event(kind, orders=(branch.condition,)), order.units)


def _failure(turn: Turn, job: Job) -> Event | None:
    if job.blocked_at:
        return Event("blocked", job.hex, name=job.blocked_at)
    if standing.postponed(job):
        return Event("postponed", job.hex)
    if isinstance(job.step, Pursue) and not job.stuck and not job.sighted:
        return Event("lost the quarry" if job.trail else "no quarry", job.hex)
    fought = job.engaged or not turn.fights.fought.isdisjoint(job.names)
    if isinstance(job.step, Attack) and not (fought or job.cause or job.order.directive):
        return Event("nobody to attack", job.hex)
    return None
