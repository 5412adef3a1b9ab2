"""The lines of a DPjudge map that name places and give their borders.

Case carries meaning. In a list of neighbours "VEN" is for any unit, "ven" for armies and "Ven"
for fleets. A place with several coasts has a line for each, and one in small letters for armies.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from turnpost.games.diplomacy.importing.draft import Border, Draft, Line, Province

TERRAINS = ("WATER", "LAND", "COAST", "PORT", "SHUT")

_NEIGHBOUR = re.compile(r"(\w+:)?([*~]?)(\w+(?:/\w+)?)([*~]?)(\(.*\))?")


@dataclass(eq=False)
class Place:
    """One object for good, though a later line may rename it or drop it."""

    line: Line
    code: str
    name: str = ""
    aliases: list[str] = field(default_factory=list)
    sides: "dict[str, Side]" = field(default_factory=dict)  # by coast, and "" for the whole
    dropped: bool = False


class Neighbour(NamedTuple):
    line: Line
    place: Place
    coast: str
    word: str  # as it was written
    weak: bool


class Side(NamedTuple):
    line: Line
    terrain: str
    for_fleets: bool
    neighbours: list[Neighbour]


class Places:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.by_code: dict[str, Place] = {}

    def find(self, line: Line, word: str) -> tuple[Place, str]:
        """A place and its coast. A place may be used before the line that describes it."""
        code, _, coast = word.lower().partition("/")
        if coast not in ("", "nc", "sc", "ec", "wc"):
            raise line.fault(f'"{word}" must have the coast NC, SC, EC or WC.')
        return self.by_code.setdefault(code, Place(line, code)), coast

    def name(self, line: Line) -> None:
        """ "Norway = nwy nor", or to rename it, "NWY -> Oslo = osl"."""
        names, _, short = line.text.partition("=")
        old, _, name = (part.strip() for part in names.rpartition("->"))
        if not (name and short.split()):
            raise line.fault('a place is named like "Norway = nwy nor".')
        code, *aliases = short.lower().split()
        if "/" in code:
            return  # a coast's name is always made from its space's here
        place, _ = self.find(line, old or code)
        if place.code != code:
            foreseen, _ = self.find(line, code)  # earlier lines may have used the new code
            if foreseen.sides:
                raise line.fault(f"{code.upper()} is another place already.")
            foreseen.__dict__ = place.__dict__  # so the two are one from now on
            self.by_code[code] = self.by_code.pop(place.code)
        place.line, place.code, place.name = line, code, name
        place.aliases = [each.replace("+", " ") for each in aliases if not each.endswith("?")]

    def describe(self, line: Line) -> None:
        """ "COAST VEN ABUTS ADR rom", or "AMEND VEN ABUTS -ROM MIL"."""
        terrain, word, *rest = line.text.split()
        place, coast = self.find(line, word)
        terrain, before = terrain.upper(), place.sides.get(coast)
        if rest and rest[0].upper() != "ABUTS":
            raise line.fault(f'"ABUTS" must follow {word}.')
        if terrain == "AMEND" and not before:
            raise line.fault(f"no earlier line describes {word}, so it cannot be amended.")
        if before and not (coast or before.for_fleets) and word.isupper():
            place.sides.clear()  # it has one coast from now on
        neighbours = before.neighbours if before and (terrain == "AMEND" or not rest) else []
        terrain = before.terrain if before and terrain == "AMEND" else terrain
        place.sides[coast] = Side(line, terrain, not word.islower(), neighbours)
        for each in rest[1:]:
            if each.startswith("-"):
                gone, side = self.find(line, each[1:])
                neighbours[:] = [
                    n for n in neighbours if n.place is not gone or side not in ("", n.coast)
                ]
            else:
                neighbours.append(self._neighbour(line, each))

    def drop(self, line: Line, word: str) -> None:
        place, coast = self.find(line, word)
        if coast:
            place.sides.pop(coast, None)
            for side in (side for each in self.by_code.values() for side in each.sides.values()):
                side.neighbours[:] = [n for n in side.neighbours if n[1:3] != (place, coast)]
        else:
            place.dropped = True
            del self.by_code[place.code]

    def finish(self, centres: set[str]) -> None:
        for place in self.by_code.values():
            if "" not in place.sides:
                raise place.line.fault(f"no line gives the terrain of {place.code.upper()}.")
            terrain = place.sides[""].terrain
            self.draft.provinces[place.code] = Province(
                place.line,
                place.name or place.code.title(),
                [place.code, *place.aliases],
                sea=terrain == "WATER",
                centre=place.code in centres,
                impassable=terrain == "SHUT",
                convoys=terrain == "PORT",
            )
        self.draft.borders += (b for place in self.by_code.values() for b in _borders(place))

    def _neighbour(self, line: Line, text: str) -> Neighbour:
        found = _NEIGHBOUR.fullmatch(text)
        if not found:
            raise line.fault(f'"{text}" is not a neighbour such as VEN, ven or STP/NC.')
        only_for, before, word, after, owning = found.groups()
        if only_for:
            self.draft.refuse("borders that only one power can cross", line)
        if owning:
            self.draft.refuse("borders that only the owner of a centre can cross", line)
        if "*" in before + after:
            self.draft.refuse("half-strength moves", line)
        return Neighbour(line, *self.find(line, word), word, "~" in before + after)


def location(place: Place, coast: str) -> str:
    return f"{place.code}/{coast}" if coast and len(place.sides) > 1 else place.code


def _borders(place: Place) -> Iterator[Border]:
    for coast, side in place.sides.items():
        for line, other, other_coast, word, weak in side.neighbours:
            if other.dropped:
                continue
            terrains = side.terrain, other.sides[""].terrain
            if "WATER" not in terrains and not coast and (word.isupper() or word.islower()):
                yield Border(line, "army", place.code, other.code, weak)
            moored = other_coast or other.sides[""].for_fleets
            if "LAND" not in terrains and side.for_fleets and moored and not word.islower():
                start, end = location(place, coast), location(other, other_coast)
                yield Border(line, "fleet", start, end, weak)
