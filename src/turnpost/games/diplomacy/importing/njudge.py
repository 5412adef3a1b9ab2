"""njudge's `map.NAME` and `seed.NAME`, as its "Map file HOWTO" describes them.

Each file has sections that end at a line "-1". The map's are provinces, borders and tables, and
the seed's are units and the owners of centres.
"""

import re
from pathlib import Path

from turnpost.errors import TurnpostError
from turnpost.games.diplomacy.board_file import UnitKind
from turnpost.games.diplomacy.importing import njudge_rules
from turnpost.games.diplomacy.importing.draft import (
    Border,
    Draft,
    Line,
    Nation,
    Piece,
    Province,
    beside,
    lines_of,
)
from turnpost.text import fold

MACHIAVELLI = "Machiavelli's money, garrisons and disasters"

_PROVINCE = re.compile(r"([^,]+),\s*(\S)([wl]?)(\S*)(.*)")
_BORDERS = re.compile(r"([^:]+)-(mv|mx|[xnsewc]c)\s*:(.*)", re.IGNORECASE)
_PHASE = re.compile(r"([SUFW])(\d{1,4})([MRBA])", re.IGNORECASE)
_UNIT = re.compile(r"(\S):\s*(\w)\s+([^/(]+)(?:[/(]\s*([nsew]).*)?", re.IGNORECASE)
_ODD_PROVINCES = {"h": "high seas, which hold many fleets", "g": "gateways", "r": "railways"}
_ODD_BORDERS = {"hx": "half-strength moves", "lx": "half-strength moves", "cc": "guarded straits"}
_ODD_TABLES = {
    "H": "centres that some powers cannot count (Hong Kong)",
    "G": _ODD_PROVINCES["g"],
    "R": _ODD_PROVINCES["r"],
    "E": "extra units",
} | dict.fromkeys("FPSVLO", MACHIAVELLI)


def read(path: Path) -> Draft:
    name = path.name.partition(".")[2] or "standard"
    files = _Files(name)
    provinces, borders, tables = _sections(path, 3)
    if not provinces or not borders:
        raise TurnpostError(f'{path.name} must list provinces, then a line "-1", then borders.')
    for line in provinces:
        files.province(line)
    for line in tables:
        heading = line.text[0].isalpha() and ":" not in line.text[:-1]
        if heading and line.text[0] != "C":  # which only puts the centres in order for a summary
            files.draft.refuse(_ODD_TABLES.get(line.text[0], f'the table "{line.text}"'), line)
    files.draft.stop_if_unplayable()
    for line in borders:
        files.borders(line)
    seed = beside(path, f"seed.{name}")
    if seed is None:
        raise TurnpostError(f"There is no seed.{name} beside {path}. It has the opening units.")
    files.seed(seed)
    njudge_rules.add(files.draft, path, name)
    return files.draft


def _sections(path: Path, count: int) -> list[list[Line]]:
    sections: list[list[Line]] = [[] for _ in range(count + 1)]
    at = 0
    for line in lines_of(path):
        if line.text.lstrip().startswith("-"):
            at = min(at + 1, count)
        else:
            sections[at].append(line)
    return sections[:count]


