"""Every phrase of the order language: vocabulary.toml, and the names in the game's data."""

import tomllib
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from turnpost.games.ring.meaning import RING
from turnpost.games.ring.orders.syntax import words
from turnpost.games.ring.rules import Rules

Phrase = tuple[str, ...]
Entry = tuple[Phrase, str, Any]  # a phrase, its terminal and its value

ASIDE = "aside"
"""Stands for a terminal where words are outside the grammar, as "please" and "always" are."""


@cache
def tables() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def common(quoted: Mapping[str, str]) -> Iterator[Entry]:
    """The phrases of every game of the Ring. `quoted` gives each of the grammar's own words."""
    file = tables()
    for word in quoted:
        found = phrases(f"{word.lower()} | {file['verbs'].get(word, file['words'].get(word, ''))}")
        yield from (
            (p, word, word) for p in (_conjugated(found) if word in file["verbs"] else found)
        )
    for kind, text in file["asides"].items():
        marked = (f",? {' '.join(phrase)} ,/:?" for phrase in phrases(text))
        yield from ((phrase, ASIDE, kind) for phrase in phrases("|".join(marked)))
    for terminal in filter(str.isupper, file):
        for key, text in file[terminal].items():
            found = (
                _conjugated(phrases(text))
                if terminal in ("GAIT", "PACE", "EVENT")
                else phrases(text)
            )
            value = {"NUMBER": int, "SHARE": Fraction}.get(terminal, str)(key)
            yield from ((phrase, terminal, value) for phrase in found)
    for tens, unit in product(range(20, 100, 10), range(1, 10)):
        found = phrases(f"{file['NUMBER'][str(tens)]} -? {file['NUMBER'][str(unit)]}")
        yield from ((phrase, "NUMBER", tens + unit) for phrase in found)


def names(rules: Rules) -> Iterator[tuple[str, str, Any]]:
    """Each name as it is spelled, with its terminal and its value."""
    board = rules.board
    for name, rating in rules.characters.items():
        yield from ((alias, "NAME", (name,)) for alias in (name, *rating.aliases))
    for name in dict.fromkeys((*board.places, *board.regions, *board.courses, *board.aliases)):
        meant = board.aliases.get(name, name)
        yield name, "COURSE" if meant in board.courses else "PLACE", meant
    races = phrases("|".join(tables()["RACE"].values()))
    for name, people in rules.peoples.items():
        if (name.lower(),) not in races:
            yield from ((alias, "RACE", name) for alias in (name, *people.aliases))
    yield from ((alias, "ITEM", RING) for alias in (RING, "One Ring"))
    for name, item in rules.items.items():
        yield from ((alias, "ITEM", name) for alias in (name, *item.aliases))
    for card in rules.deck.events:
        aliases = rules.items[card.name].aliases if card.name in rules.items else ()
        yield from ((alias, "CARD_NAME", card.numbers) for alias in (card.name, *aliases))
    yield from ((size.name, "SIZE", size.name) for size in rules.tables.sizes)


def spellings(name: str) -> list[Phrase]:
    """A name, and the same with its apostrophe left out: "Helms Deep"."""
    plain = " ".join(word.text for word in words.split(name))
    return [tuple(one.split()) for one in dict.fromkeys((plain, plain.replace(" 's", "s")))]


def phrases(text: str) -> list[Phrase]:
    """Spell out "go/head to? | march"."""
    rows = (product(*map(_choices, entry.split())) for entry in text.split("|"))
    found = (tuple(w for w in row if w and w not in words.ARTICLES) for one in rows for row in one)
    return list(dict.fromkeys(filter(None, found)))


def _choices(word: str) -> list[str]:
    if len(word) == 1:
        return [word]
    return word.removesuffix("?").split("/") + [""] * word.endswith("?")


def _conjugated(found: list[Phrase]) -> list[Phrase]:
    return found + [(_third_person(verb), *rest) for verb, *rest in found]


def _third_person(verb: str) -> str:
    if verb.endswith("y") and verb[-2] not in "aeou":
        return f"{verb[:-1]}ies"
    return verb + ("es" if verb.endswith(("s", "ch", "sh", "o")) else "s")
