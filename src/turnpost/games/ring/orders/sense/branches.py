"""Which of an order's steps are its own plan, and which wait on which condition."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import SELF, Branch, Condition
from turnpost.games.ring.orders.arrival import awaits, goal_of
from turnpost.games.ring.orders.refusal import Nonsense
from turnpost.games.ring.orders.sense import attack_conditions, logic
from turnpost.games.ring.orders.sense.scene import Gait, Plan, Scene

_WHICH = 'It is not clear what the condition governs. Write "do this; if that, do the other".'
_ALLOWED_OR_ORDERED = 'Is that then only allowed, or ordered? Write it with a plain "if".'
_ALLOWED: dict[str, m.Step] = {"wear": m.Wear(), "attack": m.Attack(), "flee": m.Move("flee")}


class Stage(NamedTuple):
    """One step as it was written."""

    end: int  # in its plan
    until: Condition | None  # for a pursuit, an ambush or an attack, which have none of their own
    link: str = ""  # to the stage before
    steps: tuple[m.Step, ...] = ()


class Guard(NamedTuple):
    word: str  # "if", "only", "unless" or "whenever"
    condition: Condition
    gait: Gait | None = None  # of the order, as they were at this point
    goal: m.Area | None = None


class Sentence(NamedTuple):
    stages: list[Stage]
    guard: Guard | None = None
    follows: bool = False  # the guard comes after the steps
    barring: Guard | None = None  # "if this, do that unless the other"
    instead: list[Stage] | None = None  # "unless this, in which case that"
    otherwise: bool = False


class Draft:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.plan: Plan = []
        self.branches: list[Branch] = []
        self._strict: list[Branch] = []  # those written with "only" or "unless"

    def add(self, sentence: Sentence, joint: str) -> None:
        earlier, guard = len(self.branches), sentence.guard
        if sentence.otherwise and not self.branches:
            raise Nonsense('"Otherwise" needs an "if" before it.')
        if not joint and (self.branches or not _travels(self.plan[-1])):
            self.scene.doubt(
                _WHICH
            )  # with no mark before it, this "if" may be for what went before
        if not guard and sentence.otherwise:
            self._otherwise(sentence.stages)
        elif not guard:
            self._plain(sentence.stages, joint)
        elif sentence.follows:
            self._proviso(sentence, guard)
        else:
            self._case(sentence, guard)
        if guard and sentence.otherwise:
            self.branches[earlier:] = [replace(b, otherwise=True) for b in self.branches[earlier:]]
        if guard and guard.word in ("only", "unless"):
            self._strict += self.branches[earlier:]

    def finished(self) -> tuple[tuple[m.Step, ...], tuple[Branch, ...]]:
        plan, branches = attack_conditions.restrained(
            self.scene, self.plan, self.branches, self._strict
        )
        return tuple(plan), tuple(branches)

    def _plain(self, stages: list[Stage], joint: str) -> None:
        if joint == ",":  # that comma joins steps, and there is such a parse too
            raise Nonsense(_WHICH)
        if (
            self.scene.who
            and (self.plan or self.branches)
            and isinstance(stages[0].steps[0], m.Act)
        ):
            raise Nonsense('Join that with "then", or give it its own line.')
        doubt = 'Join that to the condition with "then", or begin it with "otherwise".'
        if self.branches and self.scene.whether(doubt, bool(self.plan)):
            last = self.branches.pop()
            self._branch(last.condition, [*last.plan, *self._steps(stages)])
            self.branches[-1] = replace(self.branches[-1], otherwise=last.otherwise)
        else:
            self._own(stages)

    def _own(self, stages: Sequence[Stage]) -> None:
        """Steps that wait on no condition."""
        for n, stage in enumerate(stages):
            if self.plan and (when := self._unspoken_condition(stage)):
                return self._branch(when, self._steps(stages[n:]))
            self.plan += stage.steps
            if stage.until:
                return self._branch(stage.until, self._steps(stages[n + 1 :]) or [m.Hold()])
        return None

    def _unspoken_condition(self, stage: Stage) -> Condition | None:
        """ "March to Bree, but flee from any Nazgul" is not one and then the other."""
        last = stage.steps[-1] if stage.steps else None
        flees = _flees(last) and any(isinstance(step, m.Move | m.Pursue) for step in self.plan)
        if not (stage.link == "but" and isinstance(last, m.Movement)) and not (
            flees and stage.link != "then"
        ):
            return None
        foes = last.quarry if isinstance(last, m.Pursue | m.Ambush) else m.Pick("enemy")
        match last:
            case m.Move(legs=(m.Away(m.Area(around=m.Pick() as feared)),)) | m.Attack(
                m.Pick() as feared
            ):
                foes = feared
        options: list[Condition | None] = [m.Spotted(foes), None]
        return self.scene.guess('Say when, with "if" or "then".', *options)

    def _case(self, sentence: Sentence, guard: Guard) -> None:
        """ "If attacked, flee"."""
        when, plan = guard.condition, self._steps(sentence.stages)
        if guard.word == "unless" and not sentence.barring:
            return self._unless(plan, when)
        if (
            self.plan
            and _flees(self.plan[-1])
            and not _flees(plan[-1])
            and isinstance(plan[-1], m.Move | m.Pursue)
        ):
            raise Nonsense("A force that flees cannot change to another mode in the same turn.")
        tests = [when, *(self._arrival() if awaits(when, plan, goal_of(self.plan)) else [])][::-1]
        if bar := sentence.barring:
            if guard.word == "unless":
                raise Nonsense(_WHICH)
            if bar.word != "unless":
                self.scene.doubt(_WHICH)
            tests.append(logic.negated(bar.condition) if bar.word == "unless" else bar.condition)
        return self._branch(logic.all_of(tests), plan)

    def _proviso(self, sentence: Sentence, guard: Guard) -> None:
        """ "Flee if attacked". After "then" it governs the last step, once the force is there."""
        stages, when = sentence.stages, guard.condition
        if sentence.instead:
            if guard.word != "unless":
                raise Nonsense(_WHICH)
            self._own(stages)
            return self._branch(when, self._steps(sentence.instead))
        links = [stage.link for stage in stages[1:]]
        if {",", "but"} & set(links[-1:]):  # that comma ends a sentence, and there is such a parse
            raise Nonsense(_WHICH)
        journeys = [n + 1 for n, stage in enumerate(stages[:-1]) if goal_of(stage.steps)]
        cut, arriving = max(journeys, default=0), True
        on_the_spot = not any(isinstance(s, m.Move | m.Pursue | m.Fly) for s in stages[-1].steps)
        if links and not (cut == len(links) and links[-1] == "then" and on_the_spot):
            options = [(len(links), True)] * bool(cut and on_the_spot) + [(len(links), False)]
            moves = any(isinstance(step, m.Movement) for step in stages[0].steps)
            options.insert(len(options) if moves else 0, (0, False))
            cut, arriving = self.scene.guess(_WHICH, *options)
        self._own(stages[:cut])
        arrival, plan = self._arrival() if cut and arriving else [], self._steps(stages[cut:])
        if not plan:  # its last step only added to the one before
            raise Nonsense(_WHICH)
        if guard.word == "unless":
            return self._unless(plan, when, arrival)
        allows = guard.word == "only" and plan == [m.Wear()] and _is_all_clear(when)
        if allows and self.scene.whether(_ALLOWED_OR_ORDERED, True):
            return self._branch(logic.negated(when), [m.Never("wear")])
        return self._branch(logic.all_of([*arrival, when]), plan)

    def _unless(self, plan: Plan, when: Condition, arrival: Sequence[Condition] = ()) -> None:
        """A journey goes on until the condition stops it. Anything else waits until it is false."""
        last = plan[-1]
        if isinstance(last, m.Never) and last.what in _ALLOWED:
            if last.what == "attack" and when == m.Happens("attack", whom=SELF):
                self.plan += plan  # every force defends itself
                return None
            self.plan += plan[:-1]
            if self.scene.whether(_ALLOWED_OR_ORDERED, False):
                return self._branch(when, [_ALLOWED[last.what]])
        elif isinstance(last, m.Duty) and not last.until:  # so that the condition lasts with it
            self.plan += [*plan[:-1], replace(last, until=when)]
            return None
        elif isinstance(last, m.Hold):
            raise Nonsense('Say what it does then: "Hold unless attacked, in which case Flee".')
        elif isinstance(last, m.Movement) and not isinstance(last, m.Attack):
            self.plan += plan
            return self._branch(logic.all_of([*arrival, when]), [m.Hold()])
        vow: Plan = [last] if isinstance(last, m.Never) and last.what in _ALLOWED else plan
        return self._branch(logic.all_of([*arrival, logic.negated(when)]), vow)

    def _otherwise(self, stages: list[Stage]) -> None:
        steps = [step for stage in stages for step in stage.steps]
        if not self.plan and not any(isinstance(step, m.Movement) for step in steps):
            self._branch(logic.negated(logic.any_of(b.condition for b in self.branches)), steps)
        elif not self.plan:
            self._own(stages)
        elif all(type(s) is m.Attack and not s.target for s in (*steps, *self.branches[-1].plan)):
            raise Nonsense('It would attack either way. To besiege with no assault, write "Hold".')
        elif steps != self.plan[-len(steps) :]:
            doubt = 'The order already says what is done otherwise. Write it with "then" or "if".'
            if self.scene.whether(doubt, True):
                last = self.branches[-1].condition
                arrived = [test for test in logic.terms(last) if test in self._arrival()]
                rest = [test for test in logic.terms(last) if test not in arrived] or [last]
                when = logic.all_of([*self._arrival(), logic.negated(logic.all_of(rest))])
                self._branch(when, steps)
            else:
                self._own(stages)

    def _steps(self, stages: Sequence[Stage]) -> Plan:
        if any(stage.until for stage in stages):
            raise Nonsense('"Until" cannot go with "if" here. Give each condition its own "if".')
        return [step for stage in stages for step in stage.steps]

    def _branch(self, when: Condition, plan: Plan) -> None:
        if not plan:
            raise Nonsense("Say what the force is to do if that happens.")
        if when == m.Is(SELF, "captive") and plan == [m.Move("flee")]:
            plan = self.scene.guess('A prisoner cannot flee. Write "Escape".', [m.Escape()])
        elif plan == [m.Escape()] and all(map(_is_danger, logic.tests(when))):
            doubt = 'Only a prisoner can Escape. To get away from an enemy, write "Flee".'
            plan = self.scene.guess(doubt, [m.Move("flee")])
        self.branches.append(Branch(when, tuple(plan)))

    def _arrival(self) -> list[Condition]:
        return [m.At(SELF, goal)] if (goal := goal_of(self.plan)) else []


def _is_all_clear(when: Condition) -> bool:
    """ "Only if no Nazgul is near" is true at once, and nearly always."""
    return any(
        all(isinstance(t, m.Not) for t in logic.terms(way)) for way in logic.alternatives(when)
    )


def _is_danger(test: Condition) -> bool:
    attacked = isinstance(test, m.Happens) and test.whom == SELF and test.event == "attack"
    return attacked or isinstance(test, m.Spotted | m.Compare)


def _travels(step: m.Step) -> bool:
    return isinstance(step, m.Move | m.Pursue) and not _flees(step)


def _flees(step: m.Step | None) -> bool:
    return isinstance(step, m.Move) and step.mode == "flee" and not step.until
