"""The likeliest orders that a line can be mended into."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from turnpost.games.contract import Suggestion
from turnpost.games.refusal import Refusal
from turnpost.games.ring.meaning import Meaning
from turnpost.games.ring.orders import explain
from turnpost.games.ring.orders.order_reader import OrderReader, Parsed, encode
from turnpost.games.ring.orders.refusal import Nonsense
from turnpost.games.ring.orders.suggest import likelihood, mending, reversals
from turnpost.games.ring.orders.syntax import parser
from turnpost.games.ring.orders.syntax.parser import END, SKIPPED, Lattice, Term, Way

MOST = 3
_NEEDS_A_FORCE = (
    *("GAIT", "PACE", "fly", "pursue", "ambush", "attack", "hold", "defend", "join"),
    *("guard", "patrol", "shadow", "follow", "escort", "meet", "merge"),
)
_BREADTHS = (  # the second only if the first finds nothing
    parser.Breadth(trails=6, slack=4.0, prefixes=24, beam=5.0, barred=_NEEDS_A_FORCE),
    parser.Breadth(trails=8, slack=6.0, prefixes=48, beam=9.0, barred=_NEEDS_A_FORCE),
)
_NAMED = ("NAME", "PLACE", "HEX", "COURSE")
_MOST_TRIED = 36  # ways of parsing a line

# Weights. Those with two parts grow by the second for each word of the line.
_HEAVIEST = 5.0, 0.55  # past this, nothing is suggested
_CHAT = 3.0, 0.25  # past this, a line that does not look like an order is none
_WITHIN = 2.4  # how much heavier than the first a later suggestion may be
_CLEAR, _CLOSE = 2.0, 1.2  # if so light a meaning is refused, only so close a rival may stand in
_A_GUESS, _ITS_NEXT_OPTION = 0.2, 0.45

# What a reading says for clarity's sake, and a suggestion need not pay for.
_WORDY = re.compile(r"any enemy (?=[A-Z])|any (?=[\w ,]+ enemy arm)")


class Candidate(NamedTuple):
    weight: float
    meanings: tuple[Meaning, ...]
    terms: Sequence[Term]


class Advice(NamedTuple):
    suggestions: tuple[Suggestion, ...]
    fault: str  # why the likeliest meaning cannot be ordered, if it cannot
    is_close: bool  # it took so little mending that the line is hardly chat


def advise(reader: OrderReader, text: str) -> Advice:
    length = len(reader.parsed(text).words)
    reader.effort.spend(150 * length)
    mended = [*mending.lattices(reader, text)]
    for breadth in _BREADTHS:
        ways = _ways(reader, mended, breadth)
        found, fault = _lightest(
            reader, reader.parsed(text), ways, _HEAVIEST[0] + _HEAVIEST[1] * length
        )
        if found or fault:
            break
    suggestions: dict[str, Suggestion] = {}
    for one in sorted(found, key=lambda one: one.weight):
        if len(suggestions) < MOST and (worded := _worded(reader, one.meanings)):
            left_out = _left_out(reader, text, one.terms, worded)
            suggestions.setdefault(worded, Suggestion(worded, left_out))
    is_close = bool(fault) or any(one.weight < _CHAT[0] + _CHAT[1] * length for one in found)
    return Advice(tuple(suggestions.values()), fault, is_close)


def _ways(reader: OrderReader, mended: list[Lattice], breadth: parser.Breadth) -> list[Way]:
    """The lightest first. Of those that say the same, only the lightest."""
    ways = [way for one in mended for way in parser.ways(one, breadth, reader.effort)[0]]
    found: dict[parser.Said, Way] = {}
    for way in sorted(ways, key=lambda way: way.weight):
        found.setdefault(parser.said(way.terms), way)
    return list(found.values())


def _lightest(
    reader: OrderReader, line: Parsed, ways: list[Way], limit: float
) -> tuple[list[Candidate], str]:
    """With why the likeliest meaning cannot be ordered, if it cannot."""
    found: list[Candidate] = []
    fault = ""
    for weight, terms in ways[:_MOST_TRIED]:
        if weight > limit or len({one.meanings for one in found if one.weight <= weight}) >= MOST:
            break
        try:
            made = _candidates(reader, weight, terms)
            found += (one for one in made if not reversals.is_reversed(line, terms, one.meanings))
            limit = min([limit, *(one.weight + _WITHIN for one in found)])
        except Refusal as refusal:
            if not (found or isinstance(refusal, Nonsense) or weight > _CLEAR):
                fault, limit = fault or str(refusal), min(limit, weight + _CLOSE)
    return found, fault


def _candidates(reader: OrderReader, weight: float, terms: Sequence[Term]) -> list[Candidate]:
    """One way of parsing a line, which may make several orders. Each guess is varied in turn."""
    orders = [list(run) for ends, run in groupby(terms, lambda t: t.terminal == END) if not ends]
    readings = [list(_guesses(reader, order)) for order in orders]
    weight += sum(options[0][0] for options in readings)
    first = [options[0][1] for options in readings]
    return [Candidate(weight, tuple(first), terms)] + [
        Candidate(weight + more - options[0][0], (*first[:n], meaning, *first[n + 1 :]), terms)
        for n, options in enumerate(readings)
        for more, meaning in options[1:]
    ]


def _guesses(reader: OrderReader, terms: Sequence[Term]) -> Iterator[tuple[float, Meaning]]:
    """Raises `Refusal` if no guess makes an order."""
    tried: list[tuple[int, ...]] = [()]
    faults: list[Refusal] = []
    for choices in tried:
        options: list[int] = []
        try:
            meaning, scene = reader.understand(terms, guesses=(choices, options))
            weight = _A_GUESS * len(options) + _ITS_NEXT_OPTION * sum(choices)
            yield weight + likelihood.against(scene, meaning), meaning
        except Refusal as fault:
            faults.append(fault)
        if not choices:
            tried += [(*[0] * n, k) for n, count in enumerate(options[:3]) for k in range(1, count)]
    if len(faults) == len(tried):
        raise faults[0]


def _worded(reader: OrderReader, meanings: Sequence[Meaning]) -> str:
    """Each order's reading, less any words that it need not pay for. Empty if one would not be
    entered as just that."""
    lines = []
    for meaning in meanings:
        reading = explain.reading(reader.roster.rules, meaning).removesuffix(".")
        texts = dict.fromkeys((_WORDY.sub("", reading), reading))
        lines.append(next((text for text in texts if _means(reader, text, meaning)), ""))
    return "\n".join(dict.fromkeys(lines)) if all(lines) else ""


def _means(reader: OrderReader, text: str, meaning: Meaning) -> bool:
    try:
        return reader.read(text).meaning == encode(meaning)
    except Refusal:
        return False


def _left_out(reader: OrderReader, text: str, terms: Sequence[Term], worded: str) -> str:
    """Each run of words that were dropped, or are a name that came to nothing."""

    def is_lost(term: Term) -> bool:
        names = term.value if term.terminal == "NAME" else (term.value,)
        return term.terminal in _NAMED and any(name not in worded for name in names)

    row, runs = reader.parsed(text).words, []
    in_order = sorted((term for term in terms if term.end > term.start), key=lambda t: t.start)
    for idle, run in groupby(in_order, lambda term: term.terminal == SKIPPED or is_lost(term)):
        if idle and (lost := [term for term in run if term.value]):
            first = row[lost[0].start - row[lost[0].start].joined]  # all of "don't"
            runs.append(text[first.start : row[lost[-1].end - 1].end])
    return " ... ".join(runs)
