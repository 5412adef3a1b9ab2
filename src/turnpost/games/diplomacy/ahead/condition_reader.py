"""Reading a condition, in njudge's words or in plain English.

    NOT French Army Ruhr AND (Russian Prussia OR Russian Silesia)
    I take Belgium and Holland

AND and OR are taken from left to right, as njudge takes them.
"""

import re
from collections import deque

from msgspec.structs import replace

from turnpost.games.diplomacy.ahead.condition import Condition, Test, joined, negation
from turnpost.games.diplomacy.orders.words import UNITS, Lexicon, Word
from turnpost.text import fold

_JOINT = re.compile(r"(\(|\)|\band\b|\bor\b|\bnot\b(?=\s*\())", re.IGNORECASE)
_ZINE_UNIT = re.compile(r"\b([af]) ?\(([\w ]+)\)", re.IGNORECASE)  # "A(Bur)"
_MOST_PIECES = 80
_NOT = re.compile(r"\b(?:not|no|never|fails? to|(?:do|does|did|is|has|have) ?n ?t)\b")
_ARTICLE = re.compile(r"\ban? (?=(?:\w+ )?(?:unit|army|fleet)\b)")
_BY_THEN = re.compile(r" (?:(?:in|by|after) )?(?:the|this) (?:fall|autumn|year|turn)$")
_MOVE = re.compile(
    r".+(?:-|>| to )(?P<to>[^-]+) (?:succeeds|works|(?P<fails>fails|bounces|is stood off))"
)
_SELF = re.compile(r"\b(?:i|we|my|our|mine|ours)\b")
_IDLE = re.compile(
    r"\b(?:is|am|are|there|do|does|did|still|by|m|ve|exactly|only|just|both|either)\b"
)
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six")
_BUILDS = re.compile(rf"\b(?:(a|any)|(\d\d?)|({'|'.join(_NUMBERS)})|) ?builds?$")
# Each verb's test, and whether it is the opposite of that test.
_VERBS: dict[str, tuple[Test, bool]] = {
    r"(?:gets? |stands? )?in(?:to)?|occup(?:y|ies|ied)|reach(?:es)?|enters?": ("stands", False),
    r"empty|vacant|unoccupied": ("stands", True),
    r"own(?:s|ed)?|controls?": ("owns", False),
    r"keeps?|kept|retains?": ("keeps", False),
    r"loses?|lost": ("keeps", True),
    r"take[sn]?|took|gets?|got|gain(?:s|ed)?|captur(?:es?|ed)|wins?|holds?|ha(?:ve|s)": (
        "takes",
        False,
    ),
}
_OWN_VERB = re.compile(rf"(?:(?:do|does) ?n.?t |also |still )?(?:{'|'.join(_VERBS)}) ")


class _Unreadable(Exception):
    pass


class ConditionReader:
    """`terse` allows njudge's bare place, which elsewhere may as well mean "if I take it"."""

    def __init__(self, lexicon: Lexicon, seat: str, terse: bool) -> None:
        self.lexicon, self.seat, self.terse = lexicon, seat, terse
        self._spoken: Condition | None = None  # the last test, if it had a verb
        self._denied = False  # and whether it said "not"

    def read(self, text: str) -> Condition | None:
        text = _ZINE_UNIT.sub(r"\1 \2", text)
        pieces = deque(filter(None, (piece.strip().lower() for piece in _JOINT.split(text))))
        self.lexicon.spend(40 * len(pieces) + len(text))
        self._spoken = None
        try:
            found = self._series(pieces) if len(pieces) <= _MOST_PIECES else None
        except _Unreadable:
            return None
        return None if pieces else found

    def _series(self, pieces: deque[str]) -> Condition:
        found = self._term(pieces)
        while pieces and pieces[0] in ("and", "or"):
            joint: Test = "and" if pieces.popleft() == "and" else "or"
            found = joined(joint, [found, self._term(pieces)])
        return found

    def _term(self, pieces: deque[str]) -> Condition:
        piece = pieces.popleft() if pieces else ""
        if piece == "not":
            return negation(self._term(pieces))
        if piece != "(":
            return self._test(piece)
        found = self._series(pieces)
        if pieces and pieces.popleft() != ")":  # the end of the line closes it too
            raise _Unreadable
        return found

    def _test(self, piece: str) -> Condition:
        if move := _MOVE.fullmatch(piece):
            at = self._names(self.lexicon.words(move["to"]), "")[0]
            if not at:
                raise _Unreadable
            return Condition("arrives", at, self.seat, negated=bool(move["fails"]))
        text, nots = _NOT.subn(" ", _ARTICLE.sub("", _BY_THEN.sub("", fold(piece))))
        text, selves = _SELF.subn(" ", text)
        text, builds = " ".join(text.split()), _BUILDS.search(text.strip())
        if builds:
            text = text[: len(text) - len(builds[0])]
        verbs = []
        for pattern, verb in _VERBS.items():
            text, times = re.subn(rf"\b(?:{pattern})\b", " ", text)
            verbs += [verb] * bool(times)
        text, idle = _IDLE.subn(" ", text)
        at, power, kind = self._names(self.lexicon.words(text), self.seat * bool(selves))
        if nots > 1 or bool(at) == bool(builds):
            raise _Unreadable
        if builds:
            count = int(builds[2]) if builds[2] else builds[3] and _NUMBERS.index(builds[3])
            count = count if isinstance(count, int) else None
            return Condition("builds", power=power or self.seat, count=count, negated=bool(nots))
        if not (verbs or idle or power or kind):
            return self._bare(at, bool(nots))
        if self._spoken and not power and verbs and _OWN_VERB.match(piece):
            power = self._spoken.power  # "I take Holland and keep Norway"
        # "Belgium is mine" has no verb, and "I have a fleet in Belgium" has two.
        test, opposite = verbs[0] if verbs else ("takes" if idle else "stands", False)
        if test != "stands" and not power:
            raise _Unreadable
        if test == "takes" and "unit" in piece:
            test = "stands"
        found = Condition(test, at, power, kind, negated=bool(nots) != opposite)
        self._spoken, self._denied = found if verbs or idle else None, bool(nots)
        return found

    def _bare(self, at: str, negated: bool) -> Condition:
        """After a verb it shares that verb, unless that has a "not", whose reach is unsure."""
        if self._spoken and not self._spoken.negated:
            return replace(self._spoken, at=at, negated=negated)
        if self._spoken and not (self._denied or negated):  # "I lose Norway or Belgium"
            return replace(self._spoken, at=at)
        if self._spoken or not self.terse:
            raise _Unreadable
        return Condition("stands", at, negated=negated)

    def _names(self, words: list[Word], power: str) -> tuple[str, str, str]:
        """The place, the power and the kind of unit, in any order."""
        places, powers, kinds = list[Word](), [power] * bool(power), list[str]()
        for word in words:
            if word.terminal == "PLACE":
                places.append(word)
            elif word.terminal in UNITS:
                kinds.append(word.value)
            else:
                powers.append(word.value if word.terminal == "POWER" else self._power(word))
        if len(places) == 2 and not powers:  # "Eng Fleet Nth"
            powers.append(self._power(places.pop(0)))
        if places[1:] or powers[1:] or kinds[1:] or any("/" in each.value for each in places):
            raise _Unreadable
        return "".join(each.value for each in places), "".join(powers), "".join(kinds)

    def _power(self, word: Word) -> str:
        begun = {seat for name, seat in self.lexicon.powers.items() if name.startswith(word.text)}
        if len(word.text) < 2 or len(begun) != 1:
            raise _Unreadable
        return begun.pop()
