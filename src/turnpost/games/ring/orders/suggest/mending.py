"""Every way of mending a line, as a lattice: words glossed, moved, dropped or put in.

Each edit has a weight, and the lightest way that parses is the likeliest meaning.
"""

from collections.abc import Iterator
from functools import lru_cache

from turnpost.games.ring.orders.order_reader import OrderReader
from turnpost.games.ring.orders.suggest import dropping, inserting, moving
from turnpost.games.ring.orders.suggest.inserting import Run, placed
from turnpost.games.ring.orders.suggest.phrasebook import (
    FILLER,
    FOLLOWS,
    STEALTH,
    Gloss,
    phrasebook_for,
)
from turnpost.games.ring.orders.syntax import words
from turnpost.games.ring.orders.syntax.lexicon import Lexicon
from turnpost.games.ring.orders.syntax.parser import Edge, Lattice

AS_WRITTEN = 0.05
"""The weight of a phrase of the order language, so that the longest win."""


def lattices(reader: OrderReader, text: str) -> Iterator[Lattice]:
    """One for the line as it stands, and one for each thing that may belong at its start.

    Each has a place before the first word and one after the last, for what may be put in there.
    """
    row, terms = reader.parsed(text)[:2]
    book, glosses = phrasebook_for(reader.lexicon), _glosses(reader, text)
    said = [*(Edge((term,), term.end, AS_WRITTEN) for term in terms), *glossed(reader, text)]
    drops = list(dropping.edges(row, said, glosses, book))
    said += [*moving.armies_of_leaders(reader.roster, row, said)]
    forces = moving.own_forces(reader.roster, said)
    said += [*moving.edges(said, forces, glossed(reader, text, FOLLOWS))]
    edges = [*(one for edge in said for one in inserting.before(edge)), *drops]
    if not any(edge.terms[0].terminal in ("IF", "until", "hold") for edge in said):
        edges = [edge for edge in edges if not inserting.completes_a_test(edge)]
    if any(gloss.text == STEALTH for gloss in glosses):
        edges = [one for edge in edges for one in _stealthy(edge)]
    for opening, *more in ([Edge((), 0, 0.0)], *moving.brought_forward(said, forces)):
        reader.effort.spend(25 * len(edges))
        mended: Lattice = [
            [opening._replace(end=1)],
            *([] for _ in row),
            inserting.endings(len(row)),
        ]
        for edge in (*edges, *more):
            start = min(term.start for term in edge.terms)
            mended[start + 1].append(edge._replace(end=edge.end + 1))
        yield mended


def glossed(reader: OrderReader, text: str, kind: str = "") -> list[Edge]:
    """What the line's loose words may be in the order language."""
    glosses = _glosses(reader, text)
    reader.effort.spend(20 * len(glosses))
    return [
        Edge(placed(run, start, end), end, weight)
        for start, end, meant, weight in glosses
        if meant not in (FILLER, STEALTH) and meant.startswith(FOLLOWS) == bool(kind)
        for run in runs_of(reader.lexicon, meant.removeprefix(FOLLOWS))
    ]


def _glosses(reader: OrderReader, text: str) -> list[Gloss]:
    row = tuple(reader.parsed(text).words)
    book = phrasebook_for(reader.lexicon)
    return reader.effort.once(130 * len(row), book.glosses, text, row, reader.effort)


@lru_cache(maxsize=4096)
def runs_of(lexicon: Lexicon, text: str) -> list[Run]:
    """Some words of the order language, as each run of terminals that has the fewest."""
    row = words.split(f"x {text} x")[1:-1]
    runs: list[list[Run]] = [[()], *([] for _ in row)]
    for term in lexicon.terms(row):
        runs[term.end] += [(*run, term[:2]) for run in runs[term.start]]
    fewest = min(map(len, runs[-1]), default=0)
    return [run for run in runs[-1] if len(run) == fewest]


def _stealthy(edge: Edge) -> Iterator[Edge]:
    """ "Go to Bree quietly" is to scout there."""
    loud = [term for term in edge.terms if term[:2] in (("GAIT", "go"), ("GAIT", "march"))]
    yield edge._replace(weight=edge.weight + bool(loud))
    if loud:
        quiet = (term._replace(value="scout") if term in loud else term for term in edge.terms)
        yield edge._replace(terms=tuple(quiet))
