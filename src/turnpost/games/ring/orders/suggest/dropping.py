"""Words that a suggestion may do without, each at a weight that goes by what it could have told."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import Any

from turnpost.games.ring.orders.suggest.phrasebook import FILLER, STEALTH, Gloss, Phrasebook
from turnpost.games.ring.orders.syntax.lexicon import NAMES, VERBS
from turnpost.games.ring.orders.syntax.parser import SKIPPED, Edge, Term
from turnpost.games.ring.orders.syntax.words import Word

_MARK, _FILLER, _WORD, _LOOSE_VERB, _VERB, _NAME, _LIMIT = 0.2, 0.3, 1.1, 1.8, 2.6, 4.5, 6.0
_STOP = 0.6  # a colon, which mostly ends the address
_AS_A_CLAUSE = 0.7  # a whole clause is likelier to be an aside than as many words here and there
_AS_A_FLOURISH = 0.3  # the more so if it has a strange word and no verb of the language
_AN_ASIDE, _A_SENTENCE = 1.6, 3.6  # whatever they name
_SURE, _LIKELY = 0.2, 1.0  # the most that an edge may weigh, to count as what its words mean
_TELLING = NAMES | {"NUMBER", "DIRECTION", "SIDE", "CARD_NAME", "SIZE", "SHARE"}
_DOING = VERBS | {"STATE", "EVENT", "spotted", "MEASURE", "AWAY", "otherwise", "standing"}
_DOING |= {"FORM", "prisoners", "points", "hexes", "RELATION"}


def edges(
    row: Sequence[Word], said: list[Edge], glosses: list[Gloss], book: Phrasebook
) -> Iterator[Edge]:
    weights = _weights(row, said, book)
    named = {edge.terms[0].start for edge in said if edge.terms[0].terminal in NAMES}
    telling = {at for at, word in enumerate(row) if word.text in book.denials}
    telling |= {
        t.start for (t, *_), _, w in said if w < _SURE and t.terminal in {*_TELLING, "RELATION"}
    }
    for start, end, text, weight in glosses:
        leads = row[end - 1].text in ("to", "for") and end == start + 1 and end in named
        if text in (FILLER, STEALTH) and not leads:
            tells = text == FILLER and not telling.isdisjoint(range(start, end))
            yield dropped(start, end, weight + _FILLER, reported=tells)
            if end == start + 1 and not weight:
                weights[start] = min(weights[start], _FILLER)
    for at, word in enumerate(row):
        if word.text not in book.denials:
            slight = _STOP if word.is_mark else _MARK
            yield dropped(at, at + 1, weights[at], reported=weights[at] > slight)
    spans = (*((e.terms[0].start, e.end) for e in said), *(gloss[:2] for gloss in glosses))
    known = {at for start, end in spans for at in range(start, end)}
    verbs = {t.start for (t, *_), _, weight in said if weight < _SURE and t.terminal in VERBS}
    labels = {at for at, word in enumerate(row) if word.text[-1].isdigit()}
    for clause in _clauses(row, book):
        limits = any(row[at].text in book.limits for at in clause)
        idle = not (known.issuperset(clause) or verbs.intersection(clause) or limits)
        share = _AS_A_FLOURISH if idle else _AS_A_CLAUSE
        weight = sum(weights[at] * (_AS_A_CLAUSE if at in labels else share) for at in clause)
        if row[clause.start].text in book.denials and (verbs | named).isdisjoint(clause):
            weight -= share * (_LIMIT - _WORD)  # it denies nothing of the game: "I don't need it"
        yield dropped(clause.start, clause.stop, _FILLER + weight, reported=True)
    yield from _asides(row, said, book)
    for at in set(range(len(row))) - known:  # "they take up their axes and march"
        if not row[at].is_mark and row[at + 1 :] and row[at + 1].text in ("and", "then", ","):
            for start in range(at - 1, max(at - 4, 0), -1):
                if row[start].is_mark or weights[start] >= _NAME or start in telling:
                    break
                yield dropped(start, at + 2, _AN_ASIDE + _MARK * (at - start), reported=True)


def _asides(row: Sequence[Word], said: list[Edge], book: Phrasebook) -> Iterator[Edge]:
    """A whole sentence. A reason, up to a mark or of one name: "Merry rather than Sam goes"."""
    stops = [-1, *(at for at, word in enumerate(row) if word.text in ";:"), len(row)]
    for last, end in pairwise(stops):  # "The Ring must go to Mordor: Frodo creeps east"
        if end - last > 4 and book.limits.isdisjoint(word.text for word in row[last + 1 : end]):
            yield dropped(last + 1, end, _A_SENTENCE, reported=True)
    texts = tuple(word.text for word in row)
    names = {edge.terms[0].start: edge.end for edge in said if edge.terms[0].terminal in NAMES}
    for at, length in product(range(len(row)), (1, 2, 3)):
        if texts[at : at + length] in book.asides:
            end = next((n for n in range(at, len(row)) if row[n].is_mark), len(row))
            for stop in {end, names.get(at + length, end)}:
                yield dropped(at, stop, _AN_ASIDE, reported=True)


def dropped(start: int, end: int, weight: float, reported: bool) -> Edge:
    return Edge((Term(SKIPPED, reported, start, end),), end, weight)


def _clauses(row: Sequence[Word], book: Phrasebook) -> Iterator[range]:
    """From a mark, or a word such as "because", up to the next mark."""
    end = len(row)
    for at, word in reversed(list(enumerate(row))):
        if word.is_mark:
            end = at
        elif word.text in book.denials or (
            end > at + 1
            and (not at or row[at - 1].is_mark or word.text in book.openers | book.limits)
        ):
            yield range(at, end)


def _weights(row: Sequence[Word], said: list[Edge], book: Phrasebook) -> list[float]:
    weights = [_STOP if word.text == ":" else _MARK if word.is_mark else _WORD for word in row]
    numbers = {t.value: t.start for (t, *_), _, _ in said if t.terminal == "NUMBER"}
    twice_named = [  # a card by its name, where its number is given too
        range(term.start, end)
        for (term, *_), end, _ in said
        if term.terminal == "CARD_NAME" and not numbers.keys().isdisjoint(term.value)
    ]
    first_said: dict[Any, int] = {}
    for (term, *more), end, weight in said:
        sure = weight < _SURE
        if weight >= _LIKELY:
            continue
        if term.terminal in ("interrupt", "rumor"):
            heaviest = _NAME if sure or end - term.start > 1 else _VERB
        elif term.terminal in _TELLING and not more:
            again = first_said.setdefault(term.value, term.start) < term.start
            heaviest = _WORD if again else _NAME if sure else _VERB
        elif term.terminal in _DOING:
            heaviest = _VERB if sure else _LOOSE_VERB
        else:
            continue
        for at in range(term.start, end):
            weights[at] = max(weights[at], heaviest / (end - term.start))
    for at in (at for card in twice_named for at in card):
        weights[at] = _MARK
    for at, word in enumerate(row[:-1]):
        if word.text in ("and", "but") and weights[at + 1] < _NAME:
            weights[at] = _MARK
        if word.text in book.denials or word.text in book.limits:
            in_turn = word.text == "after" and row[at + 1].text.endswith("ing")
            weights[at] = _MARK if in_turn and (not at or row[at - 1].is_mark) else _LIMIT
        if word.text == "only" and (
            at + 1 in first_said.values() or row[at + 1].is_mark
        ):  # "only Sam"
            weights[at] = _WORD
    return weights
