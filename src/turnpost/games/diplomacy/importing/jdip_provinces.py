"""jDip's file of provinces. A BORDER there restricts the way into each province that names it."""

import re

from turnpost.games.diplomacy.board import COASTS, space_of
from turnpost.games.diplomacy.board_file import Season, UnitKind
from turnpost.games.diplomacy.importing.draft import Border, Draft, Line, Province
from turnpost.games.diplomacy.importing.xml_elements import Element
from turnpost.text import fold

_SEASONS: dict[str, Season] = {"spring": "spring", "fall": "fall"}
_CONDITIONS = ("unitTypes", "orderTypes", "year", "phase")
_ALL_YEAR = "a border that is shut in both seasons"


class Provinces:
    def __init__(self, draft: Draft, file: Element) -> None:
        self.draft = draft
        self.keys: dict[str, str] = {}
        elements = file.all("PROVINCE")
        for element in elements:
            self._province(element)
        for key, province in draft.provinces.items():
            for name in (province.name, *province.abbreviations):
                self.keys.setdefault(fold(name), key)
        self.weak: set[tuple[str, str]] = set()  # "" for the way from anywhere
        self.shut: dict[tuple[str, str], Season] = {}
        restrictions = {border["id"]: border for border in file.all("BORDER")}
        for element in elements:
            for name in element.words("borders"):
                if name not in restrictions:
                    raise element.line.fault(f'there is no BORDER "{name}".')
                self._restrict(element["shortname"].lower(), restrictions[name])
        for element in elements:
            for adjacency in element.all("ADJACENCY"):
                self._borders(element["shortname"], adjacency)

    def key(self, line: Line, name: str) -> str:
        if fold(name) not in self.keys:
            raise line.fault(f'there is no province "{name}".')
        return self.keys[fold(name)]

    def location(self, line: Line, name: str, coast: str = "") -> str:
        """The coast may be in the name, as in "stp-nc" or "stp/nc"."""
        if found := re.fullmatch(r"(.+)[-/(]([nsewx]c|mv)\)?", name, re.IGNORECASE):
            name, coast = found.groups()
        key = self.key(line, name)
        return f"{key}/{coast.lower()}" if coast.lower() in COASTS else key

    def _province(self, element: Element) -> None:
        key = element["shortname"].lower()
        if self.keys.setdefault(fold(key), key) != key or key in self.draft.provinces:
            raise element.line.fault(f'two provinces have the shortname "{key}".')
        self.draft.provinces[key] = Province(
            element.line,
            element["fullname"],
            [key, *(each["name"].lower() for each in element.all("UNIQUENAME"))],
            sea="mv" not in map(_way, element.all("ADJACENCY")),
            impassable=element.get("isImpassable").lower() == "true",
            convoys=element.get("isConvoyableCoast").lower() == "true",
        )

    def _restrict(self, key: str, border: Element) -> None:
        starts = [self.location(border.line, name) for name in border.words("from")]
        season = _SEASONS.get(border.get("season").lower())
        change = border.number("baseMoveModifier") if border.get("baseMoveModifier") else 0
        if conditions := [name for name in _CONDITIONS if border.get(name)]:
            self.draft.refuse(f"borders that depend on {conditions[0]}", border.line)
        elif any("/" in start for start in starts):
            self.draft.refuse("borders that depend on the coast", border.line)
        elif border.get("season") and (change or not season):
            self.draft.refuse(f'this border in "{border["season"]}"', border.line)
        elif change not in (0, -1):
            self.draft.refuse(f"borders that change a move's strength by {change}", border.line)
        elif change:
            self.weak.update((start, key) for start in starts or [""])
        elif season and starts:
            if any(self.shut.setdefault((start, key), season) != season for start in starts):
                self.draft.refuse(_ALL_YEAR, border.line)
        elif season and self.draft.provinces[key].frozen_in not in (None, season):
            self.draft.refuse(_ALL_YEAR, border.line)
        elif season:
            self.draft.provinces[key].frozen_in = season

    def _borders(self, name: str, adjacency: Element) -> None:
        line, way = adjacency.line, _way(adjacency)
        if way not in ("mv", "xc", *COASTS):
            raise line.fault(f'the type "{way}" must be mv, xc, nc, sc, ec or wc.')
        unit: UnitKind = "army" if way == "mv" else "fleet"
        start = self.location(line, name, way)
        for ref in adjacency.words("refs"):
            end = self.location(line, ref)
            ends = space_of(start), space_of(end)
            weak = ends in self.weak or ("", ends[1]) in self.weak
            end = ends[1] if unit == "army" else end
            self.draft.borders.append(Border(line, unit, start, end, weak, self.shut.get(ends)))


def _way(adjacency: Element) -> str:
    return adjacency.get("type").lower() or "mv"
