"""Lines of the report that come back with a move added: "A Dale can reach … Erebor. Hold"."""

import re
from collections.abc import Iterator

from turnpost.games import wording
from turnpost.games.diplomacy.orders.words import Lexicon
from turnpost.games.downfall.view import View
from turnpost.resources import TEMPLATES
from turnpost.text import capital, fold


def orders(lexicon: Lexicon, view: View, text: str) -> tuple[str, list[str]]:
    """The letter with each such line made an order, and the lines that had nothing added."""
    flat, unfilled = " ".join(text.split()), []
    for name, line in _printed(view) if text else ():
        sentence = " ".join(line.split()).removesuffix(".")
        if not sentence or sentence not in flat:
            continue
        wrapped = r"\s+".join(map(re.escape, sentence.split()))
        pattern = re.compile(rf"^[-*\u2022 \t]*{wrapped}(?:\.|\b|$)(.*)", re.MULTILINE)
        pieces = pattern.split(text)
        added = [piece.strip() for piece in pieces[1::2]]
        unfilled += [f"{sentence}."] * added.count("")
        pieces[1::2] = [each and f"- {_order(lexicon, name, each)}" for each in added]
        text = "".join(pieces)
    return text, unfilled


def _printed(view: View) -> Iterator[tuple[str, str]]:
    """The lines as the shipped templates word them, each with the figure that it is for, or ""."""
    if view.state is None:
        return
    lines = wording.macros(TEMPLATES / "downfall/tasks.txt")
    for task in (task for tasks in view.tasks.values() for task in tasks):
        who = None if task.example else task.who
        yield capital(view.names.name(who)) if who else "", lines.task(view, task)
    for piece in view.state.pieces():
        yield capital(view.names.name(piece.ref)), lines.whereabouts(view, piece)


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
