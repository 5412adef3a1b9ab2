"""All move at once, a point a segment (8.2), and armies overrun those in their way (8.2.1)."""

from turnpost.games.dice import Dice
from turnpost.games.ring.events import Event, Why
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.meaning import Guard, Hold, Move, Pick, Pursue, Shadow
from turnpost.games.ring.state import Army
from turnpost.games.ring.turn import hostility, plans
from turnpost.games.ring.turn.forces import armies, nations
from turnpost.games.ring.turn.hostility import stacks, strength
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge import visibility
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.movement import closed_hexes, following, progress, steering
from turnpost.games.ring.turn.news import announce, witness
from turnpost.games.ring.turn.records import Dropped
from turnpost.games.ring.turn.tasks import Job

SEGMENTS = 16  # more than the points of any force, however hastened


def head_start(turn: Turn) -> bool:
    """Forces that have just taken flight spend a point before anyone else. Says if any did."""
    movers = _movers(turn)
    fleeing = [job for job in movers if plans.flees(job.step) and not job.jumped]
    fleeing += [job for job in movers if job.guide in fleeing and not job.jumped]
    for job in fleeing:
        job.jumped = True
        turn.moves.ahead.update(job.names)
    spend_point(turn, fleeing)
    return bool(fleeing)


def segment(turn: Turn) -> bool:
    """Spend the next point. Returns whether anyone did."""
    turn.clock.segment += 1
    waiting = [
        job for job in progress.jobs(turn.orders) if isinstance(job.step, Hold) and job.step.points
    ]
    for job in waiting:
        job.waited += 1
    for job in turn.orders.jobs.values():
        job.engaged &= not isinstance(job.step, Pursue)  # a quarry that lives is still to be caught
    movers = _movers(turn)
    if turn.clock.segment == 1:
        # Both stand to see which way the quarry goes. Only a shadow makes up the point, at the end.
        shadows = (job for job in movers if isinstance(job.step, Shadow))
        turn.moves.ahead.subtract(u.name for job in shadows for u in turn.party(job.units))
        movers = [job for job in movers if not isinstance(job.step, Pursue | Shadow)]
    return spend_point(turn, movers) or bool(waiting)


def spend_point(turn: Turn, jobs: list[Job]) -> bool:
    steps: dict[Job, Hex] = {}
    spent = False
    for job in following.leaders_first(turn, jobs):
        left = turn.allowance(job.units) - turn.clock.segment
        unmoved = not any(unit.moved for unit in job.units)  # anyone can make one hex a turn
        if (left < 0 and not unmoved) or _obstructed(turn, job):
            continue
        spent = True
        following.aim(turn, job, steps)
        hex = None if following.awaits(turn, job) else steering.next_hex(turn, job)
        # One who waits beside a friend is paying for the friend's next hex.
        job.paid = job.paid + 1 if hex or (job.caught_up and not job.blocked_at) else 0
        if hex and _paid_for(turn, job, hex, free=unmoved and left <= 0):
            steps[job] = hex
    staying = _meeting_halfway(turn.dice, steps)
    for job, hex in steps.items():
        if job not in staying:
            _enter(turn, job, hex)
    _overruns(turn, [job for job in steps if isinstance(job.units[0], Army)])
    return spent


def _enter(turn: Turn, job: Job, hex: Hex) -> None:
    cost = turn.board.cost(hex) or job.paid
    turn.move(job.units, hex)
    job.paid = max(0, job.paid - cost) if job.caught_up else 0
    if job.route and job.route[0] == hex:
        job.route.pop(0)


def _overruns(turn: Turn, arrivals: list[Job]) -> None:
    """`arrivals` have entered a hex, or been met halfway by an enemy who has entered theirs."""
    arrived = {unit for job in arrivals for unit in job.units}
    for hex, side in sorted({(job.hex, job.side) for job in arrivals}):
        ours = [a for a in stacks(turn, hex).get(side, []) if a.mode in ("march", "pursue")]
        ours = [army for army in ours if army.moved or army in arrived]
        for theirs in stacks(turn, hex).values():
            riders = [army for army in ours if hostility.targets(turn, army, theirs)]
            crushing = strength(riders) >= turn.rules.tables.overrun * strength(theirs)
            if theirs[0].side != side and crushing and not turn.sheltered(theirs[0]):
                event = Event("overran", number=strength(theirs))
                announce(turn, event, riders, theirs, fact="attack")
                witness(turn, "kill", riders, theirs)
                hostility.engage(turn, riders, theirs)
                visibility.forget_destroyed(turn, side, theirs)
                nations.mobilize_attacked(turn, theirs)
                armies.lose(turn, theirs, strength(theirs))


def _movers(turn: Turn) -> list[Job]:
    movers = []
    for job in progress.jobs(turn.orders):
        if isinstance(job.step, Move | Pursue | Shadow) and not job.stuck:
            for unit in [unit for unit in job.units if turn.stays(unit)]:
                job.units.remove(unit)
                del turn.orders.jobs[unit.name]
                turn.orders.dropped.append(Dropped(job.order, [unit], job.plan, "stays home"))
            if job.units:
                movers.append(job)
    return movers


def _paid_for(turn: Turn, job: Job, hex: Hex, free: bool) -> bool:
    mountains = (turn.board.ground[crossed] == "mountain" for crossed in job.units[0].track[1:])
    if turn.board.ground[hex] == "mountain" and any(mountains):
        return False
    return free or job.paid >= (turn.board.cost(hex, closed_hexes.roped(turn, job.units)) or 0)


def _obstructed(turn: Turn, job: Job) -> bool:
    """A marching army stops for any that it meets, a pursuer for its quarry, all for a guard."""
    army = job.units[0]
    if not isinstance(army, Army):
        return False
    strangers = hostility.strangers(turn, army)
    if not strangers:
        return False
    if isinstance(job.step, Pursue) and hostility.targets(turn, army, strangers):
        return True
    if army.mode != "march":
        going = job.route or not isinstance(job.step, Move)
        if army.moved and going and any(_bars(turn, other, army) for other in strangers):
            progress.halt(turn, job, Why("guarded"))
        return job.stuck
    # A standing march that is not to fight its neighbours leaves them, as a new one would.
    met = army.moved or any(other.moved for other in strangers)
    return met or (job.resumed and bool(hostility.targets(turn, army, strangers)))


def _bars(turn: Turn, guard: Army, army: Army) -> bool:
    job = turn.orders.jobs.get(guard.name)
    if not (job and isinstance(job.step, Guard)):
        return False
    return Knower(turn, job.side, job.names).matches(job.step.target or Pick("enemy"), army)


def _meeting_halfway(dice: Dice, steps: dict[Job, Hex]) -> list[Job]:
    """Enemies who would swap hexes meet in one of the two. These are the ones who stay."""
    crossing: dict[tuple[Hex, Hex, str], set[str]] = {}
    for job, hex in steps.items():
        crossing.setdefault((job.hex, hex, job.units[0].form), set()).add(job.side)
    staying = []
    for job, hex in steps.items():
        oncoming = crossing.get((hex, job.hex, job.units[0].form), set()) - {job.side}
        pair = sorted((job.hex, hex))
        if oncoming and dice.choose(f"meeting/{pair[0]}/{pair[1]}", pair) == job.hex:
            staying.append(job)
    return staying
