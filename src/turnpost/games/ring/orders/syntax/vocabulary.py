"""Every phrase that orders may use: vocabulary.toml, and the names in the game's data."""

import tomllib
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from turnpost.games.ring.meaning import RING
from turnpost.games.ring.orders.syntax import words
from turnpost.games.ring.rules import Rules

Phrase = tuple[str, ...]
Entry = tuple[Phrase, str, Any]  # a phrase, its terminal and its value

_BEFORE_ING = ("keep", "keeps", "continue", "start", "i 'm", "i am", "will be")
# "Gandalf is riding north" is an order. "Frodo is wearing the Ring" is only news.
_PLANNED = ("go", "fly", "pursue", "ambush", "attack", "hold", "join", "bring")
_UNSPOKEN = {
    "STATUS": "twice",
    "FAVOUR": "< >",
    "KIND": "any",
    "TREND": "up down",
    "OR_MORE": "worse",
    "events": "unwear seize",
}


class Race(NamedTuple):
    name: str
    plural: bool


@cache
def _file() -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def common(quoted: Iterable[str]) -> Iterator[Entry]:
    """The phrases of every game of the Ring. `quoted` are the grammar's own words."""
    file = _file()
    for word in quoted:
        if word in file["verbs"]:
            phrases = _commands(_phrases(f"{word}, {file['verbs'][word]}"), word in _PLANNED)
        else:
            phrases = [tuple(word.split()), *_phrases(file["words"].get(word, ""))]
        yield from ((phrase, f'"{word}', None) for phrase in phrases)
    for kind, text in file["floating"].items():
        yield from ((phrase, "FLOATING", kind) for phrase in _phrases(text))
    for event in file["events"]:
        for verb, *rest in _spoken("events", event):
            does, doing, done = _forms(verb)
            forms = (("DO", verb), ("DOES", does), ("DOES", doing), ("DONE", done))
            yield from (((form, *rest), terminal, event) for terminal, form in forms)
    for race, (one, many) in file["RACE"].items():
        yield from ((p, "RACE", Race(race, False)) for p in _phrases(f"{race.lower()}, {one}"))
        yield from ((phrase, "RACE", Race(race, True)) for phrase in _phrases(many))
    for terminal in filter(str.isupper, sorted(file.keys() - {"RACE"})):
        for key in file[terminal]:
            phrases = _spoken(terminal, key)
            value = {"NUMBER": int, "SHARE": Fraction}.get(terminal, str)(key)
            for phrase in _commands(phrases, planned=True) if terminal == "MODE" else phrases:
                yield phrase, terminal, value


def names(rules: Rules) -> Iterator[tuple[str, str, Any]]:
    """Each name as it is spelled, with its terminal and its value."""
    board = rules.board
    for name, rating in rules.characters.items():
        yield from ((alias, "NAME", name) for alias in (name, *rating.aliases))
    for name in (*board.places, *board.regions, *board.rivers, *board.aliases):
        meant = board.aliases.get(name, name)
        yield name, "RIVER" if meant in board.rivers else "PLACE", meant
    yield from ((name, "ROAD", name) for name in board.courses if name not in board.rivers)
    for name, people in rules.peoples.items():
        if not any(name.lower() in plural for _, plural in _file()["RACE"].values()):
            for alias in (name, *people.aliases):
                yield alias, "RACE", Race(name, f"{alias}s" not in (name, *people.aliases))
    yield from ((alias, "ITEM", RING) for alias in (RING, "One Ring", "Precious"))
    for name, item in rules.items.items():
        yield from ((alias, "ITEM", name) for alias in (name, f"{name}s", *item.aliases))
    for card in rules.deck.events:
        aliases = rules.items[card.name].aliases if card.name in rules.items else ()
        yield from ((alias, "CARD", card.numbers) for alias in (card.name, *aliases))
    yield from ((size.name, "SIZE", size.name) for size in rules.tables.sizes)


def spellings(name: str, terminal: str) -> list[Phrase]:
    """A name, and the same with its apostrophe left out: "Helms Deep", "Ugluks army"."""
    plain = " ".join(word.text for word in words.split(name))
    found = {plain, plain.replace(" 's", "s")} | ({f"{plain}s"} if terminal == "NAME" else set())
    return [tuple(spelling.split()) for spelling in sorted(found)]


def _spoken(table: str, key: str) -> list[Phrase]:
    phrases = _phrases(_file()[table][key])
    return phrases if key in _UNSPOKEN.get(table, "").split() else [(key,), *phrases]


def _phrases(text: str) -> list[Phrase]:
    return [
        phrase
        for entry in text.split(",")
        if entry.strip()
        for phrase in product(*(w.split("/") if w != "/" else [w] for w in entry.split()))
    ]


def _commands(phrases: list[Phrase], planned: bool) -> list[Phrase]:
    found = list(phrases)
    leads = (*_BEFORE_ING, "is", "are") if planned else _BEFORE_ING
    for verb, *rest in phrases:
        does, doing, _ = _forms(verb)
        found.append((does, *rest))
        found += [(*lead.split(), doing, *rest) for lead in leads]
    return found


@cache
def _forms(verb: str) -> tuple[str, ...]:
    """The -s, -ing and past forms."""
    if verb in _file()["irregular"]:
        return tuple(_file()["irregular"][verb].split())
    if verb.endswith("y") and verb[-2] not in "aeou":
        return f"{verb[:-1]}ies", f"{verb}ing", f"{verb[:-1]}ied"
    stem = verb.removesuffix("e")
    return verb + ("es" if verb.endswith(("s", "ch", "sh")) else "s"), f"{stem}ing", f"{stem}ed"
