"""Reading the position of a game in progress: typed, or pasted from njudge or from our own report.

POSITION Fall 1903 retreats
England: F Lon, F Nth, A Yor; centres Lon, Edi, Lvp
France: A Bur can retreat to Gas or Pic
"""

import re
from collections import Counter
from collections.abc import Iterator

from turnpost.errors import TurnpostError
from turnpost.games import lines
from turnpost.games.diplomacy.board import space_of
from turnpost.games.diplomacy.judging import phases
from turnpost.games.diplomacy.judging.movement import open_to
from turnpost.games.diplomacy.name_reader import NameReader
from turnpost.games.diplomacy.position import Dislodged, Position, Season, Unit, When
from turnpost.games.refusal import need
from turnpost.text import counted, fold, listed

LONGEST = 30_000  # characters
_MOST_FAULTS = 10

_DATE = re.compile(
    r"\b(spring|summer|fall|autumn|winter|[sfw](?=\d{4}))(?: of|,)? ?(\d{1,4})([mrab]\b)?", re.I
)
_OURS = re.compile(r"^[^\w\n]*the position for\b.*?(?=^[^\w\n]*your orders|\Z)", re.I | re.M | re.S)
_NAMES_THE_PHASE = re.compile(r"(?:the )?(?:position|phase|next phase|status of|starting)\b", re.I)
_RESULTS = re.compile(r"(movement|retreat|adjustment) (?:results|orders) for\b", re.I)
_FLEES = r"(?:,? (?:and )?(?:can |may )?retreats?(?: to|:)? (?P<to>.+))"
_DISLODGED = re.compile(
    rf"(?:the )?(?P<unit>.+?)(?:,? (?:is |\()?(?P<said>dislodged)\)?)?{_FLEES}?", re.I
)
_SENTENCE = re.compile(r"the (.+?) ((?:army|fleet) .+ retreat to .+)", re.I)
_LABEL = re.compile(r"(?:supply |owns )?(?:cent(?:re|er)s?|scs?|units?|owns|dislodged)\b:? *", re.I)
_COUNT = re.compile(r"(\d+) (?:supply )?cent(?:re|er)s?\b", re.I)
_UNIT = re.compile(r"(?:a|f|army|fleet)[ (]", re.I)
_NEXT_UNIT = re.compile(r",|(?<!\bthe) (?=(?:a|f|army|fleet) )", re.I)
_ORDER = re.compile(r" (?:->|HOLD|SUPPORT|CONVOY)|, No Order| *\(\*")  # in njudge's results


def read(names: NameReader, text: str) -> tuple[Position, list[str]]:
    """The position, and the lines that were passed over. Its error names every faulty line."""
    if len(text) > LONGEST:
        raise TurnpostError(f"A position may have at most {LONGEST:,} characters.")
    reader = _Reader(names)
    for line in _unwrapped(_without_results(text)):
        try:
            reader.take(line)
        except TurnpostError as error:
            reader.faults.append(f'In "{line[:60]}": {error}')
        if len(reader.faults) >= _MOST_FAULTS:
            break
    if faults := reader.faults or [*reader.contradictions()][:_MOST_FAULTS]:
        raise TurnpostError("\n\n".join(faults))
    return reader.position(), reader.ignored


def _without_results(text: str) -> str:
    """Of one of our reports, only the position counts, and where the dislodged may go."""
    if not (found := _OURS.search(text)):
        return text
    news = (line for line in _unwrapped(text[: found.start()]) if _SENTENCE.fullmatch(line))
    return "\n\n".join([found[0], *news])


def _unwrapped(text: str) -> list[str]:
    found, runs_on = list[str](), False
    for raw in text.split("\n"):
        line = lines.unmarked(raw)
        if not line:
            runs_on = False
            continue
        fresh = ":" in line or _RESULTS.match(line)
        if found and (line.startswith("(*") or (runs_on and not fresh)):
            found[-1] += f" {line}"
        else:
            found.append(line)
        sentence = re.match(r"(?i)the .* (?:army|fleet|will be) ", found[-1]) or len(raw) > 60
        runs_on = line.endswith(",") or bool(sentence and not line.endswith((".", "*)")))
        runs_on = runs_on and not (":" in line and _UNIT.match(line.rpartition(", ")[2]))
    return [line.rstrip(".") for line in found]


