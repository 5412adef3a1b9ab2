"""Mendings that turn a line's sense round. It is better to suggest nothing than one of these."""

from collections.abc import Sequence

from turnpost.games.ring import meaning as m
from turnpost.games.ring.orders.order_reader import Parsed
from turnpost.games.ring.orders.roster import steps_of
from turnpost.games.ring.orders.sense import logic
from turnpost.games.ring.orders.syntax.parser import SKIPPED, Term

_OWNERS = ("foe", "WHOSE", "OWNER", "OF_SIDE", "SIDE", "RACE", "NAME")
_UNTIL = ("until", "till", "til", "before")


def is_reversed(line: Parsed, terms: Sequence[Term], meanings: Sequence[m.Meaning]) -> bool:
    return any(test(line, terms, meanings) for test in (_owner, _measure, _until, _verb, _goal))


def _owner(line: Parsed, terms: Sequence[Term], meanings: Sequence[m.Meaning]) -> bool:
    """ "The enemy's strength" without "enemy" is the force's own."""
    measures = {term.start for term in line.terms if term.terminal == "MEASURE"}
    measures |= {at - 1 for at in measures if at and line.words[at - 1].text in ("'s", "s", "'")}
    owners = (t for t in line.terms if t.terminal in _OWNERS and t.end in measures)
    kept = _kept(terms)
    return any(t.start not in kept and t.value not in ("own", "self", "he", "it") for t in owners)


def _measure(line: Parsed, terms: Sequence[Term], meanings: Sequence[m.Meaning]) -> bool:
    """A number that was said of losses or wounds is made one of strength."""
    said = {term.value for term in line.terms if term.terminal == "MEASURE"}
    tests = (t for one in meanings for b in one.branches for t in logic.tests(b.condition))
    asked = {test.measure for test in tests if isinstance(test, m.Compare)}
    return "strength" in asked and bool(said) and "strength" not in said and said.isdisjoint(asked)


def _until(line: Parsed, terms: Sequence[Term], meanings: Sequence[m.Meaning]) -> bool:
    """ "Do not attack until he comes" is not "if he comes, do not attack"."""
    if not any(t.terminal == "IF" and _word(line, t) in _UNTIL for t in terms):
        return False
    denied = any(term.terminal == "NEVER" for term in line.terms)
    branches = (branch for one in meanings for branch in one.branches)
    return denied and any(
        isinstance(branch.plan[0], m.Policy | m.Hold) and not isinstance(branch.condition, m.Not)
        for branch in branches
    )


def _verb(line: Parsed, terms: Sequence[Term], meanings: Sequence[m.Meaning]) -> bool:
    """To "keep going" is not to hold, nor to "avoid Lorien" to flee there. Nazgul fly on wings."""
    words, steps = [word.text for word in line.words], [s for o in meanings for s in steps_of(o)]
    for term in (term for term in terms if term.end > term.start):
        following = "".join(words[term.start + 1 : term.start + 2])
        if term.terminal == "hold" and words[term.start] == "keep" and following.endswith("ing"):
            return True
        if term.value == "flee" and words[term.start].startswith(("avoid", "leav")):
            places = (t for t in terms if t.terminal in ("PLACE", "HEX") and t.start == term.end)
            if any(places) and not any(t.terminal == "AWAY" for t in terms):
                return True
        if term.value == "flee" and words[term.start] == "fly":
            wings = any(one.who and "Nazgul" in " ".join(one.who.names) for one in meanings)
            if wings and m.Move("flee") in steps:
                return True
    return False


def _goal(line: Parsed, terms: Sequence[Term], meanings: Sequence[m.Meaning]) -> bool:
    """Whom it is to take along, or look out for, is made a stop on its journey."""
    moves = (step for one in meanings for step in steps_of(one) if isinstance(step, m.Move))
    stops = (leg for step in moves if step.legs[1:] for leg in step.legs if isinstance(leg, m.To))
    picks = filter(None, (leg.area.around for leg in stops))
    return any(pick.prisoner or pick.whose == "enemy" for pick in picks)


def _kept(terms: Sequence[Term]) -> set[int]:
    return {at for t in terms if t.terminal != SKIPPED for at in range(t.start, t.end)}


def _word(line: Parsed, term: Term) -> str:
    return line.words[term.start].text if term.end > term.start else ""
