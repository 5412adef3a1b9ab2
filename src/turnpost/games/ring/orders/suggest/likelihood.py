"""What tells against a meaning, beside the mending that it took."""

import re
from itertools import pairwise

from turnpost.games.ring import meaning as m
from turnpost.games.ring.orders.arrival import goal_of
from turnpost.games.ring.orders.position import checks
from turnpost.games.ring.orders.roster import steps_of
from turnpost.games.ring.orders.sense import logic
from turnpost.games.ring.orders.sense.scene import Scene


def against(scene: Scene, meaning: m.Meaning) -> float:
    """As a weight. Raises `Refusal` if the position does not allow the order at all."""
    warned = len(scene.warnings)
    if not scene.view.blank:
        checks.check(scene, meaning)
    oddities = sum(weight for is_so, weight in _ODDITIES.items() if is_so(scene, meaning))
    return len(scene.warnings) - warned + oddities


def _leaves_his_army_out(scene: Scene, meaning: m.Meaning) -> bool:
    """A leader is told to do what armies do."""
    names = meaning.who.names if meaning.who else ()
    tests = (test for branch in meaning.branches for test in logic.tests(branch.condition))
    storms = any(isinstance(step, m.Attack) and not step.target for step in steps_of(meaning))
    counts = any(isinstance(t, m.Compare) and t.measure not in ("turn", "wounds") for t in tests)
    return (storms or counts) and any(set(names) & set(a.leaders) for a in scene.view.armies)


def _flees_to_a_goal(scene: Scene, meaning: m.Meaning) -> bool:
    """From no danger. A flight goes dead straight, and so seldom gets there."""
    flights = (step for step in meaning.plan if isinstance(step, m.Move) and step.mode == "flee")
    waits = any(isinstance(step, m.Move | m.Hold) and step.until for step in meaning.plan)
    return not (scene.view.prompt or waits) and any(goal_of([step]) for step in flights)


def _goes_to_anyone(scene: Scene, meaning: m.Meaning) -> bool:
    anyone = (m.Pick(whose, form) for whose in ("own", "enemy") for form in ("any", "characters"))
    return goal_of(meaning.plan) in [m.Area(around=pick) for pick in anyone]


def _attacks_when_weak(scene: Scene, meaning: m.Meaning) -> bool:
    """ "Attack if their strength is under 50" is of the enemy's."""
    attacks = (b.condition for b in meaning.branches if isinstance(b.plan[0], m.Attack))
    tests = (t for when in attacks for t in logic.tests(when) if isinstance(t, m.Compare))
    weak = {("strength", "<"), ("losses", ">")}
    return any(t.who == m.SELF and (t.measure, t.relation[0]) in weak for t in tests)


def _repeats_itself(scene: Scene, meaning: m.Meaning) -> bool:
    return any(type(a) is type(b) is not m.Move for a, b in pairwise(meaning.plan))


def _hides_too_late(scene: Scene, meaning: m.Meaning) -> bool:
    ambushes = (b.condition for b in meaning.branches if isinstance(b.plan[-1], m.Ambush))
    return any(isinstance(test, m.Spotted) for when in ambushes for test in logic.tests(when))


def _misplays_a_card(scene: Scene, meaning: m.Meaning) -> bool:
    plays = [(s, scene.rules.cards[s.cards[0]]) for s in steps_of(meaning) if isinstance(s, m.Play)]
    return any(bool(card.on) != bool(s.on) or bool(card.at) != bool(s.at) for s, card in plays)


def _takes_a_number_for_a_card(scene: Scene, meaning: m.Meaning) -> bool:
    """In an order to a force, a bare number is far likelier to be of points or hexes."""
    cards = any(isinstance(step, m.Play | m.Discard) for step in steps_of(meaning))
    return cards and bool(scene.who) and not scene.has("card", "CARD_NAME")


def _makes_up_a_test(scene: Scene, meaning: m.Meaning) -> bool:
    """It asks about prisoners, of whom the line says nothing."""
    return any(
        a.terminal in ("has", "carrying", "EVENT")
        and b.terminal == "prisoners"
        and b.start == b.end
        for a, b in pairwise(scene.terms)
    )


def _may_be_elsewhere(scene: Scene, meaning: m.Meaning) -> bool:
    """With no game running, "Gandalf Edoras" is likelier to send him than to say where he is."""
    return scene.view.blank and bool(meaning.who and meaning.who.names and meaning.who.area)


def _cuts_a_via_short(scene: Scene, meaning: m.Meaning) -> bool:
    """In "to Bree via Rauros and Lorien", Lorien is on the way, and is no further goal."""
    said = " ".join(term.terminal for term in scene.terms)
    return bool(re.search(r"via( (PLACE|HEX|COURSE|NEXT|LAST))+ NEXT_LEG (PLACE|HEX|COURSE)", said))


_ODDITIES = {
    _leaves_his_army_out: 1.0,
    _flees_to_a_goal: 1.0,
    _goes_to_anyone: 3.0,
    _attacks_when_weak: 1.0,
    _repeats_itself: 2.0,
    _hides_too_late: 1.0,
    _misplays_a_card: 1.0,
    _takes_a_number_for_a_card: 2.0,
    _makes_up_a_test: 3.0,
    _may_be_elsewhere: 0.5,
    _cuts_a_via_short: 0.5,
}
