"""Draws what is on the land: markers in their hexes, and tracks."""

import math
from collections.abc import Iterable, Mapping
from itertools import pairwise

from turnpost.games.drawing import line, put
from turnpost.games.ring.board import Board
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.picture import symbols
from turnpost.games.ring.picture.layout import Layout
from turnpost.games.ring.picture.marks import Mark, Trail
from turnpost.games.ring.picture.svg import (
    CARD,
    CORNERS,
    INK,
    Box,
    Piece,
    Point,
    around,
    centre,
    curve,
)

_LANDING = 70  # how much of a flight is drawn
_MOST_IN_A_HEX = 3  # the card has them all


def sites(board: Board, layout: Layout, occupied: Iterable[Hex]) -> list[Piece]:
    """The signs of the places. In an occupied hex the sign stands in line with the markers."""
    pieces = []
    for hex in sorted(board.place_at.keys() - set(occupied)):
        x, y = centre(hex)
        if layout.window.holds((x, y)):
            layout.take(Box(x - 8, y - 14, 16, 26))
            pieces.append(
                Piece(
                    Box(x - 9, y - 5, 18, 18),
                    symbols.put(symbols.sign(board.place_at[hex]), 9, 9, 16),
                )
            )
    return pieces


def markers(board: Board, layout: Layout, marks: Mapping[Hex, list[Mark]]) -> list[Piece]:
    """A row of symbols under each hex's number."""
    pieces = []
    for hex, here in marks.items():
        fresh = [mark.symbol for mark in here if mark.tone != "stale"] or [here[0].symbol]
        row = sorted(dict.fromkeys(fresh), key=lambda symbol: symbol != symbols.RING)
        del row[_MOST_IN_A_HEX:]
        if hex in board.place_at and len(row) == 1:
            row.insert(0, symbols.sign(board.place_at[hex]))
        size = (19, 15, 11)[len(row) - 1]
        width = size * len(row) + 4
        x, y = centre(hex)
        body = "".join(
            symbols.put(symbol, 2 + size * (n + 0.5), size / 2 + 2, size)
            for n, symbol in enumerate(row)
        )
        if len(row) > 1:
            paper = f'<rect x="1" y="2" width="{width - 2}" height="{size}" rx="6" fill="{CARD}"/>'
            body = paper + body
        box = Box(x - width // 2, y + 2 - size // 2, width, size + 4)
        layout.take(box)
        layout.take(Box(x - 11, y - 15, 22, 12), solid=False)
        pieces.append(Piece(box, body))
    return pieces


def track(layout: Layout, trail: Trail) -> Piece:
    points = [(x, y + 4) for x, y in map(centre, trail.hexes)]
    if trail.flown:
        (ax, ay), (bx, by) = points[-2:]
        share = min(1, _LANDING / math.hypot(bx - ax, by - ay))
        points = [(round(bx + (ax - bx) * share), round(by + (ay - by) * share)), (bx, by)]
    return _laid(layout, points, trail)


def hop(layout: Layout, trail: Trail) -> Piece:
    """An arrow that bows out to one side of the two hexes, clear of their markers."""
    (ax, ay), (bx, by) = map(centre, trail.hexes)
    if ax == bx:
        points = [(ax + 13, ay + 4), (ax + 34, (ay + by) // 2 + 4), (bx + 10, by + 4)]
    else:
        dx = (bx - ax) // 4
        points = [(ax + dx, ay + 12), (ax + 2 * dx, max(ay, by) + 24), (bx - dx, by + 9)]
    return _laid(layout, points, trail)


def _laid(layout: Layout, points: list[Point], trail: Trail) -> Piece:
    for a, b in pairwise(points):
        layout.spare(a, b)
    box = around(points).grown(8)
    return Piece(box, arrow([(x - box.x, y - box.y) for x, y in points], trail))


def arrow(points: list[Point], trail: Trail) -> str:
    """A track already made stops short of the marker at its end."""
    (ax, ay), (bx, by) = points[-2:]
    angle = math.atan2(by - ay, bx - ax)
    short = 4 if trail.forecast else 15
    x, y = round(bx - short * math.cos(angle)), round(by - short * math.sin(angle))
    path, colour = curve([*points[:-1], (x, y)]), symbols.livery(trail.side).track
    pattern = ".1 4.5" if trail.flown else "4 5" if trail.forecast and not trail.hop else "none"
    dashes = f'stroke-dasharray="{pattern}"'
    return (
        line(path, CARD, 4.6)
        + line(path, colour, 2.4, dashes)
        + f'<path d="M6 0L-3 4.5V-4.5z" fill="{colour}" stroke="{CARD}" stroke-width=".8" '
        f'transform="translate({x} {y}) rotate({round(math.degrees(angle))})"/>'
    )


def highlight(hex: Hex) -> Piece:
    x, y = centre(hex)
    return Piece(Box(x - 22, y - 19, 44, 38), put(ALARM, (22, 19)))


def end(trail: Trail) -> Piece:
    """The hex at which a forecast ends. A marker there may hide its arrowhead."""
    x, y = centre(trail.hexes[-1])
    return Piece(Box(x - 22, y - 19, 44, 38), put(outline(trail.side), (22, 19)))


def outline(side: str) -> str:
    return line(_HEXAGON, symbols.livery(side).track, 2)


_HEXAGON = "M" + "L".join(f"{x} {y}" for x, y in CORNERS) + "z"
ALARM = line(_HEXAGON, INK, 4) + line(_HEXAGON, "#ffd23f", 2.2)
