"""One order, from its text to its meaning, price and reading."""

import re
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import msgspec

from turnpost.games.contract import Order
from turnpost.games.ring.meaning import Meaning, Pick
from turnpost.games.ring.orders import explain, leftovers, legality, price
from turnpost.games.ring.orders.position import checks
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.orders.sense import sentences
from turnpost.games.ring.orders.sense.scene import Scene
from turnpost.games.ring.orders.sense.steps import posts
from turnpost.games.ring.orders.syntax import hints, run_on, words
from turnpost.games.ring.orders.syntax.lexicon import Lexicon, Parse, lexicon_for
from turnpost.games.ring.orders.syntax.tree import Tree

FOR_GM = re.compile(
    r"[\s*_]*(?:(?:to|for) (?:the )?)?(?:gm|gamesmaster)[\s*_]*[:\u2013\u2014-]", re.IGNORECASE
)

_REPEAT = re.compile(r"\b(?:same as|repeat)\s+last\s+turn", re.IGNORECASE)
_DECODER = msgspec.json.Decoder(Meaning)


class Parsed(NamedTuple):
    words: list[words.Word]
    parse: Parse


def encode(meaning: Meaning) -> str:
    """Twice over, so that equal meanings give equal text: msgspec knows a default by identity."""
    return msgspec.json.encode(_DECODER.decode(msgspec.json.encode(meaning))).decode()


def meaning_of(order: Order) -> Meaning | None:
    return _DECODER.decode(order.meaning) if order.meaning else None


class Clerk:
    """Reads orders against one view."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self._parsed: dict[str, Parsed] = {}

    @cached_property
    def lexicon(self) -> Lexicon:
        return lexicon_for(self.roster.rules)

    def parsed(self, text: str) -> Parsed:
        if text not in self._parsed:
            row = words.split(text)
            parse = self.lexicon.parse(row)
            if parse.tree and (
                parted := run_on.with_comma(row, parse.tree, self.roster.characters)
            ):
                row, parse = parted, self.lexicon.parse(parted)
            self._parsed[text] = Parsed(row, parse)
        return self._parsed[text]

    def is_english(self, text: str) -> bool:
        """Whether the grammar takes it. It may still make no sense."""
        return bool(FOR_GM.match(text) or self.parsed(text).parse.tree)

    def read(self, text: str, who: Pick | None = None) -> Order:
        """Raises `Refusal`. `who` replaces the designation, when a later letter has narrowed it."""
        if marked := FOR_GM.match(text):
            return self._for_gm(text, text[marked.end() :].strip(" *_"))
        row, parse = self.parsed(text)
        if _REPEAT.search(text):
            raise Refusal('Orders lapse each turn. Write it out again, or begin it "Standing:".')
        if _is_for_another_turn(row, parse.tree):
            raise Refusal(
                'An order is for this turn. For a later one, write "Standing: ... on turn 6".'
            )
        if parse.tree is None:
            raise Refusal(hints.fault(self.lexicon, text, row, parse))
        scene = Scene(self.roster, text, row)
        meaning = sentences.meaning(scene, parse.tree, _floating(parse.tree, parse.phrases))
        if who and meaning.who:
            scene.who, meaning = who, msgspec.structs.replace(meaning, who=who)
        meaning = posts.reach_targets(scene, meaning)
        legality.check(scene, meaning)
        if not scene.view.blank:
            checks.check(scene, meaning)
        items = price.price(scene, parse.tree, meaning)
        reading, encoded = explain.reading(scene.rules, meaning), encode(meaning)
        leftovers.warn(scene, parse.tree, meaning, reading + encoded)
        return Order(
            text,
            meaning.kind,
            sum(points for _, points in items),
            reading=reading,
            price=items,
            warnings=tuple(scene.warnings),
            meaning=encoded,
        )

    def _for_gm(self, text: str, request: str) -> Order:
        count = price.count(words.split(request))
        if not count:
            raise Refusal('After "GM:", say what you want the gamesmaster to rule on.')
        cost = count * self.roster.rules.tables.prices["word"]
        items = ((f"{count} word{'s' * (count > 1)}", cost),)
        return Order(text, cost=cost, reading=f"GM: {request}", price=items, for_gm=True)


def _is_for_another_turn(row: list[words.Word], tree: Tree | None) -> bool:
    named = any(a.text in ("next", "last") and b.text == "turn" for a, b in pairwise(row))
    return named and not (tree and any(tree.find("TOPIC")))  # "last turn's search results"


def _floating(tree: Tree, phrases: list[Tree]) -> list[Tree]:
    found = [leaf for leaf in phrases if leaf.name == "FLOATING"]
    used = {at for leaf in tree.leaves() for at in range(leaf.start, leaf.end)} if found else set()
    return [leaf for leaf in found if used.isdisjoint(range(leaf.start, leaf.end))]
