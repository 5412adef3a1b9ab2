"""Telling orders from the rest of a letter: the Ring game's side of `lines.split`."""

import re
from collections.abc import Sequence

from turnpost.games.lines import LONGEST_ORDER
from turnpost.games.ring.orders.order_reader import FOR_GM, OrderReader
from turnpost.games.ring.orders.suggest import mending
from turnpost.games.ring.orders.syntax.lexicon import NAMES, VERBS
from turnpost.games.ring.orders.syntax.parser import Term
from turnpost.games.ring.orders.syntax.vocabulary import ASIDE
from turnpost.games.ring.orders.syntax.words import Word

_ACTS = {"play", "discard", "search", "give", "lend", "recall", "reveal", "split", "cancel"}
_KINDS = {"rumor": "Rumor", "standing": "Standing", "interrupt": "Interrupt"}
_BIDDING = VERBS - {"NEVER"} | {"interrupt", "rumor", "will fight"}
_COMMANDS = {"GAIT", "pursue", "ambush", "attack", "fly", "hold"}

# Everyday words are of the game only in such company: "march north", "play 7", "my armies".
_IN_COMPANY = [
    (_COMMANDS, {"DIRECTION", "PATH"}),
    ({"FORM", "to"}, {"HEX"}),
    ({"play", "discard", "card"}, {"NUMBER"}),
    ({"play", "discard", "CARD_NAME"}, {"card"}),
    ({"search"}, {"QUANTITY"}),
    ({"interrupt"}, {"IF", ":", "AT"}),
    ({"WHOSE", "QUANTITY"}, {"FORM"}),
    ({"HEX", "FORM"}, {":"}),
    ({":"}, {"GAIT"}),
]
_EVERYDAY = re.compile(r"(man|men|chief|mouth|dead|rider|rope|pip|ring|sting|dale)s?\b", re.I)
_BY_NUMBER = re.compile(r"#\d{1,2}( |$)")  # a card, since `lines` takes off a list's numbers
_TO_ALL = re.compile(r"every(one|body)\W+(\w+ )?(hold|stay|march|scout|flee|attack)", re.I)
_REPEAT = re.compile(r"\b(same as|repeat) last turn", re.I)
_TITLE = re.compile(r"([\w']+[ ,-]+){0,3}turn #?\d+( orders)?\.?", re.I)
_DESIGNATED = re.compile(r"[^\s:]+( [^\s:]+){0,3}: +\w")


