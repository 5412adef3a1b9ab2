"""Finding every known phrase in an order, overlapping or not, for the parser to choose among."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from turnpost.games.ring.orders.syntax import vocabulary
from turnpost.games.ring.orders.syntax.parser import Attempt, grammar
from turnpost.games.ring.orders.syntax.tree import Tree
from turnpost.games.ring.orders.syntax.vocabulary import Phrase
from turnpost.games.ring.orders.syntax.words import Word
from turnpost.games.ring.rules import Rules

_CODE = re.compile(
    r"(?P<HEX>[0-9]{4})|(?P<NUMBER>[0-9]{1,3})|(?P<LABEL>[fmh][0-9]+)|(?P<ORDER>s[0-9]+)"
)
_WHOLE_NAMES = ("NAME", "PLACE", "RIVER", "ROAD", "ITEM", "RACE", "SIZE", "DIRECTION")


class Parse(NamedTuple):
    tree: Tree | None
    reached: int  # the first word that no reading could get past
    phrases: list[Tree]  # every terminal that was found


class Lexicon:
    def __init__(self, rules: Rules) -> None:
        self.spellings: dict[str, str] = {}  # the name that each spelling is of, for suggestions
        self.kinds: dict[str, str] = {}  # and its terminal
        self._entries: dict[Phrase, list[tuple[str, Any]]] = {}
        for phrase, terminal, value in vocabulary.common(sorted(grammar().words)):
            self._entries.setdefault(phrase, []).append((terminal, value))
        for name, terminal, value in vocabulary.names(rules):
            spellings = vocabulary.spellings(name, terminal)
            if terminal != "CARD" and name != f"{value}s":
                meant = value if isinstance(value, str) and terminal != "SIZE" else name
                self.spellings.setdefault(" ".join(spellings[0]), meant)
                self.kinds.setdefault(" ".join(spellings[0]), terminal)
            for phrase in spellings:
                self._entries.setdefault(phrase, []).append((terminal, value))
        self._openings = {phrase[:n] for phrase in self._entries for n in range(1, len(phrase))}
        self.words = {word for phrase in self._entries for word in phrase}

    def parse(self, words: list[Word]) -> Parse:
        phrases = self.phrases(words)
        lattice: list[dict[str, list[Tree]]] = [{} for _ in range(len(words) + 1)]
        for leaf in phrases:
            lattice[leaf.start].setdefault(leaf.name, []).append(leaf)
        finishes = _pass_over_floating(lattice, words)
        # A condition with no "if" is the last resort, and so costs other orders no time.
        plain = Attempt(lattice, without="terse")
        tree = plain.whole(finishes)
        if tree is None and all(w.text in self.words or not w.text.isalpha() for w in words):
            tree = Attempt(lattice).whole(finishes)
        return Parse(tree, plain.reached, phrases)

    def phrases(self, words: list[Word]) -> list[Tree]:
        """In the order written, and the longest first."""
        texts = [word.text for word in words]
        found: list[Tree] = []
        name_ends = 0
        for start, text in enumerate(texts):
            here: list[Tree] = []
            for end in range(start + 1, len(texts) + 1):
                phrase = tuple(texts[start:end])
                for terminal, value in self._entries.get(phrase, ()):
                    here.append(Tree(terminal, start, end, (), value))
                if phrase not in self._openings:
                    break
            if code := _CODE.fullmatch(text):
                terminal = str(code.lastgroup)
                value = int(text) if terminal == "NUMBER" else text.upper()
                here.append(Tree(terminal, start, start + 1, (), value))
            if text in "-:" and words[start + 1 :] and words[start + 1].joined:
                here = [leaf for leaf in here if leaf.name not in ('",', '":')]  # as in odds of 2-1
            # "East Emnet" is never a direction and then something else, nor "Dead Men" Men.
            inside, longest = start < name_ends, name_ends
            for leaf in reversed(here):
                if leaf.name in _WHOLE_NAMES:
                    if leaf.end < longest or (inside and leaf.end == name_ends):
                        continue
                    longest = leaf.end
                found.append(leaf)
            name_ends = longest
        paths = _paths(texts)
        long = {at for path in paths if len(path.value) > 6 for at in range(path.start, path.end)}
        # A long run of hexes is only a path.
        return [leaf for leaf in found if leaf.start not in long] + paths


@lru_cache(maxsize=8)
def lexicon_for(rules: Rules) -> Lexicon:
    return Lexicon(rules)


def _paths(texts: list[str]) -> list[Tree]:
    """Each run of two hexes or more."""
    runs: list[list[int]] = []
    for at, text in enumerate(texts):
        if len(text) == 4 and text.isascii() and text.isdigit():
            if runs and texts[runs[-1][-1] + 1 : at] in ([], ["-"], [","], [">"], ["/"]):
                runs[-1].append(at)
            else:
                runs.append([at])
    return [
        Tree("PATH", run[0], run[-1] + 1, (), tuple(texts[at] for at in run))
        for run in runs
        if len(run) > 1
    ]


def _pass_over_floating(lattice: list[dict[str, list[Tree]]], words: list[Word]) -> list[int]:
    """Let what follows "please" begin where it does. Gives the places where an order may end."""
    finishes = [len(words)]
    for at in reversed(range(len(words))):
        ends = [leaf.end for leaf in lattice[at].get("FLOATING", ())]
        ends += [end + 1 for end in ends if end < len(words) and words[end].text in ",:"]
        if words[at].text in ",;-":
            ends += [leaf.end for leaf in lattice[at + 1].get("FLOATING", ()) if leaf.start > at]
        for end in ends:
            if end in finishes:
                finishes.append(at)
            for name, leaves in lattice[end].items():
                if name != "FLOATING":
                    here = lattice[at].setdefault(name, [])
                    here += [leaf for leaf in leaves if leaf not in here]
    return finishes