class _Reader:
    def __init__(self, names: NameReader) -> None:
        self.names, self.board = names, names.board
        self.when: When | None = None
        self.units: dict[str, Unit] = {}
        self.centres: dict[str, str] = {}
        self.fleeing: dict[Unit, list[str]] = {}
        self.counts: dict[str, int] = {}  # of centres, where the text gives one
        self.faults: list[str] = []
        self.ignored: list[str] = []
        self._power, self._in_results = "", False

    def take(self, line: str) -> None:
        label, _, rest = line.partition(":")
        words = fold(_LABEL.split(label)[0]).removesuffix(" s")
        power = self.names.reader.lexicon.powers.get(words)
        if found := _RESULTS.match(line):
            if found[1].lower() != "movement":
                raise TurnpostError("These do not show the whole board. Paste the game's LIST.")
            self._in_results = True
        elif (_NAMES_THE_PHASE.match(line) or _DATE.match(line)) and _DATE.search(line):
            self.when = _when(line)
        elif found := _SENTENCE.fullmatch(line):
            self._items(self.names.power(found[1]), found[2])
        elif power:
            self._power = power
            self._items(power, rest.strip())
        elif fold(label) in ("neutral", "unowned") or fold(line) == "position":
            self._power = ""
        elif line.lower().startswith("ownership of"):
            self._power, self._in_results = "", False
        elif (_UNIT.match(line) and len(line.split(",")[0]) < 50) or _LABEL.match(line):
            if not self._power:
                raise TurnpostError('Put its power first, as in "France: A Par, F Bre".')
            self._items(self._power, line)
        elif _UNIT.match(rest.strip()) or _LABEL.match(rest.strip()):
            self.names.power(label)
        elif self._power and self.board.find(line.split(",")[0]):
            self._items(self._power, line)
        else:
            self.ignored.append(line)

    def _items(self, power: str, text: str) -> None:
        if found := _COUNT.match(text):
            self.counts[power] = int(found[1])
            return
        if self._in_results and (found := _ORDER.search(text)):
            self._result(power, text[: found.start()], text[found.start() :])
            return
        for part in re.split(r"(?i);|[.,]? (?=(?:supply )?cent(?:re|er)s?\b)", text):
            for item in re.split(r"(?i)(?:,| and) (?=(?:a|f|army|fleet)[ (])", part.strip(" ,")):
                self._item(power, _LABEL.sub("", item, count=1) if _LABEL.match(item) else item)

    def _item(self, power: str, text: str) -> None:
        found = _DISLODGED.fullmatch(text) if _UNIT.match(text) else None
        if found and (found["said"] or found["to"]):
            places = self.fleeing.setdefault(self.names.unit(power, found["unit"]), [])
            places += map(self.names.location, _list(found["to"] or ""))
        elif found:
            for unit in filter(None, map(str.strip, _NEXT_UNIT.split(text))):
                kindless = f'Write A or F before "{unit[:40]}", or "centres" before a list.'
                need(_UNIT.match(unit), kindless)
                self._place(self.names.unit(power, unit))
        elif text.lower() != "none":
            for centre in map(self.names.centre, _list(text)):
                if self.centres.setdefault(centre, power) != power:
                    raise TurnpostError(f"Two powers own {self.board.labels[centre]}.")

    def _result(self, power: str, named: str, order: str) -> None:
        """Where a unit stands after its order. njudge marks every order that failed."""
        unit, (order, _, marks) = self.names.unit(power, named), order.partition("(*")
        if order.startswith(" ->") and not marks:
            unit = self.names.unit(power, f"{unit.kind} {order.rpartition('->')[2].strip(' .')}")
        if "dislodged" not in marks and "destroyed" not in marks:
            self._place(unit)

    def _place(self, unit: Unit) -> None:
        if self.units.setdefault(space_of(unit.at), unit) != unit:
            raise TurnpostError(f"Two units stand in {self.board.labels[space_of(unit.at)]}.")

    def contradictions(self) -> Iterator[str]:
        when, board = self.when, self.board
        if when is None:
            yield 'Name the phase that is to be played, as in "POSITION Fall 1903 retreats".'
            return
        if not self.units:
            yield 'It has no units. List them like "France: A Par, F Bre".'
        if not self.centres and when.year == board.first_year and when.step != "A":
            self.centres = phases.opening(board).centres
        owned = Counter(self.centres.values())
        armed = {unit.power for unit in (*self.units.values(), *self.fleeing)}
        bare = [board.powers[power].name for power in sorted(armed - {*owned})]
        if bare and (when.step != "A" or not owned):
            yield f'No centres are given for {listed(bare)}. Write "{bare[0]} centres:" and a list.'
        for power, count in self.counts.items():
            if count != owned[power]:
                stated = f"{board.powers[power].name} is said to have {counted(count, 'centre')}"
                yield f"{stated}, but its list has {owned[power]}."
        if bool(self.fleeing) != (when.step == "R"):
            some = "has no dislodged unit" if when.step == "R" else "cannot have dislodged units"
            yield f'{when.name} {some}. One is written "France: A Bur can retreat to Gas or Pic".'
        for unit, places in self.fleeing.items():
            name, open_ = board.labels[unit.at], self._open_to(unit)
            if not places:
                yield f'Say where the unit in {name} may go, as in "can retreat to Gas or Pic".'
            for to in [to for to in places if to not in (*open_, *map(space_of, open_))]:
                yield f"The unit in {name} cannot retreat to {board.labels[to]}."
        if len({space_of(unit.at) for unit in self.fleeing}) < len(self.fleeing):
            yield "Two units are dislodged from one space."

    def _open_to(self, unit: Unit) -> tuple[str, ...]:
        season = self.when.season if self.when else ""
        return open_to(self.board.given(self.units, season), unit, {*self.units})

    def position(self) -> Position:
        assert self.when
        dislodged = {
            space_of(unit.at): Dislodged(
                unit, tuple(to for to in self._open_to(unit) if {to, space_of(to)} & {*places})
            )
            for unit, places in self.fleeing.items()
        }
        return Position(self.when, self.units, self.centres, dislodged)


def _list(text: str) -> list[str]:
    return [part.strip(" .") for part in re.split(r",| or | and ", text) if part.strip(" .")]


def _when(line: str) -> When:
    """njudge's winter is "F1901B", and a zine's summer and autumn may be the retreats."""
    line = re.sub(r"'[^']*'|\(.*\)", "", line).lower()  # a game's name may be any word
    found = _DATE.search(line)
    if found is None:
        raise TurnpostError("This names no phase.")
    name, year, step = found[1], int(found[2]), found[3] or ""
    season: Season = "S" if name[0] == "s" else "F"
    winter = name[0] == "w" or step in ("a", "b") or re.search("adjust|build", line)
    retreats = name == "summer" or step == "r" or "retreat" in line
    if winter and (season == "S" or retreats or step == "m" or "movement" in line):
        raise TurnpostError("There is no such phase.")
    return When("W", year, "A") if winter else When(season, year, "R" if retreats else "M")
