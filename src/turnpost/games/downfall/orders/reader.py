"""From a player's words to orders as written. grammars/downfall.lark has their forms."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from lark import Token, Tree

from turnpost.games.diplomacy.orders import grammar
from turnpost.games.diplomacy.orders.grammar import Stuck
from turnpost.games.diplomacy.orders.words import Lexicon, Word
from turnpost.games.downfall.cast import (
    ARAGORN,
    DEAD,
    ENTS,
    FRODO,
    GANDALF,
    HARAD,
    MERRY,
    NAMES,
    NAZGUL,
    PIECES,
    POWERS,
    RANGER,
    RANGERS,
)
from turnpost.games.downfall.order import EVERYONE, Kind, Order, Ref
from turnpost.games.downfall.orders.refusal import Refusal, need
from turnpost.games.downfall.realm import Realm
from turnpost.games.lines import LONGEST_ORDER
from turnpost.text import fold, listed

GRAMMAR = "downfall.lark"

Reading = tuple[str, Order | str]  # some text, and its order or why it is none

_ALIASES = {
    FRODO: ("sam", "frodo & sam", "frodo and sam"),
    MERRY: ("pippin", "merry & pippin", "merry and pippin"),
    ARAGORN: ("strider",),
    NAZGUL: ("nazguls",),
    RANGERS: ("ranger army",),
    DEAD: ("dead ta", "dead army"),
}
_KINDS: dict[str, tuple[Kind, int]] = {
    "ARMY": ("army", 0),
    "FLEET": ("fleet", 0),
    "DOUBLE": ("army", 2),
    "TRIPLE": ("army", 3),
}
_SPELLINGS = ("army", "fleet", "hold", "support", "retreat", "disband", "build", "gather", *NAMES)
_FORMS = 'Orders look like "A Dale - Erebor", "Gandalf S A Lorien" or "Frodo picks up the Ring".'
_ONE_EACH = "Each unit or piece needs an order of its own, which says what it is to do."
_ADVICE = {
    ("c", "convoy", "convoys"): 'Fleets carry armies here: "F Pelargir loads A Lebennin", and '
    'then "F Tolfalas lands in Umbar".',
    ("if", "unless"): 'The only condition is on a second move: "Aragorn - Bree then Rhudaur else '
    'Shire".',
    ("search", "searches", "look", "looks"): "The Ring is found by moving into its space.",
    ("give", "gives", "hands"): 'To hand the Ring on, one "drops the Ring" and another in the same '
    'space "picks up the Ring".',
    ("destroy", "destroys"): 'Write "Frodo throws the Ring", or "TA Udûn - Dagorlad and kill".',
    ("call", "calls"): 'Ordering the Eagles calls them: "Eagles attack Udûn", "Eagles S A Lorien" '
    'or "Gandalf flies to Edoras".',
}
_PAUSE = re.compile(r",|(?<!\bmt)\.\s", re.IGNORECASE)


class Reader:
    def __init__(self, realm: Realm) -> None:
        self.lexicon = Lexicon(realm.board, GRAMMAR, _more_words(realm))

    def line(self, text: str) -> list[Reading]:
        """Every order on a line. None is taken out of a list that is not wholly understood."""
        if len(text) > LONGEST_ORDER:
            return [(text, f"A line may have at most {LONGEST_ORDER} characters.")]
        readings: list[Reading] = []
        for part in filter(None, map(str.strip, text.split(";"))):
            whole = self._reading(part)
            pieces = filter(None, map(str.strip, _PAUSE.split(part)))
            each = [whole] if isinstance(whole[1], Order) else [*map(self._reading, pieces)]
            faults = [why for _, why in each if isinstance(why, str)]
            readings += [(part, faults[0])] if faults else each
        return readings or [(text, _FORMS)]

    def order(self, text: str) -> Order:
        words = self.lexicon.words(text)
        for at, word in enumerate(words):
            if not word.terminal:
                raise Refusal(f'"{word.text[:40]}" is not understood. {self._hint(words, at)}')
        tree = _parse(tuple(word.terminal for word in words))
        if not isinstance(tree, Stuck):
            return _built(tree, words)
        if tree.word < len(words):
            stray = words[tree.word].text
            raise Refusal(f'"{stray}" is out of place. {_advice(stray) or _FORMS}')
        wanted = "A place should follow." if "PLACE" in tree.expected else _FORMS
        raise Refusal(f"The order stops short. {wanted}")

    def _reading(self, text: str) -> Reading:
        try:
            return text, self.order(text)
        except Refusal as why:
            return text, str(why)

    def _hint(self, words: list[Word], at: int) -> str:
        if advice := _advice(words[at].text):
            return advice
        meant = self.lexicon.guesses(words, at, _SPELLINGS)
        return f"Did you mean {listed(meant, 'or')}?" if meant else _FORMS


def _advice(word: str) -> str:
    return next((advice for triggers, advice in _ADVICE.items() if word in triggers), "")


def _more_words(realm: Realm) -> Iterator[Word]:
    for power in (*POWERS, ENTS):
        name = fold(realm.power(power)).removeprefix("the ")
        yield from (Word("POWER", power, text) for text in (name, f"{name}s"))
    for id in NAMES:
        yield from (Word("NAME", id, text) for text in (id, *_ALIASES.get(id, ())))
    # These begin as the names of two powers do.
    yield Word("NAME", RANGERS, "the ranger army")
    for name, code in realm.board.names.items():
        if name.startswith("north "):
            yield Word("PLACE", code, f"the {name}")
    for key, way in realm.terrain.passes.items():
        names = (key.lower(), fold(way.name).removeprefix("the "))
        yield from (Word("WAY", key, text) for text in names)


@lru_cache(maxsize=1024)
def _parse(shape: tuple[str, ...]) -> Tree[Token] | Stuck:
    return grammar.parse(shape, GRAMMAR)


def _built(tree: Tree[Token], words: list[Word]) -> Order:
    def within(rule: str) -> list[Word]:
        parts = tree.find_data(rule)
        tokens = (child for part in parts for child in part.children if isinstance(child, Token))
        return [words[at] for at in sorted(token.start_pos or 0 for token in tokens)]

    def place(rule: str) -> str:
        return "".join(word.value for word in within(rule))

    verb: Any = str(tree.data)
    own = within(verb)  # a power that speaks for itself, or a pass
    who = _ref(within("who") or own)
    if verb == "start" and not place("to"):
        need(who.id and who.at, _ONE_EACH)
        return Order(verb, Ref(who.id, who.power), to=who.at)
    names = [word.value for word in own if word.terminal == "WAY"]
    if verb in ("allow", "forbid"):
        names = [_leave(within("leave"))]
    elif verb in ("oppose", "flood"):
        names = sorted({_named(word) for word in within("names")})
    return Order(
        verb,
        who,
        _ref(within("other")),
        place("to"),
        slay=any(tree.find_data("slay")),
        then=place("then"),
        otherwise=place("otherwise"),
        places=tuple(word.value for word in within("place")),
        names=tuple(names),
    )


def _ref(words: list[Word]) -> Ref:
    said = {word.terminal: word.value for word in words}
    kind, strength = next((_KINDS[w.terminal] for w in words if w.terminal in _KINDS), (None, 0))
    if kind and said.get("NAME") == RANGERS:  # "Ranger's", without its apostrophe
        return Ref("", RANGER, kind, said["PLACE"], strength)
    need(not kind or said.get("NAME") not in PIECES, _ONE_EACH)
    return Ref(said.get("NAME", ""), said.get("POWER", ""), kind, said.get("PLACE", ""), strength)


def _leave(words: list[Word]) -> str:
    named = {word.value for word in words if word.terminal == "NAME"}
    horse = any(word.terminal == "HORSE" for word in words)
    need(named <= {GANDALF if horse else RANGERS}, 'Write "Allow horse" or "Allow Rangers".')
    return "horse" if horse else "rangers"


def _named(word: Word) -> str:
    if word.terminal == "PLACE":
        need(word.value == "harad", f'"{word.text}" is a place, and a power is wanted here.')
        return HARAD
    return EVERYONE if word.terminal == "ALL" else word.value
