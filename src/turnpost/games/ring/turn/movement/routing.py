"""From the leg that a force has reached to the hexes that it means to cross."""

from turnpost.games.ring import meaning as m
from turnpost.games.ring.board import journeys
from turnpost.games.ring.hexes import DIRECTIONS, Direction, Hex, bearing
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.movement import closed_hexes
from turnpost.games.ring.turn.tasks import Job


def goals(turn: Turn, job: Job, leg: m.Leg) -> frozenset[Hex]:
    """Where the leg ends, as far as the side knows; nothing if it is only a direction."""
    match leg:
        case m.To(area) | m.Toward(area) | m.Along(to=area) if area:
            return Knower(turn, job.side, job.names).hexes(area, as_goal=True)
        case m.Path(hexes):
            return frozenset(hexes[-1:])
        case m.There():
            return frozenset().union(*map(turn.board.area, job.there))
        case m.Back():
            return frozenset(job.units[0].track[:1])
    return frozenset()


def plot(turn: Turn, job: Job, leg: m.Leg) -> list[Hex] | None:
    """None if the side knows of no way."""
    board, here, rope = turn.board, job.hex, closed_hexes.roped(turn, job.units)
    match leg:
        case m.Path(hexes):
            return journeys.path(board, here, hexes, rope)
        case m.Heading(direction, number):
            route = journeys.line(board, here, direction, rope)[:number]
            return route if route or not number else None
        case m.Along():
            return journeys.along(board, here, leg, job.goals, closed_hexes.barred(turn, job), rope)
        case m.Away():
            return journeys.line(board, here, _away(turn, job, leg), rope)
    if not job.goals:
        return None
    # With no way round what is barred, it goes as far as it may.
    way = board.route(here, job.goals, closed_hexes.barred(turn, job), rope)
    way = board.route(here, job.goals, rope=rope) if way is None else way
    return None if way is None else _as_far_as_ordered(list(way), leg)


def plot_fleeing(turn: Turn, job: Job, leg: m.Leg) -> list[Hex]:
    """Dead straight, on the nearest of the eight directions (8.1.4)."""
    if job.hex in job.goals:
        return []
    if isinstance(leg, m.Heading):
        return straight(turn, job, leg.direction)[: leg.hexes]
    if job.goals:
        direction = bearing(job.hex, journeys.nearest(job.hex, job.goals))
        return _as_far_as_ordered(straight(turn, job, direction), leg)
    if isinstance(leg, m.Along) and (course := plot(turn, job, leg)):
        return straight(turn, job, bearing(job.hex, course[:4][-1]))
    return straight(turn, job, _away(turn, job, leg if isinstance(leg, m.Away) else m.Away()))


def straight(turn: Turn, job: Job, direction: Direction) -> list[Hex]:
    job.heading = direction
    route = journeys.line(turn.board, job.hex, direction, closed_hexes.roped(turn, job.units))
    ends = (index + 1 for index, hex in enumerate(route) if hex in job.goals)
    return route[: next(ends, None)]


def _as_far_as_ordered(route: list[Hex], leg: m.Leg) -> list[Hex]:
    return route[: leg.hexes] if isinstance(leg, m.Toward) else route


def _away(turn: Turn, job: Job, leg: m.Away) -> Direction:
    knower = Knower(turn, job.side, job.names)
    if leg.area:
        threats = set(knower.hexes(leg.area))
    else:
        threats = {figure.hex for figure in knower.figures(m.Pick(whose="enemy"))}
        threats = threats.intersection(job.there) or threats
    if threats and (direction := journeys.away(job.hex, threats)):
        return direction
    # The danger is here, or unseen: back the way it came, or failing that, anywhere.
    if job.units[0].moved:
        return bearing(job.hex, job.units[0].track[-2])
    open_ways = [way for way in DIRECTIONS if journeys.line(turn.board, job.hex, way)]
    ways = open_ways or list(DIRECTIONS)
    return ways[turn.dice.roll(f"flight/{job.side}/{job.hex}", len(ways)) - 1]
