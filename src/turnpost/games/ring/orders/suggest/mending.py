"""Every way of mending a line, as a lattice: words glossed, moved, dropped or put in.

Each edit has a weight, and the lightest way that parses is the likeliest meaning.
"""

from collections.abc import Iterator

from turnpost.games.ring.orders.order_reader import OrderReader
from turnpost.games.ring.orders.suggest import dropping, inserting, moving, rewording
from turnpost.games.ring.orders.suggest.inserting import placed, runs_of
from turnpost.games.ring.orders.suggest.phrasebook import FILLER, STEALTH, Gloss, phrasebook_for
from turnpost.games.ring.orders.syntax.parser import END, Edge, Lattice

AS_WRITTEN = 0.05
"""The weight of a phrase of the order language, so that the longest win."""

_ANYONE = ("PRONOUN", "foe")


def lattices(reader: OrderReader, text: str) -> Iterator[Lattice]:
    """One for the line as it stands, and one for each thing that may belong at its start.

    Each has a place before the first word and one after the last, for what may be put in there.
    """
    row, terms = reader.parsed(text)[:2]
    book, glosses = phrasebook_for(reader.lexicon), _glosses(reader, text)
    said = [*(Edge((term,), term.end, AS_WRITTEN) for term in terms), *glossed(reader, text)]
    drops = list(dropping.edges(row, said, glosses, book))
    armies = [*moving.armies_of_leaders(reader.roster, row, said)]
    said = [*_without_needless_objects(said), *armies, *moving.places_recalled(said)]
    forces = moving.own_forces(reader.roster, said)
    spellings = book.spellings(text, row, reader.effort)
    reworded = [*rewording.edges(reader, spellings, said, [*forces, *armies], drops)]
    said += [*moving.edges(said, forces), *reworded]
    edges = [one for edge in said for one in inserting.before(edge) if _may_be(one, forces)] + drops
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


def glossed(reader: OrderReader, text: str) -> list[Edge]:
    """What the line's loose words may be in the order language."""
    glosses = _glosses(reader, text)
    reader.effort.spend(20 * len(glosses))
    return [
        Edge(placed(run, start, end), end, weight)
        for start, end, meant, weight in glosses
        if meant not in (FILLER, STEALTH)
        for run in runs_of(reader.lexicon, meant)
    ]


def _glosses(reader: OrderReader, text: str) -> list[Gloss]:
    """None is of a part of a name: the 2 of "Nazgul 2" is not "to"."""
    row, terms = reader.parsed(text)[:2]
    book = phrasebook_for(reader.lexicon)
    found = reader.effort.once(130 * len(row), book.glosses, text, tuple(row), reader.effort)
    inside = {
        at
        for t in terms
        if t.terminal == "NAME" and not t.value[1:]
        for at in range(t.start + 1, t.end)
    }
    return [one for one in found if one.start not in inside and one.end not in inside]


def _without_needless_objects(said: list[Edge]) -> Iterator[Edge]:
    """ "Pursue" is not "pursue them" where it has an object of its own."""
    nouns = {e.terms[0].start for e in said if e.terms[0].terminal in ("NAME", "RACE", "QUANTITY")}
    for edge in said:
        if not (edge.terms[1:] and edge.terms[-1].terminal in _ANYONE and edge.end in nouns):
            yield edge


def _may_be(edge: Edge, forces: list[Edge]) -> bool:
    """Only the side's own force begins a new order, and only another's is spotted or hunted."""
    terminals, at = [term.terminal for term in edge.terms], edge.terms[0].start
    named = [force for force in forces if force.terms[0].terminal == "NAME"]
    if terminals[:2] in ([END, "NAME"], [END, "RACE"]):
        return any(force.terms[0].start <= at < force.end for force in forces)
    if terminals[-1] in ("pursue", "ambush"):
        return not any(force.terms[0].start == edge.end for force in named)
    return not (terminals[:2] == ["is", "spotted"] and any(force.end == at for force in named))


def _stealthy(edge: Edge) -> Iterator[Edge]:
    """ "Go to Bree quietly" is to scout there."""
    loud = [term for term in edge.terms if term[:2] in (("GAIT", "go"), ("GAIT", "march"))]
    yield edge._replace(weight=edge.weight + bool(loud))
    if loud:
        quiet = (term._replace(value="scout") if term in loud else term for term in edge.terms)
        yield edge._replace(terms=tuple(quiet))
