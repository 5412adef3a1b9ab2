"""Finding what an order speaks of, among the forces that a side knows of.

The receipt and the turn both choose through this, so that they cannot disagree. Nothing that the
side does not know is ever made into a figure.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import astuple

from turnpost.games.ring import meaning as m
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.meaning import RING, Area, Pick
from turnpost.games.ring.rules import CRACK, Rules
from turnpost.games.ring.view import Sighting, View


class Figure(NamedTuple):
    """One own character or army, one prisoner, or one sighting."""

    hex: Hex
    form: str
    races: tuple[str, ...]  # every race and people that it answers to
    names: tuple[str, ...] = ()
    own: bool = False
    size: str = ""
    leaders: tuple[str, ...] = ()
    bearer: bool = False
    prisoner: bool = False
    number: int = 1  # the fewest characters that it can be

    @property
    def name(self) -> str:
        return self.names[0]


def character_figure(rules: Rules, name: str, hex: Hex, bearer: bool) -> Figure:
    rating = rules.characters[name]
    return Figure(hex, "characters", (rating.race, rating.people), (name,), True, bearer=bearer)


def army_figure(
    rules: Rules, label: str, hex: Hex, troops: dict[str, int], leaders: tuple[str, ...]
) -> Figure:
    races = (*troops, *(rules.peoples[people].race for people in troops))
    size = rules.size(max(1, sum(troops.values()))).name
    return Figure(hex, "armies", races, (label,), True, size, leaders)


def sighted_figure(rules: Rules, seen: Sighting) -> Figure:
    if seen.form == "armies":
        peoples = [people for people, _ in seen.troops] or [seen.race]
        races = (*peoples, *(rules.peoples[people].race for people in peoples))
    else:  # nobody can tell a Hand Orc from an Eye Orc alone
        kin = (name for name, people in rules.peoples.items() if people.race == seen.race)
        races = (seen.race, *kin, *(rules.characters[name].race for name in seen.names))
    number = seen.count or 1 + seen.several
    return Figure(seen.hex, seen.form, races, seen.names, size=seen.size, number=number)


def prisoner_figure(race: str, hex: Hex, name: str, bearer: bool) -> Figure:
    return Figure(hex, "characters", (race,), (name,) if name else (), bearer=bearer, prisoner=True)


def figures_in(rules: Rules, view: View) -> list[Figure]:
    return [
        *(character_figure(rules, c.name, c.hex, RING in c.items) for c in view.characters),
        *(army_figure(rules, a.label, a.hex, a.troops, a.leaders) for a in view.armies),
        *(prisoner_figure(p.race, p.hex, p.name, RING in p.items) for p in view.prisoners),
        *(sighted_figure(rules, seen) for seen in view.sightings),
    ]


def names_in(rules: Rules, part: object) -> Iterator[str]:
    """The forces, places, items and cards that an order, or a part of one, speaks of."""
    match part:
        case m.Destroy():
            yield from (RING, CRACK)
        case m.Wear() | m.Unwear() | m.Seize() | m.RingLies() | m.Pick(bearer=True):
            yield RING
        case m.Happens("wear" | "unwear" | "drop" | "take" | "seize"):
            yield RING
        case m.Is(status="wearing" | "bearing"):
            yield RING
        case m.Play(cards) | m.Discard(cards) | m.GiveCards(cards) | m.HasCard(cards):
            yield from (rules.cards[number].name for number in cards)
        case str():
            yield part
        case tuple():
            yield from (name for each in part for name in names_in(rules, each))
    if isinstance(part, m.Node):
        yield from names_in(rules, astuple(part))


def _of_size(size: str, sizes: tuple[str, ...]) -> bool:
    """Large takes in Very Large, and Small Very Small, except as the limit of "at most Large"."""
    at_a_limit = any(one.startswith("Very ") for one in sizes)
    return size in sizes or (size.removeprefix("Very ") in sizes and not at_a_limit)


@dataclass
class Finder:
    """Chooses among `known`, for an order being carried out by `itself` (or by nobody)."""

    rules: Rules
    known: Sequence[Figure]
    itself: Sequence[str] = ()
    merged: Mapping[str, str] = field(default_factory=dict)

    def names(self, pick: Pick) -> list[str]:
        """The label of an army that has just joined another stands for that one."""
        return [self.merged.get(name, name) for name in pick.names]

    def select(self, pick: Pick, among: Iterable[Figure] | None = None) -> list[Figure]:
        pool = self.known if among is None else list(among)
        found = self._fitting(pick, pool)
        if found and pick.area:
            inside = self.hexes(pick.area)
            found = [figure for figure in found if figure.hex in inside]
        if found and pick.beside:
            shared = {figure.hex for figure in self.select(pick.beside)}
            found = [figure for figure in found if figure.hex in shared]
        if found and pick.led_by:
            found = self._led(found, pick.led_by)
        for other in pick.others:
            found += [figure for figure in self.select(other, pool) if figure not in found]
        return found

    def hexes(self, area: Area, as_goal: bool = False) -> frozenset[Hex]:
        """Where a name is both a place and a region, a goal is the place."""
        look_up = self.rules.board.goal if as_goal else self.rules.board.area
        parts = [look_up(name) for name in area.names]
        if area.around:
            parts.append(frozenset(figure.hex for figure in self.select(area.around)))
        if area.radius:
            parts = [
                self.rules.board.grid.within(hex, area.radius) for part in parts for hex in part
            ]
        return parts[0] if len(parts) == 1 else frozenset().union(*parts)

    def _fitting(self, pick: Pick, pool: Sequence[Figure]) -> list[Figure]:
        found = [f for f in pool if f.prisoner == pick.prisoner]
        if pick.itself:
            found = [f for f in found if f.own and (not self.itself or f.name in self.itself)]
        if pick.whose != "any" and not pick.prisoner:
            found = [f for f in found if f.own == (pick.whose == "own")]
        if pick.form != "any":
            found = [f for f in found if f.form == pick.form]
        if names := set(self.names(pick)):
            found = [f for f in found if not names.isdisjoint(f.names)]
        if races := set(pick.races):
            found = [f for f in found if not races.isdisjoint(f.races)]
        if pick.sizes:
            found = [f for f in found if _of_size(f.size, pick.sizes)]
        if pick.bearer:
            found = [f for f in found if f.bearer]
        if but := set(pick.but):
            found = [f for f in found if not (f.names and but.issuperset(f.names))]
        return found

    def _led(self, armies: list[Figure], leader: str) -> list[Figure]:
        led = [army for army in armies if leader in army.leaders]
        there = {figure.hex for figure in self.known if leader in figure.names}
        return led or [army for army in armies if army.form == "armies" and army.hex in there]
