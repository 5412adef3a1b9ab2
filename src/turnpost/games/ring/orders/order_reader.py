"""One order, from its text to its meaning, price and reading."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import msgspec

from turnpost.games.contract import Order
from turnpost.games.refusal import Refusal
from turnpost.games.ring.meaning import Meaning, Pick
from turnpost.games.ring.orders import explain, legality, price, sense
from turnpost.games.ring.orders.position import checks
from turnpost.games.ring.orders.refusal import Doubt, Nonsense, Unread
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.orders.sense import travel_first
from turnpost.games.ring.orders.sense.scene import Guesses, Scene
from turnpost.games.ring.orders.syntax import lexicon, parser, words
from turnpost.games.ring.orders.syntax.parser import Term
from turnpost.games.work_budget import Effort

FOR_A_LETTER = 2_000_000  # steps of `Effort`: benchmarks/orders.py has the worst cases

FOR_GM = re.compile(
    r"[\s*_]*(?:(?:to|for) (?:the )?)?(?:gm|gamesmaster)[\s*_]*[:\u2013\u2014-]", re.IGNORECASE
)

_TIES = parser.Breadth(trails=9, slack=0.001, prefixes=1000)
_DECODER = msgspec.json.Decoder(Meaning)
_TWO_WAYS = "That can be read in more than one way."


class Parsed(NamedTuple):
    words: list[words.Word]
    terms: list[Term]  # every phrase that is in it
    ways: list[tuple[Term, ...]]  # the best that parse
    reached: int  # the first word that no way could get past


class Understood(NamedTuple):
    meaning: Meaning
    scene: Scene


def encode(meaning: Meaning) -> str:
    """Twice over, so that equal meanings give equal text: msgspec knows a default by identity."""
    return msgspec.json.encode(_DECODER.decode(msgspec.json.encode(meaning))).decode()


def meaning_of(order: Order) -> Meaning | None:
    return _DECODER.decode(order.meaning) if order.meaning else None


class OrderReader:
    """Reads orders against one view, until its effort is spent."""

    def __init__(self, roster: Roster, effort: Effort) -> None:
        self.roster, self.effort = roster, effort
        self._parsed: dict[str, Parsed] = {}

    @cached_property
    def lexicon(self) -> lexicon.Lexicon:
        return lexicon.lexicon_for(self.roster.rules)

    def parsed(self, text: str) -> Parsed:
        if text not in self._parsed:
            row = words.split(text)
            self.effort.spend(200 + 80 * len(row))
            terms = self.lexicon.terms(row)
            ways, reached = parser.ways(lexicon.lattice(terms, len(row)), _TIES, self.effort)
            best = [way.terms for way in ways if way.weight <= ways[0].weight + _TIES.slack]
            self._parsed[text] = Parsed(row, terms, best, reached)
        return self._parsed[text]

    def read(self, text: str, who: Pick | None = None) -> Order:
        """Raises `Refusal`. `who` replaces the designation, when a later letter has narrowed it."""
        if marked := FOR_GM.match(text):
            return self._for_gm(text, text[marked.end() :].strip(" *_"))
        meaning, scene = self._only_meaning(self.parsed(text), who)
        if not scene.view.blank:
            checks.check(scene, meaning)
        items = price.price(scene, self.parsed(text).words, meaning)
        return Order(
            text,
            meaning.kind,
            sum(points for _, points in items),
            reading=explain.reading(scene.rules, meaning),
            price=items,
            warnings=tuple(scene.warnings),
            meaning=encode(meaning),
        )

    def understand(
        self, terms: Sequence[Term], who: Pick | None = None, guesses: Guesses | None = None
    ) -> Understood:
        """One way of parsing an order. With `guesses`, what is in doubt is guessed."""
        self.effort.spend(600 + 200 * len(terms))
        scene = Scene(self.roster, terms, *(guesses or ()))
        meaning = sense.meaning(scene, parser.tree(terms))
        if who and meaning.who:
            scene.who, meaning = who, msgspec.structs.replace(meaning, who=who)
        meaning = travel_first.reach_targets(scene, meaning)
        legality.check(scene, meaning)
        return Understood(meaning, scene)

    def _only_meaning(self, parsed: Parsed, who: Pick | None) -> Understood:
        """A parse that makes no order is no rival to one that does."""
        if len(parsed.ways) >= _TIES.trails:
            raise Doubt(_TWO_WAYS)
        found: list[Understood] = []
        faults: list[Refusal] = []
        for terms in parsed.ways:
            try:
                found.append(self.understand(terms, who))
            except Refusal as fault:
                faults.append(fault)
        faults.sort(key=lambda fault: (not isinstance(fault, Doubt), isinstance(fault, Nonsense)))
        if faults and (not found or isinstance(faults[0], Doubt)):
            raise faults[0]
        if not found:
            raise Unread("That is not in the order language.")
        if any(other.meaning != found[0].meaning for other in found):
            raise Doubt(_TWO_WAYS)
        return found[0]

    def _for_gm(self, text: str, request: str) -> Order:
        count = price.count(words.split(request))
        if not count:
            raise Refusal('After "GM:", say what you want the gamesmaster to rule on.')
        cost = count * self.roster.rules.tables.prices["word"]
        items = ((f"{count} word{'s' * (count > 1)}", cost),)
        return Order(text, cost=cost, reading=f"GM: {request}", price=items, for_gm=True)
