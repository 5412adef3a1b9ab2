"""What comes of each force's order, with the whole sheet and the standing orders beside it."""

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile

from msgspec.structs import replace

from turnpost.games.ring import meaning as m
from turnpost.games.ring.forecast.rehearsal import Rehearsal, Trace
from turnpost.games.ring.forecast.routes import Route
from turnpost.games.ring.hexes import distance
from turnpost.games.ring.orders.roster import Roster, steps_of
from turnpost.games.ring.report import briefing
from turnpost.games.ring.state import Army, Plan, Unit
from turnpost.games.ring.turn import plans
from turnpost.games.ring.turn.movement import following
from turnpost.games.ring.turn.tasks import ActiveOrder
from turnpost.games.ring.view import Alarm


class SheetOutlook:
    """`meanings` has a place for each order, with None for one that is lost or is for the GM."""

    def __init__(self, roster: Roster, meanings: Sequence[m.Meaning | None]) -> None:
        self.roster, self.meanings = roster, meanings
        self.sheet = list(filter(None, meanings))
        self.strong = Rehearsal(roster, self.sheet, strong=True)
        self.weak = self.strong  # the same, against the weakest enemy that fits what is known
        if self.strong.meets_doubt:
            self.weak = Rehearsal(roster, self.sheet, strong=False)
        self.turn = self.strong.turn
        self.every = [Outlook(self, order, units) for order, units in self.strong.forces.items()]
        self.by_order = [[o for o in self.every if o.order is meaning] for meaning in meanings]
        new = {one for found in self.by_order for one in found}
        self.earlier = [one for one in self.every if one not in new]  # under earlier turns' orders

    @cached_property
    def afterwards(self) -> Roster:
        """The side's forces where the turn leaves them."""
        view = self.roster.view
        moved = briefing.brief(self.roster.rules, self.turn.state, view.side)
        view = replace(view, characters=moved.characters, armies=moved.armies, turn=view.turn + 1)
        return Roster(self.roster.rules, view)

    def binding(self, names: Sequence[str]) -> list[m.Meaning]:
        """Every order for any of these."""
        given = self.turn.orders.given
        return [order.meaning for order in given if not set(names).isdisjoint(order.names)]

    def label(self, army: Unit) -> str:
        """A new army's label is not known until the turn is played."""
        if army.name in self.roster.armies:
            return army.name
        for event in (record.event for record in self.turn.state.events):
            if event.kind == "split" and event.who and event.whom:
                parent = event.who.armies[0]
                if event.whom.armies == (army.name,) and parent in self.roster.armies:
                    return f"part of {parent}"
        return "new troops"


