"""The lines of a DPjudge map that give powers their homes, centres and units."""

import re
from dataclasses import dataclass, field

from turnpost.games.diplomacy.importing.dpjudge_places import Place, Places, location
from turnpost.games.diplomacy.importing.draft import Draft, Line, Nation, Piece
from turnpost.text import fold

_ODD_HOMES = {
    "*": "partisan builds, in a space that is not a centre",
    "+": "factories, which build in a space that is not a centre",
    "~": "hidden home centres",
    "@": "alternative home centres",
    "&": "centres that become homes",
}


@dataclass(eq=False)
class _Power:
    nation: Nation
    homes: list[Place] = field(default_factory=list)
    owns: list[Place] | None = None
    homes_replaced: bool = False


class Powers:
    """A line that names a power makes it the one that the next lines are about."""

    def __init__(self, draft: Draft, places: Places) -> None:
        self.draft, self.places = draft, places
        self.by_name: dict[str, _Power] = {}
        self.current: _Power | None = None
        self.neutral: list[Place] = []
        self.units: dict[Place, tuple[_Power, Line, str, str]] = {}

    def name(self, line: Line) -> None:
        """ "FRANCE (FRENCH:F) BRE MAR PAR", in which all but the name is optional."""
        name, *rest = line.text.split()
        if name.upper() in ("UNOWNED", "NEUTRAL"):
            self.current = None
            self._add_homes(line, self.neutral, rest)
            return
        if rest[:1] == ["->"] and len(rest) > 1:
            renamed = self.by_name.pop(_key(self._known(line, name).nation.name))
            _, name, *rest = rest
            renamed.nation = Nation(line, _worded(name))
            self.by_name[_key(name)] = renamed
        self.current = self.by_name.setdefault(_key(name), _Power(Nation(line, _worded(name))))
        if rest and rest[0].startswith("("):
            adjective, _, letter = rest.pop(0).strip("()").partition(":")
            self.current.nation.adjective = _worded(adjective)
            self.current.nation.letter = letter[:1].upper()
        if self.current.homes_replaced:
            self.current.homes, self.current.homes_replaced = [], False
        self._add_homes(line, self.current.homes, rest)

    def detail(self, line: Line) -> None:
        word, *rest = line.text.upper().split()
        power = self.current
        if power is None:
            raise line.fault(f'"{word}" must come after the name of a power.')
        if word in ("A", "F"):
            if len(rest) != 1:
                raise line.fault('a unit is written like "F STP/SC".')
            place, coast = self.places.find(line, rest[0])
            self.units[place] = power, line, word, coast
        elif word == "UNITS":
            self.units = {at: unit for at, unit in self.units.items() if unit[0] is not power}
        elif word in ("OWNS", "CENTERS"):
            if {"SC!", "SC?"} & set(rest):
                self.draft.refuse("centres that are chosen during the game", line)
            kept = power.owns or [] if word == "OWNS" else []
            power.owns = kept + [self.places.find(line, code)[0] for code in rest]
        else:
            if word != "INHABITS" or not power.homes_replaced:
                power.homes, power.homes_replaced = [], True
            self._add_homes(line, power.homes, rest)

    def unplay(self, line: Line) -> None:
        names = line.text.upper().split()[1:]
        if names[:1] == ["ALL"]:
            gone = {*self.by_name.values()} - {self._known(line, name) for name in names[2:]}
        elif names or not self.current:
            gone = {self._known(line, name) for name in names or [""]}
        else:
            gone = {self.current}
        self.by_name = {key: power for key, power in self.by_name.items() if power not in gone}
        self.current = None

    @property
    def centres(self) -> set[str]:
        held = (power.homes + (power.owns or []) for power in self.by_name.values())
        return set(_codes(self.neutral)).union(*map(_codes, held))

    def finish(self) -> None:
        for power in self.by_name.values():
            nation = power.nation
            nation.homes = _codes(power.homes)
            nation.owns = None if power.owns is None else _codes(power.owns)
            nation.units = [
                Piece(line, kind, location(place, coast))
                for place, (owner, line, kind, coast) in self.units.items()
                if owner is power and not place.dropped
            ]
            self.draft.nations.append(nation)

    def _add_homes(self, line: Line, homes: list[Place], words: list[str]) -> None:
        for word in words:
            if rule := _ODD_HOMES.get(word[0]):
                self.draft.refuse(rule, line)
                continue
            place, _ = self.places.find(line, word.lstrip("-"))
            if not word.startswith("-"):
                homes.append(place)
            elif place in homes:
                homes[:] = [home for home in homes if home is not place]
                if homes is not self.neutral:
                    self.neutral.append(place)  # it is still a centre

    def _known(self, line: Line, name: str) -> _Power:
        if _key(name) not in self.by_name:
            raise line.fault(f'there is no power "{name}".')
        return self.by_name[_key(name)]


def _codes(places: list[Place]) -> list[str]:
    return [place.code for place in places if not place.dropped]


def _key(name: str) -> str:
    return fold(name).replace(" ", "")


def _worded(name: str) -> str:
    """NEW+YORK is New York, and U+S+A is USA."""
    if re.fullmatch(r"\w(\+\w)+", name):
        return name.replace("+", "")
    words = name.lstrip("_").replace("+", " ")
    return words.title() if words.isupper() else words
