"""Reading a line of `turnpost adjudicate`: a position and its orders, in JSON."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any, NamedTuple

from msgspec import DecodeError, json

from turnpost.errors import TurnpostError
from turnpost.games.diplomacy.board import space_of
from turnpost.games.diplomacy.judging.editions import EDITIONS
from turnpost.games.diplomacy.judging.movement import open_to
from turnpost.games.diplomacy.name_reader import NameReader
from turnpost.games.diplomacy.orders.checker import UnitOrderChecker
from turnpost.games.diplomacy.orders.interpreter import Interpreter
from turnpost.games.diplomacy.orders.letter import READING
from turnpost.games.diplomacy.orders.reader import Reader, Reading
from turnpost.games.diplomacy.orders.standard_dialect import StandardDialect
from turnpost.games.diplomacy.position import Dislodged, Position, Unit, When
from turnpost.games.work_budget import Effort

MOST_ORDERS = 1000

_KEYS = ("phase", "edition", "units", "centres", "centers", "dislodged", "orders")
_OF_A_RESULT = ("results", "disbanded", "winner")
_PHASE = re.compile(
    r"(s|f|w|spring|fall|autumn|winter)[\s,]*([0-9]{1,6})[\s,]*"
    r"(m|r|a|b|p|move(?:ment)?s?|retreats?|adjustments?|builds?|placement)"
)


class Question(NamedTuple):
    edition: str
    position: Position
    orders: dict[str, list[Reading]]


def read(reader: Reader, names: NameReader, line: str) -> Question:
    fields = _fields(line)
    when = _when(fields.get("phase"))
    edition = str(fields.get("edition") or reader.board.edition).strip()
    if edition not in EDITIONS:
        raise TurnpostError(f'"edition" must be one of {", ".join(EDITIONS)}.')
    for key in ("units", "centres") if when.step == "A" else ("units",):
        if fields.get(key) is None:
            raise TurnpostError(f'The position has no "{key}".')
    units: dict[str, Unit] = {}
    for power, texts in _by_power(names, fields, "units"):
        for text in _texts(texts, "units"):
            unit = names.unit(power, text)
            if units.setdefault(space_of(unit.at), unit) is not unit:
                raise TurnpostError(f"Two units stand in {space_of(unit.at)}.")
    centres: dict[str, str] = {}
    for power, texts in _by_power(names, fields, "centres"):
        for text in _texts(texts, "centres"):
            if centres.setdefault(centre := names.centre(text), power) != power:
                raise TurnpostError(f"Two powers own {centre}.")
    dislodged = _dislodged(names, fields, units, when.season)
    if dislodged and when.step != "R":
        raise TurnpostError(f'Only a retreat phase has "dislodged" units, and this is {when.code}.')
    position = Position(when, units, centres, dislodged)
    orders: dict[str, list[Reading]] = {}
    for power, texts in _by_power(names, fields, "orders"):
        readings = orders.setdefault(power, [])
        for text in _texts(texts, "orders"):
            readings += _read(reader, position, power, text)
    return Question(edition, position, orders)


def _read(reader: Reader, position: Position, power: str, text: str) -> list[Reading]:
    """The position settles short names as it does in a letter."""
    readings = reader.line(text)
    unread = any(
        isinstance(order, str) or (order.verb == "name" and position.when.step == "M")
        for _, order in readings
    )
    if not (unread or reader.lexicon.spelling.has_rivals(text)):
        return readings
    dialect = StandardDialect(
        reader.counting(Effort(READING)), UnitOrderChecker(reader.board, position, power)
    )
    return [(r.text, r.order) for r in Interpreter(dialect, warns=False).readings(text)]


def _fields(line: str) -> dict[str, Any]:
    try:
        given = json.decode(line)
    except (DecodeError, RecursionError, UnicodeError) as error:
        raise TurnpostError(f"This is not a whole position in JSON on one line: {error}.") from None
    if not isinstance(given, dict):
        raise TurnpostError('A position is a JSON object with "phase", "units" and "orders".')
    fields = {key.strip().lower(): value for key, value in given.items()}
    for key in fields:
        if key not in _KEYS + _OF_A_RESULT and (
            close := get_close_matches(key[:40], _KEYS, 1, 0.75)
        ):
            raise TurnpostError(f'"{key[:40]}" is not a key. Did you mean "{close[0]}"?')
    fields.setdefault("centres", fields.get("centers"))
    return fields


def _when(phase: object) -> When:
    found = _PHASE.fullmatch(phase.strip().lower()) if isinstance(phase, str) else None
    if found:
        season: Any = found[1][0].upper().replace("A", "F")
        step: Any = found[3][0].upper().replace("B", "A")
        if step in "AP" and season != "S":
            return When("W", int(found[2]), step)
        if step in "MR" and season != "W":
            return When(season, int(found[2]), step)
    raise TurnpostError('"phase" must be like S1901M, S1901R, F1901M, F1901R or W1901A.')


def _by_power(names: NameReader, fields: dict[str, Any], key: str) -> Iterator[tuple[str, Any]]:
    table = fields.get(key) or {}
    if not isinstance(table, dict):
        raise TurnpostError(f'"{key}" must be an object with an entry for each power.')
    return ((names.power(name), value) for name, value in table.items())


def _texts(value: object, key: str) -> list[str]:
    texts = value.splitlines() if isinstance(value, str) else [] if value is None else value
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        raise TurnpostError(f'In "{key}", each entry must be a list of strings.')
    if len(texts) > MOST_ORDERS:
        raise TurnpostError(f'In "{key}", a list may have at most {MOST_ORDERS} items.')
    return [text for text in texts if text.strip()]


def _dislodged(
    names: NameReader, fields: dict[str, Any], units: dict[str, Unit], season: str
) -> dict[str, Dislodged]:
    """A unit that is listed without its retreats may go to any empty space beside it."""
    found: dict[str, Dislodged] = {}
    for power, listing in _by_power(names, fields, "dislodged"):
        table = (
            listing if isinstance(listing, dict) else dict.fromkeys(_texts(listing, "dislodged"))
        )
        for text, places in table.items():
            unit = names.unit(power, text)
            retreats = open_to(names.board.given(units, season), unit, set(units))
            if places is not None:
                named = {names.location(place) for place in _texts(places, "dislodged")}
                retreats = tuple(to for to in retreats if to in named or space_of(to) in named)
            if space_of(unit.at) in found:
                raise TurnpostError(f"Two units are dislodged from {space_of(unit.at)}.")
            found[space_of(unit.at)] = Dislodged(unit, retreats)
    return found
