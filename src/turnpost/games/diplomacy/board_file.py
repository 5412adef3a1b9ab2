"""The form of a variant's `variant.toml`."""

from typing import Annotated, Literal

from msgspec import Meta, field

from turnpost.games.datafiles import Table

FILE = "variant.toml"
MAP_FILE = "map.toml"  # a host's own variant may have none

Name = Annotated[str, Meta(pattern=r"^[^\x00-\x1f]*\w[^\x00-\x1f]*\Z", max_length=80)]
Edition = Literal["1976", "2000", "2023"]
Kind = Literal["land", "coast", "sea"]
Coast = Literal["nc", "sc", "ec", "wc"]
UnitKind = Literal["army", "fleet"]
Season = Literal["spring", "fall"]
Builds = Literal["at home", "in any home", "anywhere", "anywhere while a home is held"]
Ways = frozenset[tuple[str, str]]  # each from one space to another


class Space(Table, frozen=True):
    name: Name
    kind: Kind
    centre: bool = False
    aliases: tuple[Name, ...] = ()
    army: tuple[str, ...] = ()  # where an army can go from here
    fleet: tuple[str, ...] = ()
    coasts: dict[Coast, tuple[str, ...]] = field(default_factory=dict)  # in place of `fleet`
    convoys: bool = False  # a fleet on this coast convoys as if it were at sea
    frozen_in: Season | None = None  # when nothing enters, leaves or acts from here
    # The rest name neighbours, and hold for the way there but not for the way back.
    one_way: tuple[str, ...] = ()
    weak: dict[UnitKind, tuple[str, ...]] = field(default_factory=dict)  # only supports count
    shut_in: dict[Season, tuple[str, ...]] = field(default_factory=dict)

    @property
    def by_water(self) -> set[str]:
        return {end.partition("/")[0] for end in sum(self.coasts.values(), self.fleet)}

    @property
    def neighbours(self) -> set[str]:
        return self.by_water.union(self.army)


class Power(Table, frozen=True):
    name: Name
    adjective: Name
    homes: tuple[str, ...]
    letter: Annotated[str, Meta(pattern=r"^[A-Z]\Z|^[0-9]?\Z")] = ""
    owns: tuple[str, ...] | None = None  # at the start, if not just its homes
    units: tuple[str, ...] = ()  # such as "F stp/sc"
    choices: tuple[tuple[str, ...], ...] = ()  # further opening units; the first set is the default
    also_builds: tuple[str, ...] = ()  # other centres that it may build in while it owns them
    colour: Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")] | None = None  # on the map
    aliases: tuple[Name, ...] = ()

    @property
    def first_centres(self) -> tuple[str, ...]:
        return self.homes if self.owns is None else self.owns


class Shortcut(Table, frozen=True):
    """A way between two places that is shut when a phase begins with a unit in a third."""

    between: tuple[str, str]
    units: tuple[UnitKind, ...]
    shut_by: str


class Variant(Table, frozen=True):
    title: Name
    first_year: Annotated[int, Meta(ge=1, le=9000)]
    victory: Annotated[int, Meta(ge=1)]
    powers: dict[str, Power]
    spaces: dict[str, Space]
    edition: Edition = "2000"
    credits: str = ""
    catalogue: str = ""  # its number in the variant bank
    reconstruction: bool = False
    builds: Builds = "at home"
    opens_with: Literal["moves", "builds"] = "moves"
    shortcuts: tuple[Shortcut, ...] = ()


def borders(variant: Variant) -> dict[str, dict[str, frozenset[str]]]:
    """For "army" and "fleet", every location that it can stand in and where it can go from it."""
    army, fleet = {}, {}
    for code, space in variant.spaces.items():
        if space.kind != "sea":
            army[code] = frozenset(space.army)
        if space.kind != "land" and not space.coasts:
            fleet[code] = frozenset(space.fleet)
        for coast, ends in space.coasts.items():
            fleet[f"{code}/{coast}"] = frozenset(ends)
    return {"army": army, "fleet": fleet}


def shut_ways(variant: Variant) -> dict[Season, Ways]:
    """The borders that each season shuts, those of frozen spaces among them."""
    shut: dict[Season, set[tuple[str, str]]] = {"spring": set(), "fall": set()}
    for code, space in variant.spaces.items():
        for season, ends in space.shut_in.items():
            shut[season].update((code, end) for end in ends)
        for end in space.neighbours:
            for frozen_in in filter(None, (space.frozen_in, variant.spaces[end].frozen_in)):
                shut[frozen_in].add((code, end))
    return {season: frozenset(ways) for season, ways in shut.items()}
