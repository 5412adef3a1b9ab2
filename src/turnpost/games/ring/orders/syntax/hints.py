"""Saying why words could not be read, and what might have been meant."""

import difflib
import tomllib
from functools import cache
from pathlib import Path

from turnpost.games.ring.orders.refusal import UNCONDITIONAL
from turnpost.games.ring.orders.syntax import words
from turnpost.games.ring.orders.syntax.lexicon import Lexicon, Parse
from turnpost.games.ring.orders.syntax.tree import Tree
from turnpost.games.ring.orders.syntax.words import Word
from turnpost.games.ring.rules import SAURON
from turnpost.text import listed

_NAMES = ("NAME", "PLACE", "RIVER", "ROAD", "RACE", "ITEM")
_ROADS = ("road", "roads", "highway")
_NO_SWAPS = (
    "A trade is two gifts, and neither may be conditional on the other. Order only your half, "
    'as in "Give card 18 to Saruman", and agree the other half with that player by PRESS.'
)
_LAST_RESORT = 'If it cannot be put another way, begin it with "GM:".'


@cache
def _file() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def fault(lexicon: Lexicon, text: str, row: list[Word], parse: Parse) -> str:
    terminals = {leaf.name for leaf in parse.phrases}
    if bargain := _bargain(terminals, [word.text for word in row]):
        return bargain
    covered = {at for leaf in parse.phrases for at in range(leaf.start, leaf.end)}
    strange = [at for at, word in enumerate(row) if at not in covered and not word.is_mark]
    unknown = [at for at in strange if row[at].text not in lexicon.words]
    stuck = range(max(0, parse.reached - 1), min(len(row), parse.reached + 1))
    named = {
        at for leaf in parse.phrases if leaf.name in _NAMES for at in range(leaf.start, leaf.end)
    }
    if any(row[at].text in _ROADS for at in strange):
        roads = (
            name for spelled, name in lexicon.spellings.items() if lexicon.kinds[spelled] == "ROAD"
        )
        return f'Name the road, as in "west along the East Road". There are {listed(roads)}.'
    for at in [*unknown[:1], *(at for at in stuck if at not in named)]:
        if hint := _at_fault(lexicon, text, row, at, known=at not in unknown):
            return hint
    if row and row[-1].text == "?":
        return "That is a question. An order says what is to be done."
    if usage := _usage(parse):
        return usage
    if unknown:
        return _unknown(text, row[unknown[0]], parse)
    if parse.reached >= len(row):
        lead = "The order stops short."
    else:
        rest = text[row[parse.reached].start :].strip()
        lead = f'I could not read from "{rest if len(rest) < 44 else rest[:40] + "..."}" on.'
    return f"{lead} Write it like {_example(parse)}. {_LAST_RESORT}"


def _bargain(terminals: set[str], said: list[str]) -> str | None:
    """What to say of a gift that asks for something back."""
    gives = terminals & {'"give', '"lend', '"can have'} or {"swap", "exchange"} & set(said)
    if not gives or ("ITEM" in terminals and '"card' not in terminals):
        return None
    asked = said[said.index("for") :] if "for" in said else []
    barters = asked and ({"trade", "offer"} & set(said) or "card" in asked)
    if barters or {"swap", "exchange"} & set(said) or {"in", "return"} <= set(said):
        return _NO_SWAPS
    conditional = terminals & {'"if', '"unless', '"while'} and "SIDE" in terminals
    return UNCONDITIONAL if conditional else None


def _usage(parse: Parse) -> str | None:
    """The first of hints.toml's patterns that the order's terminals, in order, fit."""
    starts: dict[str, list[Tree]] = {}
    for leaf in parse.phrases:
        starts.setdefault(leaf.name.lstrip('"'), []).append(leaf)
    for pattern, hint in _file()["patterns"].items():
        ends: set[int] | None = None
        for terminal in pattern.split():
            leaves = (leaf for name in terminal.split("/") for leaf in starts.get(name, ()))
            ends = {leaf.end for leaf in leaves if ends is None or leaf.start in ends}
        if ends and (max(ends) >= parse.reached or " " not in pattern):
            return hint
    return None


def _unknown(text: str, word: Word, parse: Parse) -> str:
    typed = text[word.start : word.end][:40]
    designates = ":" in text[word.end : word.end + 16] and ":" not in text[: word.start]
    if typed.istitle() and (designates or (word.start and text[word.start - 2].isalpha())):
        return f'There is no character, place or order word called "{typed}" in this game.'
    return f'"{typed}" is no order word. Write it like {_example(parse)}. {_LAST_RESORT}'


