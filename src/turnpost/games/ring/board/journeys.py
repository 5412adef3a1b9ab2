"""The hexes that a leg of a journey crosses, by terrain alone."""

from collections.abc import Iterable

from turnpost.games.ring.board import Board
from turnpost.games.ring.hexes import Direction, Hex, bearing, centre, distance
from turnpost.games.ring.meaning import Along

_COMPASS: dict[Direction, tuple[int, int]] = {
    "north": (0, -1), "northeast": (1, -1), "east": (1, 0), "southeast": (1, 1),
    "south": (0, 1), "southwest": (-1, 1), "west": (-1, 0), "northwest": (-1, -1),
}  # fmt: skip


def nearest(start: Hex, hexes: Iterable[Hex]) -> Hex:
    return min(hexes, key=lambda hex: (distance(start, hex), hex))


def line(board: Board, start: Hex, direction: Direction, rope: bool = False) -> list[Hex]:
    """Straight on, as far as the ground is open."""
    hexes: list[Hex] = []
    step = board.grid.step
    while (hex := step(hexes[-1] if hexes else start, direction)) and board.cost(hex, rope):
        hexes.append(hex)
    return hexes


def beeline(board: Board, start: Hex, goal: Hex, rope: bool = False) -> list[Hex]:
    """The most nearly straight way, or the cheapest if that one is closed."""
    hexes = [start]
    while hexes[-1] != goal:
        hexes.append(board.grid.toward(hexes[-1], goal)[0])
    if all(board.cost(hex, rope) for hex in hexes[1:]):
        return hexes[1:]
    return list(board.route(start, frozenset([goal]), rope=rope) or ())


def path(board: Board, start: Hex, hexes: Iterable[Hex], rope: bool = False) -> list[Hex]:
    """Through each hex in turn, bridging any gap. A hex that repeats the last one is a wait."""
    route: list[Hex] = []
    for index, hex in enumerate(hexes):
        last = route[-1] if route else start
        if distance(last, hex) > 1:
            route += board.route(last, frozenset([hex]), rope=rope) or [hex]
        elif index or hex != start:
            route.append(hex)
    return route


def along(
    board: Board, start: Hex, leg: Along, goals: frozenset[Hex], barred: frozenset[Hex], rope: bool
) -> list[Hex]:
    """To the river or road and along it, leaving it where it comes nearest to any goal.

    A journey that has begun keeps to its way: laid out anew each turn, it could go in circles.
    """

    def way(here: Hex, there: frozenset[Hex]) -> list[Hex]:
        found = board.route(here, there, barred, rope) or board.route(here, there, rope=rope)
        return list(found or ())

    if start in goals:
        return []
    if leg.ahead and (not goals or leg.ahead[-1] in goals):
        if distance(start, leg.ahead[0]) == 1:
            return list(leg.ahead)
        if start in leg.ahead:
            return list(leg.ahead[leg.ahead.index(start) + 1 :])
    course = [hex for hex in board.courses[leg.river] if board.cost(hex, rope)]
    if goals and leg.ahead and set(course).isdisjoint(leg.ahead):
        return way(start, goals)
    joins = course.index(nearest(start, course))
    if goals:
        leaves = min(course, key=lambda hex: distance(hex, nearest(hex, goals)))
        end = course.index(leaves)
    else:
        end = len(course) - 1 if _downstream(course, joins, leg) else 0
    stretch = course[joins : end + 1] if end >= joins else course[end : joins + 1][::-1]
    if barred and board.route(start, goals or frozenset(stretch[-1:]), barred, rope) is None:
        barred = frozenset()  # with no way round, it goes as far as it may
    route = [start]
    for hex in (hex for hex in stretch if hex not in barred):
        route += [hex] if distance(route[-1], hex) == 1 else way(route[-1], frozenset([hex]))
    return route[1:] + (way(route[-1], goals) if goals else [])


def away(start: Hex, threats: Iterable[Hex]) -> Direction | None:
    """Straight away from the nearest threat; none if that is in this very hex."""
    threat = nearest(start, threats)
    return None if threat == start else bearing(threat, start)


def _downstream(course: list[Hex], joins: int, leg: Along) -> bool:
    if leg.way in ("upstream", "downstream"):
        return leg.way == "downstream"
    dx, dy = next(way for direction, way in _COMPASS.items() if direction == leg.way)
    (ux, uy), (vx, vy) = centre(course[max(0, joins - 3)]), centre(course[: joins + 4][-1])
    return (vx - ux) * dx + (vy - uy) * dy >= 0
