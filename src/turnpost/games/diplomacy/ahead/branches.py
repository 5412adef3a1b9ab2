"""Which condition governs each line: njudge's IF, ELSE and ENDIF, and sentences with "if"."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from turnpost.errors import TurnpostError
from turnpost.games import lines
from turnpost.games.diplomacy.ahead import alternatives
from turnpost.games.diplomacy.ahead.condition import Condition, joined, negation
from turnpost.games.diplomacy.ahead.condition_reader import ConditionReader

FORMS = (
    'Conditions look like "if I take Belgium", "if a German army is in Ruhr", "if Kiel is empty" '
    'or "if I have two builds", with AND, OR and NOT.'
)

SEQUEL = re.compile(r"\b(?:build|remove|disband|waive|retreat)s?\b|^b ", re.IGNORECASE)
_IF = re.compile(r"\b(?:only )?(if|unless)\b", re.IGNORECASE)
_ELSE = re.compile(r"(?:or )?(?:else(?=if\b|\b)|otherwise\b|if not\b(?=[,:]))[ ,:]*", re.IGNORECASE)
_END = re.compile(r"end ?if\W*", re.IGNORECASE)
_THEN = re.compile(r"(?:[ ,]+then)?[ ,.:]*$", re.IGNORECASE)
_STATEMENT = re.compile(
    r"(?<!\bor)(?<![,;.])[,;.]? (?=(?:or )?(?:else|otherwise|end ?if)\b)|[,;.] (?=if not[,:])",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r"[.;] (?=if\b)", re.IGNORECASE)
_GAP = re.compile(
    r"(?:[,:] *| +)(?:then )?(?:i(?:.ll| will)? (?=build|remove|waive))?", re.IGNORECASE
)
_UNFINISHED = re.compile(r"(?:,|\b(?:and|or|otherwise))$", re.IGNORECASE)
_FINISHED = re.compile(r"(?:[.:]|\bthen)$", re.IGNORECASE)
_GOES_ON = re.compile(r"(?:and|or|but|unless|only|except|provided|as long as)\b", re.IGNORECASE)
_MOST_GAPS = 150
_MOST_TESTS = 20
_TOO_MANY = f"An order may depend on {_MOST_TESTS} tests at most."


class Clause(NamedTuple):
    text: str  # a line, or part of one
    only_if: Condition | None = None
    fault: str = ""  # why no order in it can be kept
    sequel_to: str = ""  # in "build F Bre, otherwise A Par", the words that have the verb

    @property
    def governed(self) -> bool:
        return bool(self.only_if or self.fault)


@dataclass
class _Branch:
    """An IF that is open. It ends with its `line`, its `paragraph` or an ENDIF."""

    ends: str
    conditions: list[Condition] = field(default_factory=list)  # the last is its own, if not ELSE
    fault: str = ""
    text: str = ""


class Branches:
    """`is_order` says whether a text is nothing but orders."""

    def __init__(self, reader: ConditionReader, is_order: Callable[[str], bool]) -> None:
        self._reader, self._is_order = reader, is_order
        self._open: list[_Branch] = []

    def for_later(self, written: list[str]) -> list[Clause]:
        """The lines under a later phase's heading."""
        found = self._walk(written, later=True)
        for stray in (lines.unmarked(clause.text) for clause in found):
            if _END.fullmatch(stray) or _ELSE.fullmatch(stray):
                why = f'"{stray}" has no IF above it under the same heading.'
                return [clause._replace(fault=why) for clause in found]
        return found

    def among_moves(self, written: list[str]) -> tuple[list[str], list[Clause]]:
        """This phase's lines, and the conditional retreats and builds that stood among them."""
        found = self._walk(written, later=False)
        left = ["" if clause.governed else clause.text for clause in found]
        return left, [clause for clause in found if clause.governed]

    def _walk(self, written: list[str], later: bool) -> list[Clause]:
        written, found = _unwrapped(written, self._is_order), list[Clause]()
        texts = [lines.unmarked(line) for line in written]
        last_end = max((at for at, text in enumerate(texts) if _END.fullmatch(text)), default=-1)
        clauses: list[Clause] | None = None  # an IF on a line by itself has none
        for at, text in enumerate(texts):
            below = next(filter(None, texts[at + 1 : at + 4]), "")
            if not _ELSE.match(text or below):
                self._close("line", *["paragraph"] * (not text and clauses != []))
            short = len(text) <= lines.LONGEST_ORDER
            clauses = self._line(text, below, later, at < last_end) if short else None
            found += [self._clause(written[at])] if clauses is None else clauses
            if sum(len(branch.conditions) or 1 for branch in self._open) > _MOST_TESTS:
                raise TurnpostError(f"{_TOO_MANY} None of the letter's orders was read.")
        return found

    def _line(self, text: str, below: str, later: bool, closed: bool) -> list[Clause] | None:
        """None if it has no part in a condition."""
        if self._open and _END.fullmatch(text):
            self._close("line")
            del self._open[-1:]
            return []
        if not (self._open and _ELSE.match(text)) and not _has_if(text):
            return None
        before = [_Branch(b.ends, [*b.conditions], b.fault, b.text) for b in self._open]
        found: list[Clause] = []
        for sentence in _SENTENCE.split(text):
            for statement in _STATEMENT.split(sentence):
                clauses = self._statement(statement, below, later or bool(before), closed)
                if clauses is None:
                    self._open = before
                    return None
                found += clauses
        return found

    def _statement(self, text: str, below: str, sure: bool, closed: bool) -> list[Clause] | None:
        """`sure` if whatever follows an IF is for later, and not just retreats and builds."""
        if _END.fullmatch(text) and self._open:
            self._open.pop()
            return []
        branch = None
        if (otherwise := _ELSE.match(text)) and self._open:
            branch, text = self._open[-1], text[otherwise.end() :]
            if not branch.conditions and not branch.fault:
                return None
            branch.conditions[-1:] = map(negation, branch.conditions[-1:])
            if not text and branch.ends == "line":
                branch.ends = "endif" if closed else "paragraph"
        else:
            self._close("line")
        if not _has_if(text):
            return [self._clause(text)] * bool(text)
        found = next(_IF.finditer(text))
        lead, rest = text[: found.start()].strip(" ,;."), text[found.end() :].strip()
        condition, body = self._parted(rest)
        if condition and found[1].lower() == "unless":
            condition = negation(condition)
        if condition and lead and not body:  # "Build F Bre if I take Belgium"
            lead, body = "", lead
            if re.search(r"[,;]", body):
                return None
        clauses = [self._clause(lead)] * bool(lead)
        if body and not (sure or branch or SEQUEL.match(body)):
            return None
        ends = "line" if body else self._block(text, below, sure, closed, bool(condition))
        if not ends or (lead and not body):
            return None
        if branch is None:
            self._open.append(branch := _Branch(ends))
        branch.conditions += [condition] if condition else []
        branch.text = body or branch.text
        if not condition:
            branch.fault = f'It stands under "{text[:80]}", which is not understood. {FORMS}'
        return [*clauses, *[self._clause(body)] * bool(body)]

    def _block(self, text: str, below: str, sure: bool, closed: bool, readable: bool) -> str:
        """How far an IF with no order on its line reaches, if it opens a block at all."""
        if not (sure or (readable and SEQUEL.match(below))):
            return ""
        if closed:
            return "endif"
        if not (self._is_order(below) or SEQUEL.match(below) or _IF.match(below)):
            return ""
        if text.endswith(":"):
            return "paragraph"
        return "endif" if self._reader.terse and text[:2].lower() == "if" else ""

    def _parted(self, text: str) -> tuple[Condition | None, str]:
        """A condition, and any orders after it. With no comma, one place alone must fit."""
        bare = _THEN.sub("", text)
        if not re.search(r"[,:]", bare) and (whole := self._reader.read(bare)):
            return whole, ""
        found = []
        for gap in [*_GAP.finditer(text)][:_MOST_GAPS]:
            body, marked = text[gap.end() :], bool(gap[0].strip())
            plain = marked or SEQUEL.match(body) or (len(body) < 80 and self._is_order(body))
            if body and plain and (condition := self._reader.read(text[: gap.start()])):
                found.append((condition, body))
            if marked:
                return found[-1] if found and found[-1][1] == body else (None, "")
        return found[0] if len(found) == 1 else (None, "")

    def _clause(self, text: str) -> Clause:
        conditions = [each for branch in self._open for each in branch.conditions]
        only_if = joined("and", conditions) if conditions else None
        fault = next((branch.fault for branch in self._open if branch.fault), "")
        fault = _TOO_MANY if only_if and only_if.size > _MOST_TESTS else fault
        return Clause(text, only_if, fault, self._open[-1].text if self._open else "")

    def _close(self, *ends: str) -> None:
        while self._open and self._open[-1].ends in ends:
            self._open.pop()


def _has_if(text: str) -> bool:
    return bool(_IF.search(alternatives.without_if_dislodged(text)))


def _unwrapped(written: list[str], is_order: Callable[[str], bool]) -> list[str]:
    """A sentence with "if" may run on, and neither part of it may go without the other."""
    found: list[str] = []
    for line in written:
        above, text = found[-1].strip() if found else "", line.strip()
        if not (text and _IF.search(above) and len(above) < lines.LONGEST_ORDER):
            found.append(line)
            continue
        full = len(above) + len(text.split()[0]) > 64 and not _FINISHED.search(above)
        fresh = line[0].isspace() or any(word.match(text) for word in (_IF, _ELSE, _END))
        wrapped = full and not fresh and (text[0].islower() or not is_order(text))
        if wrapped or _UNFINISHED.search(above) or _GOES_ON.match(text):
            found[-1] += f" {text}"
        else:
            found.append(line)
    return found
