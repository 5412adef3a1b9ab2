"""The parse tree of an order."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple


class Tree(NamedTuple):
    """A rule or a terminal of the grammar, and the words that it covers."""

    name: str  # a quoted word keeps its opening quote, so that "fly" and the rule fly differ
    start: int
    end: int
    children: tuple[Tree, ...] = ()
    value: Any = None

    def get(self, *names: str) -> Tree | None:
        for child in self.children:
            if child.name in names:
                return child
        return None

    def one(self, *names: str) -> Tree:
        """A child that the grammar promises."""
        return self.all(*names)[0]

    def all(self, *names: str) -> list[Tree]:
        return [child for child in self.children if child.name in names]

    def values(self, *names: str) -> list[Any]:
        return [child.value for child in self.children if child.name in names]

    def value_of(self, *names: str) -> Any:
        child = self.get(*names)
        return child.value if child else None

    def word(self, *words: str) -> Tree | None:
        return self.get(*[f'"{word}' for word in words])

    def find(self, *names: str) -> Iterator[Tree]:
        """Descendants at any depth, in the order written."""
        waiting = list(reversed(self.children))  # no recursion, which is slower
        while waiting:
            node = waiting.pop()
            if node.name in names:
                yield node
            if node.children:
                waiting += node.children[::-1]

    def names(self) -> set[str]:
        """Of all its descendants."""
        nodes = list(self.children)
        for node in nodes:
            nodes += node.children
        return {node.name for node in nodes}

    def leaves(self) -> Iterator[Tree]:
        for child in self.children:
            if child.children:
                yield from child.leaves()
            else:
                yield child
