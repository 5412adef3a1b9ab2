"""The patterns of patterns.toml: "F6 absorbs F7" is "F7: Join F6"."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, product
from pathlib import Path
from typing import NamedTuple

from turnpost.games.ring.orders.order_reader import OrderReader
from turnpost.games.ring.orders.suggest.inserting import placed, put_in, runs_of
from turnpost.games.ring.orders.syntax import lexicon, parser, vocabulary
from turnpost.games.ring.orders.syntax.parser import END, SKIPPED, Edge, Term
from turnpost.games.ring.orders.syntax.vocabulary import Phrase
from turnpost.games.work_budget import Effort

_WEIGHTS = {"likely": 0.3, "possible": 1.2}
_SLOT = re.compile(r"([A-Z][A-Z_]+\d?)")
_ANY = ""  # the symbol of an idle word, which may stand between any two others

Steps = list[list[tuple[str, Edge]]]
"""For each word, what begins at it: a word, a terminal or a slot, each with its symbol."""

Parts = tuple[Edge, ...]
"""One for each symbol of a phrase. A part's weight includes that of those before it."""


class Patterns(NamedTuple):
    entries: dict[Phrase, list[tuple[Phrase, str]]]  # by their symbols: as written, and the meaning
    openings: set[Phrase]


@cache
def patterns(table: str) -> Patterns:
    text = Path(__file__).with_name("patterns.toml").read_text(encoding="utf-8")
    entries: dict[Phrase, list[tuple[Phrase, str]]] = {}
    for meant, said in tomllib.loads(text)[table].items():
        for phrase in vocabulary.phrases(said):
            symbols = tuple(re.sub(r"(?<=[A-Z])\d", "", word) for word in phrase)
            entries.setdefault(symbols, []).append((phrase, meant))
    return Patterns(entries, {one[:n] for one in entries for n in range(1, len(one))})


def words() -> set[str]:
    return {
        word
        for table in _WEIGHTS
        for one in patterns(table).entries
        for word in one
        if word.islower()
    }


def edges(
    reader: OrderReader,
    spellings: Sequence[Mapping[str, float]],
    said: list[Edge],
    forces: list[Edge],
    drops: list[Edge],
) -> Iterator[Edge]:
    steps: Steps = [[] for _ in spellings]
    with_is = [one for e in said for one in lexicon.edges(*e)[1:] if one.terms[0].terminal == "is"]
    for symbol, edge in (
        *(("_".join(t.terminal for t in e.terms).replace(" ", "_"), e) for e in said + with_is),
        *(("WHO", edge) for edge in forces),
        *((_ANY, edge) for edge in drops if not edge.terms[0].value),
    ):
        steps[edge.terms[0].start].append((symbol, edge))
    for table in ("slots", "steps"):
        for start, _, slot, parts in [*_matches(patterns(table), steps, reader.effort)]:
            terms = tuple(term for part in parts for term in part.terms)
            steps[start].append((slot, parts[-1]._replace(terms=terms)))
    for at, spelled in enumerate(spellings):
        steps[at] += [(word, Edge((), at + 1, weight)) for word, weight in spelled.items()]
    for table, weight in _WEIGHTS.items():
        for match in _matches(patterns(table), steps, reader.effort):
            yield from _filled(reader, weight, *match)


def _filled(
    reader: OrderReader, weight: float, start: int, phrase: Phrase, meant: str, parts: Parts
) -> Iterator[Edge]:
    _, end, so_far = parts[-1]
    fills = {name: part.terms for name, part in zip(phrase, parts, strict=True)}
    fills["END"] = put_in(END, start)
    options = (
        [fills[piece]]
        if piece.isupper()
        else [placed(run, start, end) for run in runs_of(reader.lexicon, piece)]
        for piece in _SLOT.split(meant)
    )
    first = Term(SKIPPED, False, start, start)  # an edge begins where its earliest term does
    for runs in product(*options):
        reader.effort.spend(60)
        yield Edge((*chain(*runs), first), end, weight + so_far)


def _matches(
    table: Patterns, steps: Steps, effort: Effort
) -> Iterator[tuple[int, Phrase, str, Parts]]:
    """Each with its start, the phrase, its meaning and its parts."""
    Begun = dict[tuple[int, Phrase, parser.Said], tuple[float, Parts]]
    begun: list[Begun] = [{} for _ in range(len(steps) + 1)]
    for at, here in enumerate(steps):
        begun[at][at, (), ()] = 0.0, ()
        effort.spend(3 * len(here) * len(begun[at]))
        for ((start, so_far, says), (weight, parts)), (symbol, edge) in product(
            begun[at].items(), here
        ):
            symbols, total = (*so_far, symbol) if symbol else so_far, weight + edge.weight
            if symbols not in table.openings and symbols not in table.entries:
                continue
            more = (*parts, edge._replace(weight=total)) if symbol else parts
            key = start, symbols, says + parser.said(edge.terms) * symbol.isupper()
            if key not in begun[edge.end] or total < begun[edge.end][key][0]:
                begun[edge.end][key] = total, more
                found = table.entries.get(symbols, ()) if symbol else ()
                yield from ((start, phrase, meant, more) for phrase, meant in found)
