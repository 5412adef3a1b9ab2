"""Lays the last orders out on the map."""

from collections import deque
from collections.abc import Container, Iterator, Mapping, Sequence
from math import dist
from typing import Literal, NamedTuple

from turnpost.games.diplomacy.board import Board, space_of
from turnpost.games.diplomacy.picture import strokes
from turnpost.games.diplomacy.picture.counters import PowerStyle
from turnpost.games.diplomacy.picture.geometry import Geometry
from turnpost.games.diplomacy.picture.strokes import Curve
from turnpost.games.drawing import Point, cut_out, stamp

CLEAR = 19  # pixels from the middle of a unit to where a line may start
ASIDE = 44  # and to where a convoyed army passes a fleet


class Arrow(NamedTuple):
    """An order of the unit that stood `at` a location.

    A support or a convoy helps the unit in `origin` to go `to`; a support with no `to`, to hold.
    """

    power: str
    kind: Literal["move", "retreat", "hold", "support", "convoy", "build", "disband"]
    at: str
    to: str = ""
    origin: str = ""
    failed: bool = False


class Arrows:
    def __init__(self, board: Board, geometry: Geometry, arrows: Sequence[Arrow]) -> None:
        self.board, self.stand, self.arrows = board, geometry.stand, arrows
        self.locations = {space_of(arrow.at): arrow.at for arrow in arrows}
        self.moves = {
            (space_of(arrow.at), space_of(arrow.to)): self._route(arrow.at, arrow.to)
            for arrow in arrows
            if arrow.kind == "move"
        }

    def pieces(self, styles: Mapping[str, PowerStyle], occupied: Container[str]) -> Iterator[str]:
        """Help first and moves last, so that moves lie on top."""
        for arrow in sorted(self.arrows, key=lambda arrow: (arrow.kind == "move", arrow)):
            colour, at = styles[arrow.power].colour, self.stand(arrow.at)
            if arrow.failed and arrow.kind in ("hold", "disband"):
                continue  # the mark would seem to belong to whatever stands there now
            if arrow.kind == "hold":
                yield stamp(strokes.hold(), at, 24)
            elif arrow.kind == "build":
                yield stamp(strokes.cross(10) if arrow.failed else strokes.build(), at, 32)
            elif arrow.kind == "disband":
                ousted = space_of(arrow.at) in occupied
                yield stamp(strokes.disband(colour), beside(at) if ousted else at, 16)
            else:
                points, body = self._line(arrow, colour)
                yield cut_out(body, points, 16)

    def _line(self, arrow: Arrow, colour: str) -> tuple[Curve, str]:
        at = self.stand(arrow.at)
        if arrow.kind in ("move", "retreat"):
            retreat = arrow.kind == "retreat"
            whole = (
                strokes.curve([at, self.stand(arrow.to)])
                if retreat
                else self.moves[space_of(arrow.at), space_of(arrow.to)]
            )
            points = strokes.trimmed(whole, CLEAR if arrow.failed else 0, CLEAR)
            return points, strokes.move(points, colour, arrow.failed, retreat)
        origin = self.locations.get(space_of(arrow.origin), arrow.origin)
        if not arrow.to or space_of(arrow.to) == space_of(origin):
            points = strokes.trimmed(strokes.curve([at, self.stand(origin)]), CLEAR, CLEAR + 4)
            return points, strokes.support(points, colour, arrow.failed)
        # Help for a move that was never ordered points at where that move would have been.
        helped = self.moves.get((space_of(origin), space_of(arrow.to))) or self._route(
            origin, arrow.to
        )
        helped = strokes.trimmed(helped, CLEAR, CLEAR + 20)
        if arrow.kind == "convoy":
            meeting = min(helped, key=lambda point: dist(point, at))
            points = strokes.trimmed(strokes.curve([at, meeting]), 10, 0)
            return points, strokes.convoy(points, arrow.failed)
        points = strokes.trimmed(strokes.curve([at, helped[len(helped) * 3 // 4]]), CLEAR, 0)
        return points, strokes.support(points, colour, arrow.failed)

    def _route(self, start: str, end: str) -> Curve:
        first, last = self.stand(start), self.stand(end)
        fleets = [self.stand(sea) for sea in self._chain(space_of(start), space_of(end))]
        stops: list[Point] = [first, *fleets, last]
        passing = [_passing(*three) for three in zip(stops, stops[1:], stops[2:], strict=False)]
        return strokes.curve([first, *passing, last])

    def _chain(self, start: str, end: str) -> list[str]:
        """The shortest chain of fleets that were ordered to convoy from start to end, if any."""
        fleets = {
            space_of(arrow.at)
            for arrow in self.arrows
            if (arrow.kind, space_of(arrow.origin), space_of(arrow.to)) == ("convoy", start, end)
        }
        chains = deque([[start]])
        while chains:
            chain = chains.popleft()
            near = self.board.neighbours[chain[-1]]
            if len(chain) > 1 and end in near:
                return chain[1:]
            chains += ([*chain, sea] for sea in sorted(near & fleets))
            fleets -= near
        return []


def beside(at: Point) -> Point:
    """Where a unit is shown that has lost its space to another."""
    return at[0] + 22, at[1] - 19


def _passing(before: Point, fleet: Point, after: Point) -> Point:
    """A point beside the fleet, on the inside of the bend."""
    length = dist(before, after) or 1
    across, down = (before[1] - after[1]) / length, (after[0] - before[0]) / length
    inside = across * (before[0] - fleet[0]) + down * (before[1] - fleet[1]) >= 0
    step = ASIDE if inside else -ASIDE
    return fleet[0] + step * across, fleet[1] + step * down
