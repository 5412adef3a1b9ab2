"""From a player's words to orders, or to a message that says what is wrong with them."""

from copy import copy

from turnpost.games.diplomacy.board import Board, space_of
from turnpost.games.diplomacy.order import UnitOrder
from turnpost.games.diplomacy.orders import cutting, grammar
from turnpost.games.diplomacy.orders.grammar import ABSENT, Plan, Stuck, Where
from turnpost.games.diplomacy.orders.words import Lexicon, Word
from turnpost.games.lines import LONGEST_ORDER
from turnpost.games.work_budget import Effort
from turnpost.text import listed

Reading = tuple[str, UnitOrder | str]  # some text, and its order or why it is none

_CONDITIONS = ("if", "unless", "or", "else", "otherwise")
_KEYWORDS = (
    *("army", "fleet", "hold", "move", "support", "convoy", "retreat", "disband", "build"),
    *("remove", "waive", "north", "south", "east", "west", "coast"),
)
_OPENERS = {"ARMY", "FLEET", "PLACE", "_BUILD", "_DISBAND", "_WAIVE"}
_FORMS = 'Orders look like "A Par-Bur", "A Par H", "A Mar S A Par-Bur" or "F Nth C A Lon-Nwy".'


class Reader:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.lexicon = Lexicon(board)

    def counting(self, work: Effort) -> "Reader":
        counting = copy(self)
        counting.lexicon = self.lexicon.counting(work)
        return counting

    def line(self, text: str) -> list[Reading]:
        """Every order on a line."""
        if len(text) > LONGEST_ORDER:
            return [(text, f"A line may have at most {LONGEST_ORDER} characters.")]
        if order := self.order(text):
            return [(text, order)]
        parts = filter(None, (part.strip() for part in text.split(";")))
        return [each for part in parts for each in self._list(part)] or [(text, _FORMS)]

    def order(self, text: str) -> UnitOrder | None:
        return self.parse(self.lexicon.words(text))

    def parse(self, words: list[Word]) -> UnitOrder | None:
        shape = tuple([word[0] for word in words])
        if "" in shape:
            return None
        plan = grammar.plan(shape)
        if not isinstance(plan, Plan):
            self.lexicon.spend(40 + 10 * plan.word)
            return None
        if self.lexicon.work:
            self.lexicon.spend(40 + 20 * len(shape))
        if (
            shape[-1] == "SIDE"
            and plan.to[0] == ABSENT != plan.other[0]
            and self._may_be_a_move(words)
        ):
            return None
        order = _filled(plan, words)
        if shape[-1] == "_STILL" and not order.kind:
            return None  # "York St" may be the end of a signature
        if order.verb == "hold" and order.to:
            stays = space_of(order.to) == space_of(order.at)
            return UnitOrder("hold", order.at, order.kind) if stays else None
        return order

    def is_misspelt(self, text: str) -> bool:
        """Whether the first word that is not understood is like one that is."""
        words, at = self._first_unknown(text)
        return at is not None and bool(self.lexicon.guesses(words, at, _KEYWORDS))

    def stops_at_a_condition(self, text: str) -> bool:
        words, at = self._first_unknown(text)
        return at is not None and words[at].text in _CONDITIONS

    def _first_unknown(self, text: str) -> tuple[list[Word], int | None]:
        words = self.lexicon.words(text) if len(text) <= LONGEST_ORDER else []
        return words, next((at for at, word in enumerate(words) if not word.terminal), None)

    def _may_be_a_move(self, words: list[Word]) -> bool:
        """London has no coasts, so in "F Nth S F Lon EC" a dash may be missing."""
        place, side = words[-2:]
        coasts = place.value in self.board.coasts
        return not coasts and bool(self.lexicon.spelling.shortened(side.text))

    def _list(self, text: str) -> list[Reading]:
        """No order is taken out of a sentence, for the rest might be its condition."""
        if order := self.order(text):
            return [(text, order)]
        pieces = cutting.at_pauses(text)
        if any(f"{each}. " in text and self._may_end_in_a_power(each) for each in pieces[:-1]):
            return [(text, self._fault(text))]
        readings = [each for piece in pieces for each in self._run(piece)]
        for piece, order_or_why in readings:
            if isinstance(order_or_why, str) and not self._opens_an_order(piece):
                return [(text, order_or_why)]
        return readings or [(text, _FORMS)]

    def _run(self, text: str) -> list[Reading]:
        if order := self.order(text):
            return [(text, order)]
        heads = cutting.at_units(text, self._has_a_verb)
        if any(map(self._may_end_in_a_power, heads[:-1])):
            heads = []
        found: list[Reading] = [(head, order) for head in heads if (order := self.order(head))]
        return found or [(text, self._fault(text))]

    def _may_end_in_a_power(self, text: str) -> bool:
        """As the first half of "F Bel S Eng F Nth-Hol" does."""
        words = self.lexicon.words(text)[-2:]
        helps = len(words) == 2 and words[0].terminal in ("_SUPPORT", "_CONVOY")
        return helps and bool(self.lexicon.powers_begun_by(words[1].text))

    def _has_a_verb(self, text: str) -> bool:
        order = self.order(text)
        return order is not None and order.verb != "name"

    def _opens_an_order(self, text: str) -> bool:
        words = self.lexicon.words(text)
        return bool(words) and words[0].terminal in _OPENERS

    def _fault(self, text: str) -> str:
        if not self.lexicon.hinting:
            return _FORMS
        words, at = self._first_unknown(text)
        stuck = grammar.plan(tuple(word.terminal for word in words))
        if not isinstance(stuck, Stuck) or not words:
            return _FORMS
        if at is not None:
            return f'"{words[at].text[:40]}" is not understood. {self._hint(words, at)}'
        wanted = "A place should follow." if "PLACE" in stuck.expected else ""
        if stuck.word == len(words):
            return f"The order stops short. {wanted or _FORMS}"
        return f'"{words[stuck.word].text}" is out of place. {_FORMS}'

    def _hint(self, words: list[Word], at: int) -> str:
        if words[at].text in _CONDITIONS:
            return "An order cannot have a condition or an alternative."
        meant = self.lexicon.guesses(words, at, _KEYWORDS)
        return f"Did you mean {listed(meant, 'or')}?" if meant else _FORMS


def _filled(plan: Plan, words: list[Word]) -> UnitOrder:
    verb, at, kind, to, other, other_kind, way, through = plan
    moving = verb == "move"
    return UnitOrder(
        verb,
        _location(at, words),
        "" if kind == ABSENT else words[kind].value,
        _location(to, words),
        _location(other, words),
        "" if other_kind == ABSENT else words[other_kind].value,
        way if moving else "",
        tuple([words[sea].value for sea in through]) if through and moving else (),
    )


def _location(where: Where, words: list[Word]) -> str:
    place, side = where
    if side == ABSENT:
        return "" if place == ABSENT else words[place].value
    return f"{words[place].value.partition('/')[0]}/{words[side].value}"
