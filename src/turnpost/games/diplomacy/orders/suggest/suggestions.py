"""What a refused line may have meant: the best `guesses` of it whole, or of it cut up."""

import re
from collections.abc import Iterator

from turnpost.games.contract import Suggestion
from turnpost.games.diplomacy.orders.dialect import Dialect, T, meanings_of
from turnpost.games.diplomacy.orders.suggest import cues
from turnpost.games.diplomacy.orders.suggest.guesses import MARGIN, NO_VERB, Clause, Guess
from turnpost.text import fold

MOST = 3

_CLAUSE = re.compile(r"[,;&]|\.\s|\s(?:and|while|but)\s", re.IGNORECASE)


def offer(dialect: Dialect[T], orders: tuple[T, ...], left_out: str = "") -> Suggestion | None:
    """These legal orders, if their text reads back as just that."""
    text = "\n".join(map(dialect.write, orders))
    return Suggestion(text, left_out) if meanings_of(dialect, text) == [orders] else None


def suggest(dialect: Dialect[T], text: str, parsed: bool) -> tuple[Suggestion, ...]:
    """A line that `parsed` has said what it means, and only its names are in doubt."""
    guesses = Clause(dialect, text, parsed).guesses()
    if not parsed and (not guesses or guesses[0].penalty or guesses[0].left_out):
        guesses = sorted(
            [*_without_asides(dialect, text), *_by_clause(dialect, text), *guesses],
            key=lambda guess: guess.penalty,
        )
    best: dict[frozenset[T], Suggestion] = {}
    for guess in guesses:
        if len(best) == MOST or guess.penalty > guesses[0].penalty + MARGIN:
            break
        if made := offer(dialect, guess.orders, guess.left_out):
            best.setdefault(frozenset(guess.orders), made)
    return tuple(best.values())


def _without_asides(dialect: Dialect[T], text: str) -> Iterator[Guess[T]]:
    """The line without what it has in brackets, unless that may be a condition."""
    asides = " ".join(cues.ASIDE.findall(text))
    if asides and cues.CONDITIONS.isdisjoint(fold(asides).split()):
        for orders in meanings_of(dialect, bare := cues.ASIDE.sub(" ", text)):
            yield Guess(0, orders, bare, asides)


def _by_clause(dialect: Dialect[T], text: str) -> Iterator[Guess[T]]:
    """The line as several orders, if every clause of it makes one."""
    clauses = [clause for clause in _CLAUSE.split(text) if fold(clause)]
    firsts = []
    for clause in clauses if len(clauses) > 1 else ():
        guesses = Clause(dialect, clause, parsed=False).guesses()
        if not guesses or guesses[0].penalty >= NO_VERB:
            return
        firsts.append(guesses[0])
    together = "\n".join(guess.text for guess in firsts)
    left_out = " … ".join(guess.left_out for guess in firsts if guess.left_out)
    for orders in meanings_of(dialect, together) if firsts else ():
        yield Guess(sum(guess.penalty for guess in firsts), orders, together, left_out)
