"""The names that Downfall adds to a board's, and the short forms in which players write them."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import product

from turnpost.games.diplomacy.orders import grammar
from turnpost.games.diplomacy.orders.spelling import ENGLISH
from turnpost.games.diplomacy.orders.words import Lexicon, Word
from turnpost.games.downfall.ids import (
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
from turnpost.games.downfall.world_map import WorldMap
from turnpost.text import fold

GRAMMAR = "downfall.lark"

_ALIASES = {
    FRODO: ("sam", "frodo & sam", "frodo and sam", "sam and frodo", "fs", "f & s"),
    MERRY: ("pippin", "merry & pippin", "merry and pippin", "pippin and merry", "mp", "m & p"),
    ARAGORN: ("strider",),
    NAZGUL: ("nazguls", "naz", "ringwraiths", "witch king"),
    EAGLES: ("eagle",),
    RANGERS: ("ranger army", "the ranger army", "ra"),
    DEAD: ("dead ta", "dead army", "army of the dead"),
}
_IT, _SUCCEEDS = ("it", "that"), ("works", "succeeds")
_PHRASES = {
    "_RING": ("one ring",),
    "_CONCEDE": ("i concede", "we concede", "give up"),
    "_IF_SO": ("if successful", *(f"if {it} {does}" for it in _IT for does in _SUCCEEDS)),
    "_ELSE": ("if not", *(f"if {it} fails" for it in _IT)),
}
_COMPASS = {"n": "north", "s": "south", "e": "east", "w": "west"}
_POINTED = re.compile(r"\b((?:north|south|east|west|[nsew])[. ]+[^\W\d_]{3,})", re.IGNORECASE)
_REWORDINGS = {
    # Harad is a space, but just before a unit it is the power that starts there.
    r"\bharad +(?=(?:a|f|da|2a|army|fleet|double)\b)": f"{HARAD} ",
    r"(?:\bto\b|\binto\b|-) *(?=(?:the )?(?:kill|slay|destroy|eliminate)s?\b)": " ",
    r"^(?:gandalf )?(?:call|summon)s? (?:the )?eagles to (?=attack|support)": "eagles ",
    r"^(?:the )?eagles (?:carry|bear|take) gandalf to ": "gandalf flies to ",
    r"#(?=\d)|;": " ",
}
_MOST_POINTS = 4
_LONGEST_SPELT_OUT = 120  # characters; each point doubles the work, and no order is longer


def lexicon(world: WorldMap) -> Lexicon:
    return Lexicon(world.board, GRAMMAR, [*_initials(world), *_names(world)])


def spellings(known: Lexicon, text: str) -> Iterator[list[Word]]:
    """The words as written, and then with short forms such as "N Ith" spelt out.

    Only the whole order can tell whether "S Nurn" is South Nurn, or support for Nurn.
    """
    known.spend(15 + len(text) // 3)
    for pattern, plainly in _REWORDINGS.items():
        text = re.sub(pattern, plainly, text, flags=re.IGNORECASE)
    parts = _POINTED.split(text, _MOST_POINTS) if len(text) <= _LONGEST_SPELT_OUT else [text]
    for choice in product(*(_meanings(known, short) for short in parts[1::2])):
        parts[1::2] = choice
        yield known.words("".join(parts))


def _meanings(known: Lexicon, short: str) -> list[str]:
    point, _, rest = fold(short).partition(" ")
    codes = known.begun_by(f"{_COMPASS[point[0]]} {rest}")
    return [short, *codes] if len(codes) == 1 else [short]


def _names(world: WorldMap) -> Iterator[Word]:
    for power in (*POWERS, ENTS):
        name = fold(world.power(power)).removeprefix("the ")
        yield from (Word("POWER", power, text) for text in (name, f"{name}s"))
    yield Word("POWER", HARAD, "harads")
    for id in NAMES:
        yield from (Word("NAME", id, text) for text in (id, *_ALIASES.get(id, ())))
    for name, code in world.board.names.items():
        if name.startswith("north "):  # which begins as "the North" does
            yield Word("PLACE", code, f"the {name}")
    yield from (Word("PLACE", ORODRUIN, text) for text in ("crack of doom", "cracks of doom"))
    for key, way in world.terrain.passes.items():
        name = fold(way.name).removeprefix("the ")
        yield from (
            Word("WAY", key, text) for text in (key.lower(), name, name.partition(" of ")[0])
        )
    for terminal, phrases in _PHRASES.items():
        yield from (Word(terminal, "", phrase) for phrase in phrases)


def _initials(world: WorldMap) -> Iterator[Word]:
    """MT for Minas Tirith, where the letters can mean nothing else."""
    letters = {
        code: "".join(word[0] for word in fold(space.name).split() if word not in ("the", "of"))
        for code, space in world.board.spaces.items()
    }
    uses = Counter(letters.values())
    for code, text in letters.items():
        taken = text in ENGLISH or grammar.terminal(text, GRAMMAR)
        if len(text) == 2 and uses[text] == 1 and not taken:
            yield Word("PLACE", code, text)
