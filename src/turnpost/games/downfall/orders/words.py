"""The names that Downfall adds to a board's, and the short forms in which players write them."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import product, zip_longest

from turnpost.games.diplomacy.orders import grammar
from turnpost.games.diplomacy.orders.words import Lexicon, Word
from turnpost.games.downfall.cast import (
    ARAGORN,
    DEAD,
    EAGLES,
    ENTS,
    FRODO,
    HARAD,
    MERRY,
    NAMES,
    NAZGUL,
    ORODRUIN,
    POWERS,
    RANGERS,
)
from turnpost.games.downfall.realm import Realm
from turnpost.text import fold

GRAMMAR = "downfall.lark"
UNITS = frozenset({"ARMY", "FLEET", "DOUBLE", "TRIPLE"})

_ALIASES = {
    FRODO: ("sam", "frodo & sam", "frodo and sam", "sam and frodo"),
    MERRY: ("pippin", "merry & pippin", "merry and pippin", "pippin and merry"),
    ARAGORN: ("strider",),
    NAZGUL: ("nazguls", "ringwraiths"),
    EAGLES: ("eagle",),
    RANGERS: ("ranger army", "the ranger army", "ra"),
    DEAD: ("dead ta", "dead army", "army of the dead"),
}
_PHRASES = {
    "_RING": ("one ring",),
    "_IF_SO": (
        "if successful",
        "if it works",
        "if that works",
        "if it succeeds",
        "if that succeeds",
    ),
    "_ELSE": ("if not", "if it fails", "if that fails"),
}
_COMPASS = {"n": "north", "s": "south", "e": "east", "w": "west"}
_POINT = re.compile(r"\b([nsew])\b(?=\.? ?[^\W\d])", re.IGNORECASE)
_MOST_POINTS = 5
_LONGEST_SPELT_OUT = 120  # characters; each point doubles the work, and no order is longer


def lexicon(realm: Realm) -> Lexicon:
    return Lexicon(realm.board, GRAMMAR, [*_initials(realm), *_names(realm)])


def spellings(known: Lexicon, text: str) -> Iterator[list[Word]]:
    """The words as written, and then with points of the compass spelt out.

    Only the whole order can tell whether "S Nurn" is South Nurn, or support for Nurn.
    """
    parts = _POINT.split(text, _MOST_POINTS) if len(text) <= _LONGEST_SPELT_OUT else [text]
    for points in product(*((point, _COMPASS[point.lower()] + " ") for point in parts[1::2])):
        parts[1::2] = points
        yield list(_in_context(known.words("".join(parts))))


def _in_context(words: list[Word]) -> Iterator[Word]:
    """Harad before a unit is the power and not the space, and the "to" of "to kill" is no move."""
    for word, after in zip_longest(words, (word.terminal for word in words[1:])):
        if word.value == "harad" and after in UNITS:
            yield Word("POWER", HARAD, word.text)
        elif (word.terminal, after) != ("_TO", "_SLAY"):
            yield word


def _names(realm: Realm) -> Iterator[Word]:
    for power in (*POWERS, ENTS):
        name = fold(realm.power(power)).removeprefix("the ")
        yield from (Word("POWER", power, text) for text in (name, f"{name}s"))
    yield Word("POWER", HARAD, "harads")
    for id in NAMES:
        yield from (Word("NAME", id, text) for text in (id, *_ALIASES.get(id, ())))
    for name, code in realm.board.names.items():
        if name.startswith("north "):  # which begins as "the North" does
            yield Word("PLACE", code, f"the {name}")
    yield from (Word("PLACE", ORODRUIN, text) for text in ("crack of doom", "cracks of doom"))
    for key, way in realm.terrain.passes.items():
        name = fold(way.name).removeprefix("the ")
        yield from (
            Word("WAY", key, text) for text in (key.lower(), name, name.partition(" of ")[0])
        )
    for terminal, phrases in _PHRASES.items():
        yield from (Word(terminal, "", phrase) for phrase in phrases)


def _initials(realm: Realm) -> Iterator[Word]:
    """MT for Minas Tirith, where the letters can mean nothing else."""
    letters = {
        code: "".join(word[0] for word in fold(space.name).split() if word not in ("the", "of"))
        for code, space in realm.board.spaces.items()
    }
    uses = Counter(letters.values())
    for code, text in letters.items():
        if len(text) == 2 and uses[text] == 1 and not grammar.terminal(text, GRAMMAR):
            yield Word("PLACE", code, text)
