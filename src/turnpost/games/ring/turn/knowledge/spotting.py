"""Who sees whom (6.1.2), and what a side is told of it."""

from collections import defaultdict
from collections.abc import Iterable

from turnpost.games.ring import figures, ratings
from turnpost.games.ring.figures import Figure
from turnpost.games.ring.hexes import Hex, distance, within
from turnpost.games.ring.meaning import RING
from turnpost.games.ring.rules import Race
from turnpost.games.ring.state import Army, Character, Unit
from turnpost.games.ring.turn.last_look import Eye
from turnpost.games.ring.turn.position import Position
from turnpost.games.ring.view import Sighting


def sightings(
    position: Position, side: str, spotters: Iterable[Unit], hexes: set[Hex]
) -> list[Sighting]:
    """What these spotters see of other sides in these hexes, in an order that tells nothing."""
    stacks: defaultdict[Hex, list[Unit]] = defaultdict(list)
    for unit in spotters:
        stacks[unit.hex].append(unit)
    sights = observe(
        position, side, {hex: eyes(position, units) for hex, units in stacks.items()}, hexes
    )
    return [seen for hex in sorted(sights) for seen in sights[hex]]


def observe(
    position: Position, side: str, spotters_at: dict[Hex, set[Eye]], hexes: set[Hex]
) -> dict[Hex, list[Sighting]]:
    stacks: dict[Hex, _Stack] = {}
    for hex, watchers in spotters_at.items() if hexes else ():
        for there in hexes & within(hex, reach(position, watchers)):
            if there not in stacks:
                stacks[there] = _Stack(position, side, there)
            stacks[there].observe(distance(hex, there), watchers)
    return {hex: found for hex, stack in stacks.items() if (found := stack.report())}


def eyes(position: Position, spotters: Iterable[Unit]) -> set[Eye]:
    return {_eye(position, unit) for unit in spotters}


def reach(position: Position, watchers: set[Eye]) -> int:
    """The farthest that any of them sees anything."""
    return max([position.rules.farthest[race] + keen for race, keen in watchers])


def figure(position: Position, seen: Sighting) -> Figure:
    sighted_figures = position.last_look.sighted_figures
    if seen not in sighted_figures:
        sighted_figures[seen] = figures.sighted_figure(position.rules, seen)
    return sighted_figures[seen]


def prisoner_figure(position: Position, one: Character) -> Figure:
    named = position.state.master(one) in one.named_by
    race = ratings.race(position.rules, one)
    return figures.prisoner_figure(race, one.hex, one.name * named, named and RING in one.items)


def apparent_race(position: Position, one: Character) -> Race:
    """The race that a character spots and is spotted as."""
    printed = position.rules.characters[one.name]
    return "Wizard" if printed.wizard or position.state.wearing(one) else printed.race


def cloaked(position: Position, one: Character) -> bool:
    return bool(one.items) and any(item.cloak for item in ratings.gear(position.rules, one))


def recognised(position: Position, one: Character) -> bool:
    """Known by name to a character who shares its hex."""
    return ratings.race(position.rules, one) != "Hobbit" and not position.state.wearing(one)


def army_sighting(position: Position, armies: list[Army], exact: bool) -> Sighting:
    troops: dict[str, int] = {}
    for army in armies:
        for people, number in army.troops.items():
            troops[people] = troops.get(people, 0) + number
    strength = sum(troops.values())
    return Sighting(
        armies[0].hex,
        "armies",
        ratings.primary(troops),
        position.state.turn,
        position.rules.size(strength).name,
        count=strength if exact else 0,
        troops=tuple(sorted(troops.items())) if exact else (),
    )


class _Stack:
    """The strangers in one hex, and how much one side has seen of them."""

    def __init__(self, position: Position, side: str, hex: Hex) -> None:
        self.position, self.hex = position, hex
        # By what they look like, and whether they are cloaked.
        self.unseen: defaultdict[tuple[Race, bool], list[Character]] = defaultdict(list)
        self.armies: defaultdict[str, list[Army]] = defaultdict(list)
        for unit in position.at.get(hex, ()):
            if not unit.hidden and position.state.master(unit) != side:
                if isinstance(unit, Army):
                    self.armies[unit.side].append(unit)
                elif isinstance(unit, Character):
                    self.unseen[apparent_race(position, unit), cloaked(position, unit)].append(unit)
        self.seen: defaultdict[Race, list[Character]] = defaultdict(list)
        self.nearest = 99  # of any spotter, less its bonus
        self.shared = self.met = False  # a unit, or a character, is in the hex itself

    def observe(self, away: int, eyes: set[Eye]) -> None:
        if away and self.hex in self.position.fog:
            return
        self.shared |= not away
        if away and not self.unseen and not self.armies:
            return
        for race, keen in eyes:
            self.nearest = min(self.nearest, away - keen)
            if race:
                self.met |= not away
                radii = self.position.rules.tables.spotting[race]
                for guise in list(self.unseen):
                    looks, cloak = guise
                    if not away or away <= radii[looks] + keen - cloak:
                        self.seen[looks] += self.unseen.pop(guise)

    def report(self) -> list[Sighting]:
        position = self.position
        found = [
            army_sighting(position, armies, self.shared)
            for armies in self.armies.values()
            if self.nearest <= position.rules.size(sum(army.strength for army in armies)).radius
        ]
        for race, ones in self.seen.items():
            names = [one.name for one in ones if self.met and recognised(position, one)]
            found.append(
                Sighting(
                    self.hex,
                    "characters",
                    race,
                    position.state.turn,
                    several=len(ones) > 1,
                    count=len(ones) if self.met else 0,
                    names=tuple(sorted(names)),
                )
            )
        return sorted(found, key=lambda seen: (seen.form, seen.race, seen.size, seen.troops))


def _eye(position: Position, unit: Unit) -> Eye:
    if not isinstance(unit, Character):
        return None, 0
    keen = sum(item.sight for item in ratings.gear(position.rules, unit)) if unit.items else 0
    return apparent_race(position, unit), keen + position.rules.characters[unit.name].sight
