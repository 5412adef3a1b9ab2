"""Which condition governs each order: njudge's IF, ELSE and ENDIF, and sentences with "if"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from turnpost.errors import TurnpostError
from turnpost.games import lines
from turnpost.games.diplomacy.ahead import scope
from turnpost.games.diplomacy.ahead.alternatives import SEQUEL
from turnpost.games.diplomacy.ahead.condition import Condition, joined
from turnpost.games.diplomacy.ahead.condition_reader import ConditionReader
from turnpost.games.diplomacy.ahead.parts import Cutter, OneOrder, Part, has_if, indent, keywords
from turnpost.games.diplomacy.ahead.ties import Ties

FORMS = (
    'Conditions look like "if I take Belgium", "if a German army is in Ruhr", "if Kiel is empty" '
    'or "if I have two builds", with AND, OR and NOT.'
)

_UNFINISHED = re.compile(r"(?:,|\b(?:and|or|if|unless|which|case)|\S.* otherwise)$", re.IGNORECASE)
_FINISHED = re.compile(r"(?:[.:]|\bthen)$", re.IGNORECASE)
_GOES_ON = re.compile(r"unless\b|(?i:(?:and|or|but|only|except|provided|as long as|in which)\b)")
_MOST_TESTS = 20
_TOO_MANY = f"An order may depend on {_MOST_TESTS} tests at most."


class Clause(NamedTuple):
    text: str  # a line, or part of one
    only_if: Condition | None = None
    fault: str = ""  # why no order in it can be kept
    sequel_to: str = ""  # in "build F Bre, otherwise A Par", the words that have the verb
    in_doubt: tuple[Condition | None, ...] = ()  # each condition it may have, if that is not sure

    @property
    def governed(self) -> bool:
        return bool(self.only_if or self.fault or self.in_doubt)


class Branches:
    def __init__(self, reader: ConditionReader, one_order: OneOrder) -> None:
        self._cutter, self._one_order = Cutter(reader, one_order), one_order
        self._spend = reader.lexicon.spend

    def for_later(self, written: list[str]) -> list[Clause]:
        """The lines under a later phase's heading."""
        return [*self._clauses(written, among_moves=False)]

    def among_moves(self, written: list[str]) -> tuple[list[str], list[Clause]]:
        """This phase's lines, and the conditional retreats and builds that stood among them."""
        found = [*self._clauses(written, among_moves=True)]
        found = [_with_its_verb(clause) for clause in found]
        left = ["" if clause.governed else clause.text for clause in found]
        return left, [clause for clause in found if clause.governed]

    def _clauses(self, written: list[str], among_moves: bool) -> Iterator[Clause]:
        written = _unwrapped(written, self._one_order)
        parts = [*self._parts(written, among_moves)]
        ties = Ties(parts, self._one_order, among_moves, self._spend)
        likeliest, *others = scope.readings(parts, ties)
        stray = next((part for part in likeliest.strays if not among_moves), None)
        cut, verb = {part.line for part in parts if part.kind != "orders" and part.text}, ""
        for at, part in enumerate(parts):
            if part.kind != "orders":
                continue
            meant = [_governed(each.tests[at]) for each in (likeliest, *others)]
            (only_if, fault), meant = meant[0], [*dict.fromkeys(meant)]
            in_doubt = tuple(each for each, why in meant if meant[1:] and not why)
            fault = _governed([stray])[1] if stray else "" if in_doubt else fault
            if part.gap == "blank" or part.line in cut:
                yield Clause("")  # it is no tail of the line above
            text = part.text if part.line in cut else written[part.line]
            governed = only_if or in_doubt or part.gap not in ("line", "blank")
            yield Clause(text, only_if, fault, verb if governed else "", in_doubt)
            verb = part.text if SEQUEL.search(part.text) else verb

    def _parts(self, written: list[str], among_moves: bool) -> Iterator[Part]:
        texts = [lines.unmarked(line) for line in written]
        branching, nested = False, 0
        for at, text in enumerate(texts):
            parts = self._line(text, branching, among_moves) if text else []
            if parts and has_if(text) and parts[0].kind != "else":
                branching = not among_moves or _governs_a_sequel(parts, texts[:at], texts[at + 1 :])
                parts = parts if branching else [Part("orders", text)]
            nested = nested + 1 if [part.kind for part in parts] == ["if"] else 0
            if nested > _MOST_TESTS:
                raise TurnpostError(f"{_TOO_MANY} None of the letter's orders was read.")
            for number, part in enumerate(parts):
                gap = part.gap if number else "blank" if at and not texts[at - 1] else "line"
                yield part._replace(gap=gap, line=at, indent=indent(written[at]))

    def _line(self, text: str, branching: bool, among_moves: bool) -> list[Part]:
        """`branching` if an ELSE here would have an IF."""
        words = keywords(text) if len(text) <= lines.LONGEST_ORDER else []
        opens = words and not words[0].start() and words[0].lastgroup in ("else", "end")
        stray = opens and not among_moves and words[0][0] == text.rstrip(":.,")
        if not (words and (has_if(text) or (opens and branching) or stray)):
            return [Part("orders", text)]
        parts = self._cutter.cut(text)
        unread = [part for part in parts if part.kind == "if" and not part.condition]
        heads = unread == parts[-1:] and all(part.kind != "orders" for part in parts)
        if not unread or (heads and (unread[0].introduces or not self._ends_in_an_order(text))):
            return parts
        # The line is refused whole, and an ELSE under it has this IF.
        return [Part("orders", text), unread[-1]._replace(gap="space", introduces=False, text="")]

    def _ends_in_an_order(self, text: str) -> bool:
        words = text.split()[-12:]
        tails = (" ".join(words[at:]) for at in range(len(words)))
        return bool(re.search(r"[,;:.?!]", text)) or any(map(self._one_order, tails))


