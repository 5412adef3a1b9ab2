"""Runs grammars/ring.lark.

A word may be any of several terminals, so an order is a lattice of them. Every way through it is
fed to Lark's LALR parser at once, and those that the grammar cannot take fall away.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from lark import Lark, Token, Tree, UnexpectedToken

from turnpost.games.ring.orders.effort import Effort
from turnpost.resources import GRAMMARS

END = "$END"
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

Trail = tuple[Any, Edge] | None
"""The last edge taken, after the trail before it."""


@cache
def lark() -> Lark:
    """Its tables take longer to make than all the rest of `check`, so Lark keeps them on disk."""
    kept: str | bool = False
    with suppress(OSError, RuntimeError):
        folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "turnpost"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        kept = str(folder / "ring.lark.cache")
    text = (GRAMMARS / "ring.lark").read_text(encoding="utf-8")
    options = {"keep_all_tokens": True, "maybe_placeholders": False, "cache": kept}
    return Lark(text, start="order", parser="lalr", lexer="basic", **options)


@cache
def quoted_words() -> dict[str, str]:
    """With Lark's name for each."""
    return {terminal.pattern.value: terminal.name for terminal in lark().terminals}


def tree(terms: Sequence[Term]) -> Tree[Token]:
    """Each token's value is its term."""
    parsing, names = lark().parse_interactive(), quoted_words()
    for term in terms:
        token = Token(names.get(term.terminal, term.terminal), "")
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
                parsing.feed_token(Token(quoted_words().get(terminal, terminal), ""))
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
    return {_terminals()[name] for name in symbols if name in _terminals()}


@cache
def _terminals() -> dict[str, str]:
    """By Lark's names for them."""
    used = {symbol.name for rule in lark().rules for symbol in rule.expansion if symbol.is_term}
    return {name: name for name in (*used, END)} | {v: k for k, v in quoted_words().items()}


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
    beam: float = float("inf")  # how much heavier than the lightest at a word any may be


class Way(NamedTuple):
    weight: float
    terms: tuple[Term, ...]


def ways(lattice: Lattice, breadth: Breadth, effort: Effort) -> tuple[list[Way], int]:
    """The ways through that parse, the lightest first, and the furthest word that any reached.

    A term that is no terminal of the grammar is passed over. After `END`, a new order begins.
    """
    opening, terminals = effort.once(0, _opening), set(_terminals().values())
    reached: list[dict[Prefix, list[tuple[float, Trail]]]] = [{} for _ in range(len(lattice) + 1)]
    reached[0][opening] = [(0.0, None)]
    lightest, furthest = [float("inf")] * len(reached), 0
    for at, edges in enumerate(lattice):
        if not reached[at]:
            continue
        furthest = at
        edges = sorted(edges, key=lambda edge: edge.weight)
        fed = [(e, [t.terminal for t in e.terms if t.terminal in terminals]) for e in edges]
        for prefix, trails in _lightest(reached[at], breadth):
            effort.spend(len(fed))
            for edge, names in fed:
                if names and names[0] not in prefix.expects:
                    continue
                least = trails[0][0] + edge.weight
                if least > lightest[edge.end] + breadth.beam:
                    continue
                if after := _after(prefix, names, opening, effort):
                    effort.spend(4 * len(trails))
                    lightest[edge.end] = min(lightest[edge.end], least)
                    there = reached[edge.end].setdefault(after, [])
                    there += [(weight + edge.weight, (trail, edge)) for weight, trail in trails]
    ends = {p: trails for p, trails in reached[-1].items() if _after(p, [END], opening, effort)}
    found = [one for _, trails in _lightest(ends, breadth) for one in trails]
    found.sort(key=lambda one: one[0])
    furthest = len(lattice) if reached[-1] else furthest
    return [Way(weight, _terms(trail)) for weight, trail in found], furthest


def _after(prefix: Prefix, names: list[str], opening: Prefix, effort: Effort) -> Prefix | None:
    for name in names:
        if name not in prefix.expects:
            return None
        if (after := effort.once(_A_FEED, Prefix.after, prefix, name)) is None:
            return None
        prefix = opening if name == END else after
    return prefix


def _lightest(
    found: dict[Prefix, list[tuple[float, Trail]]], breadth: Breadth
) -> list[tuple[Prefix, list[tuple[float, Trail]]]]:
    for trails in found.values():
        if len(trails) > 1:
            trails.sort(key=lambda one: one[0])
            most = trails[0][0] + breadth.slack
            trails[:] = [one for one in trails[: breadth.trails] if one[0] <= most]
    return sorted(found.items(), key=lambda item: item[1][0][0])[: breadth.prefixes]


def _terms(trail: Trail) -> tuple[Term, ...]:
    edges: list[Edge] = []
    while trail:
        trail, edge = trail
        edges.append(edge)
    return tuple(term for edge in reversed(edges) for term in edge.terms)
