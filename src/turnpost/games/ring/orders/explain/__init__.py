"""An order's reading: its meaning in plain English. Sent back as an order, it means the same.

`nouns`, `steps` and `conditions` word its parts.
"""

from itertools import pairwise

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import Meaning, Step
from turnpost.games.ring.orders.arrival import awaits, goal_of
from turnpost.games.ring.orders.explain.conditions import condition_text
from turnpost.games.ring.orders.explain.nouns import (
    designation_text,
    part_text,
    pick_text,
)
from turnpost.games.ring.orders.explain.steps import step_text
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
    sentences = [_plan(rules, meaning.plan)] if meaning.plan else []
    sentences += [_branch(rules, branch) for branch in meaning.branches]
    flees = any(isinstance(step, m.Move) and step.mode == "flee" for step in meaning.plan)
    # Nothing can follow a flight, and some conditions would seem to wait for the journey's end.
    early = any(awaits(b.condition, b.plan, goal_of(meaning.plan)) for b in meaning.branches)
    if early or (flees and meaning.branches):
        sentences.append(f"otherwise {sentences.pop(0)}")
    return f"{lead}{capital('; '.join(sentences))}."


def _branch(rules: Rules, branch: m.Branch) -> str:
    """ "Spotted by Sam, Merry will fight" would run two lists of names together."""
    when = _if(rules, branch.condition)
    then = "then " * (isinstance(branch.plan[0], m.FightOrder) and " by " in when)
    return f"{'otherwise ' * branch.otherwise}if {when}, {then}{_plan(rules, branch.plan)}"


def _if(rules: Rules, condition: m.Condition) -> str:
    text = condition_text(rules, condition)
    brief = text.startswith(
        ("this force is attacked", "this force is wounded", "this force is bes")
    )
    return text.removeprefix("this force is ") if brief else text


def _part(part: m.Part | None) -> str:
    return f"{part_text(part)} from " if part else ""


def _plan(rules: Rules, plan: tuple[Step, ...]) -> str:
    text = step_text(rules, plan[0])
    for before, step in pairwise(plan):
        at_once = isinstance(before, m.Policy | m.Act) or isinstance(step, m.Policy)
        text += f"{' and' if at_once else ', then'} {step_text(rules, step)}"
    return text
