"""Runs grammars/diplomacy.lark.

Orders come in few shapes: `A Par-Bur` and `A Mun-Ruh` are the same terminals in the same order.
So Lark parses a shape once, into a plan that says which word is which part of the order.
"""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

from lark import Lark, Token, Tree, UnexpectedToken

from turnpost.resources import GRAMMARS

FILE = "diplomacy.lark"

Where = tuple[int, int]  # the word that is a place, and the word that is its coast
ABSENT = -1


class Plan(NamedTuple):
    verb: Any
    at: Where
    kind: int
    to: Where
    other: Where
    other_kind: int
    way: Any
    through: tuple[int, ...]


class Stuck(NamedTuple):
    word: int  # the first that does not fit; one past the last if the order stops short
    expected: frozenset[str]


@cache
def parser(file: str = FILE) -> Lark:
    text = (GRAMMARS / file).read_text(encoding="utf-8")
    return Lark(text, start="order", parser="lalr", lexer="basic", import_paths=[str(GRAMMARS)])


@cache
def _keywords(file: str) -> re.Pattern[str]:
    terminals = parser(file).terminals
    return re.compile("|".join(f"(?P<{t.name}>{t.pattern.to_regexp()})" for t in terminals))


def terminal(word: str, file: str = FILE) -> str | None:
    found = _keywords(file).fullmatch(word)
    return found.lastgroup if found else None


def parse(shape: tuple[str, ...], file: str = FILE) -> Tree[Token] | Stuck:
    """Each token's `start_pos` is the number of its word."""
    parsing = parser(file).parse_interactive()
    fed = 0
    try:
        for name in shape:
            parsing.feed_token(Token(name, "", start_pos=fed))
            fed += 1
        tree: Tree[Token] = parsing.feed_token(Token("$END", ""))
    except UnexpectedToken as error:
        return Stuck(fed, frozenset(error.expected))
    return tree


@lru_cache(maxsize=4096)
def plan(shape: tuple[str, ...]) -> Plan | Stuck:
    tree = parse(shape)
    if isinstance(tree, Stuck):
        return tree
    parts = {str(part.data): part for part in tree.children if isinstance(part, Tree)}
    unit, other = parts.get("unit") or parts.get("site"), parts.get("other")
    through = tuple(sorted(_word(part, "PLACE") for part in tree.find_data("through")))
    return Plan(
        verb=str(tree.data),
        at=_where(unit),
        kind=_word(tree if "site" in parts else unit, "ARMY", "FLEET"),
        to=_where(parts.get("to")),
        other=_where(other),
        other_kind=_word(other, "ARMY", "FLEET"),
        way="land" if "by_land" in parts else "convoy" if through or "by_convoy" in parts else "",
        through=through,
    )


def _where(part: Tree[Token] | None) -> Where:
    return _word(part, "PLACE"), _word(part, "SIDE")


def _word(part: Tree[Token] | None, *terminals: str) -> int:
    tokens = part.scan_values(lambda token: token.type in terminals) if part else ()  # type: ignore[union-attr]
    return max((token.start_pos or 0 for token in tokens), default=ABSENT)
