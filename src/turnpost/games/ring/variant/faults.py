"""Where the Ring's data files disagree with one another, or lack what a rule needs."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from typing import get_args

from turnpost.games.ring.meaning import RING
from turnpost.games.ring.rules import CRACK, SECOND_CITADELS, EventCard, Race, Rules, shipped_data
from turnpost.games.ring.turn.cards.effects import EFFECTS
from turnpost.text import fold

Fault = tuple[str, str, str]
"""The file, the key, and what is wrong."""

# Names that have rules of their own.
_CITADELS = ("Barad-Dur", "Isengard", "Minas Tirith", "Edoras", *SECOND_CITADELS)
_REGIONS = ("Mordor", "Rohan")
_PEOPLES = ("Eye Orcs", "Hand Orcs")

_CODE = re.compile(r"[fmhs]?[0-9]+")  # a hex, an army's label or a standing order's


def faults(rules: Rules) -> Iterator[Fault]:
    house = Rules(shipped_data())
    parts = {
        "map.toml": _map(rules),
        "forces.toml": _forces(rules),
        "cards.toml": _cards(rules, house),
        "tables.toml": _tables(rules, house),
    }
    return ((file, key, fault) for file, found in parts.items() for key, fault in found)


def _unknown(
    key: str, what: str, names: Iterable[str], among: Collection[str]
) -> Iterator[tuple[str, str]]:
    for name in names:
        if name and name not in among:
            like = "".join(
                f' (but there is "{one}")' for one in get_close_matches(name, among, 1, 0.8)
            )
            yield key, f'there is no {what} called "{name}"{like}'


def _lacking(key: str, names: Iterable[str], among: Collection[str]) -> Iterator[tuple[str, str]]:
    return ((key, f'the rules need "{name}"') for name in names if name not in among)


def _map(rules: Rules) -> Iterator[tuple[str, str]]:
    board = rules.board
    yield from _lacking("places", (CRACK, *_CITADELS), board.places)
    yield from _lacking("regions", _REGIONS, board.regions)
    for name in _CITADELS:
        if name in board.places and not board.places[name].citadel:
            yield "places", f"{name} must be a citadel"


def _forces(rules: Rules) -> Iterator[tuple[str, str]]:
    forces, places = rules.forces, rules.board.places
    yield from _lacking("peoples", _PEOPLES, rules.peoples)
    yield from _characters(rules)
    for table, levies in (("armies", forces.armies), ("reinforcements", forces.reinforcements)):
        for n, levy in enumerate(levies):
            key = f"{table}[{n}]"
            yield from _unknown(f"{key}.place", "place", [levy.place], places)
            yield from _unknown(f"{key}.people", "people", [levy.people], rules.peoples)
            yield from _unknown(f"{key}.leaders", "character", levy.leaders, rules.characters)
            for name in levy.leaders:
                one = rules.characters.get(name)
                if one and (one.side, one.start) != (levy.side, levy.place):
                    yield f"{key}.leaders", f"{name} must start on its side and in its place"
    for name, people in rules.peoples.items():
        yield from _unknown(f"peoples.{name}.nation", "nation", [people.nation], forces.nations)
    for name, nation in forces.nations.items():
        yield from _unknown("nations", "region", [name], rules.board.regions)
        yield from _unknown(f"nations.{name}.capital", "place", [nation.capital], places)
    held = Counter(name for names in forces.citadels.values() for name in names)
    walled = [name for name, place in places.items() if place.citadel]
    yield from _unknown("citadels", "citadel", held, walled)
    yield from (("citadels", f"{name} needs one holder") for name in walled if held[name] != 1)
    yield from _unknown("sites", "place", forces.sites, places)
    for name, servant in forces.servants.items():
        yield from _unknown(f"servants.{name}.site", "place", [servant.site], places)
    if len({*forces.sites}) < sum(not one.site for one in forces.servants.values()):
        yield "sites", "there are fewer than the Servants who have no site of their own"


def _characters(rules: Rules) -> Iterator[tuple[str, str]]:
    yield from _lacking("characters", ["Frodo"], rules.characters)
    if not any(one.rumored for one in rules.characters.values()):
        yield "characters", "at least one must be the subject of rumors"
    ratings = {f"characters.{name}": one for name, one in rules.characters.items()}
    for key, one in {**ratings, "returned": rules.forces.returned}.items():
        yield from _unknown(f"{key}.start", "place", [one.start], rules.board.places)
        yield from _unknown(f"{key}.people", "people", [one.people], rules.peoples)
    taken = {fold(name) for name in (*rules.board.places, *rules.board.regions, RING)}
    for name, one in rules.characters.items():
        for spelling in {fold(each): each for each in (name, *one.aliases)}.values():
            if fold(spelling) in taken or _CODE.fullmatch(fold(spelling) or "0"):
                yield f"characters.{name}", f'in an order, "{spelling}" would mean something else'
            taken.add(fold(spelling))


def _cards(rules: Rules, house: Rules) -> Iterator[tuple[str, str]]:
    for n, search in enumerate(rules.deck.searches):
        single = rules.board.regions.keys() - rules.board.groups.keys()
        yield from _unknown(f"searches[{n}].regions", "region", search.regions, sorted(single))
        if not search.regions:
            yield f"searches[{n}].regions", "it needs a region"
    for card in rules.deck.events:
        yield from ((f"events.{card.name}.{key}", why) for key, why in _card(rules, house, card))
    numbers = sorted(number for card in rules.deck.events for number in card.numbers)
    if numbers != list(range(1, len(numbers) + 1)):
        yield "events", "number the cards from 1, each number once"


def _card(rules: Rules, house: Rules, card: EventCard) -> Iterator[tuple[str, str]]:
    """An effect takes the targets that it takes on the house's cards."""
    yield from _unknown("effect", "effect", [card.effect], EFFECTS)
    yield from _unknown("place", "place", [card.place], rules.board.places)
    yield from _unknown("needs", "character", card.needs, rules.characters)
    models = [one for one in house.deck.events if one.effect == card.effect]
    if models and (card.on, card.at) not in {(one.on, one.at) for one in models}:
        yield "on", f'this effect takes on = "{models[0].on}" and at = "{models[0].at}"'
    if not card.place and (card.needs or card.effect == "muster"):
        yield "place", "it needs one"
    if card.effect == "muster" and not card.amount:
        yield "amount", "it needs one"
    if models and models[0].what:
        kinds = {"item": "item", "mobilize": "nation", "bemuse": "nation"}
        kind = kinds.get(card.effect, "people")
        among: dict[str, Collection[str]] = {
            "item": rules.items,
            "nation": rules.forces.nations,
            "people": rules.peoples,
        }
        yield from _unknown("what", kind, card.what or ["?"], among[kind])


def _tables(rules: Rules, house: Rules) -> Iterator[tuple[str, str]]:
    tables, races = rules.tables, get_args(Race)
    for key in ("prices", "chances", "sorcery"):
        yield from _lacking(key, getattr(house.tables, key), getattr(tables, key))
        yield from _unknown(key, "entry", getattr(tables, key), getattr(house.tables, key))
    yield from _lacking("spotting", races, tables.spotting)
    for race, radii in tables.spotting.items():
        yield from _lacking(f"spotting.{race}", races, radii)
    for key, steps, first in (
        ("sizes", [size.least for size in tables.sizes], 1),
        ("battle", [column.odds for column in tables.battle], 0),
    ):
        if steps[0] != first or steps != sorted({*steps}):
            yield key, f"they must rise from {first}"
    if [size.name for size in tables.sizes] != [size.name for size in house.tables.sizes]:
        yield "sizes", "orders know them by the house's five names"
    if tables.rumors_planted > tables.rumors_heard:
        yield "rumors_planted", "it may not be more than rumors_heard"