def _governed(tests: list[Part]) -> tuple[Condition | None, str]:
    """The condition that these IFs make, or why they make none."""
    for test in tests:
        if test.kind != "if":
            return None, f'"{test.text}" has no IF above it under the same heading.'
        if not test.condition:
            quoted = f'"{test.text[:80]}", which' if test.text else "a condition that"
            return None, f"It stands under {quoted} is not understood. {FORMS}"
    conditions = [test.condition for test in tests if test.condition]
    only_if = joined("and", conditions) if conditions else None
    return only_if, _TOO_MANY if only_if and only_if.size > _MOST_TESTS else ""


def _governs_a_sequel(parts: list[Part], above: list[str], below: list[str]) -> bool:
    """Among moves, a condition is read only beside a retreat or a build."""
    near = [part.text for part in parts if part.kind == "orders"]
    if near:
        return any(map(SEQUEL.search if parts[-1].text == "" else SEQUEL.match, near))
    under = next((text for text in below if text and not has_if(text)), "")
    over = above[-1] if above and not parts[-1].introduces else ""
    return bool(SEQUEL.match(under) or SEQUEL.match(over))


def _with_its_verb(clause: Clause) -> Clause:
    """Unless it is for this phase, a unit that is only named leaves its line with the verb."""
    verb = re.match(r"(?i)build|remove", clause.sequel_to)
    named = verb and re.fullmatch(r"(?i)(?:[af]|army|fleet) \w+(?:/\w+)?", clause.text)
    return clause._replace(text=f"{verb[0]} {clause.text}") if verb and named else clause


def _unwrapped(written: list[str], one_order: OneOrder) -> list[str]:
    """A sentence with "if" may run on, and neither part of it may go without the other."""
    found: list[str] = []
    for line in written:
        above, text = found[-1].strip() if found else "", line.strip()
        if not (text and len(above) < lines.LONGEST_ORDER and keywords(above)):
            found.append(line)
            continue
        full = len(above) + len(text.split()[0]) > 64 and not _FINISHED.search(above)
        fresh = line[0].isspace() or any(not word.start() for word in keywords(text)[:1])
        wrapped = full and not fresh and (text[0].islower() or not one_order(text))
        heads = above.endswith(",") and indent(line) > indent(found[-1])
        if wrapped or (_UNFINISHED.search(above) and not heads) or _GOES_ON.match(text):
            found[-1] += f" {text}"
        else:
            found.append(line)
    return found