class _Files:
    def __init__(self, name: str) -> None:
        self.draft = Draft(name.replace("_", " ").title(), "njudge")
        self.keys: dict[str, str] = {}  # by name or abbreviation; njudge takes the first that fits
        self.nations: dict[str, Nation] = {}

    def province(self, line: Line) -> None:
        found = _PROVINCE.fullmatch(line.text.strip())
        if not found or not (found[2] in "lwxvhgr" or re.fullmatch("[A-Z0-9]", found[2])):
            raise line.fault('a province is written like "Belgium, x bel".')
        name, kind, second_kind, city, short = found.groups()
        if city or kind in _ODD_PROVINCES:
            self.draft.refuse(MACHIAVELLI if city else _ODD_PROVINCES[kind], line)
        if second_kind == "l" and kind in "wv":
            self.draft.refuse("seas that armies can enter", line)
        abbreviations = short.lower().split()
        free = [each for each in (*abbreviations, name.lower()) if fold(each) not in self.keys]
        if not free:
            raise line.fault(f"{name} is listed twice.")
        key = free[0]
        for each in free:
            self.keys[fold(each)] = key
        self.draft.provinces[key] = Province(
            line,
            name.strip(),
            [key, *abbreviations],
            sea=kind in "wv",
            centre=kind not in "lwv",
            convoys=second_kind == "w" and kind not in "wv",
            frozen_in="fall" if kind == "v" else None,
        )
        if not kind.islower():
            self._nation(line, kind).homes.append(key)

    def borders(self, line: Line) -> None:
        found = _BORDERS.fullmatch(line.text.strip())
        if not found:
            raise line.fault('borders are written like "bel-mv: hol pic".')
        way = found[2].lower()
        start = _on_coast(self._key(line, found[1]), way)
        for word in found[3].lower().split():
            name, _, mark = word.partition("/")
            if rule := _ODD_BORDERS.get(mark) or _ODD_BORDERS.get(way):
                self.draft.refuse(rule, line)
            elif mark not in ("", "mx", "mv", "xc", "nc", "sc", "ec", "wc"):
                raise line.fault(f'"/{mark}" is neither a coast nor a kind of crossing.')
            end = _on_coast(self._key(line, name), mark)
            unit: UnitKind = "army" if way[0] == "m" else "fleet"
            self.draft.borders.append(Border(line, unit, start, end, "mx" in (way, mark)))

    def seed(self, path: Path) -> None:
        units, owners = _sections(path, 2)
        first = units.pop(0) if units else Line(path.name, 1)
        phase = _PHASE.fullmatch(first.text.strip().upper())
        if not phase:
            raise first.fault("a seed begins with its first phase, like S1901M.")
        self.draft.begin(first, int(phase[2]), phase[1], phase[3])
        for line in units:
            self._unit(line)
        if owners:
            self._owners(owners[0])

    def _unit(self, line: Line) -> None:
        found = _UNIT.fullmatch(line.text.strip())
        if not found:
            raise line.fault('a unit is written like "E: F London".')
        letter, kind, name, coast = found.groups()
        if kind.upper() not in "AF":
            self.draft.refuse("units other than armies and fleets", line)
        elif not letter.isalnum():
            self.draft.refuse("units that no player orders", line)
        at = _on_coast(self._key(line, name), f"{coast}c".lower())
        self._nation(line, letter.upper()).units.append(Piece(line, kind.upper(), at))

    def _owners(self, line: Line) -> None:
        """A power's letter or a dot for each province, in the order of the map file."""
        marks, provinces = line.text.strip(), self.draft.provinces
        if len(marks.rstrip(".")) > len(provinces):
            raise line.fault(f"there are {len(marks)} owners for {len(provinces)} provinces.")
        if strangers := sorted(set(marks) - {".", *self.nations}):
            raise line.fault(f'the power "{strangers[0]}" has no home and no unit.')
        owners = dict(zip(provinces, marks, strict=False))
        for key, mark in owners.items():
            if mark != "." and not provinces[key].centre:
                raise line.fault(f"{mark} owns {provinces[key].name}, which is not a centre.")
        for letter, nation in self.nations.items():
            nation.owns = [key for key, mark in owners.items() if mark == letter]

    def _nation(self, line: Line, letter: str) -> Nation:
        if letter not in self.nations:
            self.nations[letter] = Nation(line, "", letter=letter)
            self.draft.nations.append(self.nations[letter])
        return self.nations[letter]

    def _key(self, line: Line, name: str) -> str:
        if fold(name) not in self.keys:
            raise line.fault(f'there is no province "{name.strip()}".')
        return self.keys[fold(name)]


def _on_coast(key: str, mark: str) -> str:
    return f"{key}/{mark}" if mark in ("nc", "sc", "ec", "wc") else key
