"""Every way of spelling out an order's short names. The position then says which is meant."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from turnpost.games.diplomacy.orders.joint_orders import JOINING
from turnpost.games.diplomacy.orders.words import UNITS, Lexicon, Word

_MOST_WORDS = 24
_MOST_WAYS = 100
_LONGEST_NAME = 3  # words
_NAMELIKE = ("", "SIDE", "POWER")
_STUCK_ON = "afsc"  # army, fleet, support and convoy, with no space after them


class Choice(NamedTuple):
    end: int  # one past the last word that it stands for
    words: tuple[Word, ...]


def spelt_out(lexicon: Lexicon, words: list[Word]) -> list[list[Word]]:
    """An empty list if there are too many to try, since an untried one might be meant."""
    if len(words) > _MOST_WORDS:
        return []
    onward: dict[int, list[Choice]] = {len(words): []}  # the choices that lead to the end
    for at in reversed(range(len(words))):
        if choices := [each for each in _choices(lexicon, words, at) if each.end in onward]:
            onward[at] = choices
        elif min(onward) >= at + _LONGEST_NAME:
            return []

    def ways(at: int) -> Iterator[list[Word]]:
        if at == len(words):
            yield []
        for choice in onward.get(at, ()):
            yield from ([*choice.words, *rest] for rest in ways(choice.end))

    found = list(islice(ways(0), _MOST_WAYS + 1))
    lexicon.spend(len(found) * len(words))
    return found if len(found) <= _MOST_WAYS else []


def places(lexicon: Lexicon, words: list[Word], at: int) -> Iterator[Choice]:
    """The spaces that a short name beginning at this word could be, the longest names first."""
    word = words[at]
    for end in range(min(at + _LONGEST_NAME, len(words)), at + 1, -1):
        parts = [each.text for each in words[at:end] if each.text != "-"]
        verb = words[end - 1].terminal[:1] == "_" and len(words[end - 1].text) == 1
        if len(parts) > 1 and word.terminal not in ("_TO", *UNITS) and not verb:
            yield from _as_places(lexicon, " ".join(parts), end)
    if word.terminal in _NAMELIKE:
        yield from _as_places(lexicon, word.text, at + 1)
    elif word.terminal == "PLACE":
        for code in lexicon.spelling.rivals.get(word.text, ()):
            yield Choice(at + 1, (Word("PLACE", code, word.text),))


def _as_places(lexicon: Lexicon, text: str, end: int) -> Iterator[Choice]:
    lexicon.spend(12)
    return (Choice(end, (Word("PLACE", code, text),)) for code in lexicon.spelling.shortened(text))


def _choices(lexicon: Lexicon, words: list[Word], at: int) -> Iterator[Choice]:
    word = words[at]
    yield from places(lexicon, words, at)
    if word.terminal in ("", "PLACE") and _before_a_unit(words, at):
        for seat in lexicon.powers_begun_by(word.text):
            yield Choice(at + 1, (Word("POWER", seat, word.text),))
    if word.text == "-" and 0 < at == len(words) - 2 and words[at - 1] == words[at + 1]:
        yield Choice(at + 2, (Word("_HOLD", "", "h"),))  # "Den-Den"
    if word.terminal or word.text in JOINING:
        yield Choice(at + 1, (word,))
        return
    yield from (Choice(at + 1, (name,)) for name in lexicon.figures_begun_by(word.text))
    if word.text[0] in _STUCK_ON:
        apart = lexicon.words(f"{word.text[0]} {word.text[1:]}")
        if len(apart) == 2 and apart[0].terminal and apart[1].terminal in (*UNITS, "PLACE"):
            yield Choice(at + 1, tuple(apart))


def _before_a_unit(words: list[Word], at: int) -> bool:
    """As "Ger" is in "Ger A Mun" and "Ger Mun-Bur". In "Ger Mun", it may be a slip for a space."""
    after = [word.terminal for word in words[at + 1 : at + 3]]
    return bool(after) and (after[0] in UNITS or (after == ["PLACE", "_TO"] and at > 1))
