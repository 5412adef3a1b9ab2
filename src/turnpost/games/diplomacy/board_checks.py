"""What makes a variant unplayable, each fault as a sentence for its author."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from turnpost.errors import TurnpostError
from turnpost.games.contract import Data
from turnpost.games.datafiles import parse
from turnpost.games.diplomacy.board_file import Power, Variant, borders
from turnpost.text import fold

SHOWN = 10  # faults in one message
NOT_SEATS = ("all", "bot", "draw", "gm", "master")  # these mean something else in a letter

Moves = Mapping[str, Mapping[str, frozenset[str]]]


def read(data: Data, file: str) -> Variant:
    """Each stage relies on those before it, so only the first that finds faults is reported."""
    variant = parse(data, file, Variant)
    moves = borders(variant)
    for stage in (
        _names(variant),
        _kinds(variant),
        _borders(variant, moves),
        _special_borders(variant),
        _shortcuts(variant, moves),
        _powers(variant, moves),
        _victory(variant),
    ):
        if faults := list(stage):
            more = [f"There are {len(faults) - SHOWN} more."] if len(faults) > SHOWN else []
            raise TurnpostError(" ".join([f"{file}:", *faults[:SHOWN], *more]))
    return variant


def _names(variant: Variant) -> Iterator[str]:
    if variant.catalogue and not re.fullmatch(r"[a-z]{2}[0-9]{2,3}(/[\w-]+)?", variant.catalogue):
        yield f'The catalogue number "{variant.catalogue}" must be like "xm02" or "xm02/10".'
    for code in variant.spaces:
        if not re.fullmatch("[a-z][a-z0-9]{2,7}", code):
            yield f'The code "{code}" must be 3 to 8 small letters or digits, a letter first.'
    for seat in variant.powers:
        if not re.fullmatch("[a-z][a-z0-9-]{1,29}", seat):
            yield f'The seat "{seat}" must be 2 to 30 small letters, digits or hyphens.'
        elif seat in NOT_SEATS:
            yield f'A seat cannot be called "{seat}".'
        if variant.powers[seat].letter == "M":
            yield f"The letter of {seat} cannot be M, which in press means the gamesmaster."
    yield from _clashes({code: (one.name, *one.aliases) for code, one in variant.spaces.items()})
    yield from _clashes(
        {
            seat: (one.name, one.adjective, one.letter, *one.aliases)
            for seat, one in variant.powers.items()
        }
    )


def _clashes(names: Mapping[str, tuple[str, ...]]) -> Iterator[str]:
    meanings: dict[str, str] = {}
    for key, others in names.items():
        for name in filter(None, (key, *others)):
            if (first := meanings.setdefault(fold(name), key)) != key:
                yield f'"{name}" stands for both {first} and {key}.'


def _kinds(variant: Variant) -> Iterator[str]:
    for code, space in variant.spaces.items():
        afloat = space.fleet or space.coasts
        if space.kind == "sea" and (space.army or space.coasts):
            yield f"{code} is a sea, so it can have no army borders or coasts."
        elif space.kind == "land" and afloat:
            yield f'{code} has fleet borders, so its kind must be "coast".'
        elif space.kind == "coast" and not afloat:
            yield f'{code} has no fleet borders, so its kind must be "land".'
        elif space.coasts and (space.fleet or len(space.coasts) == 1):
            yield f"{code} must have either `fleet` or at least two `coasts`."
        elif space.convoys and (space.kind != "coast" or space.coasts):
            yield f"{code} can have `convoys` only if it is a coastal space with one coast."
        elif not (space.army or afloat):
            yield f"{code} has no borders."


def _borders(variant: Variant, moves: Moves) -> Iterator[str]:
    for unit, ways in moves.items():
        for at, ends in ways.items():
            one_way = variant.spaces[at.partition("/")[0]].one_way
            for end in sorted(ends):
                if end not in ways:
                    yield f'The {unit} borders of {at} name "{end}", {_barred(variant, unit, end)}.'
                elif end.partition("/")[0] == at.partition("/")[0]:
                    yield f"{at} borders itself."
                elif at not in ways[end] and end.partition("/")[0] not in one_way:
                    yield f"The {unit} borders of {at} name {end}, but those of {end} lack {at}."


def _special_borders(variant: Variant) -> Iterator[str]:
    for code, space in variant.spaces.items():
        beside, either = {"army": set(space.army), "fleet": space.by_water}, space.neighbours
        for key, ends, neighbours in (
            ("one_way", space.one_way, either),
            *((f"weak.{unit}", ends, beside[unit]) for unit, ends in space.weak.items()),
            *((f"shut_in.{season}", ends, either) for season, ends in space.shut_in.items()),
        ):
            for end in sorted(set(ends) - neighbours):
                yield f'`{key}` of {code} names "{end}", which is not the code of a neighbour.'


def _barred(variant: Variant, unit: str, location: str) -> str:
    """Why the unit cannot stand there."""
    code, _, coast = location.partition("/")
    space = variant.spaces.get(code)
    if space is None:
        return "which is not the code of a space"
    if unit == "fleet" and space.coasts:
        return f"which must be {' or '.join(f'{code}/{name}' for name in space.coasts)}"
    return f"which must be plain {code}" if coast else f"where no {unit} can stand"


def _shortcuts(variant: Variant, moves: Moves) -> Iterator[str]:
    for way in variant.shortcuts:
        one, other = way.between
        if way.shut_by not in variant.spaces:
            yield f'A shortcut is shut by "{way.shut_by}", which is not the code of a space.'
        for unit in way.units:
            for end in way.between:
                if end not in moves[unit]:
                    yield f'A shortcut ends at "{end}", {_barred(variant, unit, end)}.'
            if one == other or other in moves[unit].get(one, ()):
                yield f"{one} and {other} need no {unit} shortcut: they are already joined."


def _powers(variant: Variant, moves: Moves) -> Iterator[str]:
    if len(variant.powers) < 2:
        yield "A variant needs at least two powers."
    homes = Counter(code for power in variant.powers.values() for code in power.homes)
    yield from (f"{code} is given as a home twice." for code, count in homes.items() if count > 1)
    if variant.opens_with == "builds" and any(one.choices for one in variant.powers.values()):
        yield "A game that opens with builds can have no `choices`."
    standing: dict[str, str] = {}
    owners: dict[str, str] = {}
    for seat, power in variant.powers.items():
        if not power.homes and variant.builds != "anywhere":
            yield f"{seat} has no home centre."
        elif not (power.first_centres or power.units or power.choices):
            yield f"{seat} starts with no units and no centres."
        for code in power.first_centres:
            if owners.setdefault(code, seat) != seat and homes[code] < 2:
                yield f"{owners[code]} and {seat} both own {code}."
        for code in power.owns or ():
            if code not in variant.spaces or not variant.spaces[code].centre:
                yield f'{seat} owns "{code}", which is not the code of a centre.'
        for code in (*power.homes, *power.also_builds):
            if code not in variant.spaces or not variant.spaces[code].centre:
                yield f'{seat} builds in "{code}", which is not the code of a centre.'
        yield from _openings(variant, moves, seat, power)
        for code in sorted({_space(unit) for unit in sum(power.choices, power.units)}):
            if standing.setdefault(code, seat) != seat:
                yield f"{standing[code]} and {seat} both start in {code}."


def _openings(variant: Variant, moves: Moves, seat: str, power: Power) -> Iterator[str]:
    for text in dict.fromkeys(sum(power.choices, power.units)):
        unit, at = {"A ": "army", "F ": "fleet"}.get(text[:2]), text[2:]
        if unit is None:
            yield f'{seat} starts with "{text}", which is not a unit such as "A par" or "F stp/sc".'
        elif at not in moves[unit]:
            yield f'{seat} starts with a unit in "{at}", {_barred(variant, unit, at)}.'
    for choice in power.choices or ((),):
        spaces = Counter(map(_space, power.units + choice))
        yield from (f"{seat} starts with two units in {at}." for at in spaces if spaces[at] > 1)


def _space(unit: str) -> str:
    return unit[2:].partition("/")[0]


def _victory(variant: Variant) -> Iterator[str]:
    centres = sum(space.centre for space in variant.spaces.values())
    if variant.victory > centres:
        yield f"Victory takes {variant.victory} centres, but there are only {centres}."
    for seat, power in variant.powers.items():
        if len(power.first_centres) >= variant.victory:
            yield f"{seat} starts with the {variant.victory} centres that win."
