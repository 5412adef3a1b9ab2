"""The orders that one freely worded clause may mean.

The things that it names are tried in each form of order that its verbs hint at. The legal results
are ranked by a penalty for whatever of the clause they change or leave out.
"""

import re
from collections.abc import Iterator
from itertools import islice, permutations, product
from typing import Generic, NamedTuple

from msgspec import json

from turnpost.games.diplomacy.orders.dialect import Dialect, T, meanings_of
from turnpost.games.diplomacy.orders.suggest import cues
from turnpost.games.diplomacy.orders.suggest.cues import Mention
from turnpost.games.diplomacy.orders.words import UNITS, Word
from turnpost.text import fold, unaccented

_SLOT = re.compile(r"\{(\w)\}")
_FILLS = {"a": "PLACE NAME", "b": "PLACE NAME", "p": "POWER WAY NAME", "q": "POWER"}
_SMALL = frozenset(
    {"_TO", "_FROM", "_VIA", "_AND", "_WITH", "_SEA", "_DOWN", "_PUT", "_AGAINST", "_OFF", "_R"}
    | {"_OF"}
)
_UNCOUNTED = _SMALL | UNITS
_KINDS = {"army": {"A", "army"}, "fleet": {"F", "fleet"}}  # as an order may hold each
_ANY_KIND = _KINDS["army"] | _KINDS["fleet"]
_MOST_WORDS, _MOST_MENTIONS, _MOST_TRIES = 40, 7, 80

# Penalties
_GUESSED_NAME, _OUT_OF_TURN, NO_VERB, _NO_SUBJECT = 1, 2, 2, 3
_LOST_HINT, _LOST_VERB, _LOST_GUESS, _LOST_NAME, _WRONG_ROLE = 1, 3, 4, 5, 3
_WORST = 8
MARGIN = 1  # a guess that is worse than the best by more than this is not offered


class Guess(NamedTuple, Generic[T]):
    penalty: int
    orders: tuple[T, ...]
    text: str
    left_out: str


class _Filling(NamedTuple):
    """A form with names in its slots."""

    penalty: int  # so far
    called: set[str]  # the terminals that called for the form
    text: str
    used: set[int]  # the words that gave the names


