"""The hex that a force tries for next, by its mode (8.1)."""

import heapq

from turnpost.games.ring.events import Why
from turnpost.games.ring.hexes import Hex, bearing, distance, opposite
from turnpost.games.ring.meaning import Move, Pursue, Shadow
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.movement import closed_hexes, progress, pursuit, routing
from turnpost.games.ring.turn.tasks import Job

_DETOUR = 4  # the most hexes that a scout goes out of its way


def next_hex(turn: Turn, job: Job) -> Hex | None:
    """None if it waits."""
    job.blocked_at = ""
    if isinstance(job.step, Pursue | Shadow):
        gap = job.step.gap if isinstance(job.step, Shadow) else 0
        route = pursuit.shadow_route(turn, job, gap) if gap else pursuit.route(turn, job)
        way = _detour(turn, job, route, "" if gap else job.trail)
        job.blocked_at = route[0] if route and not way else ""
        return _open(turn, job, way)
    if not isinstance(job.step, Move) or not job.route:
        return None
    if job.route[0] == job.hex:
        job.route.pop(0)
        return None
    if not job.guide and (job.step.mode != "march" or job.units[0].mode == "scout"):
        route = (_turned_back if job.step.mode == "flee" else _detour)(turn, job, job.route)
        if not route:
            job.blocked_at = job.route[0]
            return None
        job.route = route
    return _open(turn, job, job.route)


def _open(turn: Turn, job: Job, route: list[Hex]) -> Hex | None:
    if not route:
        return None
    hex = route[0]
    if distance(job.hex, hex) > 1 or not turn.board.cost(hex, closed_hexes.roped(turn, job.units)):
        progress.halt(turn, job, Why("impassable", hex))
    elif hex in closed_hexes.barred(turn, job):
        progress.halt(turn, job, closed_hexes.why_barred(turn, job, hex))
        turn.moves.barred.append((turn.state.events[-1].event, job.units[0], hex))
    return None if job.stuck else hex


def _turned_back(turn: Turn, job: Job, route: list[Hex]) -> list[Hex]:
    """A fleeing force turns straight away from an enemy in its path, or failing that, waits."""
    enemies = closed_hexes.enemy_hexes(turn, job)
    if route[0] not in enemies:
        return route
    heading = job.heading or bearing(job.hex, route[0])
    back = routing.straight(turn, job, opposite(heading))
    if not back or back[0] in enemies:
        job.heading = heading
        return []
    return back


def _detour(turn: Turn, job: Job, route: list[Hex], quarry: Hex = "") -> list[Hex]:
    """The route, bent round any known enemy in its next hex. Nothing if the force must wait."""
    enemies = closed_hexes.enemy_hexes(turn, job) - {quarry}
    if not route or route[0] not in enemies:
        return route
    closed, rope = enemies | closed_hexes.barred(turn, job), closed_hexes.roped(turn, job.units)
    beyond = {hex: index for index, hex in enumerate(route[: _DETOUR + 1]) if hex not in closed}
    ways: list[tuple[int, list[Hex]]] = [(0, [job.hex])]
    visited = set()
    while ways:
        spent, way = heapq.heappop(ways)
        if way[-1] in beyond:
            return way[1:] + route[beyond[way[-1]] + 1 :]
        if way[-1] not in visited and len(way) <= _DETOUR:
            visited.add(way[-1])
            for hex in turn.board.grid.neighbours(way[-1]):
                if hex not in closed and (cost := turn.board.cost(hex, rope)):
                    heapq.heappush(ways, (spent + cost, [*way, hex]))
    return []
