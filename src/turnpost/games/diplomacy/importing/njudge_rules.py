"""What njudge keeps outside a variant's map and seed.

The names of the powers are in its `variant.c`. The victory count, where powers build and whether
coasts convoy are in its `variant.h`. Without those two, the host is told what was assumed.
"""

import re
from collections.abc import Container
from pathlib import Path

from turnpost.games.diplomacy.board_file import Builds
from turnpost.games.diplomacy.importing.draft import Draft, Line, beside, lines_of, text_of
from turnpost.text import fold, listed

_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_REPORTED_UNIT = re.compile(r"([^:]+):\s*(?:Army|Fleet)\s+([^(]+).*", re.IGNORECASE)
_ON_RULES = re.compile(r"\b(victory|to win|winner|builds?|built|building)\b", re.IGNORECASE)

_ANY, _ONE = "XF_BUILD_ANYCENTRES", "XF_BUILD_ONECENTRE"
_DUALITY, _COASTAL_CONVOYS = "XF_PROV_DUALITY", "XF_COASTAL_CONVOYS"
_BUILDS: dict[str, Builds] = {_ONE: "anywhere while a home is held", _ANY: "anywhere"}

# An installed njudge has no source. These of its own variants are not as we would assume.
_KNOWN = {
    "aberration": (27, [_ONE]),
    "ancient_med": (18, [_DUALITY]),
    "chaos": (18, [_ANY]),
    "classical": (18, [_ONE]),
    "empire": (29, []),
    "h31": (9, [_ANY]),
    "h32": (9, [_ANY]),
    "rootz": (28, []),
}


def add(draft: Draft, path: Path, name: str) -> None:
    if source := _source(path, "variant.c"):
        _names_from_source(draft, source, name)
    if report := beside(path, f"report.{name}"):
        _names_from_report(draft, report)
    if unnamed := [nation.letter for nation in draft.nations if not nation.name]:
        draft.notes.append(f"No file names the powers {listed(unnamed)}, so they are named here.")
    header, info = _source(path, "variant.h"), beside(path, f"info.{name}")
    if not (header and _rules_from_source(draft, header, name)):
        _assume_rules(draft, name.lower(), info)
    if info:
        draft.notes.append(f"Check {info.name}: a rule that is only in that prose is not imported.")


def _source(path: Path, name: str) -> Path | None:
    """A checkout of njudge has its maps in data/."""
    return beside(path, name) or beside(path.resolve().parent, name)


def _code(source: Path) -> str:
    """Without its comments, but with their line breaks."""
    return _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text_of(source))


def _names_from_source(draft: Draft, source: Path, name: str) -> None:
    code = _code(source)

    def strings(array: str) -> list[str]:
        found = re.search(rf"\*\s*{array}\[\]\s*=\s*\{{([^}}]*)", code)
        return re.findall(r'"([^"]*)"', found[1]) if found else []

    letters = dict(zip(strings("variants"), strings("pletter"), strict=False)).get(name.lower(), "")
    names = zip(strings("powers"), strings("owners"), strict=False)
    by_letter = dict(zip(letters, names, strict=False))
    for nation in draft.nations:
        nation.name, nation.adjective = by_letter.get(nation.letter, ("", ""))


def _names_from_report(draft: Draft, report: Path) -> None:
    """The opening report has lines like "England: Fleet London.", and the seed has that unit."""
    units = (_REPORTED_UNIT.fullmatch(line.text) for line in lines_of(report))
    names = {fold(found[2]): found[1].strip() for found in units if found}
    for nation in draft.nations:
        places = (draft.provinces[unit.at.partition("/")[0]].name for unit in nation.units)
        reported = {names[fold(place)] for place in places if fold(place) in names}
        if not nation.name and len(reported) == 1:
            nation.name = reported.pop()


def _rules_from_source(draft: Draft, header: Path, name: str) -> bool:
    text = _code(header)
    case = re.search(rf"case\s+V_{re.escape(name)}\s*:(.*?)(?:break|\Z)", text, re.I | re.DOTALL)
    victory = re.search(r"\.vp\s*=\s*(\d+)", case[1]) if case else None
    if not case or not victory:
        return False
    assigned = re.findall(r"(?:\||flags\s*)=([^;]*)", case[1])
    flags = set(re.findall(r"\w+", " ".join(assigned))) - {"0"}
    for flag in sorted(flags - {*_BUILDS, _DUALITY, _COASTAL_CONVOYS}):
        draft.refuse(f"the flag {flag}", Line(header.name, text.count("\n", 0, case.start()) + 1))
    _apply(draft, int(victory[1]), flags)
    return True


def _apply(draft: Draft, victory: int, flags: Container[str]) -> None:
    draft.victory = victory
    draft.builds = next((_BUILDS[flag] for flag in _BUILDS if flag in flags), "at home")
    for province in draft.provinces.values():
        province.convoys = (province.convoys and _DUALITY in flags) or _COASTAL_CONVOYS in flags


def _assume_rules(draft: Draft, name: str, info: Path | None) -> None:
    if name in _KNOWN:
        _apply(draft, *_KNOWN[name])
        draft.notes.append(f"With no variant.h, it has the rules of njudge's own {name}.")
        return
    draft.notes.append(
        "njudge keeps the victory count and where powers build in its source file variant.h, and "
        "none that lists this variant is beside the map or in the folder above. More than half the "
        "centres win here, and powers build at home. If that is wrong, set `victory` and `builds`."
    )
    for line in lines_of(info) if info else ():
        if _ON_RULES.search(line.text):
            draft.notes.append(f'{line.where}, says "{" ".join(line.text.split())}"')
    if marked := [province for province in draft.provinces.values() if province.convoys]:
        draft.notes.append(
            f"Fleets in {listed(province.name for province in marked)} convoy only if njudge's "
            "DUALITY flag is set. It is taken to be off. To set it, give each `convoys = true`."
        )
    for province in marked:
        province.convoys = False
