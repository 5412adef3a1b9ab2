"""Forces of one order that wait for one another, and then go on as one."""

from turnpost.games.ring.meaning import Meet
from turnpost.games.ring.state import Unit, captive
from turnpost.games.ring.turn.position import Position
from turnpost.games.ring.turn.records import Orders
from turnpost.games.ring.turn.tasks import Job


def awaited(turn: Position, orders: Orders, job: Job) -> list[Unit]:
    """Nobody waits for the dead, for a captive, or for one who has met the others and gone on."""

    def is_coming(unit: Unit) -> bool:
        theirs = orders.jobs.get(unit.name)
        if theirs is None or not _alike(job, theirs):
            return unit.hex != job.hex
        still_to_meet = _meetings(theirs) - _meetings(job)
        return still_to_meet > 0 or (still_to_meet == 0 and not isinstance(theirs.step, Meet))

    alike = (order for order in orders.given if order.meaning is job.order.meaning)
    units = turn.serving((unit for order in alike for unit in order.units), job.side)
    return [unit for unit in units if not captive(unit) and is_coming(unit)]


def go_on_together(turn: Position, orders: Orders, jobs: list[Job]) -> bool:
    """Returns whether any did. Characters and armies are still two forces."""
    waiting = [job for job in jobs if isinstance(job.step, Meet)]
    met: list[Job] = []
    for job in [job for job in waiting if not awaited(turn, orders, job)]:
        place = (job.hex, job.units[0].form, job.plan[1:])
        same = (o for o in met if _alike(job, o) and (o.hex, o.units[0].form, o.plan) == place)
        if first := next(same, None):
            first.units += job.units
            orders.jobs.update(dict.fromkeys(job.names, first))
        else:
            job.go_on(*job.plan[1:])
            met.append(job)
    return bool(met)


def _alike(job: Job, other: Job) -> bool:
    return job.order.meaning is other.order.meaning and job.cause == other.cause


def _meetings(job: Job) -> int:
    return sum(isinstance(step, Meet) for step in job.plan)
