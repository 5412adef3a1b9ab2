"""Telling each side which of its orders came to nothing, and why."""

from turnpost.games.ring.meaning import Attack, Pursue
from turnpost.games.ring.turn.command import branches, errands, standing
from turnpost.games.ring.turn.movement import progress
from turnpost.games.ring.turn.news import called, tell
from turnpost.games.ring.turn.tasks import Job, Order
from turnpost.games.ring.turn.world import Turn


def render(turn: Turn) -> None:
    for job in progress.jobs(turn):
        if failure := _failure(turn, job):
            text = f"{called(turn, job.side, job.units)} {failure}."
            tell(turn, job.side, "movement", text, job.hex)
    for errand in turn.errands:
        errands.give_up(turn, errand)
    for order in turn.orders:
        if not order.directive:
            _conditions(turn, order)


def _failure(turn: Turn, job: Job) -> str:
    here = turn.board.describe(job.hex)
    if job.balked:
        return f"waited at {here}, finding no way past the enemy at {job.balked}"
    if standing.postponed(job):
        return "will carry out your special orders next turn, unless you give others"
    if isinstance(job.step, Pursue) and not job.stuck and not job.sighted:
        return (
            f"had no sight of the quarry from {here}"
            if job.trail
            else "knew of no quarry to pursue"
        )
    fought = job.engaged or not turn.fought.isdisjoint(job.names)
    if isinstance(job.step, Attack) and not (fought or job.cause or job.order.directive):
        return f"found nobody to attack at {here}"
    return ""


def _conditions(turn: Turn, order: Order) -> None:
    for index, branch in enumerate(order.meaning.branches):
        if index not in order.fired:
            why = "could not be known" if index in order.unknowable else "did not come true"
            tell(turn, order.side, "orders", f"{branches.heading(turn, order, branch)} {why}.")
