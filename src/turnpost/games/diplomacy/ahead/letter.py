"""Taking the orders for later phases out of a letter, which leaves those for the present one."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from turnpost.games import lines
from turnpost.games.diplomacy.ahead import timetable
from turnpost.games.diplomacy.ahead.alternatives import SEQUEL, Alternatives, Reads
from turnpost.games.diplomacy.ahead.branches import Branches, Clause
from turnpost.games.diplomacy.ahead.condition_reader import ConditionReader
from turnpost.games.diplomacy.order import UnitOrder
from turnpost.games.diplomacy.orders.headings import Heading, Section
from turnpost.games.diplomacy.orders.interpreter import Interpreter
from turnpost.games.diplomacy.orders.standard_dialect import StandardDialect
from turnpost.games.diplomacy.orders.talk import Talk
from turnpost.games.diplomacy.position import Step, When
from turnpost.text import fold

_CUE = re.compile(r"\b(?:if|unless|ret|r\b)", re.IGNORECASE)  # most letters have none
_BLANKS = re.compile(r"\n(?:[ \t]*\n){2,}")
_STEPS_EACH = 600  # of the work budget, for checking and wording an order
_THEN = re.compile(r",? (?:and )?then ", re.IGNORECASE)
_VERB = re.compile(r"\b(?:(build|b\b)|remov|disband)", re.IGNORECASE)
_SEQUEL = re.compile(rf"{SEQUEL.pattern}| (?:r|ret|b)\b", re.IGNORECASE)
_COMMA = re.compile(r"[,;] (?!or\b|else\b|otherwise\b)", re.IGNORECASE)
_ONE_LIST = (
    "A unit has one list of retreats, whichever of its orders is played, and the one above is kept."
)
_NO_PHASE = (
    'It stands under "{}", which is not this phase, nor another phase in the next '
    f"{timetable.MOST_YEARS} years."
)


class Wish(NamedTuple):
    """One order for later as it was written, before it is known to be possible."""

    choices: Reads
    phases: list[When]  # those that it may be for
    clause: Clause
    heading: Heading | None = None
    verb: str = ""  # for a unit that is only named, as in a list of builds


class LaterOrders:
    """For one letter. The `dialect` has no position, since none is known for a later phase."""

    def __init__(self, dialect: StandardDialect, now: When | None) -> None:
        self._dialect, self._interpreter = dialect, Interpreter(dialect)
        self._lists, self._running = Alternatives(self._interpreter), now is not None
        self._now = self._dated = now or When("S", dialect.checker.board.first_year, "M")
        self.wishes: list[Wish] = []
        self.ignored: list[str] = []
        self._retreats: dict[tuple[When, str], object] = {}  # those beside conditional moves
        self._words, self._read_to = "", 0
        self._places: list[int] = []  # of each wish, in those words

    def prepared(self, text: str) -> str:
        text, self._words = _BLANKS.sub("\n\n", text), f" {fold(text)} "
        return self._lists.tidied(text) if _CUE.search(text) else text

    def take(self, section: Section) -> Section:
        """What is left of the section for the present phase."""
        if heading := section.heading:
            phases = self._phases(heading)
            if not phases:
                return section._replace(bar=_NO_PHASE.format(heading.text[:80]))
            written = [line for line in section.lines if line != heading.text]
            clauses = self._branches(heading.explicit).for_later(written)
            self._read(clauses, phases, heading)
            return Section([])
        if self._now.season == "W" or not any(map(_CUE.search, section.lines)):
            return section
        phases, left = timetable.sequels(self._now), list[str]()
        written, clauses = self._branches(terse=False).among_moves(section.lines)
        for line in written:
            left.append(self._without_retreats(Clause(line), self._now))
        self._read(clauses, phases, None)
        return section._replace(lines=left)

    def take_refused(self, text: str, above: str) -> str:
        """If it is a retreat or a build, take it, and return the words that have its verb.

        `above` are those of the order before it, as in "Build F Bre, A Par".
        """
        phases, has_verb = timetable.sequels(self._now), _SEQUEL.search(text)
        if not (phases and self._running and (has_verb or above)) or text[lines.LONGEST_ORDER :]:
            return ""
        found = [*self._wishes(Clause(text, sequel_to=above), phases, None)]
        verbs = {"build", "waive", *["retreat", "disband"] * (self._now.step == "M")}
        verbs |= {"disband"} if "remove" in text.lower() else set()
        for wish in found:
            order = wish.choices[0].order
            if isinstance(order, str) or order.verb not in {*verbs, *["name"] * bool(wish.verb)}:
                return ""
        self._keep_in_place(found)
        return (text if has_verb else above) if found else ""

    def _keep_in_place(self, wishes: list[Wish]) -> None:
        """Builds are taken from the top, so these go above any that were written below them."""
        for wish in wishes:
            self._dialect.lexicon.spend(_STEPS_EACH)
            place = self._read_to = self._find(wish, self._read_to)
            at = bisect_right(self._places, place)
            self.wishes.insert(at, wish)
            self._places.insert(at, place)

    def _find(self, wish: Wish, start: int) -> int:
        """Where its words next end in the letter."""
        words = f" {fold(wish.choices[0].text)} "
        found = self._words.find(words, start)
        while found + len(words) - 1 in self._places:
            found = self._words.find(words, found + 1)
            if found < 0:
                break
        return start if found < 0 else found + len(words) - 1

    def _keep(self, wishes: Iterable[Wish]) -> None:
        for wish in wishes:
            self._dialect.lexicon.spend(_STEPS_EACH)
            self._places.append(self._find(wish, max(self._places, default=0)))
            self.wishes.append(wish)

    def _phases(self, heading: Heading) -> list[When]:
        """A heading with no year, such as "Builds:", goes on from the last that had a date."""
        start = self._now if heading.has_year else self._dated
        years = [int(word) for word in heading.dates if len(word) == 4 and word.isdigit()]
        if years and not self._running:
            start = When("W", years[0] - 1, "A")
        phases = timetable.named(heading, [*timetable.after(start)])
        if phases and heading.dates and heading.mark != "tag":
            self._dated = phases[0]
        return phases

    def _branches(self, terse: bool) -> Branches:
        reader = ConditionReader(self._dialect.lexicon, self._dialect.checker.power, terse)
        return Branches(reader, self._lists.one_order)

    def _is_order(self, text: str) -> bool:
        return bool(text) and self._interpreter.reads(text)

    def _without_retreats(self, clause: Clause, moves: When) -> str:
        """Take the retreats that go with a line of moves, or that say "if dislodged"."""
        if moves.step != "M":
            return clause.text
        rest, found = self._lists.beside(clause.text)
        phases = [When(moves.season, moves.year, "R")]
        # A move's condition is about the position before the moves, so its retreats have none.
        for reads in found:
            orders = tuple(read.order for read in reads)
            unit = (moves, _space(reads))
            other = clause.governed and self._retreats.setdefault(unit, orders) != orders
            self._keep([Wish(reads, phases, Clause("", fault=clause.fault or _ONE_LIST * other))])
        if reads := self._lists.alone(rest):
            self._keep([Wish(reads, phases, clause._replace(text=""))])
        return "" if reads else rest

    def _read(self, clauses: list[Clause], phases: list[When], heading: Heading | None) -> None:
        """Lines under one condition are read together, since one may run on into the next."""
        for _, group in groupby(clauses, lambda clause: clause[1:]):
            first, *others = group
            texts = [self._without_retreats(clause, phases[0]) for clause in (first, *others)]
            self._keep(self._wishes(first._replace(text="\n".join(texts)), phases, heading))

    def _wishes(
        self, clause: Clause, phases: list[When], heading: Heading | None
    ) -> Iterator[Wish]:
        verb = _verb(clause.sequel_to) or _verb(" ".join(heading.steps) if heading else "")
        self._dialect.lexicon.spend(30 * clause.text.count("\n"))
        for choices in self._orders(clause.text, phases, bool(heading)):
            verb = _verb(choices[0].text) or verb
            yield Wish(choices, phases, clause, heading, verb)

    def _orders(self, text: str, phases: list[When], headed: bool) -> Iterator[Reads]:
        steps = {when.step for when in phases}
        written = text.split("\n")
        if steps == {"A"}:  # "F Bre or A Par, A Mar" is two builds
            written = [
                x for line in written for x in (_COMMA.split(line) if _is_a_list(line) else [line])
            ]
        lists = [(line, self._listed(lines.unmarked(line), steps)) for line in written]
        for listed, group in groupby(lists, lambda each: bool(each[1])):
            if listed:
                yield from (choices for _, choices in group)
                continue
            run = "\n".join(_THEN.sub(", ", x) if _verb(x) else x for x, _ in group)
            found = lines.split(run, self._interpreter)
            self.ignored += found.ignored if headed else ()
            for line in found.orders:
                talk = Talk(self._dialect, line[: lines.LONGEST_ORDER])
                if headed and not (self._is_order(line) or talk.names_the_game()):
                    self.ignored.append(line)
                else:
                    yield from ([read] for read in self._interpreter.readings(line))
            for line in () if headed else found.ignored:
                yield from ([read] for read in self._interpreter.readings(line))

    def _listed(self, line: str, steps: set[Step]) -> Reads:
        if not line or len(line) > lines.LONGEST_ORDER:
            return []
        if "R" in steps and (reads := self._lists.retreats(line)):
            first = reads[0].order
            moving = isinstance(first, UnitOrder) and first.verb == "move" and "M" in steps
            plain = not reads[1:] and self._is_order(line)
            return [] if moving or plain else reads
        return self._lists.adjustments(line) if "A" in steps else []


def _space(reads: Reads) -> str:
    return "" if isinstance(order := reads[0].order, str) else order.at


def _is_a_list(line: str) -> bool:
    return " or " in line.lower() and not re.search(r"(?i)\b(?:if|unless)\b", line)


def _verb(text: str) -> str:
    found = _VERB.search(text)
    return "" if not found else "build" if found[1] else "disband"
