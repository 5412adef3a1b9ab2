"""A view, with the questions that every bot asks of it, and the words for its forces."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from turnpost.games.dice import Dice
from turnpost.games.ring import prose
from turnpost.games.ring.figures import names_in
from turnpost.games.ring.hexes import Hex, distance
from turnpost.games.ring.meaning import Move
from turnpost.games.ring.orders.explain.nouns import place_name
from turnpost.games.ring.rules import CRACK, Rules
from turnpost.games.ring.view import Army, Character, Sighting, Standing, View

Force = TypeVar("Force", Army, Character)


class Situation:
    def __init__(self, rules: Rules, view: View, dice: Dice) -> None:
        self.rules, self.board, self.view, self.dice = rules, rules.board, view, dice
        self.citadels = {citadel.name: citadel for citadel in view.citadels}
        self.free = {one.name: one for one in view.characters if not one.captive}
        self.bearer = self.free.get(view.ring.bearer) if view.ring else None
        self.seen = (*view.sightings, *view.earlier)  # the freshest first
        self.goals: dict[str, Hex] = {}  # where this letter sends each force
        self.storming = False  # it orders an assault
        self._busy: set[str] = set()

    # Who is there to be ordered

    def idle(self, wanted: Callable[[Character], bool] = lambda _: True) -> list[Character]:
        """Characters with no order in this letter yet."""
        return [one for one in self.free.values() if self.can_order(one.name) and wanted(one)]

    def idle_at(self, hex: Hex) -> list[Character]:
        return self.idle(lambda one: one.hex == hex)

    def idle_armies(self) -> list[Army]:
        return [army for army in self.view.armies if self.can_order(army.label)]

    def can_order(self, name: str) -> bool:
        prompt = self.view.prompt
        return name not in self._busy and (prompt is None or name in prompt.forces)

    def reserve(self, force: Iterable[Army | Character], goal: Hex = "") -> None:
        """Keep these from any other duty this turn."""
        for unit in force:
            name = unit.label if isinstance(unit, Army) else unit.name
            self._busy.add(name)
            self.goals[name] = goal or unit.hex

    def order(self, force: Sequence[Army] | Sequence[Character], text: str, goal: Hex = "") -> str:
        self.reserve(force, goal)
        return f"{designation(force)}: {text}."

    def stands(self, name: str) -> bool:
        """Whether a standing order or an interrupt already speaks of this place."""
        return self.speak_of(self.view.standing, [name])

    def speak_of(self, orders: Sequence[Standing], names: Iterable[str]) -> bool:
        return not set(names).isdisjoint(names_in(self.rules, tuple(one.meaning for one in orders)))

    def has_standing(self, kind: type) -> bool:
        """Whether a standing order or an interrupt has a step of this kind."""
        meanings = [given.meaning for given in self.view.standing]
        plans = [one.plan for one in meanings] + [b.plan for one in meanings for b in one.branches]
        return any(isinstance(step, kind) for plan in plans for step in plan)

    def journeys(self, name: str) -> list[Standing]:
        """The standing orders that send this force somewhere."""
        return [
            given
            for given in self.view.standing
            if name in given.forces and any(isinstance(s, Move) for s in given.meaning.plan)
        ]

    def has_card(self, name: str) -> bool:
        return any(card.name == name for card in self.view.cards)

    # The board

    def hex(self, place: str) -> Hex:
        """Of a place, or a hex itself."""
        return self.rules.hex_of(place) if place in self.board.places else place

    def place(self, hex: Hex) -> str:
        return self.board.place_at[hex].name if hex in self.board.place_at else ""

    def name(self, hex: Hex) -> str:
        return place_name(self.rules, self.place(hex)) or hex

    def holds(self, citadel: str) -> bool:
        return citadel in self.citadels and self.citadels[citadel].holder == self.view.side

    def route(self, start: Hex, goal: Hex) -> tuple[Hex, ...]:
        return self.board.route(start, frozenset([goal])) or ()

    def points(self, start: Hex, goal: Hex) -> int:
        return sum(self.board.cost(hex) or 0 for hex in self.route(start, goal))

    def ahead(self, start: Hex, goal: Hex, points: int) -> Hex:
        """Where a traveller will be when it has spent these points."""
        return [start, *self.board.within_points(start, goal, points)][-1]

    def nearing_the_end(self) -> bool:
        """The Ringbearer is about two turns from the Crack of Doom."""
        return self.bearer is not None and distance(self.bearer.hex, self.hex(CRACK)) <= 10

    # The enemy

    def age(self, seen: Sighting) -> int:
        """The turns that have been played since."""
        return 0 if seen in self.view.sightings else max(0, self.view.turn - 1 - seen.turn)

    def strangers(self, hex: Hex, radius: int, *races: str) -> list[Sighting]:
        """Other sides' characters of these races now in sight nearby, the nearest first."""
        near = [
            seen
            for seen in self.view.sightings
            if seen.form == "characters" and seen.race in races
            if distance(seen.hex, hex) <= radius
        ]
        return sorted(near, key=lambda seen: distance(seen.hex, hex))


def stacks(forces: Iterable[Force]) -> list[list[Force]]:
    by_hex: dict[Hex, list[Force]] = {}
    for force in forces:
        by_hex.setdefault(force.hex, []).append(force)
    return list(by_hex.values())


def designation(force: Sequence[Army] | Sequence[Character]) -> str:
    first = force[0]
    if isinstance(first, Character):
        return ", ".join(one.name for one in force if isinstance(one, Character))
    labels = [army.label for army in force if isinstance(army, Army)]
    if len(labels) > 1:
        return f"Armies {prose.listed(labels)}"
    plain = first.leaders and first.leaders[0].lower() != first.side  # Saruman is also a side
    return f"{first.leaders[0]}'s army" if plain else f"Army {first.label}"
