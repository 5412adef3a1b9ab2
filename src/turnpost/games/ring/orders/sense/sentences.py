"""A whole order: its sentences, and what kind of order it is."""

from itertools import pairwise

from msgspec.structs import replace

from turnpost.games.refusal import Refusal
from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import SELF, Meaning
from turnpost.games.ring.orders.mixed_forces import atoms, is_named
from turnpost.games.ring.orders.refusal import Nonsense
from turnpost.games.ring.orders.sense import (
    amounts,
    attack_conditions,
    conditions,
    duties,
    logic,
    owners,
    places,
)
from turnpost.games.ring.orders.sense.branches import Draft, Guard, Sentence, Stage
from turnpost.games.ring.orders.sense.scene import Parts, Scene, rule

_UNWRITTEN = 'If it is for every turn, begin it with "Standing:". If not, write a plain "if".'


@rule
def step(scene: Scene, parts: Parts) -> Stage:
    """The step's own rule has added it to the plan, after any march that it needs."""
    until, last = parts.get("condition"), scene.plan[-1]
    if until and isinstance(last, m.Stoppable):
        scene.plan[-1], until = replace(last, until=until), None
    elif until and isinstance(last, m.Fly):
        raise Nonsense('"Until" ends a march, a wait or a fight. Otherwise write "if".')
    elif isinstance(last, m.Attack) and isinstance(until, m.Compare) and until.measure == "odds":
        doubt = 'Say "at most" or "below" of the odds at which it is to stop.'
        if until.relation == ">=" and scene.whether(doubt, True):
            until = replace(until, relation="<=")
    return Stage(end=len(scene.plan), until=until)


@rule
def plan(scene: Scene, parts: Parts) -> list[Stage]:
    steps, scene.plan = scene.plan, []
    stages, starts = parts.all("step"), [0, *(stage.end for stage in parts.all("step"))]
    return [
        stage._replace(link=link, steps=tuple(steps[start : stage.end]))
        for stage, start, link in zip(stages, starts, ["", *parts.all("THEN")], strict=False)
    ]


@rule
def guard(scene: Scene, parts: Parts) -> Guard:
    scene.conditioned, when = True, parts.get("condition")
    if "amount" in parts:
        when = amounts.compare(scene, "odds", parts.last, SELF)
    elif not when:
        when = amounts.turn(scene, parts)
    named = [
        term.value
        for term in scene.terms
        if term.terminal in ("PLACE", "HEX") and parts.first.start <= term.start < parts.end
    ]
    scene.there = (
        m.Area((named[0],))
        if len(named) == 1 and places.is_spot(scene, m.Area((named[0],)))
        else None
    )
    return Guard(parts.get("IF", "AT_ODDS") or "if", when, scene.gait, scene.goal)


@rule
def cue(scene: Scene, parts: Parts) -> Guard:
    """ "Orcs spotted, flee". The "if" that is left out is paid for."""
    scene.charges.append("condition")
    when = conditions.stated(scene, parts.get("forces"), parts.last)
    scene.conditioned, scene.subject, scene.there = True, None, None
    return Guard("if", when, scene.gait, scene.goal)


@rule
def plain(scene: Scene, parts: Parts) -> Sentence:
    return Sentence(parts.last)


@rule
def case(scene: Scene, parts: Parts) -> Sentence:
    first, *barring = parts.all("guard", "cue")
    scene.gait, scene.goal = first.gait, first.goal  # a branch's do not carry over
    return Sentence(parts.get("plan"), first, barring=next(iter(barring), None))


@rule
def proviso(scene: Scene, parts: Parts) -> Sentence:
    stages, *instead = parts.all("plan")
    when: Guard = parts.get("guard")
    if "only" in parts:
        when = when._replace(word="only" if when.word == "if" else when.word)
        scene.is_policy |= isinstance(stages[0].steps[-1], m.Wear | m.Attack)
    return Sentence(stages, when, follows=True, instead=next(iter(instead), None))


@rule
def otherwise(scene: Scene, parts: Parts) -> Sentence:
    sentence: Sentence = parts.last
    return sentence._replace(otherwise=True)


@rule
def command(scene: Scene, parts: Parts) -> Meaning:
    draft, sentences = Draft(scene), parts.all("plain", "case", "proviso", "otherwise")
    for joint, sentence in zip([";", *parts.all("JOINT")], sentences, strict=True):
        draft.add(sentence, joint)
    own, branches = draft.finished()
    if not scene.who and "address" in parts:
        raise Nonsense('Begin with the force, as in "Gandalf: March to Edoras".')
    if not scene.who and not all(isinstance(s, m.Act) for b in branches for s in b.plan):
        branches = _for_its_subject(scene, branches)
    part = _part(scene, parts)
    steps = [*own, *(step for branch in branches for step in branch.plan)]
    words = {sentence.guard.word for sentence in sentences if sentence.guard}
    standing = (
        "standing" in parts or scene.says("standing") or _is_standing(scene, own, branches, words)
    )
    if standing and scene.says("this_turn"):
        standing = scene.whether("That says both every turn and this turn.", True)
    if standing and not branches and (threat := _threat(own)):
        own, branches = (), (m.Branch(threat, own),)
    own = _in_sequence(scene, own if standing else duties.how_long(scene, own, bool(branches)))
    branches = tuple(replace(b, plan=_in_sequence(scene, b.plan)) for b in branches)
    who = scene.who
    if not branches and all(isinstance(step, m.Act) for step in steps):
        if part:
            raise Nonsense("Say what the part that is split off is to do.")
        if who and any(isinstance(step, m.Search) for step in steps):
            scene.doubt('The search card says who searches. To send a force there, write "Scout".')
        who = None
    kind: m.Kind = "standard" if any(isinstance(step, m.Movement) for step in own) else "other"
    if branches or any(isinstance(step, m.Stoppable) and step.until for step in own):
        kind = "conditional"
    return Meaning("standing" if standing else kind, who, own, branches, part)


