"""The plain diagram: a tile for each space, and a line for each border. It needs no extra."""

from cmath import phase, rect
from itertools import combinations, pairwise, permutations
from math import ceil, tau

from turnpost.errors import TurnpostError
from turnpost.games.diplomacy.board import Board, space_of
from turnpost.games.diplomacy.board_file import Coast
from turnpost.games.diplomacy.mapmaking import bearings, lettering, links
from turnpost.games.diplomacy.mapmaking.links import pixel
from turnpost.games.diplomacy.mapmaking.spread import Places, borders, evened, neighbours, spread
from turnpost.games.diplomacy.mapmaking.tidying import parted, uncrossed
from turnpost.games.diplomacy.picture.geometry import LONGEST_SIDE, Geometry, Link, Shape, path

RADIUS = 47  # of a tile, in pixels
STEP = 165  # between neighbours
APART = 2 * RADIUS + 32  # the least between any two
MARGIN = RADIUS + 40


def diagram(board: Board, known: Places) -> Geometry:
    places = evened(board, spread(board, known))
    righted = bearings.righting(board, places, known)
    places = {code: righted(at) for code, at in places.items()}
    at, corner = _fitted(board, uncrossed(places, neighbours(board)))
    stands = at | dict(each for code in board.coasts for each in _coasts(board, code, at))
    lines = []
    for one, other in borders(board):
        others = [place for code, place in at.items() if code not in (one, other)]
        for ends in links.ends(board, one, other):
            curve = links.route(stands[ends[0]], stands[ends[1]], others, RADIUS + 10, corner)
            for end in ends:
                curve = _from_rim(curve, 14 if "/" in end else RADIUS)[::-1]
            lines.append(Link(ends, tuple(map(pixel, _without_straights(curve)))))
    tiles = {code: _tile(board, code, stands) for code in board.spaces}
    return Geometry(*pixel(corner), tiles, links=tuple(lines), diagram=True)


def _fitted(board: Board, places: Places) -> tuple[Places, complex]:
    """The middles of the tiles in pixels, and the picture's bottom right corner."""
    for step in (STEP, 0.85 * STEP, 0.7 * STEP, 0.5 * STEP, 0.25 * STEP, 0.1 * STEP):
        at = parted({code: place * step for code, place in places.items()}, borders(board), APART)
        xs, ys = [place.real for place in at.values()], [place.imag for place in at.values()]
        width, height = (
            max(least, ceil(max(each) - min(each)) + 2 * MARGIN)
            for least, each in ((900, xs), (600, ys))
        )
        if max(width, height) <= LONGEST_SIDE:
            shift = complex(width - max(xs) - min(xs), height - max(ys) - min(ys)) / 2
            moved = {code: complex(*pixel(place + shift)) for code, place in at.items()}
            return moved, complex(width, height)
    raise TurnpostError(f"The {len(places)} spaces of {board.title} do not fit on one picture.")


def _coasts(board: Board, code: str, at: Places) -> list[tuple[str, complex]]:
    """Each coast lies on the rim, as near as may be to facing where it leads."""
    coasts = board.coasts[code]
    facing = [
        rect(1, phase(sum(at[space_of(to)] - at[code] for to in sorted(board.fleet[coast]))))
        for coast in coasts
    ]
    rim = [rect(1, tau * eighth / 8) for eighth in range(8)]
    choices = (
        choice
        for choice in permutations(rim, len(coasts))
        if all(abs(a - b) > 1 for a, b in combinations(choice, 2))
    )
    best = min(
        choices, key=lambda way: sum(abs(a - b) ** 2 for a, b in zip(way, facing, strict=True))
    )
    return [(coast, at[code] + (RADIUS + 6) * way) for coast, way in zip(coasts, best, strict=True)]


def _from_rim(curve: list[complex], radius: float) -> list[complex]:
    """The curve from where it leaves a circle round its start."""
    for number, (inside, outside) in enumerate(pairwise(curve), 1):
        near, far = abs(inside - curve[0]), abs(outside - curve[0])
        if far > radius:
            return [inside + (outside - inside) * (radius - near) / (far - near), *curve[number:]]
    return curve


def _without_straights(curve: list[complex]) -> list[complex]:
    length = sum(abs(a - b) for a, b in pairwise(curve))
    return curve if length > abs(curve[0] - curve[-1]) + 0.1 else [curve[0], curve[-1]]


def _tile(board: Board, code: str, stands: Places) -> Shape:
    space, at = board.spaces[code], stands[code]
    name = min(
        lettering.settings(code, space),
        key=lambda name: name.ugliness + 12 * max(0, name.half[0] - 42, 2 * name.half[1] - 42),
    )
    rim = [pixel(at + rect(RADIUS, tau * step / 24)) for step in range(24)]
    coasts: dict[Coast, tuple[int, int]] = {
        coast: pixel(stands[f"{code}/{coast}"]) for coast in space.coasts
    }
    return Shape(
        outline=path(rim) + "z",
        box=(pixel(at - RADIUS * (1 + 1j)), pixel(at + RADIUS * (1 + 1j))),
        unit=pixel(at - 23j - 9 * space.centre),
        label=pixel(at + 1j * (name.half[1] - 3)),
        lines=name.lines,
        size=name.size,
        centre=pixel(at + 22 - 18j) if space.centre else None,
        coasts=coasts,
    )
