"""Runs grammars/ring.lark.

A word may be any of several terminals, so an order is a lattice of them. Every way through it is
fed to Lark's LALR parser at once, and those that the grammar cannot take fall away.
"""

from __future__ import annotations

import os
import zlib
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cache
from math import inf
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from lark import Lark, Token, Tree, UnexpectedToken

from turnpost.games.work_budget import Effort
from turnpost.resources import GRAMMARS

END = "$END"
SKIPPED = "skipped"
"""Stands for a terminal where words are dropped. Its value is whether the writer is told."""

_A_FEED = 100  # steps of effort
_MOST_KEPT = 20_000  # prefixes, between letters


class Term(NamedTuple):
    """Some of an order's words, as one terminal. A quoted word is its own terminal and value."""

    terminal: str
    value: Any
    start: int
    end: int
    article: str = ""


class Edge(NamedTuple):
    terms: tuple[Term, ...]
    end: int
    weight: float


Lattice = list[list[Edge]]
"""For each word, the edges that begin at it."""

Said = tuple[tuple[str, Any], ...]


Trail = tuple[float, int, Any]
"""A way so far: its weight, a number for what it says, and its last terms after those before."""


@cache
def lark() -> Lark:
    """Its tables take longer to make than all the rest of `check`, so Lark keeps them on disk."""
    text = (GRAMMARS / "ring.lark").read_text(encoding="utf-8")
    kept: str | bool = False
    with suppress(OSError, RuntimeError):
        folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "turnpost"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        kept = str(folder / f"ring-{zlib.crc32(text.encode()):08x}.cache")
    options = {"keep_all_tokens": True, "maybe_placeholders": False, "cache": kept}
    return Lark(text, start="order", parser="lalr", lexer="basic", **options)


@cache
def quoted_words() -> dict[str, str]:
    """With Lark's name for each."""
    return {terminal.pattern.value: terminal.name for terminal in lark().terminals}


@cache
def _names() -> dict[str, str]:
    """Lark's name for every terminal."""
    used = {symbol.name for rule in lark().rules for symbol in rule.expansion if symbol.is_term}
    declared = used - set(quoted_words().values())
    return {name: name for name in (*declared, END)} | quoted_words()


def tree(terms: Sequence[Term]) -> Tree[Token]:
    """Each token's value is its term."""
    parsing, names = lark().parse_interactive(), _names()
    for term in terms:
        if term.terminal in names:
            token = Token(names[term.terminal], "")
            token.value = term
            parsing.feed_token(token)
    found: Tree[Token] = parsing.feed_token(Token(END, ""))
    return found


class Prefix:
    """The parser part-way through an order. All openings that leave it so share one of these."""

    def __init__(self, parsing: Any, kept: dict[tuple[int, ...], Prefix]) -> None:
        self._parsing, self.kept = parsing, kept
        self.expects = _expected(tuple(parsing.choices()))
        self._next: dict[str, Prefix | None] = {}

    def after(self, terminal: str) -> Prefix | None:
        """The terminal must be one that it `expects`, though LALR expects some that then fail."""
        if terminal not in self._next:
            parsing = self._parsing.copy(deepcopy_values=False)
            try:
                parsing.feed_token(Token(_names()[terminal], ""))
            except UnexpectedToken:
                self._next[terminal] = None
            else:
                states = tuple(parsing.parser_state.state_stack) + (-1,) * (terminal == END)
                if states not in self.kept:
                    self.kept[states] = Prefix(parsing, self.kept)
                self._next[terminal] = self.kept[states]
        return self._next[terminal]


@cache
def _expected(symbols: tuple[str, ...]) -> set[str]:
    return {terminal for terminal, name in _names().items() if name in symbols}


@cache
def first_prefix() -> Prefix:
    return Prefix(lark().parse_interactive(), {})


def _opening() -> Prefix:
    if len(first_prefix().kept) > _MOST_KEPT:
        first_prefix.cache_clear()
    return first_prefix()


class Breadth(NamedTuple):
    """How much of a lattice is searched."""

    trails: int  # kept for each prefix
    slack: float  # how much heavier than the lightest they may be
    prefixes: int  # kept at each word, the lightest first
    beam: float = inf  # how much heavier than the lightest at a word any may be
    barred: Collection[str] = ()  # terminals that no order may begin with


class Way(NamedTuple):
    weight: float
    terms: tuple[Term, ...]


def said(terms: Sequence[Term]) -> Said:
    """What a run of terms says, whichever words it was made from."""
    return tuple(term[:2] for term in terms if term.terminal != SKIPPED)


def ways(lattice: Lattice, breadth: Breadth, effort: Effort) -> tuple[list[Way], int]:
    """The ways through that parse, the lightest first, and the furthest word that any reached.

    A term that is no terminal of the grammar is passed over. After `END`, a new order begins.
    """
    opening, names = effort.once(0, _opening), _names()
    reached: list[dict[Prefix, list[Trail]]] = [{} for _ in range(len(lattice) + 1)]
    reached[0][opening] = [(0.0, 0, None)]
    lightest, numbers = [inf] * len(reached), dict[tuple[int, Said], int]()
    for at, edges in enumerate(lattice):
        if not reached[at]:
            continue
        edges = sorted(edges, key=itemgetter(2))
        fed = [(edge, [t.terminal for t in edge.terms if t.terminal in names]) for edge in edges]
        for prefix, trails in _lightest(reached[at], breadth):
            effort.spend(2 * len(fed) + 10)
            expects = (
                prefix.expects.difference(breadth.barred) if prefix is opening else prefix.expects
            )
            for (terms, end, weight), terminals in fed:
                if terminals and terminals[0] not in expects:
                    continue
                if (least := trails[0][0] + weight) > lightest[end] + breadth.beam:
                    continue
                if after := _after(prefix, terminals, opening, effort):
                    effort.spend(15 + 5 * len(trails))
                    lightest[end], says = min(lightest[end], least), said(terms)
                    there = reached[end].setdefault(after, [])
                    for so_far, old, before in trails:
                        new = numbers.setdefault((old, says), len(numbers) + 1) if says else old
                        there.append((so_far + weight, new, (before, terms)))
    ends = {p: trails for p, trails in reached[-1].items() if _after(p, [END], opening, effort)}
    found = (
        Way(one[0], _terms(one[2])) for _, trails in _lightest(ends, breadth) for one in trails
    )
    furthest = max(at for at, prefixes in enumerate(reached) if prefixes)
    return sorted(found, key=itemgetter(0)), furthest


def _after(prefix: Prefix, terminals: list[str], opening: Prefix, effort: Effort) -> Prefix | None:
    for name in terminals:
        if name not in prefix.expects:
            return None
        if (after := effort.once(_A_FEED, Prefix.after, prefix, name)) is None:
            return None
        prefix = opening if name == END else after
    return prefix


def _lightest(
    found: dict[Prefix, list[Trail]], breadth: Breadth
) -> list[tuple[Prefix, list[Trail]]]:
    for trails in found.values():
        if len(trails) > 1:
            trails.sort(key=itemgetter(0))
            most, distinct = trails[0][0] + breadth.slack, dict[int, Trail]()
            for one in trails:
                if one[0] > most or len(distinct) == breadth.trails:
                    break
                distinct.setdefault(one[1], one)
            trails[:] = distinct.values()
    return sorted(found.items(), key=lambda item: item[1][0][0])[: breadth.prefixes]


def _terms(chain: Any) -> tuple[Term, ...]:
    runs = []
    while chain:
        chain, terms = chain
        runs.append(terms)
    return tuple(term for terms in reversed(runs) for term in terms)
