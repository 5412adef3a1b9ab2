"""Lines of the report that come back with a move added: "A Dale can reach … Erebor. Hold"."""

import re
from collections.abc import Sequence

from turnpost.games.diplomacy.orders.words import Lexicon
from turnpost.games.downfall import briefing, tasks
from turnpost.games.downfall.realm import Realm
from turnpost.games.downfall.state import State
from turnpost.text import capital, fold


def orders(
    realm: Realm, lexicon: Lexicon, state: State | None, powers: Sequence[str], text: str
) -> tuple[str, list[str]]:
    """The letter with each such line made an order, and the lines that had nothing added."""
    if state is None or not text:
        return text, []
    printed = [line for lines in tasks.of_seat(realm, state, powers).values() for line in lines]
    names = [capital(realm.name(figure.ref)) for figure in state.figures.values()]
    secrets = briefing.secrets(realm, state, powers)
    printed += (line for line in secrets if line.partition(":")[0] in names)
    flat, unfilled = " ".join(text.split()), []
    for sentence in (line.removesuffix(".") for line in printed):
        if sentence not in flat:
            continue
        name = max((name for name in names if sentence.startswith(name)), key=len, default="")
        wrapped = r"\s+".join(map(re.escape, sentence.split()))
        pattern = re.compile(rf"^[-*\u2022 \t]*{wrapped}(?:\.|\b|$)(.*)", re.MULTILINE)
        pieces = pattern.split(text)
        added = [piece.strip() for piece in pieces[1::2]]
        unfilled += [f"{sentence}."] * added.count("")
        pieces[1::2] = [each and f"- {_order(lexicon, name, each)}" for each in added]
        text = "".join(pieces)
    return text, unfilled


def _order(lexicon: Lexicon, name: str, added: str) -> str:
    words = lexicon.words(added)
    subject = [word.value for word in lexicon.words(name)]
    bare = added.lstrip("-=>:\u2013\u2014\u2192 ")
    whole = [word.value for word in lexicon.words(bare)[: len(subject)]] == subject
    if whole or (words and words[0].terminal == "_DISBAND" and len(words) > 1):
        return bare
    verb = any(word.terminal[:1] == "_" for word in lexicon.words(bare)[:1])
    south = bare != added and " " in bare and lexicon.spelling.shortened(fold(bare))  # "- S Nurn"
    return f"{name} {bare}" if verb and not south else f"{name} - {bare}"
