"""Chooses what part of the board each picture shows."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

from turnpost.games.ring.hexes import Grid, Hex, distance
from turnpost.games.ring.picture.marks import FIGHTS, Trail, trails
from turnpost.games.ring.picture.svg import COLUMN, ROW, Box, Point, around, centre, extent
from turnpost.games.ring.view import Army, Character, View

CLOSE_UP = (12 * COLUMN, 10 * ROW)  # a phone shows its hex numbers at 11 pixels
OVERVIEW = (32 * COLUMN, 24 * ROW)  # the least that is worth calling a map
_FIRST = (CLOSE_UP[0], 8 * ROW)
_STRIP = (CLOSE_UP[0], 6 * ROW)  # the least close-up, for a force by itself
_MARGIN = 3 * COLUMN // 2  # it holds the hexes next to the outermost force
_SPAN = (CLOSE_UP[0] - 2 * _MARGIN, 9 * ROW)  # how far apart one close-up's forces may be
_CONTACT = 2  # hexes
_WORTH_A_CLOSE_UP = 6
_FOR_NEWS = 2  # news alone adds close-ups only up to so many
_MOST_AREA = CLOSE_UP[0] * 45 * ROW  # of them all, which keeps a letter under 1 MB
_MOST_FORECASTS, _TALLEST_FORECAST = 6, 14 * ROW


def holding(
    grid: Grid, points: Iterable[Point], least: tuple[int, int], margin: int = 2 * ROW
) -> Box:
    """The smallest window of at least this size that has the points well inside it."""
    box, whole = around(points).grown(margin), extent(grid)
    width = min(max(box.width, least[0]), whole.width)
    height = min(max(box.height, least[1]), whole.height)
    x = min(max(box.x + (box.width - width) // 2, whole.x), whole.right - width)
    y = min(max(box.y + (box.height - height) // 2, whole.y), whole.bottom - height)
    return Box(x, y, width, height)


def active(view: View) -> list[Hex]:
    """Where the side has the Ring, or a force that is on the move or in contact."""
    others = {seen.hex for seen in view.sightings}
    others |= {news.hex for news in view.news if news.hex and news.topic in FIGHTS}
    forces: list[Character | Army] = [one for one in view.characters if not one.captive]
    found = [
        force.hex
        for force in (*forces, *view.armies)
        if len(set(force.track)) > 1 or any(distance(force.hex, hex) <= _CONTACT for hex in others)
    ]
    return list(dict.fromkeys([*([view.ring.hex] if view.ring else []), *found]))


def round_about(grid: Grid, hexes: Iterable[Hex]) -> list[Hex]:
    """Those hexes, and all that are next to them."""
    return sorted({near for hex in hexes for near in grid.within(hex, 1)})


def areas_of_action(grid: Grid, view: View) -> list[tuple[Hex, Box]]:
    """Close-ups of every active hex, the busiest first, each with its chief hex."""
    interest = _interest(view)
    owed = sorted(active(view), key=lambda hex: -interest[hex])
    areas: list[tuple[Hex, Box]] = []
    while wanted := owed or [hex for hex, _ in interest.most_common(12)]:
        # The busiest of those that are owed, with as many more of them as can be had.
        groups = [_gathered([wanted[0], second], wanted) for second in wanted]
        group = max(groups, key=len)
        slight = len(areas) >= _FOR_NEWS or sum(interest[h] for h in group) < _WORTH_A_CLOSE_UP
        if areas and slight and not owed:
            break
        window = _round(grid, group, _STRIP if areas else _FIRST)
        if sum(box.width * box.height for _, box in [*areas, ("", window)]) > _MOST_AREA:
            break
        areas.append((group[0], window))
        owed = [hex for hex in owed if hex not in group]
        for hex in [hex for hex in interest if window.holds(centre(hex)) and hex not in owed]:
            del interest[hex]
    return areas


def of_forecasts(grid: Grid, trails: list[Trail]) -> list[tuple[list[Trail], Box]]:
    """Close-ups that each hold some whole trails. Those past the last share one wide window."""
    groups: list[list[Trail]] = []
    for trail in trails:
        if group := next((group for group in groups if _fit_together([*group, trail])), None):
            group.append(trail)
        else:
            groups.append([trail])
    if len(groups) > _MOST_FORECASTS:
        groups[_MOST_FORECASTS - 1 :] = [list(chain(*groups[_MOST_FORECASTS - 1 :]))]
    least = _STRIP if len(groups) > 1 else CLOSE_UP
    return [(group, _round(grid, _shown(group), least)) for group in groups]


def _shown(trails: list[Trail]) -> list[Hex]:
    return [hex for trail in trails for hex in trail.shown]


def _fit_together(trails: list[Trail]) -> bool:
    """In the room of a close-up, or of one of them that is longer than that."""
    *boxes, whole = (around(map(centre, _shown(some))) for some in (*([t] for t in trails), trails))
    width, height = max(box.width for box in boxes), max(box.height for box in boxes)
    return whole.width <= max(_SPAN[0], width) and whole.height <= max(_TALLEST_FORECAST, height)


def _round(grid: Grid, group: list[Hex], least: tuple[int, int]) -> Box:
    box = around(map(centre, group))
    least = least[0], max(least[1], box.height + 4 * ROW)
    return holding(grid, map(centre, group), least, _MARGIN)


def _interest(view: View) -> Counter[Hex]:
    interest: Counter[Hex] = Counter()
    for hex in dict.fromkeys(one.hex for one in view.characters if not one.captive):
        interest[hex] += 1
    for trail in trails(view):
        interest[trail.shown[0]] += 1
        interest[trail.hexes[-1]] += 2
    for seen in view.sightings:
        interest[seen.hex] += 3
    for news in view.news:
        if news.hex and news.topic in ("ring", "combat", "prisoners", "siege", "search"):
            interest[news.hex] += 6
    if view.ring:
        interest[view.ring.hex] += 100
    return interest


def _gathered(first: list[Hex], others: list[Hex]) -> list[Hex]:
    """As many of the hexes as fit in one close-up, taken in their order."""
    group: list[Hex] = []
    (left, top) = (right, bottom) = centre(first[0])
    for hex in dict.fromkeys([*first, *others]):
        x, y = centre(hex)
        if max(right, x) - min(left, x) <= _SPAN[0] and max(bottom, y) - min(top, y) <= _SPAN[1]:
            group.append(hex)
            left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
    return group
