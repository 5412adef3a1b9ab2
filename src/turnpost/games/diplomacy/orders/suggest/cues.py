"""What a freely worded line speaks of: the things that it names, and the verbs that it hints at."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from turnpost.games.diplomacy.orders import short_forms
from turnpost.games.diplomacy.orders.spelling import ENGLISH, alike
from turnpost.games.diplomacy.orders.words import Lexicon, Word

ASIDE = re.compile(r"\([^()]+\)|\[[^\[\]]+\]|\{[^{}]+\}|(?<=\s)(?:#|//|-- ).+")
NEGATIONS = frozenset(
    {"no", "not", "never", "dont", "doesnt", "wont", "cannot", "cant", "shouldnt", "mustnt"}
    | {"neither", "without", "except", "avoid", "avoids", "avoiding", "away", "stop", "stops"}
    | {"cancel", "cancels", "cancelled", "isnt", "didnt"}
)
CONDITIONS = frozenset({"if", "unless", "when", "whenever", "provided", "until", "case"})
NAMES = ("PLACE", "NAME", "POWER", "WAY")

_DEEDS = {  # in any game
    "_HOLD": "stay remain rest stop halt dig camp idle unordered u hide lie keep guard protect",
    "_MOVE": "move go head march advance push take seize capture occupy hit strike storm assault "
    "bounce cover bring travel journey cross return ride run rush hurry sneak slip press make "
    "leave depart shift relocate proceed conquer grab",
    "_TO": "toward towards onto for against",
    "_SUPPORT": "support back reinforce assist aid help cover guard protect defend bolster",
    "_RETREAT": "retreat falls pull withdraw flee",
    "_BUILD": "build new raise recruit create add muster",
    "_DISBAND": "disband remove scrap dismiss lose eliminate",
    "_WAIVE": "waive skip forgo forfeit decline",
    "ARMY": "armies troops",
    "FLEET": "fleets ship navy",
    "ALL": "all everyone everybody everything every",
}
_ENDINGS = (("s", ""), ("es", ""), ("ed", ""), ("d", ""), ("ing", ""), ("ing", "e"), ("ies", "y"))
_MOST_OPTIONS = 5


def hints(more: Mapping[str, str]) -> dict[str, str]:
    """Each word's terminals, from each terminal's words."""
    table: dict[str, str] = {}
    for terminal, words in (*_DEEDS.items(), *more.items()):
        for word in words.split():
            table[word] = f"{table.get(word, '')} {terminal}".strip()
    return table


class Mention(NamedTuple):
    span: range  # its words
    options: list[Word]  # what it may name, the likeliest first
    exact: bool  # or else it may be no name at all


def verbs(lexicon: Lexicon, table: Mapping[str, str], word: Word) -> set[str]:
    """The terminals that a word is, or hints at. "NOT" and "IF" are among them."""
    if word.terminal in NAMES:
        return {word.value} if word.terminal == "NAME" else set()
    found = {word.terminal, *table.get(word.text, "").split()}
    if not word.terminal:
        found |= {"NOT"} if word.text in NEGATIONS else {"IF"} if word.text in CONDITIONS else {*()}
    if len(word.text) > 3:
        for ending, instead in _ENDINGS:
            if word.text.endswith(ending) and len(stem := word.text[: -len(ending)] + instead) > 2:
                lexicon.spend(15)
                found |= {lexicon.terminal(stem) or "", *table.get(stem, "").split()}
    return found - {"", "FILLER"}


def misspelt_verbs(lexicon: Lexicon, table: Mapping[str, str], word: Word) -> set[str]:
    """As "suports" hints at support."""
    lexicon.spend(200)
    close = (v for v in alike(word.text, table) if len(word.text) > 4 or {*v} == {*word.text})
    return {each for verb in islice(close, 1) for each in table[verb].split()}


def mentions(lexicon: Lexicon, words: list[Word], free: set[int]) -> Iterator[Mention]:
    """`free` are the words that hint at no verb, and so may be misspelt names."""
    at = 0
    while at < len(words):
        word, end = words[at], at + 1
        exact, initial = word.terminal in NAMES and word.text not in ENGLISH, len(word.text) == 1
        options = [word] if exact else []
        for choice in (
            short_forms.places(lexicon, words, at) if exact or at in free or initial else ()
        ):
            if choice.end > end and any(not each.terminal for each in words[at : choice.end]):
                options, end = [], choice.end
            if choice.end == end:
                options += choice.words
        if end == at + 1 and (
            (exact and word.terminal == "PLACE") or (at in free and not word.terminal)
        ):
            options += [Word("PLACE", code, "") for code in lexicon.spelling.ending(word.text)]
            if not exact:
                pair = " ".join(each.text for each in words[at : at + 2])
                both = end < len(words) and (
                    end in free or words[end].terminal in ("PLACE", "_SEA")
                )
                whole = [w for w in lexicon.like(pair) if " " in w.text] if both else []
                whole = [w for w in whole if abs(len(w.text) - len(pair)) < 3]
                options = whole or options + lexicon.like(word.text)
                end += bool(whole)
        if options:
            distinct = {option.value: option for option in options}
            yield Mention(range(at, end), [*distinct.values()][:_MOST_OPTIONS], exact)
        at = end
