"""Telling a line that was meant as an order from talk, a banner, or another judge's command."""

import re
from itertools import pairwise
from typing import Any

from turnpost.games.diplomacy.orders import headings
from turnpost.games.diplomacy.orders.dialect import Dialect
from turnpost.games.diplomacy.orders.spelling import ENGLISH
from turnpost.games.diplomacy.orders.suggest import cues
from turnpost.games.diplomacy.orders.words import UNITS, Word
from turnpost.text import fold

# njudge's and DPjudge's. A game's name often follows, and may be that of a space.
_COMMAND = re.compile(
    r"(?:map|history|summary|observe|monitor|list|who ?(?:is|game)?|register|i ?am ?also|version"
    r"|become|promote|eject|predict|preview|terminate|suspend|unstart|takeover|dummy|revive|setup"
    r"|roll ?forward|diary|postal press|force begin|info player|send me|end ?if"
    r"|set(?! (?:sail|off|out|course)\b))(?![\w:])|(?:get|watch|record|reveal|join) \S+$"
    r"|(?:withdraw|else)\W*$",
    re.IGNORECASE,
)
_IDIOM = re.compile(r"\ba ring\b|\bmerry (?:christmas|xmas)\b", re.IGNORECASE)
_SURE = ("WAY", "_RING")  # with or without a capital
_THINGS = ("PLACE", "NAME", "WAY", "HORSE", "_RING")
_NOT_VERBS = frozenset(
    {"_TO", "_FROM", "_VIA", "_AND", "_OR", "_THEN", "_ELSE", "_DOWN", "_NOBODY", "_RING"}
    | {"_AGAINST", "_SEA", "_OFF", "_OF"}
)
_WHOLE_ORDERS = ("ALL _HOLD", "NOT _BUILD", "_WAIVE", "_FLOOD")
_LONGEST = 60  # words that are looked at


class Talk:
    def __init__(self, dialect: Dialect[Any], text: str) -> None:
        self.dialect, self.text = dialect, text
        self.words = words = dialect.lexicon.words(_IDIOM.sub("?", text))[:_LONGEST]
        dialect.lexicon.spend(40 + 10 * len(words))
        self.terse = 2 * sum(not word.terminal for word in words) <= len(words)
        self.things = [word for word in words if self._is_a_thing(word)]
        if not self.terse and not (len(self.things) > 1 and any(map(self._own, self.things))):
            self.things = [word for word in self.things if self._proper(word)]

    def names_the_game(self) -> bool:
        heading = headings.heading(self.dialect, self.text)
        if (_COMMAND.match(self.text) and not self._names_a_unit()) or (
            heading and not heading.rest
        ):
            return False
        short = 1 < len(self.words) < 9
        return bool(self.things) or (
            short
            and (self._is_telling() or self._speaks_for_the_power() or self._has_an_orders_shape())
        )

    def resembles_an_order(self, courteous: bool) -> bool:
        """A name alone may be a signature, and a sentence that mentions one is only talk."""
        words, things = self.words, self.things
        if len(words) < 2 or not self.names_the_game():
            return False
        if not things or self._is_telling():
            return not courteous
        verb = any(w.terminal[:1] == "_" and w.terminal not in _NOT_VERBS for w in words)
        link = any(word.terminal == "_TO" for word in words)
        own, several = any(map(self._own, things)), len(things) > 1
        if courteous:
            return several and (verb or link) and (own or self.terse)
        if words[0].terminal in UNITS and (words[0].text != "a" or things[0] in words[1:3]):
            return True
        if words[0] is things[0] and (several or (own and len(words) == 2)):
            return True
        about_play = own or words[0].terminal or words[1].terminal
        if self.terse and about_play and (verb or link or self._names_a_unit()):
            return True
        return own and ((several and link) or any(verb[0] == "_" for verb in self._verbs()))

    def _is_telling(self) -> bool:
        telling = self.dialect.phrasebook.telling if len(self.words) < 9 else ()
        verbs = self._verbs() if telling else set()
        return any(verbs >= {*each.split()} for each in telling)

    def _names_a_unit(self) -> bool:
        return any(a.terminal in UNITS and b in self.things for a, b in pairwise(self.words))

    def _verbs(self) -> set[str]:
        lexicon, hints = self.dialect.lexicon, self.dialect.phrasebook.hints
        return set().union(*(cues.verbs(lexicon, hints, word) for word in self.words)) - _NOT_VERBS

    def _is_a_thing(self, word: Word) -> bool:
        if word.terminal == "WAY" and word.text.isdigit():
            return "pass" in self.text.casefold()
        return word.terminal in _THINGS and word.text not in ENGLISH

    def _own(self, word: Word) -> bool:
        own = self.dialect.own
        return own is None or word.terminal != "PLACE" or word.value in own

    def _proper(self, word: Word) -> bool:
        """In a sentence, "war" and "came" are not Warsaw and Cameroon."""
        space = self.dialect.lexicon.board.spaces.get(word.value)
        if word.terminal == "PLACE" and space and word.text == fold(space.name):
            return True
        own = word.terminal == "NAME" and word.value in (self.dialect.own or ())
        return own or len(word.text) > 5 or word.text.title() in self.text or word.terminal in _SURE

    def _speaks_for_the_power(self) -> bool:
        """As "All units hold" and "No builds" do, with no name of a place."""
        words, verbs = self.words, self._verbs()
        plain = any(word.text in ("army", "armies", "fleet", "fleets", "units") for word in words)
        if plain and (self.terse or "ALL" in verbs) and any(verb[0] == "_" for verb in verbs):
            return True
        if any(word.terminal == "POWER" for word in words):
            return any(word.terminal in ("_FLOOD", "_OPPOSE") for word in words)
        return len(words) < 4 and any(verbs >= {*each.split()} for each in _WHOLE_ORDERS)

    def _has_an_orders_shape(self) -> bool:
        """With every name misspelt, as in "A Pra-Bru"."""
        words, lexicon, verbs = self.words, self.dialect.lexicon, self._verbs()
        unknown = [word for word in words if not word.terminal]
        anywhere = Word("PLACE", min(lexicon.board.spaces), "")
        if words[0].terminal in UNITS and len(words) > 2:
            dash = any(word.text == "-" for word in words[2:])
            if words[0].text != "a":
                return dash or bool(lexicon.like(words[1].text))
            if dash or (words[1].text.title() in self.text and any(d[0] == "_" for d in verbs)):
                return bool(lexicon.like(words[1].text))
        if self.text[1:].islower() and "-" not in self.text:
            return False
        shaped = self.dialect.parse([word if word.terminal else anywhere for word in words])
        return bool(shaped) and len(words) > 2 and all(lexicon.like(w.text) for w in unknown)
