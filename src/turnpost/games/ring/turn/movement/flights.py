"""The Nazgul fly, once everyone else has moved (8.2)."""

from turnpost.games.ring.board import journeys
from turnpost.games.ring.events import Why
from turnpost.games.ring.figures import Figure
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.meaning import Fly, There, To
from turnpost.games.ring.rules import CRACK
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.movement import closed_hexes, progress, routing
from turnpost.games.ring.turn.position import Position
from turnpost.games.ring.turn.tasks import Job


def fly(turn: Turn) -> bool:
    """Every Nazgul that is to fly, and has not, does. Returns whether any did."""
    unflown = (job for job in progress.jobs(turn.orders) if turn.moves.flown.isdisjoint(job.names))
    waiting = {job: job.step for job in unflown if isinstance(job.step, Fly) and not job.stuck}
    landings: dict[Job, Hex] = {}
    while waiting:
        job = _next_up(turn, waiting)
        flight = waiting.pop(job)
        if turn.effects.grounded:
            progress.halt(turn, job, Why("grounded"))
        elif hex := _landing(turn, job, flight, landings):
            landings[job] = hex
    for job, hex in landings.items():
        for one in turn.characters(job.hex):
            if one.follows in job.names and one not in job.units:
                one.follows = ""
        if hex != job.hex:
            turn.move(job.units, hex)
        turn.set_mode(job.units, "fly")
        turn.moves.flown.update(job.names)
        turn.moves.arrived.update(job.names)
        job.go_on(*job.plan[1:])
    return bool(landings)


def _next_up(turn: Turn, waiting: dict[Job, Fly]) -> Job:
    """One who is sent to another Nazgul lets that one choose its hex first, unless all do."""

    def follows_another(job: Job) -> bool:
        leaders = (turn.orders.jobs.get(f.name) for f in _friends(turn, job, waiting[job]) if f.own)
        return any(leader in waiting and leader is not job for leader in leaders)

    return min(waiting, key=follows_another)


def _friends(turn: Turn, job: Job, flight: Fly) -> list[Figure]:
    around = flight.goal.area.around if isinstance(flight.goal, To) else None
    found = Knower(turn, job.side, job.names).figures(around) if around else []
    return [figure for figure in found if figure.own or figure.prisoner]


def _landing(turn: Turn, job: Job, flight: Fly, landings: dict[Job, Hex]) -> Hex | None:
    job.goals = routing.goals(turn, job, flight.goal)
    if isinstance(flight.goal, To) and flight.goal.area.around:
        aloft = {name: hex for other, hex in landings.items() for name in other.names}
        friends = _friends(turn, job, flight)
        job.goals = frozenset(aloft.get(f.name, f.hex) if f.own else f.hex for f in friends)
        job.goals = job.goals.intersection(job.there) or job.goals
    if isinstance(flight.goal, There):
        job.goals -= _unguided(turn, job)
    if not job.goals:
        progress.halt(turn, job, Why("no friend there"))
        return None
    open_hexes = [hex for hex in job.goals - closed_hexes.barred(turn, job) if turn.board.cost(hex)]
    if not open_hexes:
        progress.halt(turn, job, Why("cannot land"))
        return None
    return journeys.nearest(job.hex, open_hexes)


def _unguided(turn: Position, job: Job) -> set[Hex]:
    """A Nazgul is called only to a friend, to what a search has found, or to the Crack of Doom."""
    found = {seen.hex for seen in turn.state.sides[job.side].found}
    hexes = {hex for hex in job.there if hex in turn.board.grid} - found - turn.board.goal(CRACK)
    return {hex for hex in hexes if job.side not in map(turn.state.master, turn.at.get(hex, ()))}
