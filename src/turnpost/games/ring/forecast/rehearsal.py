"""One side's part of the coming turn, up to its battles. No enemy moves, and nobody duels."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from turnpost.games.dice import Dice
from turnpost.games.ring import meaning as m
from turnpost.games.ring import ratings
from turnpost.games.ring.forecast import known_position
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.rules import SIDES
from turnpost.games.ring.state import Army, Unit, captive
from turnpost.games.ring.turn import plans, upkeep
from turnpost.games.ring.turn.command import issuing
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge import conditions
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.movement import following
from turnpost.games.ring.turn.sequence import Sequence
from turnpost.games.ring.turn.tasks import ActiveOrder, Job


class Cause(NamedTuple):
    """A condition that changes what a force does."""

    condition: m.Condition
    hex: Hex  # nothing, if it is true as the turn begins


@dataclass(eq=False)
class Trace:
    """What has become of one unit, and of any army that it has joined."""

    unit: Unit
    before: list[Hex] = field(default_factory=list)  # its way, up to the last merger
    since: int = 0  # where the rest begins, in the track of `unit`
    sure: int | None = None  # how much of its way does not depend on the enemy or the dice
    cause: Cause | None = None

    @property
    def track(self) -> list[Hex]:
        return self.before + self.unit.track[self.since :]


class Rehearsal(Sequence):
    def __init__(self, roster: Roster, sheet: Iterable[m.Meaning], strong: bool) -> None:
        state, self.doubtful = known_position.build(roster, strong)
        super().__init__(Turn(roster.rules, state, Dice(b"")), lambda *_: [], {})
        self.view, self.side = roster.view, roster.view.side
        self.traces: dict[str, Trace] = {}
        self.forces: dict[ActiveOrder, list[Unit]] = {}  # those that each order has moved
        self.begun = False
        turn = self.turn
        for name, one in roster.characters.items():  # Gandalf may have come back faster
            printed = ratings.points(turn.rules, state.characters[name])
            turn.effects.haste[name] = one.points - printed
        self.usual_haste = turn.effects.haste.copy()
        upkeep.open_turn(turn)
        if self.view.prompt:
            self._take_up_at_interrupt(roster)
        # The side does not know where a Nazgul that it recalls will be.
        sheet = [one for one in sheet if not any(isinstance(s, m.Recall) for s in one.plan)]
        issuing.issue(turn, {side: sheet if side == self.side else [] for side in SIDES})
        given = state.sides[self.side].directives
        self.unarmed = [one.meaning for one in given if not one.armed]  # true as they are written
        self._note()
        self.move()

    def watch(self) -> None:
        super().watch()
        self._note()
        if not self.begun:
            self._note_untils()
        self.begun = True

    def interrupt(self) -> bool:
        self.turn.orders.triggers.clear()
        return False

    def duel(self) -> None:
        pass

    def trace(self, unit: Unit) -> Trace:
        if unit.name not in self.traces:
            self.traces[unit.name] = Trace(unit)
        return self.traces[unit.name]

    @property
    def meets_doubt(self) -> bool:
        """Whether what happened may have hung on the strength of an army that is not known."""
        armies = (trace for trace in self.traces.values() if isinstance(trace.unit, Army))
        if any(not self.doubtful.isdisjoint(trace.track) for trace in armies):
            return True
        # The size of a garrison that is not in sight yet may set off a condition.
        unseen = self.doubtful - {seen.hex for seen in self.view.sightings}
        wary = (order for order in self.turn.orders.given if order.meaning.branches)
        ways = {hex for order in wary for unit in order.units for hex in unit.track}
        reach = max(size.radius for size in self.turn.rules.tables.sizes)
        return any(not unseen.isdisjoint(self.turn.board.grid.within(hex, reach)) for hex in ways)

    def usual_points(self, units: list[Unit]) -> int:
        """Of the party, in a turn with no haste or storm."""
        turn = self.turn
        party = (u for u in turn.party(units) if u in units or not (captive(u) or turn.stays(u)))
        return min(ratings.points(turn.rules, one) + self.usual_haste[one.name] for one in party)

    def _take_up_at_interrupt(self, roster: Roster) -> None:
        """A prompt shows the points that are left and who is attacking, but no other move."""
        turn, alarm, known = self.turn, self.view.prompt, self.turn.state.sides[self.side]
        assert alarm
        known.directives = [
            given
            for given in known.directives
            if all(isinstance(step, m.Policy) for step in given.meaning.plan)
            if given.meaning.plan
        ]
        for unit in turn.serving(turn.units(), self.side):
            shown = roster.armies.get(unit.name) or roster.characters[unit.name]
            attacks = shown.mode == "attack" or (shown.mode == "march" and not turn.sheltered(unit))
            unit.lasting = (m.Attack(),) if attacks else ()
            if left := alarm.points.get(unit.name):
                turn.moves.ahead[unit.name] = shown.points - left
                if shown.track:  # it has had the one hex that anyone can make
                    unit.track.append(unit.hex)
                    self.trace(unit).since = 1

    def _note(self) -> None:
        turn = self.turn
        for trace in self.traces.values():
            if host := turn.state.armies.get(turn.moves.merged.get(trace.unit.name, "")):
                trace.before, trace.since, trace.unit = trace.track, len(host.track), host
        own = (job for job in turn.orders.jobs.values() if job.side == self.side)
        for job in dict.fromkeys(own):  # Wormtongue, once banished, moves with no order
            if job.order not in self.forces:
                self.forces[job.order] = list(job.units)
            unsure = self._is_unsure(job)
            for unit in job.units:
                self.trace(unit)
            for trace in self.traces.values() if unsure or job.cause else ():
                if trace.unit in job.units and trace.sure is None:
                    if job.cause and not trace.cause:
                        trace.cause = Cause(job.cause, job.hex * self.begun)
                    trace.sure = len(trace.track) if unsure else None

    def _note_untils(self) -> None:
        for order, units in self.forces.items():
            step = plans.first_move(order.meaning.plan)
            if isinstance(step, m.Stoppable) and step.until and not order.directive:
                knower = Knower(self.turn, self.side, [unit.name for unit in units])
                for unit in units if conditions.judge(knower, step.until).true else ():
                    self.trace(unit).cause = self.trace(unit).cause or Cause(step.until, "")

    def _is_unsure(self, job: Job) -> bool:
        """It goes after an enemy, or flees where the dice say, or follows one who does."""
        step = job.step
        if isinstance(step, m.Move) and step.mode == "flee" and step.legs in ((), (m.Away(),)):
            seen = self.turn.state.sides[self.side].sightings
            return not job.jumped and (not seen or any(one.hex == job.hex for one in seen))
        ahead = following.leader(self.turn, job) if job.friend else None
        if ahead and ahead.units and self.trace(ahead.units[0]).sure is not None:
            return True
        return any(isinstance(one.step, m.Pursue | m.Shadow) for one in (job, ahead) if one)
