"""Runs grammars/ring.lark over the phrases of an order.

Lark reads the grammar, but English is not LALR(1), and one word may be several terminals or part
of a longer phrase. So each rule becomes a function over a lattice of phrases, which gives every
place where the rule could end, with its best parse to there.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from turnpost.games.ring.orders.syntax import rulebook
from turnpost.games.ring.orders.syntax.tree import Tree

Lattice = Sequence[dict[str, list[Tree]]]
"""For each word, and for the end, the terminals that could begin there."""

Ends = dict[int, tuple[Tree, ...]]  # the preferred first


class Attempt:
    """One run over one order, perhaps `without` one of the rules."""

    def __init__(self, lattice: Lattice, without: str = "") -> None:
        self.lattice = lattice
        self.terminals = [frozenset(here) for here in lattice]
        self.known: dict[tuple[str, int], Ends] = {(without, at): {} for at in range(len(lattice))}
        self.reached = 0  # the first word that no reading could get past

    def whole(self, finishes: Sequence[int]) -> Tree | None:
        """The best reading that ends at one of these places."""
        ends = grammar().order.match(self, 0)
        return next((ends[end][0] for end in finishes if end in ends), None)


class Pattern:
    def __init__(
        self, match: Callable[[Attempt, int], Ends], first: frozenset[str], optional: bool = False
    ) -> None:
        self.match = match
        self.first = first  # the terminals that it can begin with
        self.optional = optional


class Grammar:
    def __init__(self, rules: dict[str, rulebook.Part]) -> None:
        self._bodies = rules
        self._rules: dict[str, Pattern] = {}
        self.words: set[str] = set()  # all that stand in quotes
        self.order = self._compile("order")

    def _compile(self, part: rulebook.Part) -> Pattern:
        if isinstance(part, str):
            return self._rule(part) if part in self._bodies else self._terminal(part)
        sign, parts = part[0], [self._compile(inner) for inner in part[1:]]
        if sign in "| ":
            return _choice(parts) if sign == "|" else _sequence(parts)
        if sign == "?":
            return _maybe(parts[0])
        return _repeat(parts[0]) if sign == "*" else _sequence([parts[0], _repeat(parts[0])])

    def _rule(self, name: str) -> Pattern:
        """No rule may contain itself, so no order can nest deeper than the grammar does."""
        if name not in self._rules:
            body = self._bodies[name]
            _, label, body = body if body[0] == "=" else ("=", name, body)
            self._rules[name] = _rule(name, label, self._compile(body))
        return self._rules[name]

    def _terminal(self, name: str) -> Pattern:
        if name.startswith('"'):
            self.words.add(name[1:])
        return _terminal(name)


@cache
def grammar() -> Grammar:
    return Grammar(rulebook.rules())


def _terminal(name: str) -> Pattern:
    def match(attempt: Attempt, at: int) -> Ends:
        ends: Ends = {}
        for leaf in attempt.lattice[at].get(name, ()):
            if leaf.end not in ends:
                ends[leaf.end] = (leaf,)
                if leaf.end > attempt.reached:
                    attempt.reached = leaf.end
        return ends

    return Pattern(match, frozenset([name]))


def _rule(name: str, label: str, body: Pattern) -> Pattern:
    inline = name.startswith("_")

    def match(attempt: Attempt, at: int) -> Ends:
        ends = attempt.known.get((name, at))
        if ends is None:
            ends = body.match(attempt, at)
            if ends and not inline:
                ends = {end: (Tree(label, of[0].start, end, of),) for end, of in ends.items()}
            attempt.known[name, at] = ends
        return ends

    return Pattern(match, body.first, body.optional)


def _choice(options: list[Pattern]) -> Pattern:
    @lru_cache(maxsize=256)
    def possible(here: frozenset[str]) -> list[Pattern]:
        return [one for one in options if one.optional or not here.isdisjoint(one.first)]

    def match(attempt: Attempt, at: int) -> Ends:
        ends: Ends = {}
        for option in possible(attempt.terminals[at]):
            for end, found in option.match(attempt, at).items():
                ends.setdefault(end, found)
        return ends

    first = frozenset().union(*(option.first for option in options))
    return Pattern(match, first, any(option.optional for option in options))


def _sequence(parts: list[Pattern]) -> Pattern:
    def match(attempt: Attempt, at: int) -> Ends:
        ends: Ends = {at: ()}
        terminals = attempt.terminals
        for part in parts:
            before, ends = ends, {}
            for middle, found in before.items():
                if not part.first.isdisjoint(terminals[middle]):
                    for end, more in part.match(attempt, middle).items():
                        if end not in ends:
                            ends[end] = found + more
                elif part.optional and middle not in ends:
                    ends[middle] = found
            if not ends:
                break
        return ends

    needed = next((n for n, part in enumerate(parts) if not part.optional), len(parts))
    first = frozenset().union(*(part.first for part in parts[: needed + 1]))
    return Pattern(match, first, needed == len(parts))


def _maybe(part: Pattern) -> Pattern:
    return Pattern(lambda attempt, at: {**part.match(attempt, at), at: ()}, part.first, True)


def _repeat(part: Pattern) -> Pattern:
    def match(attempt: Attempt, at: int) -> Ends:
        ends: Ends = {}
        seen: set[int] = set()
        waiting: list[tuple[int, tuple[Tree, ...], bool]] = [(at, (), False)]
        while waiting:
            here, found, explored = waiting.pop()
            if explored:
                ends[here] = found
            elif here not in seen:
                seen.add(here)
                waiting.append((here, found, True))
                if not part.first.isdisjoint(attempt.terminals[here]):
                    further = reversed(part.match(attempt, here).items())
                    waiting += [(end, found + more, False) for end, more in further]
        return ends

    return Pattern(match, part.first, True)
