"""The way that a plan lays out on the map, from the start of a turn, with nobody else moving."""

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import pairwise, takewhile

from turnpost.games.ring import hexes
from turnpost.games.ring import meaning as m
from turnpost.games.ring.board import journeys
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.orders.explain.nouns import area_text, where_text
from turnpost.games.ring.orders.position import pace
from turnpost.games.ring.orders.position.bounds import Bound, bounds
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.orders.sentences import warning


class Route:
    """`orders` are all that bind the force, for their policies."""

    def __init__(
        self,
        roster: Roster,
        names: list[str],
        plan: Sequence[m.Step],
        orders: Sequence[m.Meaning],
        points: int,
    ) -> None:
        self.roster, self.board, self.names, self.points = roster, roster.rules.board, names, points
        self.now, self.rope = roster.view.turn, roster.has_rope(names)
        start = (roster.armies.get(names[0]) or roster.characters[names[0]]).hex
        self.route: list[Hex] = [start]  # all of it, however many turns it takes
        self.marched: set[int] = set()  # the places in the route that it enters in march mode
        self.then: m.Movement | None = None  # the step at which the route ends
        self.warnings: list[str] = []
        self.endless = False  # it has a direction, and no goal
        self.bounds = list(bounds(roster, names, start, orders))
        for step in plan:
            if isinstance(step, m.Movement) and not self._follow(step):
                self.then = step
                break
        self.allowed = self._within_bounds()  # as much of the route as it may travel

    @cached_property
    def turns(self) -> list[int]:
        return self._timed()

    @property
    def arrival(self) -> int | None:
        """The turn in which it gets to the end of its route, if it does."""
        return self.turns[-1] if self.allowed == self.route and not self.endless else None

    def _warn(self, macro: str, *facts: object) -> None:
        self.warnings.append(warning(macro, *facts))

    def _follow(self, step: m.Movement) -> bool:
        """False once what follows cannot be foreseen."""
        here, finder = self.route[-1], self.roster.finder
        match step:
            case m.Patrol(_, legs, avoid):
                self._follow(m.Move("march", legs, avoid))
                self.endless = True
            case m.Guard(_, area) if area and here not in finder.hexes(area, as_goal=True):
                self._leg(m.To(area), fleeing=False)
            case m.Move(mode, legs, avoid, until):
                shunned = finder.hexes(avoid) - {here} if avoid else frozenset()
                if avoid:
                    self.bounds.append(Bound(shunned, "It stops short of what it must avoid."))
                start = len(self.route)
                clear = all(self._leg(leg, mode == "flee") for leg in legs)
                self.marched.update(range(start, len(self.route)) if mode == "march" else ())
                return self._until(until, start) if until else clear and bool(legs)
            case m.Fly(goal) if pace.must_ride(self.roster, self.names):
                self._warn("must_ride")
                return self._leg(goal, fleeing=False)
            case m.Pursue(m.Pick(area=m.Area(around=None) as area)) if area.names:
                self._shut_out(finder.hexes(area, as_goal=True))
            case m.Fly(m.To(area)) if goals := finder.hexes(area, as_goal=True):
                self.route.append(journeys.nearest(here, goals))
            case m.Hold(points) if points:
                self.route += [here] * min(points, self.points)
                return True
            case m.Attack(_, area) if area and here not in finder.hexes(area):
                self._warn("attack_moves_nobody", where_text(self.roster.rules, area))
        return False

    def _shut_out(self, goals: frozenset[Hex]) -> None:
        self.warnings += [one.why for one in self.bounds if goals <= one.hexes and not one.yields]

    def _until(self, until: m.Condition, start: int) -> bool:
        if isinstance(until, m.At) and until.who == m.SELF and not until.area.around:
            inside = self.roster.finder.hexes(until.area, as_goal=True)
            for n in range(start - 1, len(self.route)):
                if self.route[n] in inside:
                    del self.route[n + 1 :]
                    self.endless = False
                    return True
        return False

    def _leg(self, leg: m.Leg, fleeing: bool) -> bool:
        here, finder = self.route[-1], self.roster.finder
        match leg:
            case m.To(area) if goals := finder.hexes(area, as_goal=True):
                if fleeing and here not in goals:
                    return self._flight(goals, area_text(self.roster.rules, area))
                return self._to(goals, area_text(self.roster.rules, area))
            case m.Toward(area, count) if goals := finder.hexes(area, as_goal=True):
                end, name = len(self.route) + count, area_text(self.roster.rules, area)
                if fleeing and here not in goals:
                    return self._line(
                        hexes.bearing(here, journeys.nearest(here, goals)), count, goals
                    )
                found = self._to(goals, name)
                del self.route[end:]
                return found
            case m.Path(path):
                return self._path(path)
            case m.Heading(direction, count):
                return self._line(direction, count, ())
            case m.Along(to=area):
                goals = finder.hexes(area, as_goal=True) if area else frozenset()
                barred = self._barred(goals)
                self.route += journeys.along(self.board, here, leg, goals, barred, self.rope)
                self.endless = not goals
                return bool(goals)
            case m.Back():
                return self._to(frozenset(self.route[:1]), "where it began")
        return False

    def _flight(self, goals: frozenset[Hex], name: str) -> bool:
        here = self.route[-1]
        direction = hexes.bearing(here, journeys.nearest(here, goals))
        clear = self._line(direction, None, goals)
        if self.route[-1] not in goals:
            self._warn("flight_misses", direction, name)
        return clear

    def _barred(self, goals: frozenset[Hex]) -> frozenset[Hex]:
        self.bounds = [b for b in self.bounds if not (b.yields and goals and goals <= b.hexes)]
        return frozenset().union(*(bound.hexes for bound in self.bounds))

    def _to(self, goals: frozenset[Hex], name: str) -> bool:
        here, barred = self.route[-1], self._barred(goals)
        way = self.board.route(here, goals, barred, self.rope)
        if way is None and barred:  # it goes as far as it may
            way = self.board.route(here, goals, rope=self.rope)
        if way is None:
            closed = all(self.board.cost(hex, self.rope) is None for hex in goals)
            self._warn("no_way", here, name, self.board.terrain[min(goals)] if closed else "")
        self.route += way or ()
        return way is not None

    def _path(self, path: tuple[Hex, ...]) -> bool:
        here = self.route[-1]
        for last, hex in zip((here, *path), path, strict=False):
            if hexes.distance(last, hex) > 1:
                self._warn("gap_in_path", hex, last)
        for hex in journeys.path(self.board, here, path, self.rope):
            if hex != self.route[-1] and self.board.cost(hex, self.rope) is None:
                self._warn("closed_hex", hex, self.board.terrain[hex])
                return False
            self.route.append(hex)
        return True

    def _line(self, direction: hexes.Direction, count: int | None, goals: Collection[Hex]) -> bool:
        line = journeys.line(self.board, self.route[-1], direction, self.rope)[:count]
        arrival = next((n + 1 for n, hex in enumerate(line) if hex in goals), None)
        self.route += line[:arrival]
        self.endless = count is None and arrival is None
        if arrival is None and len(line) != count and self._timed()[-1] == self.now:
            ahead = self.board.grid.step(self.route[-1], direction)
            self._warn("stopped", direction, ahead, ahead and self.board.terrain[ahead])
        return len(line) == count

    def _timed(self) -> list[int]:
        """The turn in which it enters each hex of the route. It can always make one a turn."""
        turns, spent = [self.now], 0
        for last, hex in pairwise(self.route):
            cost = 1 if hex == last else self.board.cost(hex, self.rope) or self.points
            late = bool(spent) and spent + cost > self.points
            turns.append(turns[-1] + late)
            spent = cost if late else spent + cost
        return turns

    def _within_bounds(self) -> list[Hex]:
        start, *rest = self.route
        met = [bound for bound in self.bounds if not bound.hexes.isdisjoint(rest)]
        self.warnings += [bound.why for bound in met]
        return [start, *takewhile(lambda hex: all(hex not in b.hexes for b in met), rest)]
