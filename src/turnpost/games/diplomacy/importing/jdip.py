"""jDip's `variants.xml`, and the file of provinces that each of its variants names."""

import re
from pathlib import Path

from turnpost.errors import TurnpostError
from turnpost.games.diplomacy.board_file import Builds
from turnpost.games.diplomacy.importing import xml_elements
from turnpost.games.diplomacy.importing.draft import Draft, Nation, Piece, beside
from turnpost.games.diplomacy.importing.jdip_provinces import Provinces
from turnpost.games.diplomacy.importing.xml_elements import Element
from turnpost.text import counted, fold, listed

_BUILDS: dict[str, Builds] = {
    "VALUE_BUILDS_HOME_ONLY": "at home",
    "VALUE_BUILDS_ANY_OWNED": "anywhere",
    "VALUE_BUILDS_ANY_IF_HOME_OWNED": "anywhere while a home is held",
}
_AS_HERE = ("VALUE_WINGS_DISABLED", "VALUE_PATHS_EITHER", "VALUE_PATHS_IMPLICIT")
_WINGS = "wings"


def read(path: Path, choice: str | None) -> Draft:
    variants = xml_elements.read(path).all("VARIANT")
    if not variants:
        raise TurnpostError(f"{path.name} has no VARIANT. Give jDip's variants.xml.")
    variant = _chosen(path, variants, choice)
    draft = Draft(variant["name"], "jDip")
    if len(variants) > 1 and not choice:
        others = listed(f'"{each["name"]}"' for each in variants[1:])
        draft.notes.append(f"{path.name} also has {others}. Choose one with --variant.")
    board = variant.one("MAP")
    file = beside(path, board["adjacencyURI"])
    if file is None:
        raise board.line.fault(f"there is no {board['adjacencyURI']} beside {path}.")
    _rules(draft, variant)
    _powers(draft, variant, Provinces(draft, xml_elements.read(file)))
    draft.notes.append("Check its DESCRIPTION: a rule that is only in that prose is not imported.")
    return draft


def _chosen(path: Path, variants: list[Element], choice: str | None) -> Element:
    for variant in variants:
        names = variant["name"], *variant.get("aliases").split(",")
        if not choice or fold(choice) in map(fold, names):
            return variant
    names_there = ", ".join(variant["name"] for variant in variants)
    raise TurnpostError(f'{path.name} has no variant "{choice}". Choose from: {names_there}.')


def _rules(draft: Draft, variant: Element) -> None:
    for option in variant.all("RULEOPTION"):
        value = option["value"]
        if value in _BUILDS:
            draft.builds = _BUILDS[value]
        elif value not in _AS_HERE:
            wings = value == "VALUE_WINGS_ENABLED"
            draft.refuse(_WINGS if wings else f"{option['name']} = {value}", option.line)
    start = variant.one("STARTINGTIME")
    turn = re.fullmatch(r"([sf])[a-z]* ?(\d{1,4}) ?(bc|b c|ad)? ?([mrab])\w*", fold(start["turn"]))
    if not turn:
        raise start.line.fault('the first turn is written like "Spring, 1901, Movement".')
    year = int(turn[2]) * (-1 if turn[3] in ("bc", "b c") else 1)
    draft.begin(start.line, year, turn[1].upper(), turn[4].upper())
    for count in variant.all("WINNING_SUPPLY_CENTERS"):
        draft.victory = count.number("value") or None
    limits = [
        f"{counted(years, 'year')}{which}"
        for tag, which in (("GAME_LENGTH", ""), ("YEARS_WITHOUT_SC_CAPTURE", " with no capture"))
        for limit in variant.all(tag)
        if (years := limit.number("value"))
    ]
    if limits:
        draft.notes.append(
            f"jDip ends a game after {listed(limits, 'or')}. Here a GM sets that in CREATE."
        )


def _powers(draft: Draft, variant: Element, provinces: Provinces) -> None:
    nations: dict[str, Nation] = {}
    for power in variant.all("POWER"):
        if power.get("active").lower() == "false":
            draft.refuse("powers that nobody plays", power.line)
        aliases = power.words("altnames")
        nation = Nation(power.line, power["name"], power.get("adjective"), aliases=aliases, owns=[])
        draft.nations.append(nation)
        nations = dict.fromkeys(map(fold, aliases), nation) | nations | {fold(nation.name): nation}

    def named(element: Element, attribute: str) -> Nation:
        if fold(element[attribute]) not in nations:
            raise element.line.fault(f'there is no power "{element[attribute]}".')
        return nations[fold(element[attribute])]

    for centre in variant.all("SUPPLYCENTER"):
        key = provinces.key(centre.line, centre["province"])
        draft.provinces[key].centre = True
        if centre.get("homepower").lower() not in ("", "none"):
            named(centre, "homepower").homes.append(key)
        if centre.get("owner").lower() not in ("", "none"):
            owner = named(centre, "owner")
            owner.owns = [*(owner.owns or ()), key]
    for unit in variant.all("INITIALSTATE"):
        kind, coast = unit["unit"].upper()[:1], unit.get("unitcoast")
        if kind not in ("A", "F"):
            draft.refuse(_WINGS if kind == "W" else f'the unit "{unit["unit"]}"', unit.line)
        at = provinces.location(unit.line, unit["province"], coast if kind == "F" else "")
        named(unit, "power").units.append(Piece(unit.line, kind, at))
