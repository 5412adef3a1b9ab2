"""The Ring on a host's own map, forces, cards or tables: a folder with a ring.toml."""

from difflib import get_close_matches

from turnpost.errors import TurnpostError
from turnpost.games.contract import Data
from turnpost.games.datafiles import Table, parse
from turnpost.games.ring.game import Ring
from turnpost.games.ring.rules import MARKER, Name, Rules, shipped_data
from turnpost.games.ring.variant.faults import faults
from turnpost.text import listed

_MOST_FAULTS = 12  # that are named at once


class About(Table, frozen=True):
    title: Name = Ring.title


def from_data(own: Data) -> type[Ring]:
    """The house's files stand in for any that are left out."""
    house = shipped_data()
    data = {**house, **own}
    for stray in sorted(own.keys() - {MARKER, *house}):
        if meant := get_close_matches(stray.lower(), sorted(house.keys() - own.keys()), 1, 0.8):
            raise TurnpostError(f"{stray} would not be read. Rename it {meant[0]}.")
    if found := list(dict.fromkeys(faults(Rules(data)))):
        lines = [f"{file}: {key}: {fault}." for file, key, fault in found[:_MOST_FAULTS]]
        lines += [f"There are {len(found) - _MOST_FAULTS} more."] * (len(found) > _MOST_FAULTS)
        if borrowed := sorted({file for file, _, _ in found} - own.keys()):
            lines.append(f"The folder has no {listed(borrowed, 'or')}, so the house's was used.")
        raise TurnpostError("\n".join(["", *lines]))

    class Variant(Ring):
        title = parse(data, MARKER, About).title
        own_files = tuple(name for name in house if data[name] != house[name])  # for RULES

        @staticmethod
        def shipped_data() -> Data:
            return data

    return Variant
