"""Where a plan will take a force if nothing intervenes, worked out from the side's own view."""

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import pairwise, takewhile

from turnpost.games.ring import hexes
from turnpost.games.ring import meaning as m
from turnpost.games.ring.board import journeys
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.orders.explain.nouns import area_text, where_text
from turnpost.games.ring.orders.position import pace, strengths
from turnpost.games.ring.orders.position.bounds import Bound, bounds
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.orders.sentences import warning


class Outlook:
    """One force under one plan. `others` are the sheet's forces, for one that follows or meets."""

    def __init__(
        self,
        roster: Roster,
        names: list[str],
        order: m.Meaning,
        sheet: Sequence[m.Meaning],
        others: Sequence["Outlook"] = (),
    ) -> None:
        self.others = others
        self.friend = ""  # whom it keeps with
        self.meeting: tuple[int | None, int] | None = None  # its turn there, and points spent
        self.roster, self.board, self.names = roster, roster.rules.board, names
        self.order, self.sheet, self.now = order, sheet, roster.view.turn
        self.orders = _orders_for(roster, names, sheet)
        self.strength = strengths.setting_out(roster, names, order, sheet)  # none for characters
        units = [roster.armies.get(name) or roster.characters[name] for name in names]
        self.points = pace.points(roster, names, sheet)
        self.rope = roster.has_rope(names)
        self.route: list[Hex] = [units[0].hex]  # all of it, however many turns it takes
        self.marched: set[int] = set()  # the places in the route that it enters in march mode
        self.then: m.Movement | None = None  # the step at which the route ends
        self.warnings: list[str] = []
        self.flies = False
        self.endless = False  # it has a direction, and no goal
        self.unsure = False  # where it goes next depends on what happens
        self.bounds = list(bounds(roster, names, self.route[0], self.orders))
        for step in order.plan:
            if isinstance(step, m.Movement) and not self._follow(step):
                self.then = step
                break
        self.deferred = self._interrupted(order)
        self.turns = [self.now] * len(self.route) if self.flies else self._timed()
        self.allowed = self._within_bounds()  # as much of the route as it may travel
        self.track = self.allowed[: self.turns.count(self.now)]
        self.breaks_off = self.deferred and self.goes and _flees(order) and self.faces_an_enemy
        self.turns = [turn + self.deferred for turn in self.turns]

    @property
    def goes(self) -> bool:
        return len(set(self.track)) > 1

    @property
    def arrival(self) -> int | None:
        """The turn in which it gets to the end of its route, if it does."""
        return self.turns[-1] if self.allowed == self.route and not self.endless else None

    @property
    def faces_an_enemy(self) -> bool:
        form = "armies" if self.strength else "characters"
        return any(s.hex == self.route[0] and s.form == form for s in self.roster.view.sightings)

    def _warn(self, macro: str, *facts: object) -> None:
        self.warnings.append(warning(macro, *facts))

    def _interrupted(self, order: m.Meaning) -> bool:
        """Special orders have only what is left of the turn. Says if that is nothing."""
        alarm = self.roster.view.prompt
        if alarm is None:
            return False
        if any(name in alarm.fleeing for name in self.names):
            if _flees(order):
                return False
            self._warn("in_full_flight")
            del self.route[1:]
        if self.flies:
            return any(name in alarm.landed for name in self.names)
        left = min(alarm.points.get(name, self.points) for name in self.names)
        self.points = left or self.points
        return not left

    def _follow(self, step: m.Movement) -> bool:
        """False once what follows cannot be foreseen."""
        here, finder = self.route[-1], self.roster.finder
        match step:
            case m.Patrol(_, legs, avoid):
                return self._patrol(m.Move("march", legs, avoid))
            case m.Move("march" | "scout", (m.To(m.Area(around=m.Pick("own")) as area),)) if (
                self._is_last(step) and self._keep_with(step, area)
            ):
                pass
            case m.Shadow(quarry, gap):
                self.unsure, seen = True, {one.hex for one in self.roster.select(quarry)}
                if seen:
                    self._to(
                        self.board.grid.within(journeys.nearest(here, seen), gap), "its quarry"
                    )
            case m.Meet():
                return self._meet()
            case m.Guard(_, area) if area and here not in finder.hexes(area, as_goal=True):
                self._leg(m.To(area), fleeing=False)
            case m.Move(mode, legs, avoid, until):
                shunned = finder.hexes(avoid) - {here} if avoid else frozenset()
                if avoid:
                    self.bounds.append(Bound(shunned, "It stops short of what it must avoid."))
                self.unsure, start = not legs, len(self.route)
                clear = all(self._leg(leg, mode == "flee") for leg in legs)
                self.marched.update(range(start, len(self.route)) if mode == "march" else ())
                return self._until(until, start) if until else clear and bool(legs)
            case m.Fly(goal) if pace.must_ride(self.roster, self.names):
                self._warn("must_ride")
                return self._leg(goal, fleeing=False)
            case m.Fly(m.To(area)) if goals := finder.hexes(area, as_goal=True):
                self.flies, self.unsure = True, area.around is not None
                self.route.append(journeys.nearest(here, goals))
            case m.Hold(points) if points:
                self.route += [here] * min(points, self.points)
                return True
            case m.Attack(_, area) if area and here not in finder.hexes(area):
                self._warn("attack_moves_nobody", where_text(self.roster.rules, area))
            case m.Pursue() | m.Fly():
                self.unsure = True
        return False

    def _is_last(self, step: m.Move) -> bool:
        later = self.order.plan[self.order.plan.index(step) + 1 :]
        return bool(step.until) or all(isinstance(one, m.Policy) for one in later)

    def _patrol(self, one_round: m.Move) -> bool:
        """Round after round, until one of them runs into a later turn."""
        before = 0
        while before < len(self.route) and self._timed()[-1] == self.now:
            before = len(self.route)
            if not self._follow(one_round):
                break
        self.endless = True
        return False

    def _keep_with(self, step: m.Move, area: m.Area) -> bool:
        """To where a friend's own orders take him this turn. False if there is no such friend."""
        here, start = self.route[-1], len(self.route)
        friends = [one for one in self.roster.select(area.around) if one.name not in self.names]
        if not friends or self.flies:
            return False
        friend = min(friends, key=lambda one: (hexes.distance(here, one.hex), one.name))
        led = self.roster.characters.get(friend.name)
        carriers = (friend.name, led.follows if led else "")
        ahead = next((o for name in carriers for o in self.others if name in o.names), None)
        track = ahead.track if ahead and not ahead.flies else [friend.hex]
        self.friend, self.unsure = friend.name, bool(ahead and ahead.unsure)
        self.endless = len(track) > 1  # he will have gone on by the time that it gets there
        if step.avoid:
            shunned = self.roster.finder.hexes(step.avoid) - {here}
            self.bounds.append(Bound(shunned, "It stops short of what it must avoid."))
        beside = here == track[0] and not area.radius
        if beside:
            self._path(tuple(track[1:]))
        else:
            self._to(self.board.grid.within(track[-1], area.radius), friend.name)
        if step.mode == "march" and not (beside and ahead and not ahead.marched):
            self.marched.update(range(start, len(self.route)))
        return True

    def _meet(self) -> bool:
        """It goes on if all are there in time to, and then at the pace of the slowest."""
        if self.meeting:
            return False
        steps = pairwise(self.route)
        spent = sum(1 if a == b else self.board.cost(b, self.rope) or 0 for a, b in steps)
        self.meeting = (self._timed()[-1], spent)
        party = [one for one in self.others if one.order is self.order]
        times = [one.meeting for one in party if one.meeting and one.allowed == one.route]
        if not party or len(times) < len(party):
            self.meeting = (None if party else self.meeting[0], spent)
            return False
        turn, latest = max(turn or 0 for turn, _ in times), max(spent for _, spent in times)
        self.meeting, points = (turn, spent), min(one.points for one in party)
        goes_on = turn == self.now and latest < points and self.order.plan[-1] != m.Meet()
        if goes_on:
            self.route += self.route[-1:] * (latest - spent)
            self.points = points
        return goes_on

    def _until(self, until: m.Condition, start: int) -> bool:
        if isinstance(until, m.At) and until.who == m.SELF and not until.area.around:
            inside = self.roster.finder.hexes(until.area)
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
                self.route += journeys.along(self.board, here, leg, goals, self.rope)
                self.endless = not goals
                return bool(goals)
            case m.Back():
                return self._to(frozenset(self.route[:1]), "where it began")
        self.unsure = True
        return False

    def _flight(self, goals: frozenset[Hex], name: str) -> bool:
        here = self.route[-1]
        direction = hexes.bearing(here, journeys.nearest(here, goals))
        clear = self._line(direction, None, goals)
        if self.route[-1] not in goals:
            self._warn("flight_misses", direction, name)
        return clear

    def _to(self, goals: frozenset[Hex], name: str) -> bool:
        here = self.route[-1]
        self.bounds = [b for b in self.bounds if not (b.yields and goals <= b.hexes)]
        barred = frozenset().union(*(bound.hexes for bound in self.bounds))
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
        turns, points, spent = [self.now], self.points, 0
        for last, hex in pairwise(self.route):
            cost = 1 if hex == last else self.board.cost(hex, self.rope) or points
            if spent and spent + cost > points:
                turns.append(turns[-1] + 1)
                points, spent = self._later_points, cost
            else:
                turns.append(turns[-1])
                spent += cost
        return turns

    @cached_property
    def _later_points(self) -> int:
        return pace.points(self.roster, self.names, self.sheet, later=True)

    def _within_bounds(self) -> list[Hex]:
        start, *rest = self.route
        met = [bound for bound in self.bounds if not bound.hexes.isdisjoint(rest)]
        self.warnings += [bound.why for bound in met]
        return [start, *takewhile(lambda hex: all(hex not in b.hexes for b in met), rest)]


def _orders_for(roster: Roster, names: list[str], sheet: Sequence[m.Meaning]) -> list[m.Meaning]:
    """All that bind any of these: the standing orders that go on, and then the sheet's."""
    bound = [(order.meaning, order.forces) for order in roster.standing_after(sheet)]
    bound += [(order, tuple(roster.names(order.who))) for order in sheet]
    return [order for order, forces in bound if not set(names).isdisjoint(forces)]


def _flees(order: m.Meaning) -> bool:
    return any(isinstance(step, m.Move) and step.mode == "flee" for step in order.plan)


def outlooks(
    roster: Roster, meaning: m.Meaning, names: Collection[str], sheet: Sequence[m.Meaning]
) -> list[Outlook]:
    """One for each of the order's forces, of those members that are named and free."""
    captives = {character.name for character in roster.view.characters if character.captive}
    forces = (
        [f.name for f in stack if f.own and f.name in names and f.name not in captives]
        for stack in roster.stacks(meaning.who)
    )
    return [Outlook(roster, force, meaning, sheet) for force in forces if force]
