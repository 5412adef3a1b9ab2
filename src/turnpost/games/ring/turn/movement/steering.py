"""The hex that a force tries for next, by its mode (8.1)."""

import heapq

from turnpost.games.ring.events import Why
from turnpost.games.ring.hexes import Hex, bearing, distance, neighbours, opposite
from turnpost.games.ring.meaning import Move, Pursue
from turnpost.games.ring.turn.movement import bounds, plotting, progress, pursuit
from turnpost.games.ring.turn.tasks import Job
from turnpost.games.ring.turn.world import Turn

_DETOUR = 4  # the most hexes that a scout goes out of its way


def next_hex(turn: Turn, job: Job) -> Hex | None:
    """None if it waits."""
    job.balked = ""
    if isinstance(job.step, Pursue):
        route = pursuit.route(turn, job)
        way = _skirting(turn, job, route, job.trail)
        job.balked = route[0] if route and not way else ""
        return _open(turn, job, way)
    if not isinstance(job.step, Move) or not job.route:
        return None
    if job.route[0] == job.hex:
        job.route.pop(0)
        return None
    if job.step.mode != "march":
        route = (_rebounding if job.step.mode == "flee" else _skirting)(turn, job, job.route)
        if not route:
            job.balked = job.route[0]
            return None
        job.route = route
    return _open(turn, job, job.route)


def _open(turn: Turn, job: Job, route: list[Hex]) -> Hex | None:
    if not route:
        return None
    hex = route[0]
    if distance(job.hex, hex) > 1 or not turn.board.cost(hex, bounds.roped(turn, job.units)):
        progress.halt(turn, job, Why("impassable", hex))
    elif hex in bounds.barred(turn, job):
        progress.halt(turn, job, bounds.why_barred(turn, job, hex))
    return None if job.stuck else hex


def _rebounding(turn: Turn, job: Job, route: list[Hex]) -> list[Hex]:
    """A fleeing force turns straight away from an enemy in its path, or failing that, cowers."""
    enemies = bounds.shunned(turn, job)
    if route[0] not in enemies:
        return route
    heading = job.heading or bearing(job.hex, route[0])
    back = plotting.straight(turn, job, opposite(heading))
    if not back or back[0] in enemies:
        job.heading = heading
        return []
    return back


def _skirting(turn: Turn, job: Job, route: list[Hex], quarry: Hex = "") -> list[Hex]:
    """The route, bent round any known enemy in its next hex. Nothing if the force must wait."""
    enemies = bounds.shunned(turn, job) - {quarry}
    if not route or route[0] not in enemies:
        return route
    closed, rope = enemies | bounds.barred(turn, job), bounds.roped(turn, job.units)
    beyond = {hex: index for index, hex in enumerate(route[: _DETOUR + 1]) if hex not in closed}
    ways: list[tuple[int, list[Hex]]] = [(0, [job.hex])]
    visited = set()
    while ways:
        spent, way = heapq.heappop(ways)
        if way[-1] in beyond:
            return way[1:] + route[beyond[way[-1]] + 1 :]
        if way[-1] not in visited and len(way) <= _DETOUR:
            visited.add(way[-1])
            for hex in neighbours(way[-1]):
                if hex not in closed and (cost := turn.board.cost(hex, rope)):
                    heapq.heappush(ways, (spent + cost, [*way, hex]))
    return []
