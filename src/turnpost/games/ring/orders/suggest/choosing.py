"""The likeliest orders that a line can be mended into."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from turnpost.games.contract import Suggestion
from turnpost.games.ring import meaning as m
from turnpost.games.ring.orders import explain
from turnpost.games.ring.orders.arrival import goal_of
from turnpost.games.ring.orders.clerk import Clerk, Understood, encode
from turnpost.games.ring.orders.position import checks
from turnpost.games.ring.orders.refusal import Nonsense, Refusal
from turnpost.games.ring.orders.roster import steps_of
from turnpost.games.ring.orders.sense import logic
from turnpost.games.ring.orders.suggest import dropping, mending
from turnpost.games.ring.orders.syntax import parser
from turnpost.games.ring.orders.syntax.parser import END, Term
from turnpost.games.ring.orders.syntax.vocabulary import ASIDE

MOST = 3
_BREADTH = parser.Breadth(trails=6, slack=4.0, prefixes=24, beam=5.0)
_MOST_TRIED = 24  # ways of parsing a line
_HEAVIEST, _HEAVIER_A_WORD = 5.0, 0.55
_CHAT, _CHAT_A_WORD = 3.0, 0.25  # a line that is heavier, and has no plain verb, is no order
_WITHIN = 2.4  # how much heavier than the first a later suggestion may be
_CLEAR, _CLOSE = 2.0, 1.2
_A_GUESS, _OTHER_GUESS, _HINDERED = 0.2, 0.45, 1.0
_WORDY = re.compile(
    r"any enemy (?=[A-Z])|any (?=\w+( \w+)* enemy arm)|(?<=Hobbits) \(such as [^)]*\)"
)


class Candidate(NamedTuple):
    weight: float
    meanings: tuple[m.Meaning, ...]
    terms: Sequence[Term]


class Advice(NamedTuple):
    suggestions: tuple[Suggestion, ...]
    fault: str  # why the likeliest meaning cannot be ordered, if it cannot
    is_close: bool  # it took so little mending that the line is hardly chat


def advise(clerk: Clerk, text: str) -> Advice:
    clerk.effort.spend(150 * len(clerk.parsed(text).words))
    mended = mending.lattices(clerk, text)
    ways = sorted(
        (way for one in mended for way in parser.ways(one, _BREADTH, clerk.effort)[0]),
        key=lambda way: way.weight,
    )
    found: list[Candidate] = []
    fault, limit = "", _HEAVIEST + _HEAVIER_A_WORD * len(clerk.parsed(text).words)
    for weight, terms in _distinct(ways)[:_MOST_TRIED]:
        if weight > limit or len({one.meanings for one in found if one.weight <= weight}) >= MOST:
            break
        try:
            found += _candidates(clerk, weight, terms)
        except Nonsense:
            continue
        except Refusal as refusal:
            if found or weight > _CLEAR:
                continue
            # The likeliest meaning is clear, and only a close rival may stand in for it.
            fault, limit = fault or str(refusal), min(limit, weight + _CLOSE)
        limit = min(limit, weight + _WITHIN)
    suggestions: dict[str, Suggestion] = {}
    for one in sorted(found, key=lambda one: one.weight):
        if len(suggestions) < MOST and (worded := _worded(clerk, one.meanings)):
            left_out = _left_out(clerk, text, one.terms)
            suggestions.setdefault(worded, Suggestion(worded, left_out))
    words = len(clerk.parsed(text).words)
    is_close = bool(fault) or any(one.weight < _CHAT + _CHAT_A_WORD * words for one in found)
    return Advice(tuple(suggestions.values()), fault, is_close)


def _distinct(ways: list[parser.Way]) -> list[parser.Way]:
    """Of those that differ only in how they came by their terms, the lightest."""
    found: dict[tuple[object, ...], parser.Way] = {}
    for way in ways:
        said = tuple(
            term[:2] for term in way.terms if term.terminal != ASIDE or term.value == "standing"
        )
        found.setdefault(said, way)
    return list(found.values())


def _candidates(clerk: Clerk, weight: float, terms: Sequence[Term]) -> list[Candidate]:
    """One way of parsing a line, which may make several orders. Each guess is varied in turn."""
    orders = [list(run) for ends, run in groupby(terms, lambda t: t.terminal == END) if not ends]
    readings = [list(_guesses(clerk, order)) for order in orders]
    weight += sum(options[0][0] for options in readings)
    first = [options[0][1] for options in readings]
    return [Candidate(weight, tuple(first), terms)] + [
        Candidate(weight + more - options[0][0], (*first[:n], meaning, *first[n + 1 :]), terms)
        for n, options in enumerate(readings)
        for more, meaning in options[1:]
    ]


def _guesses(clerk: Clerk, terms: Sequence[Term]) -> Iterator[tuple[float, m.Meaning]]:
    """Raises `Refusal` if no guess makes an order."""
    tried: list[tuple[int, ...]] = [()]
    faults: list[Refusal] = []
    for choices in tried:
        options: list[int] = []
        try:
            understood = clerk.understand(terms, guesses=(choices, options))
            weight = _A_GUESS * len(options) + _OTHER_GUESS * sum(choices)
            yield weight + _unlikeliness(understood), understood.meaning
        except Refusal as fault:
            faults.append(fault)
        if not choices:
            tried += [(*[0] * n, k) for n, count in enumerate(options[:3]) for k in range(1, count)]
    if len(faults) == len(tried):
        raise faults[0]


def _unlikeliness(understood: Understood) -> float:
    """What the position says against it. Raises `Refusal` if it cannot be ordered at all."""
    meaning, scene, _ = understood
    before, who, view = len(scene.warnings), meaning.who, scene.view
    if not view.blank:
        checks.check(scene, meaning)
    leads = who and any(name in army.leaders for army in view.armies for name in who.names)
    strays = any(  # a flight goes dead straight, and so seldom gets anywhere in particular
        isinstance(step, m.Move)
        and step.mode == "flee"
        and goal_of([step])
        and not scene.view.prompt
        for step in meaning.plan
    )
    twice = any(type(a) is type(b) is not m.Move for a, b in pairwise(meaning.plan))
    late = any(
        isinstance(b.plan[0], m.Ambush)
        and any(isinstance(t, m.Spotted) for t in logic.tests(b.condition))
        for b in meaning.branches
    )
    cards = [(scene.rules.cards[s.cards[0]], s) for s in steps_of(meaning) if isinstance(s, m.Play)]
    misplayed = any(bool(card.on) != bool(s.on) or bool(card.at) != bool(s.at) for card, s in cards)
    elsewhere = bool(view.blank and who and who.names and who.area) / 2
    alone = bool(leads and _is_for_an_army(meaning))
    return _HINDERED * (
        len(scene.warnings) - before + alone + strays + 2 * twice + late + misplayed + elsewhere
    )


def _is_for_an_army(meaning: m.Meaning) -> bool:
    tests = (test for branch in meaning.branches for test in logic.tests(branch.condition))
    return any(isinstance(step, m.Attack) and not step.target for step in steps_of(meaning)) or any(
        isinstance(test, m.Compare) and test.measure in ("odds", "losses", "strength")
        for test in tests
    )


def _worded(clerk: Clerk, meanings: Sequence[m.Meaning]) -> str:
    """Each order's reading, less any words that it need not pay for. Empty if one would not be
    entered as just that."""
    lines = []
    for meaning in meanings:
        reading = explain.reading(clerk.roster.rules, meaning).removesuffix(".")
        texts = dict.fromkeys((_WORDY.sub("", reading), reading))
        lines.append(next((text for text in texts if _means(clerk, text, meaning)), ""))
    return "\n".join(dict.fromkeys(lines)) if all(lines) else ""


def _means(clerk: Clerk, text: str, meaning: m.Meaning) -> bool:
    try:
        return clerk.read(text).meaning == encode(meaning)
    except Refusal:
        return False


def _left_out(clerk: Clerk, text: str, terms: Sequence[Term]) -> str:
    """Each run of dropped words, with any filler inside it."""
    row, runs = clerk.parsed(text).words, []
    for aside, run in groupby(terms, lambda term: term.terminal == ASIDE):
        if aside and (dropped := [term for term in run if term.value == dropping.DROPPED]):
            first = row[dropped[0].start - row[dropped[0].start].joined]  # all of "don't"
            runs.append(text[first.start : row[dropped[-1].end - 1].end])
    return " ... ".join(runs)
