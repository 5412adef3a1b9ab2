"""The numbers and dice of a scenario, which stay the same however the game's own are tuned."""

import copy
import re
from dataclasses import dataclass, field
from functools import cache

from msgspec.structs import replace

from turnpost.games.dice import Dice
from turnpost.games.ring.game import Ring
from turnpost.games.ring.rules import BattleColumn, Levy, Servant
from turnpost.games.ring.view import SearchCard

PLAIN = {"combat": 3, "endurance": 3, "points": 6, "morale": 0, "ring": 2, "sorcery": ""}
FIGHTER = Servant(combat=3, endurance=3)
TABLES = {
    "last_turn": 20, "foot": 4, "horse": 6, "battle_rounds": 3, "duel_rounds": 12, "corrupted": 6,
    "guard": FIGHTER, "sorcery": {"A": 2, "B": 1, "C": 1}, "early_searches": (),
    "battle": (
        BattleColumn(0.0, (40,) * 6, (5,) * 6),
        BattleColumn(1.0, (30, 20, 10, 10, 5, 0), (0, 5, 10, 10, 20, 30)),
        BattleColumn(2.0, (5,) * 6, (50,) * 6),
    ),
}  # fmt: skip
CHANCES = {
    "escape": 1, "escape_with_friend": 3, "search": 3, "search_hobbit": 2, "search_cloak": 1,
    "seize": 2, "temptation": 1, "gollum_fellowship": 1, "gollum_sauron": 2, "breach": 3,
}  # fmt: skip


@cache
def shipped():
    return Ring(Ring.shipped_data())


def plain_game(lines=()):
    """The game with everybody rated alike, and then changed by a scenario's `numbers` lines."""
    game = copy.copy(shipped())
    rules = game.rules = copy.copy(game.rules)
    rules.characters = {name: replace(one, **PLAIN) for name, one in rules.characters.items()}
    rules.tables = replace(rules.tables, **TABLES, chances=rules.tables.chances | CHANCES)
    rules.forces = replace(
        rules.forces, reinforcements=(), servants=dict.fromkeys(rules.forces.servants, FIGHTER)
    )
    rules.cards, rules.items = dict(rules.cards), dict(rules.items)
    for line in lines:
        _change(rules, *line.split(": "))
    return game


def _change(rules, names, text):
    if names == "search card":
        searchers, regions = text.split(" in ")
        card = SearchCard(tuple(regions.split(", ")), searchers)
        rules.deck = replace(rules.deck, searches=(card,))
    elif names == "reinforcement":
        found = re.fullmatch(r"(\d+) (.+) for (\w+) at (.+) on turn (\d+)", text)
        strength, people, side, place, turn = found.groups()
        levy = Levy(side, place, people, int(strength), turns=(int(turn),))
        rules.forces = replace(rules.forces, reinforcements=(*rules.forces.reinforcements, levy))
    else:
        pairs = (trait.split() for trait in text.split(", "))
        numbers = {key: int(value) if value.isdigit() else value for key, value in pairs}
        for name in names.split(", "):
            _rate(rules, name, numbers)


def _rate(rules, name, numbers):
    if name.startswith("card "):
        named = {n: card for n, card in rules.cards.items() if f"card {card.name}" == name}
        assert named, f"There is no {name}."
        rules.cards |= {number: replace(card, **numbers) for number, card in named.items()}
    else:
        table = next(t for t in (rules.characters, rules.items, rules.forces.servants) if name in t)
        table[name] = replace(table[name], **numbers)


@dataclass(frozen=True)
class LoadedDice(Dice):
    """Every die shows 4, unless a line such as `sauron duel: 6 1` says what it is to show."""

    lines: tuple[str, ...] = ()
    thrown: dict = field(default_factory=dict)

    def roll(self, purpose, sides=6):
        parts = purpose.split("/")
        if parts[0] == "duel":
            del parts[4]  # the side that is struck at
        for line in self.lines:
            words, faces = (half.split() for half in line.split(": "))
            if set(words) <= set(parts):
                so_far = self.thrown.setdefault(line, {})
                return int(so_far.setdefault(purpose, faces[min(len(so_far), len(faces) - 1)]))
        return min(4, sides)
