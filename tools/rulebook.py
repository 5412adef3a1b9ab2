"""Writes the tables of docs/ring-rules.md from the Ring's data files.

    .venv/bin/python tools/rulebook.py

A table stands between `<!-- name -->` and `<!-- end -->`, and is made by the function of that name.
"""

import re
import tomllib
from pathlib import Path

from turnpost.games.ring import prose
from turnpost.games.ring.rules import SIDES, Rules, shipped_data
from turnpost.text import capital

RULEBOOK = Path(__file__).parents[1] / "docs" / "ring-rules.md"
TABLES = {}


def table(function):
    """The function yields a heading and then the rows."""
    TABLES[function.__name__] = function
    return function


def side(name):
    return name.title() or "none"


@table
def limits(rules):
    tables = rules.tables
    yield "Limit", "Number"
    yield "Turns in the game", tables.last_turn
    yield "Movement points of foot", tables.foot
    yield "Movement points of horse", tables.horse
    yield "Rounds of personal combat in one hex in a turn", tables.duel_rounds
    yield "Rounds of battle in one hex in a turn", tables.battle_rounds
    yield "Corruption at which a wearer passes to Sauron", tables.corrupted
    for grade, bonus in tables.sorcery.items():
        yield f"Combat added by sorcery {grade}", bonus


@table
def chances(rules):
    meanings = {
        "search": "A search gets the C result on a character",
        "search_hobbit": "The same, on a hobbit",
        "search_cloak": "Taken off either for an Elven Cloak",
        "escape": "A prisoner escapes",
        "escape_with_friend": "The same, with a free friend in the hex",
        "breach": "An assault breaches a citadel",
        "temptation": "Boromir tries for the Ring unbidden",
        "seize": "An attempt to seize the Ring succeeds",
        "gollum_fellowship": "Gollum serves the Fellowship",
        "gollum_sauron": "Gollum serves Sauron",
    }
    yield "Chance", "In six"
    yield from ((meanings[key], chance) for key, chance in rules.tables.chances.items())
    for turn, handicap in enumerate(rules.tables.early_searches, 1):
        yield f"Taken off any chance of a C result on turn {turn}", handicap


@table
def terrain(rules):
    names = {"river": "River, added", "rope": "Mountain, with the Elven Rope"}
    costs = tomllib.loads(shipped_data()["map.toml"])["costs"]
    yield "Terrain", *(names.get(kind, kind.title()) for kind in costs)
    yield "Points", *costs.values()


@table
def sizes(rules):
    bands = rules.tables.sizes
    yield "Strength", "Reported as", "Seen from"
    for size, larger in zip(bands, (*bands[1:], None), strict=True):
        span = f"{size.least} to {larger.least - 1}" if larger else f"{size.least} or more"
        yield span, size.name, size.radius


@table
def spotting(rules):
    races = list(rules.tables.spotting)
    yield "Spotter", *map(prose.plural, races)
    for race, radii in rules.tables.spotting.items():
        yield race, *(radii[other] for other in races)


@table
def battle(rules):
    yield "Odds from", *range(1, 7)
    for column in rules.tables.battle:
        losses = zip(column.attacker, column.defender, strict=True)
        yield f"{column.odds:g} to 1", *(f"{ours} / {theirs}" for ours, theirs in losses)


@table
def characters(rules):
    yield (
        "Name",
        "Side",
        "Race",
        "Start",
        "Combat",
        "Endurance",
        "Points",
        "Morale",
        "Ring",
        "Sorcery",
    )
    alike = {}
    for name, one in (*rules.characters.items(), ("Gandalf the White", rules.forces.returned)):
        owner = side("fellowship" if one is rules.forces.returned else one.side)
        morale = "a die less 3" if one.race == "Orc" else one.morale
        numbers = (one.combat, one.endurance, one.points, morale, one.ring, one.sorcery)
        alike.setdefault((owner, one.race, one.start, *numbers), []).append(name)
    yield from ((", ".join(names), *row) for row, names in alike.items())


@table
def servants(rules):
    sites = f"One of {', '.join(rules.forces.sites)}"
    yield "Name", "Lair", "Combat", "Endurance"
    for name, one in rules.forces.servants.items():
        yield capital(name), one.site or sites, one.combat, one.endurance
    yield (
        "A guard of one strength point",
        "",
        rules.tables.guard.combat,
        rules.tables.guard.endurance,
    )


def troops(levy):
    return f"{levy.strength} {levy.people}{', horse' * levy.horse}"


@table
def armies(rules):
    yield "Side", "Place", "Troops", "Leaders"
    for levy in rules.forces.armies:
        yield side(levy.side), levy.place, troops(levy), ", ".join(levy.leaders)


@table
def reinforcements(rules):
    yield "Side", "Place", "Troops", "At the end of turns"
    for levy in rules.forces.reinforcements:
        yield side(levy.side), levy.place, troops(levy), ", ".join(map(str, levy.turns))


@table
def citadels(rules):
    yield "First held by", "Citadel, hex and defence"
    for holder, names in rules.forces.citadels.items():
        places = (rules.board.places[name] for name in names)
        yield side(holder), "; ".join(f"{p.name} {p.hex}, {p.citadel}" for p in places)


@table
def nations(rules):
    yield "Nation", "Capital", "Regions"
    for name, nation in rules.forces.nations.items():
        yield name, nation.capital, ", ".join(rules.board.groups[name])


@table
def searches(rules):
    yield "Number", "Searchers", "Regions"
    for number, card in enumerate(rules.deck.searches, 1):
        yield number, card.searchers, ", ".join(card.regions)


@table
def cards(rules):
    yield "Numbers", "Card", "Played by", "Effect"
    for card in sorted(rules.deck.events, key=lambda card: card.numbers):
        sides = "Any" if len(card.sides) == len(SIDES) else ", ".join(map(side, card.sides))
        yield ", ".join(map(str, card.numbers)), card.name, sides, card.text


def markdown(rows):
    heading, *body = rows
    lines = [f"| {' | '.join(map(str, row))} |" for row in (heading, *body)]
    return "\n".join([lines[0], "|---" * len(heading) + "|", *lines[1:]])


def refreshed(text, rules):
    def fill(found):
        return f"<!-- {found[1]} -->\n{markdown(TABLES[found[1]](rules))}\n<!-- end -->"

    return re.sub(r"<!-- (\w+) -->.*?<!-- end -->", fill, text, flags=re.DOTALL)


if __name__ == "__main__":
    RULEBOOK.write_text(refreshed(RULEBOOK.read_text("utf-8"), Rules(shipped_data())), "utf-8")
