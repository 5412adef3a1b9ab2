"""A condition on attacking, in an order whose own steps would attack whatever it said."""

from collections.abc import Collection

from msgspec.structs import replace

from turnpost.games.refusal import Refusal
from turnpost.games.ring import meaning as m
from turnpost.games.ring import provisos
from turnpost.games.ring.meaning import SELF, Branch, Condition
from turnpost.games.ring.orders.sense import logic, owners
from turnpost.games.ring.orders.sense.scene import Plan, Scene

_PEACE = m.Never("attack")
_SEEKS_A_FIGHT = m.Attack | m.Pursue | m.Ambush


def restrained(
    scene: Scene, plan: Plan, branches: list[Branch], strict: Collection[Branch]
) -> tuple[Plan, list[Branch]]:
    """`strict` are the branches that were written with "only" or "unless"."""
    plan, branches = _held_back(scene, plan, branches, strict)
    return plan, [_called_off(scene, plan, branch) for branch in branches]


def marches(branches: Collection[Branch]) -> bool:
    steps = (step for branch in branches for step in branch.plan)
    return any(type(step) is m.Move and step.mode == "march" for step in steps)


def _called_off(scene: Scene, plan: Plan, branch: Branch) -> Branch:
    """ "Attack; if outnumbered, do not attack". A vow stops a march's attack, but not this one."""
    if branch.plan != (_PEACE,) or not any(isinstance(step, _SEEKS_A_FIGHT) for step in plan):
        return branch
    stop = replace(branch, plan=(m.Hold(),))
    return _on_meeting(scene, stop) if any(isinstance(step, m.Move) for step in plan) else stop


def _held_back(
    scene: Scene, plan: Plan, branches: list[Branch], strict: Collection[Branch]
) -> tuple[Plan, list[Branch]]:
    """Make "march to Pelargir; attack at 2-1" leave Pelargir alone at worse odds (8.1.1)."""
    attacks = [b for b in branches if isinstance(b.plan[0], m.Attack)]
    attacks = [b for b in attacks if b in strict or _is_choosy(b.condition)]
    if not attacks or _PEACE in plan:
        return plan, branches
    moves = [step for step in plan if isinstance(step, m.Movement)]
    said_only = any(branch in strict for branch in attacks)
    if said_only and moves and isinstance(moves[-1], m.Pursue | m.Ambush):
        raise Refusal('A pursuer fights what it catches. Write "Pursue Orcs unless" something.')
    if said_only and not moves and marches(branches):  # "if called, march; attack only at 1-1"
        return [*plan, _PEACE], [_on_meeting(scene, b) if b in attacks else b for b in branches]
    if said_only and not moves and not any(provisos.is_choosy(b.condition) for b in attacks):
        plan = [*plan, _PEACE]  # so that it holds back a march under another order too
    # Without "only", an attack before the last step may be meant for another enemy.
    if any(isinstance(step, m.Attack) for step in (moves if said_only else moves[-1:])):
        scene.doubt("It is told to attack whatever happens, and also on a condition. Keep one.")
        plan = [step for step in plan if not isinstance(step, m.Attack)]
        moves = [step for step in plan if isinstance(step, m.Movement)]
    journeys = [step for step in moves if isinstance(step, m.Move) and step.mode != "flee"]
    if not journeys:
        return plan, branches
    branches = [_on_meeting(scene, b) if b in attacks else b for b in branches]
    if isinstance(moves[-1], m.Move) and any(step.mode == "march" for step in journeys):
        on_arrival = all(any(map(_is_arrival, logic.tests(b.condition))) for b in attacks)
        plan = [*plan, m.Hold() if on_arrival and moves[-1] in journeys else _PEACE]
    return plan, branches


def _on_meeting(scene: Scene, branch: Branch) -> Branch:
    """Odds are also reckoned from afar, where the branch would only end the journey."""
    if not scene.who or any(map(_is_on_the_spot, logic.tests(branch.condition))):
        return branch
    form = owners.form_of(scene, scene.who)
    met = m.Present(m.Pick("enemy", form))
    return replace(branch, condition=logic.all_of([met, branch.condition]))


def _is_choosy(condition: Condition) -> bool:
    """Whether it picks its fight. "If Orcs are there" asks only for what a march does."""
    tests = logic.tests(condition)
    if any(isinstance(test, m.Compare) and test.measure == "odds" for test in tests):
        return True
    terms = (term for way in logic.alternatives(condition) for term in logic.terms(way))
    more = not all(_is_arrival(term) or isinstance(term, m.Spotted | m.Present) for term in terms)
    return more and any(map(_is_arrival, tests))


def _is_arrival(test: Condition) -> bool:
    return isinstance(test, m.At) and test.who == SELF


def _is_on_the_spot(test: Condition) -> bool:
    """Whether it already says that the force has arrived, or has met an enemy of some kind."""
    if isinstance(test, m.Present):
        return test.what.whose == "enemy" and test.beside == SELF
    return _is_arrival(test) or (isinstance(test, m.Happens) and test.whom == SELF)
