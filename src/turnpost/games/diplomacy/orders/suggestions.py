"""What a refused line may have meant: the best `ideas` of it whole, or of it cut up."""

import re
from collections.abc import Iterator

from turnpost.games.contract import Suggestion
from turnpost.games.diplomacy.orders import cues
from turnpost.games.diplomacy.orders.dialect import Dialect, T
from turnpost.games.diplomacy.orders.ideas import MARGIN, NO_VERB, Clause, Idea, meanings_of
from turnpost.games.diplomacy.orders.remarks import ASIDE
from turnpost.text import fold

MOST = 3

_CLAUSE = re.compile(r"[,;&]|\.\s|\s(?:and|while|but)\s", re.IGNORECASE)


def offer(dialect: Dialect[T], orders: tuple[T, ...], left_out: str = "") -> Suggestion | None:
    """These legal orders, if their text reads back as just that."""
    text = "\n".join(map(dialect.write, orders))
    return Suggestion(text, left_out) if meanings_of(dialect, text) == [orders] else None


def suggest(dialect: Dialect[T], text: str, parsed: bool) -> tuple[Suggestion, ...]:
    """A line that `parsed` has said what it means, and only its names are in doubt."""
    ideas = Clause(dialect, text, parsed).ideas()
    if not parsed and (not ideas or ideas[0].penalty or ideas[0].left_out):
        ideas = sorted(
            [*_without_asides(dialect, text), *_by_clause(dialect, text), *ideas],
            key=lambda idea: idea.penalty,
        )
    best: dict[frozenset[T], Suggestion] = {}
    for idea in ideas:
        if len(best) == MOST or idea.penalty > ideas[0].penalty + MARGIN:
            break
        if made := offer(dialect, idea.orders, idea.left_out):
            best.setdefault(frozenset(idea.orders), made)
    return tuple(best.values())


def _without_asides(dialect: Dialect[T], text: str) -> Iterator[Idea[T]]:
    """The line without what it has in brackets, unless that may be a condition."""
    asides = " ".join(ASIDE.findall(text))
    if asides and cues.CONDITIONS.isdisjoint(fold(asides).split()):
        for orders in meanings_of(dialect, bare := ASIDE.sub(" ", text)):
            yield Idea(0, orders, bare, asides)


def _by_clause(dialect: Dialect[T], text: str) -> Iterator[Idea[T]]:
    """The line as several orders, if every clause of it makes one."""
    clauses = [clause for clause in _CLAUSE.split(text) if fold(clause)]
    firsts = []
    for clause in clauses if len(clauses) > 1 else ():
        ideas = Clause(dialect, clause, parsed=False).ideas()
        if not ideas or ideas[0].penalty >= NO_VERB:
            return
        firsts.append(ideas[0])
    together = "\n".join(idea.text for idea in firsts)
    left_out = " … ".join(idea.left_out for idea in firsts if idea.left_out)
    for orders in meanings_of(dialect, together) if firsts else ():
        yield Idea(sum(idea.penalty for idea in firsts), orders, together, left_out)
