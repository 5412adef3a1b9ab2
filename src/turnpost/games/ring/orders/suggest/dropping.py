"""Words that a suggestion may do without, each at a weight that goes by what it could have told."""

from collections.abc import Iterator, Sequence
from typing import Any

from turnpost.games.ring.orders.suggest.phrasebook import FILLER, STEALTH, Gloss, Phrasebook
from turnpost.games.ring.orders.syntax.lexicon import NAMES, VERBS
from turnpost.games.ring.orders.syntax.parser import Edge, Term
from turnpost.games.ring.orders.syntax.vocabulary import ASIDE
from turnpost.games.ring.orders.syntax.words import Word

DROPPED = "dropped"
"""The value of an aside whose words are reported as left out."""

_MARK, _FILLER, _WORD, _LOOSE_VERB, _VERB, _NAME, _LIMIT = 0.2, 0.3, 1.1, 1.8, 2.6, 4.5, 6.0
_AS_A_CLAUSE = 0.7  # a whole clause is likelier to be an aside than as many words here and there
_AS_FLOURISH = 0.3  # the more so if it has a strange word and no verb of the language
_TELLING = NAMES | {"NUMBER", "DIRECTION", "SIDE", "CARD_NAME", "SIZE", "SHARE"}
_DOING = VERBS | {
    "STATE",
    "EVENT",
    "spotted",
    "MEASURE",
    "FORM",
    "prisoners",
    "points",
    "hexes",
    "AWAY",
    "otherwise",
    "standing",
}
_SPLITS = (
    "and",
    "but",
    "because",
    "since",
    "so",
    "as",
    "while",
    "for",
    "to",
    "from",
    "with",
    "using",
)


def edges(
    row: Sequence[Word], said: list[Edge], glosses: list[Gloss], book: Phrasebook
) -> Iterator[Edge]:
    weights = _weights(row, said, book)
    named = {edge.terms[0].start for edge in said if edge.terms[0].terminal in NAMES}
    for start, end, text, weight in glosses:
        leads = row[start].text in ("to", "for") and end in named and end == start + 1
        if text in (FILLER, STEALTH) and not leads:
            yield _drop("", start, end, weight + _FILLER)
            weights[start] = (
                min(weights[start], _FILLER) if end == start + 1 and not weight else weights[start]
            )
    known = {
        at for at, word in enumerate(row) if word.text in book.words or not word.text.isalpha()
    }
    known |= {gloss.start for gloss in glosses if gloss.weight < 1.2}
    doing = {
        e.terms[0].start for e in said if e.weight < 0.2 and e.terms[0].terminal in (*VERBS, "IF")
    }
    for at, word in enumerate(row):
        if word.text not in book.denials:
            yield _drop(DROPPED if weights[at] > _MARK else "", at, at + 1, weights[at])
        begins = (
            not at or row[at - 1].is_mark or word.text in (*_SPLITS, *book.denials, *book.limits)
        )
        if begins and not word.is_mark:
            end = next(
                (n for n in range(at, len(row)) if row[n].is_mark and row[n].text != "'s"), len(row)
            )
            if end > at + 1 or word.text in book.denials:
                idle = not known.issuperset(range(at, end)) and doing.isdisjoint(range(at, end))
                share = _AS_FLOURISH if idle and word.text not in book.limits else _AS_A_CLAUSE
                yield _drop(DROPPED, at, end, 0.4 + share * sum(weights[at:end]))


def _drop(value: str, start: int, end: int, weight: float) -> Edge:
    return Edge((Term(ASIDE, value, start, end),), end, weight)


def _weights(row: Sequence[Word], said: list[Edge], book: Phrasebook) -> list[float]:
    weights = [_MARK if word.is_mark else _WORD for word in row]
    first_said: dict[Any, int] = {}
    for (term, *more), end, weight in said:
        sure = weight < 0.2
        if weight >= 1:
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
    for at, word in enumerate(row[:-1]):
        if word.text in ("and", "but") and weights[at + 1] < _NAME:
            weights[at] = _MARK
        if word.text in book.denials or word.text in book.limits:
            in_turn = word.text == "after" and row[at + 1].text.endswith("ing")
            weights[at] = _MARK if in_turn and (not at or row[at - 1].is_mark) else _LIMIT
    return weights
