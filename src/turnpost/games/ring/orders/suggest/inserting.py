"""Words that a line may have left out."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from turnpost.games.ring.orders.syntax import lexicon, words
from turnpost.games.ring.orders.syntax.lexicon import VERBS, Lexicon
from turnpost.games.ring.orders.syntax.parser import END, Edge, Term

Run = tuple[tuple[str, Any], ...]  # terminals with their values

_VALUES = {
    "THEN": "and",
    "JOINT": ";",
    "IF": "if",
    "GAIT": "go",
    "AT": "in",
    "NEXT_LEG": "then",
    "FORM": "army",
    "PRONOUN": "he",
    "LAST_FORCE": "and",
    "MEASURE": "odds",
}
_FORCE = ("NAME", "RACE", "FORM", "QUANTITY", "WHOSE", "foe", "SIZE", "ringbearer", "PRONOUN")
ACTS = ("play", "discard", "search", "give", "lend", "recall", "reveal", "cancel")

# By the terminals that can follow them, with their weights. After `END` a new order begins.
_LEFT_OUT: dict[Sequence[str], dict[str, float]] = {
    tuple(VERBS): {"THEN": 0.6, "is spotted ,": 1.8, "prisoners ,": 1.0, "points :": 1.0},
    ACTS: {END: 1.2},
    ("interrupt", "rumor"): {END: 0.8, ",": 0.1},
    ("IF", "otherwise"): {"JOINT": 0.3, "foe": 1.2},
    ("THEN",): {"is present": 1.2, "behind": 0.8, "points behind": 1.2},
    (",", "LINK"): {"is spotted": 1.6, "prisoners": 0.9},
    ("NUMBER",): {"play": 2.2, ": GAIT": 1.9},
    ("RACE", "QUANTITY"): {"pursue": 2.4, ": pursue": 2.4},
    ("NAME",): {"NEXT_FORCE": 0.9, "to": 1.6, "on": 0.8},
    ("NAME", "FORM", "RACE"): {END: 1.3, "from": 0.8, "points from": 1.5, "IF": 2.6},
    _FORCE: {",": 0.3, ":": 0.6, "JOINT IF": 2.5, ": IF": 2.5},
    ("STATE", "outnumbered", "MEASURE", "ITEM", "carrying"): {
        "JOINT IF": 1.8,
        ": IF": 1.6,
        ":": 0.6,
    },
    ("PLACE", "HEX"): {"AT": 0.9, "NEXT_LEG": 1.8, ":": 0.6, "from FORM AT": 1.8, "is AT": 1.2},
    ("to",): {"points : GAIT": 1.8},
    ("DIRECTION", "NUMBER"): {"NEXT_LEG": 0.8, ":": 0.3},
    ("RELATION", "NUMBER"): {"MEASURE": 1.5},
    ("EVENT", "TALLY", "has", "is"): {"PRONOUN": 1.2},
    ("to", "DIRECTION", "PATH", "along", "via", "HEX", "PLACE", "back"): {
        "GAIT": 1.5,
        ": GAIT": 1.5,
        ", GAIT": 1.5,
    },
    ("PLACE_STATE", "CARD_STATE"): {"is": 0.3},
    ("AT", "within", "adjacent", "here", "dead", "with", "outnumbered", "carrying"): {"is": 0.4},
    ("ITEM", "CARD_NAME", "card"): {"give": 1.9, ": give": 1.9, "play": 1.8, ": play": 2.0},
    ("from", "behind", "led by"): {"points": 0.5},
}
_ENDINGS = {
    "": 0.0,
    "is present": 1.4,
    "is spotted": 1.6,
    "behind": 0.8,
    "points behind": 1.3,
    "alive": 1.5,
}


def _run(text: str) -> Run:
    return tuple((name, _VALUES.get(name, name)) for name in text.split())


_BEFORE: dict[str, list[tuple[Run, float]]] = {}
for _terminals, _runs in _LEFT_OUT.items():
    for _terminal in _terminals:
        _BEFORE.setdefault(_terminal, []).extend((_run(text), w) for text, w in _runs.items())


def placed(run: Run, start: int, end: int) -> tuple[Term, ...]:
    return tuple(Term(terminal, value, start, end) for terminal, value in run)


@lru_cache(maxsize=4096)
def runs_of(language: Lexicon, text: str) -> list[Run]:
    """Some words of the order language, as each run of terminals that has the fewest."""
    row = words.split(f"x {text} x")[1:-1]
    runs: list[list[Run]] = [[()], *([] for _ in row)]
    for term in language.terms(row):
        runs[term.end] += [(*run, term[:2]) for run in runs[term.start]]
    fewest = min(map(len, runs[-1]), default=0)
    return [run for run in runs[-1] if len(run) == fewest]


def put_in(text: str, at: int) -> tuple[Term, ...]:
    return placed(_run(text), at, at)


def before(edge: Edge) -> Iterator[Edge]:
    """The edge, and the same after whatever may have been left out before it."""
    yield from lexicon.edges(*edge)
    at = min(term.start for term in edge.terms)
    if not at and edge.terms[0].terminal in ("PLACE", "HEX"):  # "3733: attack"
        yield Edge((*put_in("FORM AT", 0), *edge.terms), edge.end, edge.weight + 1)
    for run, weight in _BEFORE.get(edge.terms[0].terminal, ()):
        yield Edge((*placed(run, at, at), *edge.terms), edge.end, edge.weight + weight)


def completes_a_test(edge: Edge) -> bool:
    """With no "if" in the line, this would make up a whole condition out of one name."""
    return any(t.terminal in ("spotted", "present") and t.start == t.end for t in edge.terms)


def endings(length: int) -> list[Edge]:
    return [Edge(put_in(text, length), length + 2, weight) for text, weight in _ENDINGS.items()]
