"""From a player's words to orders as written. grammars/downfall.lark has their forms."""

import re
from collections.abc import Iterator
from copy import copy
from functools import lru_cache

from lark import Token, Tree

from turnpost.games.diplomacy.orders import grammar
from turnpost.games.diplomacy.orders.grammar import Stuck
from turnpost.games.diplomacy.orders.words import Word
from turnpost.games.downfall.ids import NAMES
from turnpost.games.downfall.order import ACTIONS, FigureOrder
from turnpost.games.downfall.orders import advice, meaning
from turnpost.games.downfall.orders.words import GRAMMAR, lexicon, spellings
from turnpost.games.downfall.state import Step
from turnpost.games.downfall.world_map import WorldMap
from turnpost.games.lines import LONGEST_ORDER
from turnpost.games.refusal import Refusal, need
from turnpost.games.work_budget import Effort
from turnpost.text import listed

Reading = tuple[str, FigureOrder | str]  # some text, and its order or why it is none

_KEYWORDS = ("army", "fleet", "hold", "support", "retreat", "disband", "build", "gather", *NAMES)
_STOP = re.compile(r";(?! *(?:then|else|otherwise|if (?:it|that) fails)\b)", re.IGNORECASE)
_PAUSE = re.compile(r",|(?<!\bmt)(?<!\b[nsew])\.\s", re.IGNORECASE)
_MOST_ANDS = 7


class Reader:
    def __init__(self, world: WorldMap) -> None:
        self.lexicon = lexicon(world)

    def counting(self, work: Effort) -> "Reader":
        counting = copy(self)
        counting.lexicon = self.lexicon.counting(work)
        return counting

    def line(self, text: str, step: Step = "move") -> list[Reading]:
        """Every order on a line. None is taken out of a list that is not wholly understood."""
        if len(text) > LONGEST_ORDER:
            return [(text, f"A line may have at most {LONGEST_ORDER} characters.")]
        readings: list[Reading] = []
        for part in filter(None, map(str.strip, _STOP.split(text))):
            try:
                readings += self._list(part, step)
            except Refusal as why:
                readings.append((part, str(why)))
        return readings or [(text, advice.FORMS[step])]

    def order(self, text: str) -> FigureOrder:
        first, *more = self.orders(text)
        need(not more, meaning.ONE_EACH)
        return first

    def orders(self, text: str, step: Step = "move") -> list[FigureOrder]:
        """One order, or several that "and" joins."""
        attempts = list(spellings(self.lexicon, text))
        for words in attempts:
            if orders := self.parse(words):
                return orders
        need(self.lexicon.hinting, advice.FORMS[step])
        raise Refusal(self._fault(max(attempts, key=self._progress), step))

    def parse(self, words: list[Word]) -> list[FigureOrder]:
        for parts in _clauses(words) if all(word.terminal for word in words) else ():
            trees = [self._tree(part) for part in parts]
            if all(isinstance(tree, Tree) for tree in trees):
                self.lexicon.spend(sum(60 + 15 * len(part) for part in parts))
                return _one_action_each(list(map(meaning.of, trees, parts)))  # type: ignore[arg-type]
        return []

    def _tree(self, words: list[Word]) -> Tree[Token] | Stuck:
        tree = _parse_shape(tuple(word.terminal for word in words))
        self.lexicon.spend(40 + len(words) + 10 * (tree.word if isinstance(tree, Stuck) else 0))
        return tree

    def _progress(self, words: list[Word]) -> int:
        stuck = self._tree(words)
        return stuck.word - len(words) if isinstance(stuck, Stuck) else 0

    def _list(self, text: str, step: Step) -> list[Reading]:
        try:
            return [(text, order) for order in self.orders(text, step)]
        except Refusal:
            pieces = [piece.strip() for piece in _PAUSE.split(text) if piece.strip()]
            if len(pieces) < 2:
                raise
        return [(piece, order) for piece in pieces for order in self.orders(piece, step)]

    def _fault(self, words: list[Word], step: Step) -> str:
        stuck = self._tree(words)
        assert isinstance(stuck, Stuck)
        forms = advice.for_topic(words) or advice.FORMS[step]
        unknown = [at for at, word in enumerate(words) if not word.terminal]
        at = min(unknown, key=lambda at: not advice.for_word(words[at]), default=stuck.word)
        if at == len(words):
            wanted = "A place should follow." if "PLACE" in stuck.expected else forms
            return f"The order stops short. {wanted}"
        word = words[at]
        if word.terminal:
            return f'"{word.text}" is out of place. {advice.for_word(word) or forms}'
        # Nearly any short word is like the code of some space, which may not be wanted there.
        fits = len(word.text) > 4 or (0 < at == stuck.word and "PLACE" in stuck.expected)
        meant = self.lexicon.guesses(words, at, _KEYWORDS) if fits else []
        hint = f"Did you mean {listed(meant, 'or')}?" if meant else forms
        return f'"{word.text[:40]}" is not understood. {advice.for_word(word) or hint}'


@lru_cache(maxsize=1024)
def _parse_shape(shape: tuple[str, ...]) -> Tree[Token] | Stuck:
    return grammar.parse(shape, GRAMMAR)


def _clauses(words: list[Word]) -> Iterator[list[list[Word]]]:
    """The order whole; then as "Frodo and Merry - Bree"; then as "F Umbar loads … and sails …"."""
    yield [words]
    verb = next((at for at, word in enumerate(words) if _is_verb(word)), 0)
    ands = [at for at, word in enumerate(words) if word.terminal == "_AND"]
    if not verb or not 0 < len(ands) <= _MOST_ANDS:
        return
    subject, predicate = words[:verb], words[verb:]
    if ands[0] < verb:
        yield [[*who, *predicate] for who in _subjects(subject)]
    for at in ands:
        if verb < at < len(words) - 1 and _is_verb(words[at + 1]):
            yield [words[:at], [*subject, *words[at + 1 :]]]


def _is_verb(word: Word) -> bool:
    return word.terminal.startswith("_") and word.terminal not in ("_AND", "_FROM", "_OF", "_RING")


def _subjects(words: list[Word]) -> list[list[Word]]:
    """Commas are not words, so each name begins another."""
    subjects: list[list[Word]] = [[]]
    for word in words:
        named = any(had.terminal in ("NAME", "PLACE") for had in subjects[-1])
        if word.terminal == "_AND" or (word.terminal == "NAME" and named):
            subjects.append([])
        if word.terminal != "_AND":
            subjects[-1].append(word)
    return subjects


def _one_action_each(orders: list[FigureOrder]) -> list[FigureOrder]:
    actors = [order.who for order in dict.fromkeys(orders) if order.verb in ACTIONS]
    need(len(actors) == len({*actors}), "Each of those takes a month. Order one of them now.")
    return list(dict.fromkeys(orders))
