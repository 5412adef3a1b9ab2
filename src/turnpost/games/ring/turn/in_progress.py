"""A turn in progress: the position, and a record for each family of rules that must keep one."""

from dataclasses import replace

from turnpost.games.dice import Dice
from turnpost.games.ring import ratings
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.meaning import RING
from turnpost.games.ring.rules import SIDES, Rules
from turnpost.games.ring.state import Army, Character, State, Unit, captive
from turnpost.games.ring.turn.position import Position
from turnpost.games.ring.turn.records import CardEffects, Clock, Fights, Intents, Moves, Orders
from turnpost.games.ring.turn.tasks import Job
from turnpost.games.ring.view import Mode


class Turn(Position):
    def __init__(self, rules: Rules, state: State, dice: Dice) -> None:
        super().__init__(rules, state, dice)
        self.initiative = dice.shuffle("initiative", SIDES)  # who is first where sides race
        self.clock = Clock()
        self.orders = Orders()
        self.moves = Moves()
        self.fights = Fights()
        self.effects = CardEffects()
        self.intents = Intents()

    def party(self, units: list[Unit]) -> list[Unit]:
        """These units of one hex, their prisoners, and followers who have no move of their own."""
        party = list(units)
        here = self.at.get(units[0].hex, ()) if units else ()
        others = [one for one in here if isinstance(one, Character) and (one.guard or one.follows)]
        if not others:
            return party
        free = [one for one in others if one.name not in self.orders.jobs]
        while True:
            names = {unit.name for unit in party}
            going = (o for o in others if o.guard in names or (o.follows in names and o in free))
            if not (joining := [one for one in going if one.name not in names]):
                return party
            party += joining

    def job_of(self, unit: Unit) -> Job | None:
        """Its own job, or that of the character that it goes with."""
        if unit.name in self.orders.jobs or not isinstance(unit, Character):
            return self.orders.jobs.get(unit.name)
        escort = self.state.characters.get(unit.follows)
        return self.job_of(escort) if escort else None

    def allowance(self, units: list[Unit]) -> int:
        """The last segment in which the party can spend a point. Prisoners are carried."""
        return min(
            self._points(unit)
            for unit in self.party(units)
            if unit in units or not (captive(unit) or self.stays(unit))
        )

    def points_left(self, units: list[Unit]) -> int:
        """While movement lasts, a force that has not moved can still make one hex."""
        if self.clock.moving_over:
            return 0
        least = 0 if any(unit.moved for unit in units) else 1
        return max(self.allowance(units) - self.clock.segment, least)

    def in_full_flight(self, unit: Unit) -> bool:
        job = self.job_of(unit)
        return unit.mode == "flee" and job is not None and job.jumped

    def set_mode(self, units: list[Unit], mode: Mode) -> None:
        for unit in self.party(units):
            if unit.hidden and mode != "ambush":
                unit.hidden, self.stale = False, True
            # Leaders hide with their army, but its march starts none of their duels.
            leads = isinstance(unit, Character) and unit.follows in self.state.armies
            unit.mode = mode if unit in units or mode == "ambush" or not leads else "hold"

    def move(self, units: list[Unit], hex: Hex) -> None:
        """Put the units and their party in another hex."""
        old = units[0].hex
        for unit in self.party(units):
            if unit in units or not self.stays(unit):
                self._lift(unit)
                unit.hex = hex
                unit.track.append(hex)
                self.at.setdefault(hex, []).append(unit)
        for one in (*self.characters(old), *self.characters(hex)):
            escort = self.state.unit(one.follows)
            if escort and escort.hex != one.hex:
                if isinstance(escort, Army):
                    self.moves.parted[one.name] = escort.name
                one.follows = ""

    def remove(self, unit: Unit) -> None:
        self.dismiss(unit)
        self._lift(unit)
        self.state.characters.pop(unit.name, None)
        self.state.armies.pop(unit.name, None)

    def relieve(self, unit: Unit) -> None:
        """Take the unit off its job. A standing order will be resumed from where it had got to."""
        job = self.orders.jobs.pop(unit.name, None)
        if job is None:
            return
        if job.order.directive and not job.cause and (self.clock.segment or job.order.deeds):
            aside = replace(job, units=[unit], plan=job.remaining(), route=None)
            self.orders.set_aside.append(aside)
        job.units.remove(unit)

    def dismiss(self, unit: Unit) -> None:
        """End whatever the unit was doing, and part it from those who went with it."""
        self.relieve(unit)
        unit.mode, unit.hidden, unit.lasting = "hold", False, ()
        for one in self.characters(unit.hex):
            if one is unit or one.follows == unit.name:
                one.follows = ""
        self.stale = True

    def _points(self, unit: Unit) -> int:
        effects = self.effects
        burden = effects.burden if isinstance(unit, Character) and RING in unit.items else 0
        points = ratings.points(self.rules, unit) + effects.haste[unit.name] - burden
        return points - self.moves.ahead[unit.name]
