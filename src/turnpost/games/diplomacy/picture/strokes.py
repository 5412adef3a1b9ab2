"""How each kind of order is drawn along a curve, which is a list of points close together."""

from itertools import pairwise
from math import atan2, cos, degrees, dist, sin

from turnpost.games.diplomacy.picture.inks import INK, RED
from turnpost.games.drawing import Point, line, put, through

Curve = list[Point]

WAVE = "#0b5d96"


def curve(stops: list[Point]) -> Curve:
    """A curve through the stops. Between two it bows, so that opposite moves both show."""
    if len(stops) == 2:
        (x0, y0), (x1, y1) = stops
        middle = (x0 + x1) / 2 - (y1 - y0) / 11, (y0 + y1) / 2 + (x1 - x0) / 11
        stops = [stops[0], middle, stops[1]]
    padded = [stops[0], *stops, stops[-1]]
    points = []
    for before, start, end, after in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        steps = max(2, round(dist(start, end) / 2))
        for step in range(steps):
            x, y = (
                _spline(*axis, step / steps) for axis in zip(before, start, end, after, strict=True)
            )
            points.append((x, y))
    return [*points, stops[-1]]


def _spline(a: float, b: float, c: float, d: float, t: float) -> float:
    """Catmull-Rom, from b to c."""
    return b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2


def trimmed(points: Curve, start: float, end: float) -> Curve:
    """The curve without what is this near its ends, though never cut to nothing."""
    room = dist(points[0], points[-1])
    share = min(1, 0.7 * room / (start + end))
    kept = [
        at
        for at in points
        if dist(at, points[0]) >= start * share and dist(at, points[-1]) >= end * share
    ]
    return kept if len(kept) > 1 else points


def move(points: Curve, colour: str, failed: bool = False, retreat: bool = False) -> str:
    """Bold and in the power's colour, or thin, red and ending in a cross if it failed."""
    tip = points[-1]
    shaft = [at for at in points if dist(at, tip) > 10] or points[:1]
    path = through([*shaft[::3], shaft[-1]])
    dashes = 'stroke-dasharray="1 8"' if retreat else ""
    turn = degrees(atan2(tip[1] - shaft[-1][1], tip[0] - shaft[-1][0]))
    head = (
        f'<path d="M0 0l-15 -8l3 8l-3 8z" transform="rotate({turn:.0f})" stroke-linejoin="round" '
    )
    if failed:
        body = line(path, "#fff", 5, dashes) + line(path, RED, 2.4, dashes)
        body += put(f'{head}fill="#fff" stroke="{RED}" stroke-width="2"/>', tip)
        return body + put(cross(), points[len(points) * 2 // 5])
    body = line(path, INK, 6.4, dashes) + line(path, colour, 4, dashes)
    return body + put(f'{head}fill="{colour}" stroke="{INK}" stroke-width="1.3"/>', tip)


def support(points: Curve, colour: str, failed: bool = False) -> str:
    path, ink = through([*points[::3], points[-1]]), RED if failed else INK
    body = line(path, "#fff", 4.5, 'opacity=".7"') + line(path, ink, 2.2, 'stroke-dasharray="5 5"')
    knob = (
        f'<circle r="4.5" fill="{"#fff" if failed else colour}" stroke="{ink}" stroke-width="1.6"/>'
    )
    return body + put(knob, points[-1]) + (put(cross(), points[len(points) // 2]) if failed else "")


def convoy(points: Curve, failed: bool = False) -> str:
    waves, gone = [], 0.0
    for (x, y), ahead in pairwise(points):
        heading, swell = atan2(ahead[1] - y, ahead[0] - x), 3 * sin(gone / 2)
        waves.append((x - swell * sin(heading), y + swell * cos(heading)))
        gone += dist((x, y), ahead)
    path = through([*waves, points[-1]])
    body = line(path, "#fff", 4.5) + line(path, RED if failed else WAVE, 2.2)
    return body + (put(cross(), points[len(points) // 2]) if failed else "")


def cross(reach: int = 5) -> str:
    path = through([(-reach, -reach), (reach, reach)]) + through([(-reach, reach), (reach, -reach)])
    return line(path, "#fff", 6) + line(path, RED, 3)


def hold() -> str:
    return line("M-9 -22h18l13 13v18l-13 13h-18l-13 -13v-18z", INK, 1.3)


def build() -> str:
    rays = "M0 -22v-6M0 21v6M-23 0h-6M23 0h6M16 -16l5 -5M-16 -16l-5 -5M16 16l5 5M-16 16l-5 5"
    return line(rays, "#fff", 5) + line(rays, INK, 2.4)


def disband(colour: str) -> str:
    return f'<circle r="12" fill="{colour}" stroke="{INK}" opacity=".7"/>{cross(10)}'
