"""Going to a friend, and then along with him: at his pace, and in his mode."""

from turnpost.games.ring import meaning as m
from turnpost.games.ring.hexes import Hex, distance
from turnpost.games.ring.state import Character, Unit, captive
from turnpost.games.ring.turn import hostility
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.movement import routing
from turnpost.games.ring.turn.records import Orders
from turnpost.games.ring.turn.tasks import Job
from turnpost.games.ring.view import Mode


def goal(step: m.Step | None) -> m.Area | None:
    """The force that the step now makes for, if it is one, and how near it is to get."""
    match step:
        case m.Move("march" | "scout", (m.To(m.Area(around=m.Pick()) as area), *_)):
            return area
    return None


def lasts(job: Job) -> bool:
    """Whether the job stays with the force that it has reached, having nothing else to go on to."""
    step = job.step
    if not (isinstance(step, m.Move) and goal(step)) or step.legs[1:]:
        return False
    return bool(step.until) or all(isinstance(later, m.Policy) for later in job.plan[1:])


def set_out(turn: Turn, job: Job, step: m.Move) -> None:
    """Find any friend that it makes for. If it is to stay with him, `fall_in` sets its mode."""
    area = goal(step)
    found = Knower(turn, job.side, job.names).units(area.around) if area and area.around else []
    free = (unit for unit in found if not captive(unit) and unit not in turn.party(job.units))
    job.friend = min(free, key=lambda unit: (distance(job.hex, unit.hex), unit.name), default=None)
    if not (job.friend and lasts(job)):
        turn.set_mode(job.units, step.mode)
    if area and isinstance(step, m.Escort):
        _protect(turn.orders, job, area)


def leader(turn: Turn, job: Job) -> Job | None:
    """The job that moves its friend."""
    unit: Unit | None = job.friend
    while isinstance(unit, Character) and unit.name not in turn.orders.jobs:
        unit = turn.state.unit(unit.follows)
    return turn.orders.jobs.get(unit.name) if unit else None


def leaders_first(turn: Turn, jobs: list[Job]) -> list[Job]:
    def depth(job: Job) -> int:
        chain = [job]
        while chain[-1].friend and (ahead := leader(turn, chain[-1])) and ahead not in chain:
            chain.append(ahead)
        return len(chain)

    return sorted(jobs, key=depth)


def fall_in(turn: Turn, jobs: list[Job]) -> None:
    """Put each follower in its mode. One that finds its friend in a fight joins that first."""
    for job in leaders_first(turn, [job for job in jobs if job.friend and lasts(job)]):
        step, area, ahead = job.step, goal(job.step), leader(turn, job)
        assert isinstance(step, m.Move) and area and job.friend
        away = distance(job.hex, job.friend.hex)
        if not job.caught_up and (away > area.radius or job.units[0].moved):
            turn.set_mode(job.units, step.mode)
            job.caught_up = away <= area.radius and not hostility.has_foes(turn, job)
        else:
            job.caught_up = True
        theirs = (ahead.units[0] if ahead else job.friend).mode
        if job.caught_up:
            turn.set_mode(job.units, _mode(turn.orders, job, step, theirs, beside=not away))
        alike = ahead and job.caught_up and not away and job.units[0].mode == theirs
        job.guide = ahead.guide or ahead if ahead and alike else None


def _mode(orders: Orders, job: Job, step: m.Move, theirs: Mode, beside: bool) -> Mode:
    """One that was told to scout still does. Only an escort shares a friend's post."""
    if theirs == "flee" and orders.forbid(job.units[0], "flee"):
        return step.mode
    if step.mode == "scout" or not beside:
        return "scout" if theirs in ("scout", "flee") else step.mode
    if isinstance(step, m.Escort):
        return "hold" if theirs == "fly" else theirs
    return theirs if theirs in ("scout", "flee", "pursue") else step.mode


def awaits(turn: Turn, job: Job) -> bool:
    """Whether its friend is about to step into its hex, so that to go to him would be to pass."""
    ahead = leader(turn, job) if job.friend and goal(job.step) else None
    if not ahead or ahead.friend or ahead.stuck or distance(job.hex, ahead.hex) != 1:
        return False
    bound_for = [ahead.trail] if isinstance(ahead.step, m.Pursue) else (ahead.route or [])[:1]
    owed = (turn.board.cost(job.hex) or 0) - ahead.paid
    return bound_for == [job.hex] and owed <= turn.allowance(ahead.units) - turn.clock.segment


def aim(turn: Turn, job: Job, steps: dict[Job, Hex]) -> None:
    """One that is close makes for where its friend is about to be. `steps` are being taken now."""
    area, ahead = goal(job.step), leader(turn, job)
    if not (area and job.friend and ahead in steps):
        return
    away, next_hex = distance(job.hex, job.friend.hex), steps[ahead]
    if away <= area.radius + 1:
        job.goals = turn.board.grid.within(next_hex, area.radius)
        job.route = routing.plot(turn, job, m.To(area)) if away or area.radius else [next_hex]


def _protect(orders: Orders, job: Job, area: m.Area) -> None:
    """The escort fights first, and its friend not at all while anyone else stands."""
    policy = (m.FightOrder(m.SELF, area.around), job.order)
    for name in job.names:
        if policy not in (policies := orders.policies.setdefault(name, [])):
            policies.append(policy)
