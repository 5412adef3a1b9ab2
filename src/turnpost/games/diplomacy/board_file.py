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


class Space(Table, frozen=True):
    name: Name
    kind: Kind
    centre: bool = False
    aliases: tuple[Name, ...] = ()
    army: tuple[str, ...] = ()  # where an army can go from here
    fleet: tuple[str, ...] = ()
    coasts: dict[Coast, tuple[str, ...]] = field(default_factory=dict)  # in place of `fleet`


class Power(Table, frozen=True):
    name: Name
    adjective: Name
    letter: Annotated[str, Meta(pattern=r"^[A-Z]\Z")]
    homes: tuple[str, ...]
    units: tuple[str, ...] = ()  # such as "F stp/sc"
    choices: tuple[tuple[str, ...], ...] = ()  # further opening units; the first set is the default
    also_builds: tuple[str, ...] = ()  # other centres that it may build in while it owns them
    colour: Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")] | None = None  # on the map
    aliases: tuple[Name, ...] = ()


class Shortcut(Table, frozen=True):
    """A way between two places that is shut when a phase begins with a unit in a third."""

    between: tuple[str, str]
    units: tuple[Literal["army", "fleet"], ...]
    shut_by: str


class Variant(Table, frozen=True):
    title: Name
    first_year: Annotated[int, Meta(ge=1, le=9000)]
    victory: Annotated[int, Meta(ge=1)]
    powers: dict[str, Power]
    spaces: dict[str, Space]
    edition: Edition = "2000"
    credits: str = ""
    reconstruction: bool = False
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
