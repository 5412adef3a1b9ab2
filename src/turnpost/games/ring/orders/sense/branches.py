"""Which of an order's steps are its own plan, and which wait on which condition."""

from collections.abc import Sequence

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import SELF, Condition
from turnpost.games.ring.orders.arrival import awaits, goal_of
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense import restraint, scope
from turnpost.games.ring.orders.sense.conditions import compound, logic
from turnpost.games.ring.orders.sense.scene import Plan, Scene
from turnpost.games.ring.orders.sense.steps import plans
from turnpost.games.ring.orders.syntax.tree import Tree

_WHICH = 'It is not clear what the condition governs. Write "do this; if that, do the other".'
_ALLOWED: dict[str, m.Step] = {"wear": m.Wear(), "attack": m.Attack(), "flee": m.Move("flee")}


class Draft:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.plan: Plan = []
        self.branches: list[m.Branch] = []

    def read(self, command: Tree) -> None:
        strict: list[m.Branch] = []
        for joint, sentence in scope.sentences(command):
            earlier = len(self.branches)
            self._sentence(sentence, joint)
            if any(self.scene.find(sentence, '"only', '"unless')):
                strict += self.branches[earlier:]
        self.plan, self.branches = restraint.restrained(
            self.scene, self.plan, self.branches, strict
        )

    def _sentence(self, node: Tree, joint: Tree | None) -> None:
        match node.name:
            case "plan":
                self._own(node.all("step"))
            case "proviso":
                self._proviso(node, joint)
            case "case" | "inverted":
                self._case(node, joint)
            case _:
                self._otherwise(node)

    def _own(self, steps: Sequence[Tree]) -> None:
        """Steps that wait on no condition."""
        for step in steps:  # "march to Bree, fleeing from Orcs" is not one and then the other
            word = self.scene.words[step.start].text
            if word.endswith("ing") and plans.action(step).get("MODE", '"pursue', '"desist'):
                raise Refusal(f'Say when, as in "{word} if Orcs are spotted".')
        travels = steps[0].get("move") and not any(v.value == "flee" for v in steps[0].find("MODE"))
        if self.branches and (self.plan or not travels):
            raise Refusal('Join that to the condition with "and", or begin it with "otherwise".')
        self.branches += plans.extend(self.scene, steps, self.plan)

    def _case(self, node: Tree, joint: Tree | None) -> None:
        """ "If attacked, flee"."""
        last, guard = self.plan[-1] if self.plan else None, node.one("guard", "cue", "lest")
        steps = node.one("plan").all("step")
        opening = steps[0].children[0]  # "if Sam is sent to take the Ring" is no order to take it
        if self.scene.typed(opening).lower() == "to" and guard.end == opening.start:
            raise Refusal(
                f'Put a comma after the condition, or reword "{self.scene.typed(guard)}".'
            )
        if last == m.Hold() and not joint and guard.word("unless") and node.get("then"):
            return self._branch(compound.guard(self.scene, guard), self._steps(steps))
        # With no mark before it, this "if" may belong to what went before.
        if last and not joint and not (guard.word("at", "on") or _is_journey(last)):
            raise Refusal(_WHICH)
        if last and not joint and guard.end == opening.start and _ends_in_a_list(guard):
            raise Refusal(_WHICH)  # "attack if attacked by Elves or Frodo enters Mordor"
        if last and not joint and (guard.word("unless") or (node.get("then") and node.word(","))):
            raise Refusal(_WHICH)
        arrival = self._arrival() if joint and joint.get("then") else []
        if guard.word("at") and node.one("plan").children[0].get("fight_order"):
            return self._own(steps)  # "in combat, fight first"
        when = compound.guard(self.scene, guard)
        if guard.word("unless"):
            return self._unless(self._steps(steps), when)
        journey, goal = self._arrival() if last else [], goal_of(self.plan)
        plan = self._steps(steps)
        when = logic.all_of([*(journey if awaits(when, plan, goal) else arrival), when])
        if isinstance(last, m.Ambush) and _is_absence(when, last.quarry):
            raise Refusal("That is true at once, so there would be no ambush. Keep one of them.")
        if _flees(last):
            plans.check_sequence([*self.plan, *plan])
        if barring := node.get("barring"):
            bar = compound.guard(self.scene, barring)
            self._branch(logic.all_of([when, logic.negated(bar)]), plan)
            for instead in barring.all("instead"):
                self._branch(
                    logic.all_of([when, bar]), self._steps(instead.one("plan").all("step"))
                )
        else:
            self._branch(when, plan)
        return None

    def _proviso(self, node: Tree, joint: Tree | None) -> None:
        """ "Flee if attacked", "March to Bree unless attacked, in which case flee"."""
        guard, instead, steps = (
            node.one("guard", "lest"),
            node.get("instead"),
            node.one("plan").all("step"),
        )
        if instead and not guard.word("unless"):
            raise Refusal(_WHICH)
        if instead:
            self._own(steps)
            when = compound.guard(self.scene, guard)
            return self._branch(when, self._steps(instead.one("plan").all("step")))
        if guard.word("unless", "while"):
            if node.get("barring"):
                raise Refusal(_WHICH)
            plan = self._steps(steps, own=True)
            when = compound.guard(self.scene, guard)
            if guard.word("unless"):
                return self._unless(plan, when)
            return (
                self._unless(plan, logic.negated(when))
                if _is_journey(plan[-1])
                else self._branch(when, plan)
            )
        cut, arriving = scope.governed(node.one("plan"), joint)
        runs_on = joint and not joint.word(",", ";", "but") and not (cut or arriving)
        if self.branches and runs_on:  # "if wounded, wear it and flee if attacked"
            raise Refusal(_WHICH)
        if cut:
            self._own(steps[:cut])
        arrival = self._arrival() if arriving else []
        self.scene.conditioned = True
        if _names_foe_later(steps[cut:]) and not self.scene.foe:
            when, plan = compound.guard(self.scene, guard), self._steps(steps[cut:])
        else:
            plan = self._steps(steps[cut:])
            self.scene.errand = None if _flees(plan[-1]) else goal_of(plan)
            when = compound.guard(self.scene, guard)
            self.scene.errand = None
        for barring in node.all("barring"):
            if barring.get("instead"):
                raise Refusal(_WHICH)
            arrival.append(logic.negated(compound.guard(self.scene, barring)))
        return self._branch(logic.all_of([*arrival, when]), plan)

    def _unless(self, plan: Plan, when: Condition) -> None:
        """A journey goes on until the condition stops it. Anything else waits until it is false."""
        last = plan[-1]
        if last == m.Never("attack") and when == m.Happens("attack", whom=SELF):
            self.plan += plan  # every force defends itself
        elif last == m.Never("attack") and any(map(_is_journey, self.plan + plan)):
            self.plan += plan[:-1]
            self._branch(logic.negated(when), [last])  # a march would attack with no order
        elif isinstance(last, m.Never) and last.what in _ALLOWED:
            self.plan += plan[:-1]
            self._branch(when, [_ALLOWED[last.what]])
        elif isinstance(last, m.Hold):
            raise Refusal('Say what it does then: "Hold unless attacked, in which case Flee".')
        elif isinstance(last, m.Movement) and not isinstance(last, m.Attack):
            self.plan += plan
            self._branch(when, [m.Hold()])
        else:
            cut = max((n + 1 for n, step in enumerate(plan) if isinstance(step, m.Move)), default=0)
            self.plan += plan[:cut]
            arrival = self._arrival() if cut else []
            self._branch(logic.all_of([*arrival, logic.negated(when)]), plan[cut:])

    def _otherwise(self, node: Tree) -> None:
        match self.plan, self.branches:
            case [m.Pursue(quarry)], [] if not quarry.area:  # "chase any you see, or else..."
                self.plan = []
                self._branch(m.Spotted(quarry), [m.Pursue(quarry)])
        if not self.branches:
            raise Refusal('"Otherwise" needs an "if" before it.')
        sentence = node.get("case", "plan", "proviso")
        if sentence is None:
            return
        if sentence.name != "plan":
            earlier = len(self.branches)
            self._sentence(sentence, node)
            self._exclude(earlier)
            return
        plan: Plan = []
        later = plans.extend(self.scene, sentence.all("step"), plan)
        if self.plan and self.branches[-1].plan == (m.Hold(),) and plan != self.plan:
            raise Refusal('After "unless", write "in which case" for what is to be done instead.')
        if not self.plan and not any(isinstance(step, m.Movement) for step in plan):
            self._branch(logic.negated(logic.any_of(b.condition for b in self.branches)), plan)
        elif plan != self.plan[-len(plan) :]:
            self.plan += plan
        self.branches += later

    def _exclude(self, earlier: int) -> None:
        """ "Otherwise if" holds only while the conditions before it do not."""
        before = logic.any_of(branch.condition for branch in self.branches[:earlier])
        for n, branch in enumerate(self.branches[earlier:], earlier):
            if all(_is_known(test, branch.condition) for test in logic.tests(before)):
                when = logic.all_of([logic.negated(before), branch.condition])
                self.branches[n] = m.Branch(when, branch.plan)
            else:
                self.scene.warn(
                    'You cannot always know that the first condition is false, so "otherwise if" '
                    "is read as a plain if. Should both come true, both are acted on."
                )

    def _steps(self, steps: Sequence[Tree], own: bool = False) -> Plan:
        """A branch's mode does not carry over to the sentences after it."""
        plan: Plan = []
        gait = self.scene.gait
        if plans.extend(self.scene, steps, plan):
            raise Refusal('"Until" cannot go with "if" here. Give each condition its own "if".')
        if not plan:
            raise Refusal("Say what the force is to do if that happens.")
        self.scene.gait = self.scene.gait if own else gait
        return plan

    def _branch(self, when: Condition, plan: Plan) -> None:
        tests = logic.tests(when)
        if when == m.Is(SELF, "captive") and plan in (
            [m.Move("flee")],
            [m.Move("flee", (m.Away(),))],
        ):
            plan = [m.Escape()]  # all that "get away" can mean to a prisoner
        elif m.Escape() in plan and all(map(_is_danger, tests)):
            raise Refusal('Only a prisoner can Escape. To get away from an enemy, write "Flee".')
        self.branches.append(m.Branch(when, tuple(plan)))

    def _arrival(self) -> list[Condition]:
        """After "then", a condition counts only once the force has got there."""
        return [m.At(SELF, self.scene.goal)] if self.scene.goal else []


