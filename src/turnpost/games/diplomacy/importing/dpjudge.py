"""DPjudge's `NAME.map`: a list of instructions, in which later lines amend earlier ones."""

import re
from collections.abc import Iterator
from pathlib import Path

from turnpost.games.diplomacy.board_file import Builds, Season
from turnpost.games.diplomacy.importing import dpjudge_calendar
from turnpost.games.diplomacy.importing.dpjudge_places import TERRAINS, Places
from turnpost.games.diplomacy.importing.dpjudge_powers import Powers
from turnpost.games.diplomacy.importing.draft import Draft, Line, beside, lines_of

_DEEPEST = 30  # files that USE one another
_NO_RULES = ("FLAG", "FLAGS", "NOTIFY", "TEXTONLY")  # these are for DPjudge's web pages
_OF_A_POWER = ("A", "F", "UNITS", "OWNS", "CENTERS", "HOME", "HOMES", "INHABITS")
_BUILDS: dict[str, Builds] = {
    "BUILD_ANY": "anywhere",
    "HOME_BUILDS": "in any home",
    "REMOTE_BUILDS": "anywhere while a home is held",
}
_CHANGING = "a map that changes during the game"
_UNPLAYABLE = {
    **dict.fromkeys(("IN", "FROM"), _CHANGING),
    **dict.fromkeys(("DUMMY", "DUMMIES"), "powers that nobody plays"),
    **dict.fromkeys(("CONTROL", "TEAM", "TEAMS"), "powers that another orders"),
    **dict.fromkeys(("RESERVES", "MILITIA"), "units that need no centre"),
    "LEAGUE": "leagues",
    "NEWHOMES": "home centres that are chosen during the game",
    "ROTATE": "players who change powers",
}
_THAW = re.compile(r"IN\s+(SPRING|FALL)\s*:\s*WATER\s+(\w+)", re.IGNORECASE)


def read(path: Path) -> Draft:
    instructions = _Instructions(Draft(path.stem.replace("_", " ").title(), "DPjudge"))
    for line in _with_used_files(path, [], 0):
        instructions.obey(line)
    return instructions.finish()


def _with_used_files(path: Path, used: list[Path], depth: int) -> Iterator[Line]:
    """Lines for other kinds of game than the standard one, such as Payola, are passed over."""
    used.append(path.resolve())
    skipping = False
    for line in lines_of(path):
        word, *rest = line.text.split()
        if (rest or [word])[-1].upper() in ("DIRECTIVE", "DIRECTIVES"):
            skipping = bool(rest) and word.upper() not in ("END", "STANDARD")
        elif skipping:
            continue
        elif word.upper() in ("USE", "USES", "MAP"):
            for name in rest:
                file = _used_file(path, line, name if "." in name else f"{name}.map")
                if file.resolve() in used or depth > _DEEPEST:
                    raise line.fault(f"{file.name} is used twice, or too deep in other files.")
                yield from _with_used_files(file, used, depth + 1)
        else:
            yield line


def _used_file(path: Path, line: Line, name: str) -> Path:
    """DPjudge's maps in trials/ also use those in maps/."""
    maps = path.resolve().parent.parent / "maps"
    found = beside(path, name) or (maps.is_dir() and beside(maps / name, name))
    if not found:
        raise line.fault(f"there is no {name} beside {path}.")
    return found


class _Instructions:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.places = Places(draft)
        self.powers = Powers(draft, self.places)
        self.rules: dict[str, Line] = {}
        self.begin: Line | None = None
        self.flow: list[Line] = []
        self.thaws: list[tuple[Line, str, str]] = []

    def obey(self, line: Line) -> None:
        word, *rest = line.text.upper().split()
        if thaw := _THAW.fullmatch(line.text.strip()):
            self.thaws.append((line, thaw[1].upper(), thaw[2]))
        elif word in _UNPLAYABLE:
            self.draft.refuse(_UNPLAYABLE[word], line)
        elif word in ("RULE", "RULES", "VICTORY", "BEGIN", "FLOW"):
            self._setting(line, word, rest)
        elif word in _NO_RULES:
            pass
        elif "=" in line.text:
            self.places.name(line)
        elif word in (*TERRAINS, "AMEND") and rest:
            self.places.describe(line)
        elif word == "DROP":
            for code in rest:
                self.places.drop(line, code)
        elif word in _OF_A_POWER:
            self.powers.detail(line)
        elif word == "UNPLAYED":
            self.powers.unplay(line)
        else:
            self.powers.name(line)

    def finish(self) -> Draft:
        draft = self.draft
        dpjudge_calendar.add(draft, self.begin, self.flow)
        frozen = dict(self._ice())
        for rule, line in self.rules.items():
            if rule in _BUILDS and draft.builds == "at home":
                draft.builds = _BUILDS[rule]
            elif rule not in ("HIBERNATE", "COASTAL_CONVOY"):
                draft.refuse(f"RULE {rule}", line)
        draft.stop_if_unplayable()
        self.places.finish(self.powers.centres)
        self.powers.finish()
        for code, province in draft.provinces.items():
            province.frozen_in = frozen.get(code)
            province.convoys |= "COASTAL_CONVOY" in self.rules
        return draft

    def _setting(self, line: Line, word: str, rest: list[str]) -> None:
        if word == "BEGIN":
            self.begin = line
        elif word == "FLOW":
            self.flow = [*self.flow, line] if rest else []
        elif word == "VICTORY":
            if not rest or not all(re.fullmatch("[1-9][0-9]{0,3}", each) for each in rest):
                raise line.fault('the centres that win are written like "VICTORY 18".')
            if len(set(rest)) > 1:
                self.draft.refuse("a victory count that changes with the year", line)
            self.draft.victory = int(rest[0])
        else:
            for rule in rest:
                if rule.startswith("!"):
                    self.rules.pop(rule[1:], None)
                else:
                    self.rules[rule] = line

    def _ice(self) -> Iterator[tuple[str, Season]]:
        """Ice is a space that is SHUT, but WATER for one season, in which fleets HIBERNATE."""
        for line, season, code in self.thaws:
            place, _ = self.places.find(line, code)
            side = place.sides.get("")
            if side and side.terrain == "SHUT" and "HIBERNATE" in self.rules:
                place.sides[""] = side._replace(terrain="WATER")
                yield place.code, "fall" if season == "SPRING" else "spring"
            else:
                self.draft.refuse(_CHANGING, line)