class Outlook:
    """One force under one order."""

    def __init__(self, whole: SheetOutlook, order: ActiveOrder, units: list[Unit]) -> None:
        roster, turn, alarm = whole.roster, whole.turn, whole.roster.view.prompt
        self.whole, self.roster, self.board = whole, roster, roster.rules.board
        self.order, self.label, self.now = order.meaning, order.label, roster.view.turn
        self.is_army = isinstance(units[0], Army)
        known = {**roster.characters, **roster.armies}
        self.names = [unit.name for unit in units if unit.name in known]
        self.names = self.names or roster.names(order.meaning.who)[:1] or [whole.label(units[0])]
        self.units = list(dict.fromkeys(whole.strong.trace(unit).unit for unit in units))
        first = min(units, key=turn.stays)
        trace, twin = whole.strong.trace(first), whole.weak.traces.get(first.name)
        self.joins = whole.label(trace.unit) if trace.unit not in units else ""
        self.job = turn.orders.jobs.get(trace.unit.name)
        self.step = self.job.step if self.job else None
        self.flies = trace.unit.name in turn.moves.flown
        self.unsure, self.cause = trace.sure is not None, trace.cause
        self.track = trace.track[: trace.sure]
        self.forks = self.deferred = self.in_full_flight = self.breaks_off = False
        if twin:
            self._keep_what_is_common(twin)
        if alarm:
            self._at_an_interrupt(alarm)

    def _keep_what_is_common(self, twin: Trace) -> None:
        """It `forks` if its way depends on an enemy's true strength."""
        other = twin.track[: twin.sure]
        self.forks = other != self.track
        pairs = takewhile(lambda pair: pair[0] == pair[1], zip(self.track, other, strict=False))
        self.track = [hex for hex, _ in pairs]
        self.cause = self.cause if self.cause == twin.cause else None

    def _at_an_interrupt(self, alarm: Alarm) -> None:
        """Special orders are `deferred` to the next turn if nothing is left of this one."""
        flees = any(map(plans.flees, self.order.plan))
        self.in_full_flight = not flees and any(name in alarm.fleeing for name in self.names)
        if self.in_full_flight:
            del self.track[1:]
        spent = any(alarm.points.get(name) == 0 for name in self.names)
        landed = any(name in alarm.landed for name in self.names)
        self.deferred = landed if self.flies else spent and self.goes
        self.breaks_off = self.deferred and flees and self.faces_an_enemy
        if self.friend:  # a prompt does not show where he is going
            self.unsure, self.track = True, self.track[:1]

    @property
    def goes(self) -> bool:
        return len(set(self.track)) > 1

    @property
    def is_sure(self) -> bool:
        return not (self.unsure or self.forks or self.in_full_flight)

    @property
    def flies_to_a_friend(self) -> bool:
        goals = (step.goal for step in steps_of(self.order) if isinstance(step, m.Fly))
        return any(isinstance(goal, m.To) and goal.area.around for goal in goals)

    @property
    def faces_an_enemy(self) -> bool:
        return self._enemy_at(self.track[0])

    @property
    def duel_at(self) -> str:
        """Where marching characters come upon others, before the end of their way."""
        marches = not self.is_army and self.units[0].mode == "march"
        return next((hex for hex in self.track[1:-1] if marches and self._enemy_at(hex)), "")

    @property
    def friend(self) -> str:
        """Whom it is to keep with."""
        job = self.job
        return job.friend.name if job and job.friend and following.lasts(job) else ""

    @property
    def keeps_up(self) -> bool:
        area = following.goal(self.step)
        assert area and self.job and self.job.friend
        return distance(self.job.hex, self.job.friend.hex) <= area.radius

    @cached_property
    def left(self) -> Plan:
        return self.job.remaining() if self.job and self.is_sure else ()

    @cached_property
    def rest(self) -> Route | None:
        """The way that is left for later turns, if it has a goal that stays put."""
        step, whole = self.step, self.whole
        if not (self.job and self.left and type(step) is m.Move and self.job.route):
            return None
        ahead = following.leader(whole.turn, self.job)
        moving = ahead and ahead.route
        if self.friend or moving or any(isinstance(leg, m.Back | m.There) for leg in step.legs):
            return None
        points = whole.strong.usual_points(self.job.units)
        return Route(
            whole.afterwards, self.job.names, self.left, whole.binding(self.job.names), points
        )

    @property
    def arrival(self) -> int | None:
        job = self.job
        hindered = not job or job.stuck or job.blocked_at or self.meets_an_army
        turn = self.rest.arrival if self.rest and not hindered else None
        return turn and turn + self.deferred

    @property
    def meets_an_army(self) -> bool:
        armies = self.whole.turn.armies(self.units[0].hex)
        return self.is_army and any(army.side != self.roster.view.side for army in armies)

    @property
    def fights_first(self) -> bool:
        """An army that is to attack where it stands, and then to travel."""
        travels = any(isinstance(step, m.Move | m.Pursue) for step in self.left[1:])
        return type(self.step) is m.Attack and travels and self.meets_an_army and not self.too_late

    @property
    def too_late(self) -> bool:
        """Special orders to attack, when the turn's fighting is over."""
        alarm, attacks = (
            self.roster.view.prompt,
            type(plans.first_move(self.order.plan)) is m.Attack,
        )
        return bool(alarm and attacks and set(self.names) & set(alarm.past_fighting))

    @property
    def meeting(self) -> int | None:
        """The turn in which the last of the order's forces is at their meeting, if known."""
        party = [one for one in self.whole.every if one.order is self.order]
        turns = [one._at_meeting() for one in party]
        bound = (o.units for o in self.whole.turn.orders.given if o.meaning is self.order)
        if isinstance(self.step, m.Meet) or m.Meet() in self.left:
            coming = {unit for one in party for unit in one.units}
            turns += (None for units in bound if coming.isdisjoint(units))
        return None if None in turns else max(filter(None, turns))

    def _at_meeting(self) -> int | None:
        diverted = self.job and self.job.order.meaning is not self.order and not self.joins
        if self.cause or diverted or not self.is_sure:
            return None
        if not any(isinstance(step, m.Meet) for step in self.left[1:]):
            return self.now + self.deferred
        return self.arrival if self.rest and isinstance(self.rest.then, m.Meet) else None

    def _enemy_at(self, hex: str) -> bool:
        form = "armies" if self.is_army else "characters"
        return any((seen.hex, seen.form) == (hex, form) for seen in self.roster.view.sightings)
