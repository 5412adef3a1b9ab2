"""A turn in progress: the state being changed, and all that is forgotten when the turn ends."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from turnpost.games.dice import Dice
from turnpost.games.ring import ratings
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.meaning import RING, Policy, Rumor
from turnpost.games.ring.rules import FELLOWSHIP, SARUMAN, SAURON, Rules
from turnpost.games.ring.state import Army, Character, State, Unit, captive
from turnpost.games.ring.turn.intelligence.last_look import LastLook
from turnpost.games.ring.turn.tasks import Errand, Job, Order, Trigger
from turnpost.games.ring.view import Mode

_LETTERS = {FELLOWSHIP: "F", SAURON: "M", SARUMAN: "H"}  # Mordor, and the White Hand


@dataclass
class Spells:
    """What this turn's event cards have done."""

    haste: Counter[str] = field(default_factory=Counter)  # movement points, by unit
    burden: int = 0  # points off whoever has the Ring
    valour: Counter[tuple[str, str]] = field(default_factory=Counter)  # by side and people
    hunt: Counter[str] = field(default_factory=Counter)  # by side
    fog: set[Hex] = field(default_factory=set)
    tamers: set[str] = field(default_factory=set)
    grounded: bool = False
    veiled: bool = False
    mind_battle: bool = False


@dataclass
class Intents:
    """What was ordered earlier in the turn and is settled near its end."""

    destroying: set[str] = field(default_factory=set)
    unwearing: set[str] = field(default_factory=set)
    seizing: set[str] = field(default_factory=set)
    escaping: set[str] = field(default_factory=set)
    settled: set[type] = field(default_factory=set)  # the kinds of step that it is too late for
    breaching: dict[Hex, str] = field(default_factory=dict)  # who assaults at even odds or better
    searches: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    rumors: defaultdict[str, list[Rumor]] = field(default_factory=lambda: defaultdict(list))

    def withdraw(self, name: str) -> None:
        """What one side ordered a character to do is not done for another."""
        for names in (self.destroying, self.unwearing, self.seizing):
            names.discard(name)


