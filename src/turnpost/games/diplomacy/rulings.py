"""The GM's edits of a draft."""

import re

from msgspec import structs

from turnpost.errors import TurnpostError
from turnpost.games.diplomacy.board import space_of
from turnpost.games.diplomacy.name_reader import NameReader
from turnpost.games.diplomacy.position import Dislodged, Position, Unit
from turnpost.games.diplomacy.state import Edit, State

FORMS = (
    'The edits are "RULE move Par to Bur", "RULE add France F Bre", "RULE remove Par" and '
    '"RULE give Bel to France" (or "to nobody").'
)
_EDIT = re.compile(
    r"(move|give) (.+) to (.+)|(add) (.+?) ((?:a|f|army|fleet) .+)|(remove|kill) (.+)",
    re.IGNORECASE,
)
_PUT = re.compile(r"^put (.+) (?:in|into|on) ", re.IGNORECASE)


def rule(names: NameReader, state: State, text: str) -> State:
    found = _EDIT.fullmatch(_PUT.sub(r"move \1 to ", " ".join(text[:200].split()).rstrip(".")))
    if not found:
        raise TurnpostError(FORMS)
    verb, first, *rest = filter(None, found.groups())
    position = state.position
    units, centres = dict(position.units), dict(position.centres)
    match verb.lower():
        case "give":
            centre = names.centre(first)
            centres.pop(centre, None)
            if rest[0].lower() != "nobody":
                centres[centre] = names.power(rest[0])
            edit = Edit("give", place=centre, owner=centres.get(centre, ""))
        case "add":
            edit = Edit("add", _put(names, units, names.unit(names.power(first), rest[0])))
        case "move":
            unit = _take(names, units, first)
            moved = names.unit(unit.power, f"{unit.kind} {names.location(rest[0])}")
            edit = Edit("move", _put(names, units, moved), unit.at)
        case _:
            edit = Edit("remove", _take(names, units, first))
    dislodged = {
        space: Dislodged(each.unit, tuple(to for to in each.retreats if space_of(to) not in units))
        for space, each in position.dislodged.items()
    }
    edited = Position(position.when, units, centres, dislodged)
    return structs.replace(state, position=edited, edits=[*state.edits, edit])


def _take(names: NameReader, units: dict[str, Unit], text: str) -> Unit:
    space = space_of(names.location(text))
    if space not in units:
        raise TurnpostError(f"There is no unit in {names.board.labels[space]}.")
    return units.pop(space)


def _put(names: NameReader, units: dict[str, Unit], unit: Unit) -> Unit:
    if units.setdefault(space_of(unit.at), unit) is not unit:
        raise TurnpostError(f"{names.board.labels[space_of(unit.at)]} is occupied.")
    return unit