class Likeness:
    def __init__(self, reader: OrderReader) -> None:
        self.reader = reader

    def reads(self, text: str) -> bool:
        """The grammar also takes "if attacked, flee", which is only the end of an order."""
        if len(text) > LONGEST_ORDER:
            return False
        return bool(FOR_GM.match(text)) or any(
            term.terminal in (":", "will fight", *_ACTS, *_KINDS) for term in self._terms(text)
        )

    def opens_order(self, text: str) -> bool:
        """Whether it begins by saying who is to act, or with what needs nobody."""
        terms = self._terms(text)
        return self.reads(text) and bool(terms) and terms[0].terminal not in ("IF", "PRONOUN")

    def resembles(self, text: str, courteous: bool) -> bool:
        """It must name something of the game. If it is only chat, no suggestion will fit it."""
        if FOR_GM.match(text) or self._terms(text) or _TO_ALL.match(text) or _REPEAT.search(text):
            return True
        if _BY_NUMBER.match(text) and not courteous:
            return True
        if _TITLE.fullmatch(text):
            return False
        row, said, names = self._evidence(text)
        if not names:
            return not courteous and _are_in_company(row, said)
        if courteous:
            verbs = [term for term in said if term.terminal in _BIDDING]
            told = any(0 <= verb.start - name.end <= 2 for verb in verbs for name in names)
            return bool(verbs) and (told or len({name.start for name in names}) > 1)
        return not any((name.start, name.end) == (0, len(row)) for name in names)  # a signature

    def begins_order(self, text: str) -> bool:
        """Whether it opens as an order does, even in free English: "Gimli stays where he is"."""
        _, said, _ = self._evidence(text)
        ends = {0} | {t.end for t in said if t.terminal in ("NAME", "FORM") and t.start <= 2}
        return text[0].isupper() and any(t.terminal in _BIDDING and t.start in ends for t in said)

    def is_plain_order(self, text: str) -> bool:
        """Whether it is surely meant as an order, however little of it can be read."""
        (row, said, names), sure = self._evidence(text), self.reader.parsed(text).terms
        if _DESIGNATED.match(text) or _BY_NUMBER.match(text) or _are_in_company(row, sure):
            return True
        things = {name.end for name in names}
        things |= {t.end for t in sure if t.terminal == "FORM" or row[t.start].text.isdigit()}
        sends = len(things) > 1 and any(t.terminal in {*_BIDDING, "to", "ITEM"} for t in said)
        return sends or any(term.terminal in {*_BIDDING, "ORDER"} for term in sure)

    def under(self, heading: str, text: str) -> str | None:
        """A heading counts if it is a kind of order, a designation or a condition."""
        row, terms = self.reader.parsed(heading)[:2]
        own = self._terms(text)
        own_kind = any(term.terminal in (*_KINDS, "cancel") for term in own)
        for term in terms:
            if term.terminal in _KINDS and term.end == len(row) and term.start <= 2:
                other = term.terminal != "standing" and self.reads(text)
                return text if own_kind or other else f"{_KINDS[term.terminal]}: {text}"
        above = [term.terminal for term in self._terms(f"{heading} hold")]
        if not above or own_kind:
            return None
        addressed = any(term.terminal == ":" for term in own) if own else _DESIGNATED.match(text)
        return f"{heading} {text}" if "IF" in above or (":" in above and not addressed) else None

    def _evidence(self, text: str) -> tuple[Sequence[Word], list[Term], list[Term]]:
        """Its words, the terms that they are or likely mean, and those that are names."""
        row, sure = self.reader.parsed(text)[:2]
        loose = (edge.terms[0] for edge in mending.glossed(self.reader, text) if edge.weight < 1)
        careful = not text[1:].islower()  # and so "house" is not the House of Elrond
        common = {at for at, word in enumerate(row) if careful and text[word.start].islower()}
        said = [*sure, *(t for t in loose if t.terminal != "PLACE" or t.start not in common)]
        return row, said, [term for term in said if _is_a_name(term, text[row[term.start].start :])]

    def _terms(self, text: str) -> Sequence[Term]:
        """As it parses, if it does."""
        ways = self.reader.parsed(text).ways
        return [term for term in ways[0] if term.terminal != ASIDE] if ways else ()


def _is_a_name(term: Term, typed: str) -> bool:
    """A year may look like a hex, a card is called Storm, and anyone may give you a ring."""
    single = term.end - term.start == 1
    if term.terminal == "CARD_NAME":
        return not single or (term.start > 0 and typed[0].isupper())
    if term.terminal in NAMES and single and _EVERYDAY.match(typed):
        is_addressed = term.terminal == "NAME" and not term.start
        return term.terminal != "RACE" and (
            is_addressed or term.article == "the" or typed.startswith(("Sting", "Ring "))
        )
    if term.terminal == "KIND":
        return not single
    return term.terminal in NAMES - {"HEX"} | {"SIDE", "prisoners", "ringbearer"}


def _are_in_company(row: Sequence[Word], terms: Sequence[Term]) -> bool:
    starting: dict[int, set[str]] = {}
    for term in terms:
        if row[term.start].text != ",":
            starting.setdefault(term.start, set()).add(term.terminal)
    for term in terms:
        after = starting.get(term.end, set())
        after = after | starting.get(term.end + 1, set()) if after & {"AT", ":"} else after
        if term.start in starting and any(
            term.terminal in first and after & second for first, second in _IN_COMPANY
        ):
            return True
    return False