def _for_its_subject(scene: Scene, branches: tuple[m.Branch, ...]) -> tuple[m.Branch, ...]:
    """ "If any Hobbit is captured, he escapes" may be an order for the Hobbits."""
    ours = [pick for pick in scene.mentioned if pick.whose == "own" and not pick.prisoner]
    steps = [step for branch in branches for step in branch.plan]
    if not ours or not (scene.has("PRONOUN") or any(isinstance(s, m.Movement) for s in steps)):
        return branches
    scene.who = scene.guess('Begin with the force, as in "Gandalf: If attacked, Flee".', ours[0])
    scene.is_class = not is_named(scene.who) and not scene.who.led_by
    return tuple(replace(b, condition=logic.said_of_itself(b.condition, ours[0])) for b in branches)


def _part(scene: Scene, parts: Parts) -> m.Part | None:
    if scene.part and "part" in parts:
        raise Nonsense("An order splits one part off one army. Give each part its own line.")
    part: m.Part | None = scene.part or parts.get("part")
    if part and (
        not scene.who
        or owners.form_of(scene, scene.who) == "characters"
        or any(n in scene.rules.characters for atom in atoms(scene.who) for n in atom.names)
    ):
        raise Nonsense('Only an army is split by strength, as in "Split 10 points off F1".')
    return part


def _is_standing(
    scene: Scene, own: tuple[m.Step, ...], branches: tuple[m.Branch, ...], words: set[str]
) -> bool:
    """Without the word, an order stands if it addresses a class or is a policy."""
    if scene.says("this_turn") or scene.view.prompt:  # special orders are for this turn
        return False
    moves = [step for step in own if isinstance(step, m.Movement)]
    travels = m.Never("attack") in own and attack_conditions.marches(branches)
    if scene.is_class and moves and isinstance(moves[0], m.Attack) and moves[0].area:
        doubt = '"All" makes it a standing order, and a standing Attack moves nobody.'
        return scene.guess(doubt, False)
    if scene.is_class and moves and scene.choices is not None:  # free English means "all" so
        return scene.whether("", False)
    if scene.is_class or (scene.is_policy and not (moves or travels)):
        return True
    vows = own and all(isinstance(step, m.Never | m.Spare | m.Avoid | m.Confine) for step in own)
    if vows and scene.choices is not None:  # in free English, "do not" may be for good
        return scene.whether("", False)
    if "whenever" in words or ("only" in words and not (moves or travels)):
        return scene.whether(_UNWRITTEN, "whenever" in words)
    return False


def _threat(plan: tuple[m.Step, ...]) -> m.Condition | None:
    """ "Always flee from Nazgul" is no order to flee when there are none."""
    match plan:
        case (m.Move("flee", (m.Away(area),)),) if not area or area.around:
            return m.Spotted(area.around if area and area.around else m.Pick("enemy"))
    return None


def _in_sequence(scene: Scene, plan: tuple[m.Step, ...]) -> tuple[m.Step, ...]:
    """Nothing can follow a flight (8.1.4), nor a step that never ends."""
    if m.Never("attack") in plan and any(type(step) is m.Attack for step in plan):
        raise Nonsense('To besiege is to attack. To stay there without fighting, write "Hold".')
    for n, step in enumerate(plan):
        if isinstance(step, m.Duty) and not step.until:
            rest = [one for one in plan[n + 1 :] if not isinstance(one, m.Policy)]
            fault = f'{type(step).__name__} has no end of its own. Put it last, or add "until".'
            if any(isinstance(one, m.Movement) for one in rest):
                raise Nonsense(fault)
            if rest:
                scene.doubt(fault)
                return _in_sequence(scene, (*plan[:n], *plan[n + 1 :], step))
    for step, later in pairwise(step for step in plan if isinstance(step, m.Movement)):
        if isinstance(step, m.Move) and step.mode == "flee" and later != m.Hold():
            raise Refusal("A force that flees cannot change to another mode in the same turn.")
        stays = isinstance(later, m.Attack | m.Hold | m.Ambush | m.Duty)  # a duty waits a turn
        if isinstance(step, m.Fly) and not stays:
            raise Refusal("Nazgul fly after all other movement, so no move can follow a flight.")
        if step == m.Hold() and not isinstance(later, m.Ambush | m.Hold):
            scene.doubt('Say how long to wait first: "Hold 2 points", or "Hold until" something.')
            return _in_sequence(scene, plan[: plan.index(step)] + plan[plan.index(step) + 1 :])
    return plan


@rule
def interrupt(scene: Scene, parts: Parts) -> Meaning:
    when: Guard = parts.get("guard") or Guard("if", parts.get("condition"))
    if scene.part or "part" in parts or when.word == "unless":
        raise Nonsense('Write it like "Interrupt if Frodo is attacked".')
    if scene.says("this_turn"):
        scene.warn("An interrupt stays until it fires or is cancelled.")
    return Meaning("interrupt", scene.who, branches=(m.Branch(when.condition, (m.Interrupt(),)),))


@rule
def split(scene: Scene, parts: Parts) -> Meaning:
    if not (part := _part(scene, parts)):
        raise Nonsense('Write it like "Split 10 points off F1 under Eomer".')
    return Meaning("other", scene.who, part=part)