def _names_foe_later(steps: Sequence[Tree]) -> bool:
    """ "Pursue them if Orcs are spotted"."""
    return any(any(plans.action(step).find("PRONOUN")) for step in steps)


def _ends_in_a_list(guard: Tree) -> bool:
    """Its last force could be the subject of what follows."""
    return any(
        forces.end == guard.end and forces.word("and", "or") for forces in guard.find("forces")
    )


def _is_known(test: Condition, given: Condition) -> bool:
    """Whether the side can tell that it is false, once `given` is true."""
    match test:
        case m.Compare("odds"):  # there are none with no enemy in sight
            return any(isinstance(t, m.Compare) and t.measure == "odds" for t in logic.tests(given))
        case m.Happens(_, who, whom):
            return any(pick and pick.whose == "own" for pick in (who, whom))
        case m.At(who) | m.Is(who) | m.Carries(who) | m.Compare(who=who):
            return who.whose == "own"
    return not isinstance(test, m.Mobilized)


def _is_absence(when: Condition, quarry: m.Pick) -> bool:
    match when:
        case m.Not(m.Spotted(what)):
            return what.races == quarry.races
    return False


def _is_danger(test: Condition) -> bool:
    attacked = isinstance(test, m.Happens) and test.whom == SELF and test.event == "attack"
    return attacked or isinstance(test, m.Spotted | m.Compare)


def _flees(step: m.Step | None) -> bool:
    return isinstance(step, m.Move) and step.mode == "flee" and not step.until


def _is_journey(step: m.Step) -> bool:
    return isinstance(step, m.Movement) and not _flees(step)
