"""The GM's edits of a draft."""

import re

from msgspec import structs

from turnpost.errors import TurnpostError
from turnpost.games.diplomacy.board import space_of
from turnpost.games.diplomacy.names import Names
from turnpost.games.diplomacy.position import Dislodged, Position, Unit
from turnpost.games.diplomacy.prose import named, place
from turnpost.games.diplomacy.state import State

FORMS = (
    'The edits are "RULE move Par to Bur", "RULE add France F Bre", "RULE remove Par" and '
    '"RULE give Bel to France" (or "to nobody").'
)
_EDIT = re.compile(
    r"(move|give) (.+) to (.+)|(add) (.+?) ((?:a|f|army|fleet) .+)|(remove|kill) (.+)",
    re.IGNORECASE,
)
_PUT = re.compile(r"^put (.+) (?:in|into|on) ", re.IGNORECASE)


def rule(names: Names, state: State, text: str) -> State:
    found = _EDIT.fullmatch(_PUT.sub(r"move \1 to ", " ".join(text[:200].split()).rstrip(".")))
    if not found:
        raise TurnpostError(FORMS)
    verb, first, *rest = filter(None, found.groups())
    board, position = names.board, state.position
    units, centres = dict(position.units), dict(position.centres)
    match verb.lower():
        case "give":
            centre = names.centre(first)
            centres.pop(centre, None)
            owner = "nobody"
            if rest[0].lower() != owner:
                centres[centre] = names.power(rest[0])
                owner = board.powers[centres[centre]].name
            said = f"{place(board, centre)} belongs to {owner}."
        case "add":
            said = f"{_put(names, units, names.unit(names.power(first), rest[0]))} is added."
        case "move":
            unit = _take(names, units, first)
            moved = names.unit(unit.power, f"{unit.kind} {names.location(rest[0])}")
            said = f"{_put(names, units, moved)} is moved there from {place(board, unit.at)}."
        case _:
            said = f"{named(board, _take(names, units, first))} is removed."
    dislodged = {
        space: Dislodged(each.unit, tuple(to for to in each.retreats if space_of(to) not in units))
        for space, each in position.dislodged.items()
    }
    edited = Position(position.when, units, centres, dislodged)
    return structs.replace(state, position=edited, rulings=[*state.rulings, said])


def _take(names: Names, units: dict[str, Unit], text: str) -> Unit:
    space = space_of(names.location(text))
    if space not in units:
        raise TurnpostError(f"There is no unit in {place(names.board, space)}.")
    return units.pop(space)


def _put(names: Names, units: dict[str, Unit], unit: Unit) -> str:
    if units.setdefault(space_of(unit.at), unit) is not unit:
        raise TurnpostError(f"{place(names.board, space_of(unit.at))} is occupied.")
    return named(names.board, unit)
