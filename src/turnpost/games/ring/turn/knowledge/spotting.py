"""Who sees whom (6.1.2), and what a side is told of it."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from turnpost.games.ring import figures, ratings
from turnpost.games.ring.figures import Figure
from turnpost.games.ring.hexes import Hex, distance
from turnpost.games.ring.meaning import RING
from turnpost.games.ring.rules import Race
from turnpost.games.ring.state import Army, Character, Unit, captive
from turnpost.games.ring.turn.position import Eye, Position
from turnpost.games.ring.view import Sighting


def sightings(
    turn: Position, side: str, spotters: Iterable[Unit], hexes: set[Hex]
) -> list[Sighting]:
    """What these spotters see of other sides in these hexes, in an order that tells nothing."""
    stacks: defaultdict[Hex, list[Unit]] = defaultdict(list)
    for unit in spotters:
        stacks[unit.hex].append(unit)
    sights = observe(turn, side, {hex: eyes(turn, units) for hex, units in stacks.items()}, hexes)
    return [seen for hex in sorted(sights) for seen in sights[hex]]


def observe(
    turn: Position, side: str, spotters_at: dict[Hex, set[Eye]], hexes: set[Hex]
) -> dict[Hex, list[Sighting]]:
    stacks: dict[Hex, _Stack] = {}
    for hex, watchers in spotters_at.items() if hexes else ():
        for there in hexes & turn.board.grid.within(hex, reach(turn, watchers)):
            if there not in stacks:
                stacks[there] = _Stack(turn, side, there)
            stacks[there].observe(distance(hex, there), watchers)
    return {hex: found for hex, stack in stacks.items() if (found := stack.report())}


def eyes(turn: Position, spotters: Iterable[Unit]) -> set[Eye]:
    return {_eye(turn, unit) for unit in spotters}


def reach(turn: Position, watchers: set[Eye]) -> int:
    """The farthest that any of them sees anything."""
    return max([turn.rules.farthest[race] + keen for race, keen in watchers])


def figure(turn: Position, seen: Sighting) -> Figure:
    sighted_figures = turn.last_look.sighted_figures
    if seen not in sighted_figures:
        sighted_figures[seen] = figures.sighted_figure(turn.rules, seen)
    return sighted_figures[seen]


def prisoner_figure(turn: Position, one: Character) -> Figure:
    named = turn.state.master(one) in one.named_by
    race = ratings.race(turn.rules, one)
    return figures.prisoner_figure(race, one.hex, one.name * named, named and RING in one.items)


def apparent_race(turn: Position, one: Character) -> Race:
    """The race that a character spots and is spotted as."""
    printed = turn.rules.characters[one.name]
    return "Wizard" if printed.wizard or turn.state.wearing(one) else printed.race


def cloaked(turn: Position, one: Character) -> bool:
    return bool(one.items) and any(item.cloak for item in ratings.gear(turn.rules, one))


def recognised(turn: Position, one: Character) -> bool:
    """Known by name to a character who shares its hex."""
    return ratings.race(turn.rules, one) != "Hobbit" and not turn.state.wearing(one)


def own_figure(turn: Position, unit: Unit) -> Figure:
    """A unit as its own side knows it, even if it has moved or been raised since the last look."""
    figure = turn.last_look.figures.get(unit.name)
    if figure and (figure.hex == unit.hex or captive(unit)):
        return figure
    if isinstance(unit, Army):
        leaders = tuple(one.name for one in turn.leaders(unit))
        return figures.army_figure(turn.rules, unit.name, unit.hex, unit.troops, leaders)
    bearer = isinstance(unit, Character) and RING in unit.items
    return figures.character_figure(turn.rules, unit.name, unit.hex, bearer)


def appearance(turn: Position, side: str, unit: Unit) -> tuple[Figure, ...]:
    """A unit as it appears to a side that shares its hex."""
    rules = turn.rules
    if unit.side == side:
        return (own_figure(turn, unit),)
    if isinstance(unit, Army):
        return (figures.sighted_figure(rules, army_sighting(turn, [unit], exact=True)),)
    if not isinstance(unit, Character):
        return (Figure(unit.hex, "characters", ("Servant",), (unit.name,)),)
    names = (unit.name,) if known_by_name(turn, side, unit) else ()
    held = turn.state.master(unit) == side
    race = ratings.race(rules, unit) if held else apparent_race(turn, unit)
    stranger = figure(turn, Sighting(unit.hex, "characters", race, names=names))
    if held:
        return stranger, prisoner_figure(turn, unit)
    return (stranger._replace(bearer=turn.state.wearing(unit)),)


def known_by_name(turn: Position, side: str, one: Character) -> bool:
    if one.guard and turn.state.master(one) == side:
        return side in one.named_by
    return recognised(turn, one)


def army_sighting(turn: Position, armies: list[Army], exact: bool) -> Sighting:
    troops = sum((Counter(army.troops) for army in armies), Counter[str]())
    strength = sum(troops.values())
    return Sighting(
        armies[0].hex,
        "armies",
        ratings.primary(troops),
        turn.state.turn,
        turn.rules.size(strength).name,
        count=strength if exact else 0,
        troops=tuple(sorted(troops.items())) if exact else (),
    )


class _Stack:
    """The strangers in one hex, and how much one side has seen of them."""

    def __init__(self, turn: Position, side: str, hex: Hex) -> None:
        self.turn, self.hex = turn, hex
        # By what they look like, and whether they are cloaked.
        self.unseen: defaultdict[tuple[Race, bool], list[Character]] = defaultdict(list)
        self.armies: defaultdict[str, list[Army]] = defaultdict(list)
        for unit in turn.at.get(hex, ()):
            if not unit.hidden and turn.state.master(unit) != side:
                if isinstance(unit, Army):
                    self.armies[unit.side].append(unit)
                elif isinstance(unit, Character):
                    self.unseen[apparent_race(turn, unit), cloaked(turn, unit)].append(unit)
        self.seen: defaultdict[Race, list[Character]] = defaultdict(list)
        self.nearest = 99  # of any spotter, less its bonus
        self.shared = self.met = False  # a unit, or a character, is in the hex itself

    def observe(self, away: int, eyes: set[Eye]) -> None:
        if away and self.hex in self.turn.fog:
            return
        self.shared |= not away
        if away and not self.unseen and not self.armies:
            return
        for race, keen in eyes:
            self.nearest = min(self.nearest, away - keen)
            if race:
                self.met |= not away
                radii = self.turn.rules.tables.spotting[race]
                for guise in list(self.unseen):
                    looks, cloak = guise
                    if not away or away <= radii[looks] + keen - cloak:
                        self.seen[looks] += self.unseen.pop(guise)

    def report(self) -> list[Sighting]:
        turn = self.turn
        found = [
            army_sighting(turn, armies, self.shared)
            for armies in self.armies.values()
            if self.nearest <= turn.rules.size(sum(army.strength for army in armies)).radius
        ]
        for race, ones in self.seen.items():
            names = [one.name for one in ones if self.met and recognised(turn, one)]
            found.append(
                Sighting(
                    self.hex,
                    "characters",
                    race,
                    turn.state.turn,
                    several=len(ones) > 1,
                    count=len(ones) if self.met else 0,
                    names=tuple(sorted(names)),
                )
            )
        return sorted(found, key=lambda seen: (seen.form, seen.race, seen.size, seen.troops))


def _eye(turn: Position, unit: Unit) -> Eye:
    if not isinstance(unit, Character):
        return None, 0
    keen = sum(item.sight for item in ratings.gear(turn.rules, unit)) if unit.items else 0
    return apparent_race(turn, unit), keen + turn.rules.characters[unit.name].sight
