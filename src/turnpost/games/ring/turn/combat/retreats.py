"""Breaking off a fight: the same for characters and for armies (8.1)."""

from collections.abc import Sequence

from turnpost.games.ring.events import Event
from turnpost.games.ring.hexes import Hex, bearing, distance
from turnpost.games.ring.meaning import Pursue
from turnpost.games.ring.state import Servant, Unit, captive
from turnpost.games.ring.turn import hostility
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.movement import closed_hexes, routing
from turnpost.games.ring.turn.news import announce, witness
from turnpost.games.ring.turn.position import Position
from turnpost.games.ring.turn.tasks import Job


def break_off(turn: Turn, hex: Hex, attackers: Sequence[Unit], defenders: Sequence[Unit]) -> None:
    """After a round, those who are fleeing or scouting leave if they can."""
    for ours, theirs in ((defenders, attackers), (attackers, defenders)):
        foes = remaining(turn, hex, theirs)
        jobs = (turn.job_of(unit) for unit in remaining(turn, hex, ours)) if foes else ()
        here = [job for job in dict.fromkeys(jobs) if job]
        for job in (job for job in here if job.guide not in here or job.guide is job):
            if _would_break_off(turn, job) and (refuge := _refuge(turn, job, foes)):
                going = [one for one in here if job in (one, one.guide)]
                announce(turn, Event("broke away"), [u for one in going for u in one.units], foes)
                for one in going:
                    _withdraw(turn, one, refuge, foes)


def remaining(turn: Position, hex: Hex, units: Sequence[hostility.U]) -> list[hostility.U]:
    """Those who are still there, alive and free."""
    about = {*turn.at.get(hex, ()), *turn.state.servants}
    return [unit for unit in units if unit in about and not captive(unit)]


def _would_break_off(turn: Turn, job: Job) -> bool:
    first = job.units[0]
    if any(map(turn.stays, job.units)):
        return False
    if first.name in turn.moves.broke_off and turn.allowance(job.units) <= turn.clock.segment:
        return False
    if first.mode == "flee":  # unless it has reached the citadel that it fled to
        return not (job.hex in job.goals and turn.sheltered(first))
    # To all but its quarry, a pursuer is a scout.
    distracted = isinstance(job.step, Pursue) and not hostility.has_foes(turn, job)
    if (first.mode != "scout" and not distracted) or turn.sheltered(first):
        return False
    return not turn.orders.forbid(first, "flee")


def _refuge(turn: Turn, job: Job, foes: Sequence[Unit]) -> Hex | None:
    closed = closed_hexes.enemy_hexes(turn, job) | closed_hexes.barred(turn, job)
    ways = [
        hex
        for hex in turn.board.grid.neighbours(job.hex)
        if hex not in closed and turn.board.cost(hex)
    ]
    # A Servant keeps to its lair, so a scout slips past it rather than back.
    onward = job.units[0].mode == "flee" or isinstance(foes[0], Servant)
    back = job.units[0].track[-2:-1]
    if back and back[0] in ways and any(foe.mode == "guard" for foe in foes):
        return back[0]
    if onward and job.route and job.route[0] in ways:
        return job.route[0]
    came_from = [foe.track[-2] for foe in foes if foe.moved and foe.mode != "fly"]

    def safety(hex: Hex) -> tuple[int, bool, int]:
        gap = min((distance(hex, origin) for origin in came_from), default=0)
        return gap, hex in back, turn.dice.number(f"refuge/{job.hex}/{hex}")

    return max(ways, key=safety, default=None)


def _withdraw(turn: Turn, job: Job, hex: Hex, foes: Sequence[Unit]) -> None:
    old, on_course = job.hex, bool(job.route and job.route[0] == hex)
    witness(turn, "retreat", job.units, foes)
    turn.moves.attacked_at[job.side, job.units[0].form].add(old)
    turn.move(job.units, hex)
    turn.moves.broke_off.update(job.names)
    turn.moves.ahead.update(dict.fromkeys(job.names, turn.board.cost(hex) or 0))
    job.jumped, job.paid = True, 0
    if job.route and on_course:
        job.route.pop(0)
    elif job.route and job.units[0].mode == "flee":
        job.route = routing.straight(turn, job, bearing(old, hex))
    else:
        job.plan, job.route = job.remaining(), None
    for foe in foes:  # a pursuer sees which way its quarry went
        if (chase := turn.job_of(foe)) and isinstance(chase.step, Pursue) and chase.trail == old:
            chase.trail, chase.engaged = hex, False