class Clause(Generic[T]):
    def __init__(self, dialect: Dialect[T], text: str, parsed: bool) -> None:
        self.dialect, self.text, self.parsed = dialect, text, parsed
        lexicon, hints = dialect.lexicon, dialect.phrasebook.hints
        words = lexicon.words(text)
        self.words = words = words if len(words) <= _MOST_WORDS else []
        self.verbs = [cues.verbs(lexicon, hints, word) for word in words]
        free = {at for at, word in enumerate(words) if self.verbs[at] <= {"SIDE"}}
        if not any(verb[0] == "_" for each in self.verbs for verb in each - _SMALL):
            for at in sorted(at for at in free if not words[at].terminal):
                self.verbs[at] = cues.misspelt_verbs(lexicon, hints, words[at])
        # In a sentence that gives its names capitals, a word without one is no name.
        typed = set(re.findall(r"\w+", unaccented(text)))
        capitals = any(w.terminal in cues.NAMES and w.text.title() in typed for w in words)
        if capitals and sum(not word.terminal for word in words) > 1:
            free -= {at for at in free if not words[at].terminal and words[at].text in typed}
        self.mentions = [*cues.mentions(lexicon, words, free)]
        self.spoken = set().union(*self.verbs)
        if "FLEET" in self.spoken and not any(word.text == "army" for word in words):
            self.spoken.discard("ARMY")  # "a new fleet"

    def guesses(self) -> list[Guess[T]]:
        if "IF" in self.spoken or len(self.mentions) > _MOST_MENTIONS:
            return []
        found = [*self._tried(self._fillings(None))]
        if self.dialect.own and not (
            self.parsed or any(guess.penalty < _NO_SUBJECT for guess in found)
        ):
            found += self._tried(self._fillings(self._unnamed()))
        return sorted(found, key=lambda guess: (guess.penalty, len(guess.left_out)))

    def _unnamed(self) -> Mention:
        """Whoever might be meant by "my fleet", or by no subject at all."""
        kinds = self.spoken & {"FLEET"}
        own = [n for n, kind in (self.dialect.own or {}).items() if not kinds or kind in kinds]
        return Mention(range(0), [Word("NAME", name, "") for name in own], exact=True)

    def _tried(self, fillings: Iterator[_Filling]) -> Iterator[Guess[T]]:
        likeliest = sorted(islice(fillings, 10 * _MOST_TRIES), key=lambda filling: filling.penalty)
        best = _WORST
        for penalty, called, text, used in likeliest[:_MOST_TRIES]:
            if penalty > best + MARGIN:
                return
            for orders in meanings_of(self.dialect, text):
                lost, left_out = self._unaccounted(orders, called, used)
                total = penalty + lost + any(map(self.dialect.far_fetched, orders))
                if total <= _WORST and not (self.parsed and lost):
                    best = min(best, total)
                    yield Guess(total, orders, text, left_out)

    def _forms(self) -> Iterator[tuple[set[str], str]]:
        for terminals, form in self.dialect.phrasebook.forms:
            called = set(terminals.split())
            if called <= self.spoken and ("NOT" in called) == ("NOT" in self.spoken):
                if "{each}" in form:
                    form = "\n".join(form.format(each=name) for name in self.dialect.own or ())
                if called or "{x}" in form or self._is_only_a_unit():
                    yield called, form

    def _is_only_a_unit(self) -> bool:
        return sum(word.terminal not in (*UNITS, "SIDE") for word in self.words) == 1

    def _fillings(self, subject: Mention | None) -> Iterator[_Filling]:
        for called, form in self._forms():
            slots = [*dict.fromkeys(_SLOT.findall(form))]
            if subject and ("a" not in slots or "\n{b}" in form):
                continue
            named = [slot for slot in slots if not (subject and slot == "a")]
            for chosen in permutations(self.mentions, len(named)):
                self.dialect.lexicon.spend(15)
                starts = [mention.span.start for mention in chosen]
                if (self.parsed or len(slots) > 3) and starts != sorted(starts):
                    continue
                filled = dict(zip(named, chosen, strict=True)) | ({"a": subject} if subject else {})
                penalty = NO_VERB * (not called) + _OUT_OF_TURN * (starts != sorted(starts))
                penalty += _NO_SUBJECT * bool(subject) + self._misplaced(filled, form)
                used = {at for mention in chosen for at in mention.span}
                for names in product(*(self._options(slot, filled[slot]) for slot in filled)):
                    self.dialect.lexicon.spend(10)
                    text = form.format(
                        **{s: name for s, (_, name) in zip(filled, names, strict=True)}
                    )
                    yield _Filling(penalty + sum(cost for cost, _ in names), called, text, used)

    def _options(self, slot: str, mention: Mention) -> list[tuple[int, str]]:
        own, fills = self.dialect.own, _FILLS.get(slot, "PLACE").split()
        sure = mention.options[:1] * mention.exact
        return [
            (
                _GUESSED_NAME * (word not in sure and bool(mention.span)),
                self._name(slot, mention, word),
            )
            for word in mention.options
            if word.terminal in fills
            and (own is None or slot not in "ap" or (word.value in own) == (slot == "a"))
        ]

    def _name(self, slot: str, mention: Mention, word: Word) -> str:
        """With the kind or the coast that stands beside it, which may tell two apart."""
        if word.terminal != "PLACE":
            return word.text if word.text and word.terminal != "NAME" else word.value
        start, stop = mention.span.start, mention.span.stop
        beside = self.words[max(start - 1, 0) : start] + self.words[stop : stop + 1]
        side = [each.value for each in beside if each.terminal == "SIDE"]
        coasts = word.value in self.dialect.lexicon.board.coasts
        kind = [w.text for w in self.words[start - 1 : start] if w.text in ("fleet", "army")]
        return " ".join([*kind * (slot in "ab"), word.value, *side[-1:] * coasts])

    def _misplaced(self, filled: dict[str, Mention], form: str) -> int:
        """The place after "to" is where something goes, and the one after "from" is not."""
        penalty = 0
        if form == "{a} S {b} - {x}":  # in "Support Par-Bur from Mar", it is Paris that moves
            between = self.words[filled["a"].span.stop : filled["x"].span.start]
            penalty += _WRONG_ROLE * ([word.terminal for word in between] == ["_TO"])
        for slot, mention in filled.items():
            before = self.words[mention.span.start - 1].terminal if mention.span.start else ""
            wrong = (before, slot) in (("_TO", "a"), ("_FROM", "x"))
            wrong |= before in UNITS and slot == "x" and "a" in filled
            penalty += _WRONG_ROLE * (wrong and mention.options[0].terminal == "PLACE")
        return penalty

    def _unaccounted(
        self, orders: tuple[T, ...], called: set[str], used: set[int]
    ) -> tuple[int, str]:
        """The penalty for the words that these orders do not account for, and those words."""
        self.dialect.lexicon.spend(40 + 5 * len(self.words))
        involved = set(re.findall(r'["/]([a-zA-Z0-9-]+)(?=["/])', json.encode(orders).decode()))
        penalty, used = 0, set(used)
        for mention in self.mentions:
            first = mention.options[0]
            if mention.exact and (first.value in involved or first.value in called):
                used.update(mention.span)
            elif used.isdisjoint(mention.span) and not self.verbs[mention.span.start] & called:
                named = mention.exact and first.terminal != "POWER"
                penalty += _LOST_NAME if named else _LOST_GUESS * self._aimed_at(mention)
        lost = []
        for at, (word, verbs) in enumerate(zip(self.words, self.verbs, strict=True)):
            going = "_MOVE" in verbs and bool(word.terminal) and len(used) > 1
            if word.text in _KINDS and involved & _ANY_KIND and not involved & _KINDS[word.text]:
                penalty += _LOST_VERB
            elif word.terminal == "SIDE" and at not in used and not verbs & called:
                if word.value in involved:
                    continue
                penalty += _LOST_GUESS
            elif at in used or verbs & called or going or (verbs and verbs <= _UNCOUNTED):
                continue
            if unused := {verb for verb in verbs - _SMALL if verb[0] == "_" or verb.isupper()}:
                hinted = _LOST_HINT * bool(unused - {"_MOVE", *UNITS})
                penalty += _LOST_VERB if word.terminal else hinted
            lost.append(word.text)
        typed = {fold(word) or word: word for word in re.findall(r"[\w'\u2019]+", self.text)}
        return penalty, " ".join(typed.get(word, word) for word in lost)

    def _aimed_at(self, mention: Mention) -> bool:
        """Whether a word that is merely like a name stands where a name would."""
        start = mention.span.start
        return not start or self.words[start - 1].terminal in ("_TO", "_SUPPORT", *UNITS)