def near_names(lexicon: Lexicon, spelled: str) -> list[str]:
    """What a misspelled name may be: the closest, and any other that begins as it does."""
    spellings = lexicon.spellings
    close = difflib.get_close_matches(spelled, spellings, n=4, cutoff=0.78)
    if not close:
        return []
    best = _likeness(spelled, close[0])
    stem = spelled[: len(spelled) // 2 + 1]
    close = [other for other in close if _likeness(spelled, other) > best - 0.06]
    if best < 0.9:
        kin = (s for s in spellings if lexicon.kinds[s] == lexicon.kinds[close[0]])
        close = close + [
            s for s in kin if _likeness(spelled, s) >= (0.55 if s.startswith(stem) else 0.7)
        ]
    return sorted({spellings[other] for other in close})


def _at_fault(lexicon: Lexicon, text: str, row: list[Word], at: int, known: bool) -> str | None:
    word = row[at]
    typed = text[word.start : word.end][:40]
    if word.text.isdigit() and len(word.text) > 2 and len(word.text) != 4:
        return f"{typed} is not a hex. A hex has four digits, column and row, such as 2510."
    if advice := _advice(word.text):
        return f'"{typed}" cannot be read here. {advice}'
    if not known:
        return _misspelled(lexicon, text, row, at)
    # Part of a name: "Emnet", "the Pass".
    names = sorted(
        {name for name in lexicon.spellings.values() if word.text in words.fold(name).split()[-3:]}
    )
    names = [name for name in names if " " in name and not name.endswith(" Road")]
    if not names and typed.istitle() and word.article:
        names = _beginning_or_ending(lexicon, word.text)
    elif not names and word.article == "the":  # "the fold"
        endings = {name for name in lexicon.spellings.values() if name.endswith(word.text)}
        names = sorted(endings) if len(endings) > 1 else []
    whole = word.text not in lexicon.spellings and word.text != SAURON
    proper = word.article == "the" or typed.istitle() or len(word.text) > 4
    if names and proper and whole and len(names) < 6 and at:
        return f'"{typed}" is only part of a name. Did you mean {listed(names, "or")}?'
    return None


def _beginning_or_ending(lexicon: Lexicon, part: str) -> list[str]:
    spellings = lexicon.spellings.items() if len(part) > 2 else ()
    return sorted({name for s, name in spellings if part in (s[: len(part)], s[-len(part) :])})


def _misspelled(lexicon: Lexicon, text: str, row: list[Word], at: int) -> str | None:
    word = row[at].text
    typed = text[row[at].start : row[at].end][:40]
    several = [name for s, name in lexicon.spellings.items() if f"{s}s".endswith(f" {word}")]
    if 1 < len(names := sorted(set(several))) < 6:
        return f'Name each of the "{typed}": {listed(names)}.'
    spans = ((at - 2, at + 1), (at - 1, at + 1), (at, at + 2), (at, at + 1))
    for start, end in dict.fromkeys((max(0, start), end) for start, end in spans):
        part = row[start:end]
        spelled = " ".join(other.text for other in part)
        alike = difflib.get_close_matches(spelled, lexicon.spellings, n=1, cutoff=0.78)
        if (
            alike
            and len(alike[0]) > 3 - typed.istitle()
            and (not typed.islower() or len(part) > 1 or _mends(lexicon, row, at, alike[0]))
            and (len(part) == 1 or alike[0].count(" ") == len(part) - 1)
        ):
            found = listed(near_names(lexicon, spelled), "or")
            return f'I do not know "{text[part[0].start : part[-1].end]}". Did you mean {found}?'
    verbs = [verb for verb in _file()["examples"] if verb.islower()] + ["march", "scout", "flee"]
    jumbled = [verb for verb in verbs if sorted(verb) == sorted(word)]
    close = difflib.get_close_matches(word, verbs, n=1, cutoff=0.75) or difflib.get_close_matches(
        word, sorted(lexicon.words), n=1, cutoff=0.86
    )
    if jumbled or (close and _mends(lexicon, row, at, close[0])):
        return f'I do not know "{typed}". Did you mean "{(jumbled or close)[0]}"?'
    if 0 < len(names := _beginning_or_ending(lexicon, word)) < 6 and typed.istitle():
        return f'"{typed}" is only part of a name. Did you mean {listed(names, "or")}?'
    return None


def _mends(lexicon: Lexicon, row: list[Word], at: int, guess: str) -> bool:
    """Whether the reading gets past a word once it is respelled. "Seems" is no slip for "sees"."""
    respelled = [row[at]._replace(text=text) for text in guess.split()]
    parse = lexicon.parse([*row[:at], *respelled, *row[at + 1 :]])
    return parse.tree is not None or parse.reached > at + len(respelled) + 1


def _likeness(a: str, b: str) -> float:
    return difflib.SequenceMatcher(None, a, b).ratio()


def _advice(word: str) -> str | None:
    return next((hint for keys, hint in _file()["unknown"].items() if word in keys.split()), None)


def _example(parse: Parse) -> str:
    examples = _file()["examples"]
    verbs = [
        leaf.name.lstrip('"')
        for leaf in parse.phrases
        if leaf.start < max(1, parse.reached) and leaf.name.lstrip('"') in examples
    ]
    return examples[
        next((v for v in verbs if v in ("rumor", "interrupt")), verbs[-1] if verbs else "go")
    ]
