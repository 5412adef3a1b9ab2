"""How far each condition reaches.

Wherever a writer could have meant either of two things, a reading takes the likelier and notes the
doubt. The parts are then read again for each doubt, with that one taken the other way. An order's
condition is certain only if every reading gives it the same.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from turnpost.games.diplomacy.ahead.condition import negation
from turnpost.games.diplomacy.ahead.parts import Part
from turnpost.games.diplomacy.ahead.ties import Ties

Doubt = tuple[str, int]  # a question, and the part at which it arose

_BREAKS = ("semi", "stop", "line", "blank")


@dataclass
class _Branch:
    """An IF that is open."""

    start: int
    head: int  # the IF or the ELSE that was met last
    tests: list[Part]  # IFs. Those before the last ELSE are negated
    closed: bool = False  # an ENDIF awaits it
    trailing: bool = False  # it came after its orders, and governs no more
    has_else: bool = False
    stretched: bool = False  # this reading takes it as far as it can go
    orders: list[int] = field(default_factory=list)
    siblings: list["_Branch"] = field(default_factory=list)  # the IFs just before it


def readings(parts: list[Part], ties: Ties) -> Iterator["Reading"]:
    """The likeliest first."""
    yield (likeliest := Reading(parts, ties, None))
    for doubt in likeliest.doubts:
        yield Reading(parts, ties, doubt)


class Reading:
    def __init__(self, parts: list[Part], ties: Ties, turned: Doubt | None) -> None:
        self._parts, self._ties, self._turned = parts, ties, turned
        self._open: list[_Branch] = []
        self._last: _Branch | None = None  # to close
        self.doubts: list[Doubt] = []
        self.tests: dict[int, list[Part]] = {}  # for each order, the IFs that govern it
        self.strays: list[Part] = []  # each ELSE or ENDIF that has no IF
        steps = {"orders": self._orders, "if": self._if, "else": self._else, "end": self._end}
        for at, part in enumerate(parts):
            ties.spend(2 + len(self._open))
            steps[part.kind](at)

    def _either(self, question: str, at: int, likely: bool) -> bool:
        self.doubts.append((question, at))
        return likely != ((question, at) == self._turned)

    def _orders(self, at: int) -> None:
        self._close_before(at)
        self.tests[at] = [test for branch in self._open for test in branch.tests]
        for branch in self._open:
            branch.orders.append(at)
        if self._parts[at].uncut and self._open and not self._either("uncut", at, True):
            self.tests[at] = [test for branch in self._open[:-1] for test in branch.tests]

    def _if(self, at: int) -> None:
        part, above = self._parts[at], self._parts[at - 1]
        if at and above.kind == "else" and above.line == part.line and self._open:
            self._open[-1].tests.append(part)
            self._open[-1].head, self._open[-1].has_else = at, False
        elif self._trails(at):
            self._trail(at)
        else:
            self._close_before(at)
            self._begin(_Branch(at, at, [part], closed=at in self._ties.closed))

    def _begin(self, branch: _Branch) -> None:
        last, first = self._last, self._parts[branch.start]
        if last and not (last.has_else or last.closed or branch.closed or first.gap == "blank"):
            adjacent = max([last.head, *last.orders]) == branch.start - 1
            branch.siblings = [*last.siblings, last] * adjacent
        self._open.append(branch)

    def _trails(self, at: int) -> bool:
        """Whether the condition is for the order before it, and not for the one after."""
        ties, part = self._ties, self._parts[at]
        if not ties.is_order(at - 1) or part.gap == "blank" or at in ties.closed:
            return False
        after = self._parts[at + 1].gap if ties.is_order(at + 1) else "blank"
        if ties.ends_line(at):
            if part.introduces or (part.text.startswith("IF") and part.gap == "line"):
                return False
            if part.gap not in _BREAKS or ties.is_indented_under(at):
                return part.gap not in _BREAKS
            return self._either("trails", at, after == "blank" or part.text[0].islower())
        if after == "case" or not ties.is_order(at + 1) or after in _BREAKS:
            return part.gap not in _BREAKS or self._either("trails", at, True)
        if part.gap in _BREAKS or part.gap == "and":
            excepts = part.unless and (after == "then" or ties.rivals([at - 1], at + 1))
            return excepts and self._either("trails", at, True)
        if part.gap == "space" and (
            ties.has_trailing_if(at + 1) or (part.unless and after == "then")
        ):
            return True
        if part.gap != "space" and not part.unless and ties.is_for_now(at - 1):
            return False
        likely = part.unless or (part.gap == "space" and after in ("comma", "and"))
        return self._either("trails", at, likely)

    def _trail(self, at: int) -> None:
        part, orders, stretched = self._parts[at], [at - 1], False
        while self._ties.is_order((first := orders[-1]) - 1):
            gap, tied = self._parts[first].gap, self._ties.tied(orders, first - 1)
            if gap == "blank" or (gap in _BREAKS and not tied):
                break
            likely = tied or gap == "and"
            if not (stretched or self._either("spreads", first, likely)):
                break
            orders.append(first - 1)
            stretched = stretched or not likely
        for each in orders:
            if not self._parts[each].uncut or self._either("uncut before", each, True):
                self.tests[each].append(part)
        self._begin(_Branch(orders[-1], at, [part], trailing=True, orders=orders))
        after = self._parts[at + 1].gap if self._ties.is_order(at + 1) else "blank"
        if after in _BREAKS or self._ties.has_trailing_if(at + 1):
            return
        # In "X unless C, in which case Y", Y is for C.
        likely = part.unless and (after == "then" or self._ties.rivals(orders, at + 1))
        if after == "case" or self._either("in that case", at, likely):
            self._open[-1].trailing = False
            if part.unless:
                self._turn(self._open[-1], at)

    def _else(self, at: int) -> None:
        part, parts = self._parts[at], self._parts
        while self._open[1:] and not self._open[-1].closed:
            inner, outer = self._open[-1], self._open[-2]
            depths = [parts[each.start].indent for each in (inner, outer)]
            if not (inner.has_else or (part.gap in ("line", "blank") and part.indent < depths[0])):
                begun_here = parts[outer.head].line < parts[inner.head].line == part.line
                if outer.has_else or depths[1] < depths[0] or begun_here:
                    break
                if not self._either(f"else {inner.start}", at, self._ties.ends_line(at)):
                    break
            self._open.pop()
        if not self._open or self._open[-1].has_else:
            self.strays.append(part)
            self._open.append(_Branch(at, at, [part]))
        branch = self._open[-1]
        earlier = [each for sibling in branch.siblings for each in sibling.orders]
        rivals = self._ties.rivals(earlier, at + 1)
        self._turn(branch, at)
        if earlier and (rivals or part.gap in _BREAKS) and self._either("of all", at, rivals):
            branch.tests[:0] = [_negated(sibling.tests[-1]) for sibling in branch.siblings]
        branch.siblings = []

    def _turn(self, branch: _Branch, at: int) -> None:
        branch.tests[-1] = _negated(branch.tests[-1])
        branch.head, branch.has_else, branch.trailing, branch.stretched = at, True, False, False

    def _end(self, at: int) -> None:
        closed = [depth for depth, branch in enumerate(self._open) if branch.closed]
        self.strays += [self._parts[at]] * (not self._open)
        del self._open[closed[-1] if closed else -1 :]

    def _close_before(self, at: int) -> None:
        while self._open and not self._reaches(self._open[-1], at):
            self._last = self._open.pop()

    def _reaches(self, branch: _Branch, at: int) -> bool:
        if branch.trailing:
            return False
        if branch.closed or at == branch.head + 1:
            return True
        sure, likely = self._extent(branch, at)
        if sure or branch.stretched:
            return likely or not sure
        reaches = self._either(f"reaches {branch.start}", at, likely)
        branch.stretched = reaches and not likely
        return reaches

    def _extent(self, branch: _Branch, at: int) -> tuple[bool, bool]:
        """Whether it is sure, and whether the branch takes in this part."""
        ties, part, head = self._ties, self._parts[at], self._parts[branch.head]
        own = [each for each in branch.orders if each > branch.head]
        tied = ties.tied(own, at) or (branch.has_else and ties.same_unit(branch.orders, at))
        coming = None if branch.has_else else ties.else_after(at)
        alone = all(each.has_else for each in self._open[:-1])
        before_else = coming is not None and (alone or coming.line == head.line)
        deeper, same_line = part.indent > head.indent, part.gap not in ("line", "blank")
        if ties.ends_line(branch.head):
            as_njudge = self._parts[branch.start].text.startswith("IF")  # it needs no ENDIF there
            if same_line or (deeper and part.gap == "line"):
                return True, True
            if ties.is_indented_under(branch.head):
                return not (deeper or as_njudge or before_else), deeper or before_else
            if part.gap == "blank":
                return not (as_njudge or before_else), as_njudge or before_else
            return tied or coming is not None, part.kind == "orders"
        if before_else:
            return same_line or tied, True
        if not same_line:
            return not (deeper or (ties.tied(own, at) and part.gap == "line")), deeper
        if part.kind == "if":
            return part.gap in _BREAKS, False
        if part.gap == "stop":
            return not (tied or head.introduces), tied
        return tied or part.gap == "and", tied or part.gap != "semi"


def _negated(test: Part) -> Part:
    return test._replace(condition=test.condition and negation(test.condition))