class Turn:
    def __init__(self, rules: Rules, state: State, dice: Dice) -> None:
        self.rules, self.board, self.state, self.dice = rules, rules.board, state, dice
        self.segment = 0
        self.late = False  # movement on the ground is over
        self.landed = False  # and so is flying
        self.battles_over = False
        self.spells = Spells()
        self.intents = Intents()

        # What has been ordered, and how far it has got.
        self.orders: list[Order] = []
        self.jobs: dict[str, Job] = {}  # by unit
        self.set_aside: list[Job] = []  # standing orders' jobs, as far as each unit had got
        self.errands: list[Errand] = []
        self.policies: defaultdict[str, list[tuple[Policy, Order]]] = defaultdict(list)
        self.triggers: list[Trigger] = []
        self.prompted: Counter[str] = Counter()  # by side

        self.stale = True  # something has changed since the last look
        self.last_look = LastLook()
        # Where scouts were attacked, by their side and form.
        self.perils: defaultdict[tuple[str, str], set[Hex]] = defaultdict(set)
        self.played: defaultdict[str, set[int]] = defaultdict(set)  # cards played or felt

        self.ahead: Counter[str] = Counter()  # points that a unit has spent out of turn
        self.losses: Counter[str] = Counter()  # by army
        self.rounds: Counter[Hex] = Counter()  # of personal combat
        self.merged: dict[str, str] = {}  # the army that each vanished label is now part of

        # The names of the units that have done these things this turn.
        self.fought: set[str] = set()
        self.broke_off: set[str] = set()
        self.arrived: set[str] = set()
        self.flown: set[str] = set()

        # Nothing may hang on the order in which units happen to be stored.
        living = state.characters
        state.characters = {name: living[name] for name in rules.characters if name in living}
        state.armies = dict(sorted(state.armies.items()))
        self.at: dict[Hex, list[Unit]] = {}
        for unit in self.units():
            self.at.setdefault(unit.hex, []).append(unit)

    def units(self) -> list[Unit]:
        return [*self.state.characters.values(), *self.state.armies.values()]

    def characters(self, hex: Hex) -> list[Character]:
        return [unit for unit in self.at.get(hex, ()) if isinstance(unit, Character)]

    def armies(self, hex: Hex) -> list[Army]:
        return [unit for unit in self.at.get(hex, ()) if isinstance(unit, Army)]

    def prisoners(self, guard: Unit) -> list[Character]:
        return [one for one in self.characters(guard.hex) if one.guard == guard.name]

    def leaders(self, army: Unit) -> list[Character]:
        return [one for one in self.characters(army.hex) if one.follows == army.name]

    def party(self, units: list[Unit]) -> list[Unit]:
        """These units of one hex, their prisoners, and followers who have no move of their own."""
        party = list(units)
        here = self.at.get(units[0].hex, ()) if units else ()
        others = [one for one in here if isinstance(one, Character) and (one.guard or one.follows)]
        while others:
            names = {unit.name for unit in party}
            joining = [
                one
                for one in others
                if one.name not in names
                and (one.guard in names or (one.follows in names and one.name not in self.jobs))
            ]
            if not joining:
                break
            party += joining
        return party

    def job_of(self, unit: Unit) -> Job | None:
        """Its own job, or that of the character that it goes with."""
        if unit.name in self.jobs or not isinstance(unit, Character):
            return self.jobs.get(unit.name)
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
        if self.late:
            return 0
        least = 0 if any(unit.moved for unit in units) else 1
        return max(self.allowance(units) - self.segment, least)

    def in_full_flight(self, unit: Unit) -> bool:
        job = self.job_of(unit)
        return unit.mode == "flee" and job is not None and job.jumped

    def citadel(self, hex: Hex) -> str:
        place = self.board.place_at.get(hex)
        return place.name if place and place.name in self.state.citadels else ""

    def sheltered(self, unit: Unit) -> bool:
        """Inside a citadel that its side holds."""
        name = self.citadel(unit.hex)
        return bool(name) and self.state.citadels[name].holder == unit.side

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
                one.follows = ""

    def stays(self, unit: Unit) -> bool:
        """Never leaves home of its own will."""
        free = isinstance(unit, Character) and not unit.guard
        return free and self.rules.characters[unit.name].stays

    def add(self, unit: Character | Army) -> None:
        if isinstance(unit, Army):
            self.state.armies[unit.name] = unit
        else:
            self.state.characters[unit.name] = unit
        unit.track = unit.track or [unit.hex]
        self.at.setdefault(unit.hex, []).append(unit)
        self.stale = True

    def next_label(self, side: str) -> str:
        self.state.sides[side].armies_raised += 1
        return f"{_LETTERS[side]}{self.state.sides[side].armies_raised}"

    def raise_army(self, side: str, hex: Hex, troops: dict[str, int], horse: bool = False) -> Army:
        army = Army(name=self.next_label(side), side=side, hex=hex, troops=troops, horse=horse)
        self.add(army)
        return army

    def remove(self, unit: Unit) -> None:
        self.dismiss(unit)
        self._lift(unit)
        self.state.characters.pop(unit.name, None)
        self.state.armies.pop(unit.name, None)

    def relieve(self, unit: Unit) -> None:
        """Take the unit off its job. A standing order will be resumed from where it had got to."""
        job = self.jobs.pop(unit.name, None)
        if job is None:
            return
        if job.order.directive and not job.cause and (self.segment or job.order.deeds):
            self.set_aside.append(replace(job, units=[unit], plan=job.remaining(), route=None))
        job.units.remove(unit)

    def dismiss(self, unit: Unit) -> None:
        """End whatever the unit was doing, and part it from those who went with it."""
        self.relieve(unit)
        unit.mode, unit.hidden, unit.lasting = "hold", False, ()
        for one in self.characters(unit.hex):
            if one is unit or one.follows == unit.name:
                one.follows = ""
        self.stale = True

    def serving(self, units: Iterable[Unit], side: str) -> list[Unit]:
        """Those that are still alive and the side's, captive or free."""
        return [unit for unit in units if unit.side == side and self.state.unit(unit.name) is unit]

    def _points(self, unit: Unit) -> int:
        spells = self.spells
        burden = spells.burden if isinstance(unit, Character) and RING in unit.items else 0
        points = ratings.points(self.rules, unit) + spells.haste[unit.name] - burden
        return points - self.ahead[unit.name]

    def _lift(self, unit: Unit) -> None:
        self.at[unit.hex].remove(unit)
        if not self.at[unit.hex]:
            del self.at[unit.hex]
        self.stale = True
