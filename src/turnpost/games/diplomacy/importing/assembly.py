"""From a draft to a variant: borders are checked against the spaces, and all is given its code."""

from typing import get_args

from msgspec.structs import replace

from turnpost.games.diplomacy.board import space_of
from turnpost.games.diplomacy.board_file import Coast, Power, Season, Space, UnitKind, Variant
from turnpost.games.diplomacy.importing import naming
from turnpost.games.diplomacy.importing.draft import Border, Draft, Line, Nation
from turnpost.text import listed


def assemble(draft: Draft) -> Variant:
    draft.stop_if_unplayable()
    land = _Land(draft)
    spaces = {land.code(key): land.space(key) for key in land.provinces}
    named = zip(naming.of_powers(draft).items(), draft.nations, strict=True)
    powers = {seat: land.power(power, nation) for (seat, power), nation in named}
    draft.stop_if_unplayable()
    return Variant(
        title=draft.title,
        credits=f"Imported from the files of {draft.judge}.",
        first_year=draft.first_year,
        victory=draft.victory or sum(space.centre for space in spaces.values()) // 2 + 1,
        builds=draft.builds,
        opens_with="builds" if draft.opens_with_builds else "moves",
        powers=powers,
        spaces=spaces,
    )


class _Land:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.leaving: dict[str, list[Border]] = {}
        for border in draft.borders:
            start, end = space_of(border.start), space_of(border.end)
            if start != end and not any(draft.provinces[at].impassable for at in (start, end)):
                self.leaving.setdefault(start, []).append(border)
        self.provinces = {key: one for key, one in draft.provinces.items() if key in self.leaving}
        self.ways = {(b.unit, b.start, b.end) for some in self.leaving.values() for b in some}
        self.standing: set[tuple[str, str]] = {
            ("fleet", start) for unit, start, _ in self.ways if unit == "fleet"
        }
        self.standing |= {("army", key) for key, one in self.provinces.items() if not one.sea}
        self.occupied: set[str] = set()
        self.names = naming.of_spaces(draft, self.provinces)
        closed = [one for key, one in draft.provinces.items() if key not in self.leaving]
        for province in closed:
            if province.centre:
                raise province.line.fault(f"{province.name} is a centre, but has no borders.")
        if closed:
            names = listed(province.name for province in closed)
            draft.notes.append(f"Impassable, and so not on the board: {names}.")

    def code(self, location: str) -> str:
        key, slash, coast = location.partition("/")
        return f"{self.names[key].code}{slash}{coast}"

    def space(self, key: str) -> Space:
        province, borders = self.provinces[key], self.leaving[key]
        for border in borders:
            self._check_standing(border.line, border.unit, border.start)
            self._check_standing(border.line, border.unit, border.end)
        afloat = [border for border in borders if border.unit == "fleet"]
        coasts = sorted({border.start.partition("/")[2] for border in afloat} - {""})
        if coasts and any(border.start == key for border in afloat):
            raise afloat[0].line.fault(f"some fleet borders of {province.name} name no coast.")
        if coasts and province.convoys:
            self.draft.refuse("convoys from a space with several coasts", province.line)
        if province.sea and province.centre:
            self.draft.notes.append(
                f"{province.line.where}: {province.name} is a centre at sea, which no army can "
                'enter. If that is a slip, make its kind "coast".'
            )
        one_way = [b for b in borders if (b.unit, b.end, b.start) not in self.ways]
        for border in one_way:
            self.draft.notes.append(
                f"{border.line.where}: the {border.unit} border from {self.code(border.start)} to "
                f"{self.code(border.end)} runs one way only. If that is a slip, mend it."
            )
        space = Space(
            name=self.names[key].name,
            kind="sea" if province.sea else "coast" if afloat else "land",
            centre=province.centre,
            aliases=self.names[key].aliases,
            army=self._ends([border for border in borders if border.unit == "army"]),
            fleet=() if coasts else self._ends(afloat),
            convoys=province.convoys and bool(afloat) and not province.sea,
            frozen_in=province.frozen_in,
            one_way=self._spaces(one_way),
        )
        for coast in get_args(Coast):
            if ends := self._ends([b for b in afloat if b.start == f"{key}/{coast}"]):
                space.coasts[coast] = ends
        for unit in get_args(UnitKind):
            if ends := self._spaces([b for b in borders if b.weak and b.unit == unit]):
                space.weak[unit] = ends
        for season in get_args(Season):
            if ends := self._spaces([b for b in borders if b.shut_in == season]):
                space.shut_in[season] = ends
        return space

    def power(self, named: Power, nation: Nation) -> Power:
        if not (nation.homes or nation.owns or nation.units):
            raise nation.line.fault(f'the power "{nation.name}" has no centre and no unit.')
        for line, kind, at in nation.units:
            self._check_standing(line, "army" if kind == "A" else "fleet", at)
            if space_of(at) in self.occupied:
                raise line.fault(f"that makes two units in {self.provinces[space_of(at)].name}.")
            self.occupied.add(space_of(at))
        homes = tuple(sorted(map(self.code, set(nation.homes))))
        owns = homes if nation.owns is None else tuple(sorted(map(self.code, set(nation.owns))))
        if self.draft.builds == "anywhere":
            homes = homes or owns  # so that a power has a place of its own on the map
        return replace(
            named,
            homes=homes,
            owns=None if owns == homes else owns,
            units=tuple(sorted(f"{unit.kind} {self.code(unit.at)}" for unit in nation.units)),
        )

    def _check_standing(self, line: Line, unit: str, at: str) -> None:
        if (unit, at) not in self.standing:
            name = self.draft.provinces[space_of(at)].name
            raise line.fault(f'no {unit} can stand in "{at}" ({name}), going by its own borders.')

    def _ends(self, borders: list[Border]) -> tuple[str, ...]:
        return tuple(sorted({self.code(border.end) for border in borders}))

    def _spaces(self, borders: list[Border]) -> tuple[str, ...]:
        return tuple(sorted(set(map(space_of, self._ends(borders)))))
