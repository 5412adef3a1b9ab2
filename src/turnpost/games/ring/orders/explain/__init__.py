"""An order's reading: its meaning in plain English. Sent back as an order, it means the same.

`nouns`, `steps` and `conditions` word its parts.
"""

from itertools import pairwise

from msgspec.structs import replace

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import Meaning, Step
from turnpost.games.ring.orders.arrival import awaits, goal_of
from turnpost.games.ring.orders.explain.conditions import condition_text
from turnpost.games.ring.orders.explain.nouns import (
    designation_text,
    part_text,
    pick_text,
)
from turnpost.games.ring.orders.explain.steps import of_itself, step_text
from turnpost.games.ring.prose import rumor
from turnpost.games.ring.rules import Rules
from turnpost.text import capital

__all__ = ["condition_text", "pick_text", "reading"]


def reading(rules: Rules, meaning: Meaning) -> str:
    if meaning.part and meaning.who and not (meaning.plan or meaning.branches):
        return f"Split {_part(meaning.part)}{pick_text(rules, meaning.who)}."
    standing = meaning.kind == "standing"
    lead = "Standing: " if standing else ""
    if meaning.who:
        who = designation_text(rules, meaning.who, standing)
        of = "the " * (
            meaning.part is not None and who.startswith(("army at", "army in", "army of"))
        )
        lead += f"{capital(_part(meaning.part) + of + who)}: "
    if meaning.plan and all(isinstance(step, m.Rumor) for step in meaning.plan):
        return "Rumor: " + " ".join(rumor(s) for s in meaning.plan if isinstance(s, m.Rumor))
    if meaning.kind == "interrupt":
        return f"{lead}Interrupt if {_if(rules, meaning.branches[0].condition)}."
    meaning, proviso = _without_proviso(rules, meaning)
    sentences = [_plan(rules, meaning.plan, meaning.who)] if meaning.plan else []
    if _only_spares_its_quarry(meaning):
        sentences = [f"{step_text(rules, meaning.plan[0])} and take them alive"]
    sentences += [_branch(rules, branch, meaning.who) for branch in meaning.branches]
    sentences += [f"Attack only if {_if(rules, proviso)}"] if proviso else []
    flees = any(isinstance(step, m.Move) and step.mode == "flee" for step in meaning.plan)
    # Nothing can follow a flight, and some conditions would seem to wait for the journey's end.
    early = any(awaits(b.condition, b.plan, goal_of(meaning.plan)) for b in meaning.branches)
    if early or (flees and meaning.branches):
        sentences.append(f"otherwise {sentences.pop(0)}")
    return f"{lead}{capital('; '.join(sentences))}."


def _without_proviso(rules: Rules, meaning: Meaning) -> tuple[Meaning, m.Condition | None]:
    """ "Attack only if" is stored as "do not attack", and an attack on an enemy who is present."""
    plan, branches, who = meaning.plan, meaning.branches, meaning.who
    if not (who and branches and plan[-1:] == (m.Never("attack"),)) or branches[-1].otherwise:
        return meaning, None
    rest = replace(meaning, plan=plan[:-1], branches=branches[:-1])
    others = [step for branch in rest.branches for step in branch.plan]
    steps = rest.plan or others
    marches = steps and all(type(step) is m.Move and step.mode == "march" for step in steps)
    armies = who.form == "armies" or (who.names and rules.characters.keys().isdisjoint(who.names))
    match branches[-1]:
        case m.Branch(m.AllOf((met, m.Compare() as test)), (attack,)) if (
            (met, attack) == (m.Present(m.Pick("enemy", "armies")), m.Attack())
            and (marches and armies and not who.others)
            and not any(isinstance(step, m.Attack) for step in others)
            and not any(awaits(b.condition, b.plan, goal_of(plan)) for b in rest.branches)
        ):
            return rest, test
    return meaning, None


def _only_spares_its_quarry(meaning: Meaning) -> bool:
    """Then "them" can stand for nobody else."""
    match meaning.plan:
        case (m.Pursue(quarry) | m.Attack(m.Pick() as quarry), m.Capture(spared)):
            return quarry == spared and not (meaning.branches or quarry.beside)
    return False


def _branch(rules: Rules, branch: m.Branch, who: m.Pick | None) -> str:
    """ "Spotted by Sam, Merry will fight" would run two lists of names together."""
    when = _if(rules, branch.condition)
    then = "then " * (isinstance(branch.plan[0], m.FightOrder) and " by " in when)
    return f"{'otherwise ' * branch.otherwise}if {when}, {then}{_plan(rules, branch.plan, who)}"


def _if(rules: Rules, condition: m.Condition) -> str:
    text = condition_text(rules, condition)
    brief = text.startswith(
        ("this force is attacked", "this force is wounded", "this force is bes")
    )
    return text.removeprefix("this force is ") if brief else text


def _part(part: m.Part | None) -> str:
    if not part:
        return ""
    return f"{part_text(part)} {'from' if part.strength or part.people or part.leader else 'of'} "


def _plan(rules: Rules, plan: tuple[Step, ...], who: m.Pick | None) -> str:
    text = of_itself(rules, plan[0], who, None) or step_text(rules, plan[0])
    for before, step in pairwise(plan):
        at_once = isinstance(before, m.Policy | m.Act) or isinstance(step, m.Policy)
        said = of_itself(rules, step, who, before) or step_text(rules, step)
        text += f"{' and' if at_once else ', then'} {said}"
    return text
