"""The meaning of a whole order, and what kind of order it is."""

from collections.abc import Sequence

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import Meaning
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense import free_orders, qualifiers
from turnpost.games.ring.orders.sense.branches import Draft
from turnpost.games.ring.orders.sense.conditions import compound, ellipsis, logic
from turnpost.games.ring.orders.sense.conditions.statements import Subject
from turnpost.games.ring.orders.sense.nouns import designation, kinds
from turnpost.games.ring.orders.sense.scene import Scene
from turnpost.games.ring.orders.sense.steps import plans, splits, trades
from turnpost.games.ring.orders.syntax.tree import Tree

_EVERY_TIME = ("whenever", "every", "each", "any", "anytime")


def meaning(scene: Scene, order: Tree, floating: Sequence[Tree]) -> Meaning:
    """`floating` are the words that stood outside the grammar: "please", "always"."""
    node = order.children[0]
    scene.outline = order.names()
    scene.asides = frozenset(leaf.value for leaf in floating)
    if node.name == "rumors":
        found = free_orders.rumors(scene, node)
    elif node.name == "cancel":
        found = free_orders.cancel(scene, node)
    else:
        found = _paid_for(scene, node, floating)
    qualifiers.check(scene, node, found)
    return found


def _paid_for(scene: Scene, node: Tree, floating: Sequence[Tree]) -> Meaning:
    for plan in scene.find(node, "plan"):
        ellipsis.must_be_bidden(scene, plan)
    trades.must_be_outright(scene, node)
    scene.flies = any(scene.find(node, '"fly', '"flying'))
    scene.strikes_them = any(any(s.find("PRONOUN")) for s in scene.find(node, "attack", "ambush"))
    scene.hunts = any(scene.find(node, "pursue", "ambush", "attack"))
    scene.splits = any(scene.find(node, "part", '"in two'))
    designation.designate(scene, node)
    if scene.who and kinds.is_nazgul(scene, scene.who) and "by_land" not in scene.asides:
        scene.flies |= _goes(node)
    if relative := node.get("relative"):  # "any Nazgul who spots a Hobbit"
        scene.charge("condition", relative.one('"who'))
        scene.only_if = compound.condition(scene, relative.one("condition"), Subject(m.SELF, ""))
    declared = [*node.all("standing"), *(leaf for leaf in floating if leaf.value == "standing")]
    for words in declared[:1]:
        scene.charge("free", words)
    this_turn = not scene.asides.isdisjoint(("this_turn", "for_this_turn"))
    if node.name == "interrupt":
        found = _interrupt(scene, node)
        if this_turn:
            scene.warn("An interrupt stays until it fires or is cancelled.")
    else:
        draft = Draft(scene)
        draft.read(node)
        whenever = any(
            scene.words[leaf.start].text in _EVERY_TIME for leaf in scene.find(node, '"if')
        )
        policy = scene.lasting and not any(isinstance(step, m.Movement) for step in draft.plan)
        lasting = policy or whenever or designation.is_class(scene, node)
        if any(isinstance(step, m.Lend) for step in draft.plan):  # a loan lasts in any case
            declared = [words for words in declared if scene.words[words.start].text != "until"]
        found = _command(
            draft, bool(declared) or (lasting and not this_turn), splits.part(scene, node)
        )
    qualifiers.must_heed_numbers(scene, node)
    if scene.riders:
        raise Refusal('Say that as a condition, such as "if outnumbered" or "if the odds are 2-1".')
    return found


def _goes(order: Tree) -> bool:
    """Whether it is sent somewhere with no mode named."""
    return any(order.find("move", "dispatch")) and not any(order.find("MODE", "manner"))


def _interrupt(scene: Scene, node: Tree) -> Meaning:
    if scene.splits:
        raise Refusal("An interrupt cannot split an army.")
    scene.charge("free", node.one('"interrupt'))
    first, *later = node.all("condition")
    for word in node.all('"if', '"should', '"on', '"at'):
        scene.charge("free" if word.start < first.start else "condition", word)
    tests = [compound.condition(scene, each) for each in (first, *later)]
    when = logic.all_of([*filter(None, [scene.only_if]), *tests])
    return Meaning("interrupt", scene.who, branches=(m.Branch(when, (m.Interrupt(),)),))


def _threat(plan: tuple[m.Step, ...]) -> m.Condition | None:
    """ "Always flee from Nazgul" is no order to flee when there are none."""
    match plan:
        case (m.Move("flee", (m.Away(area),)),) if not area or area.around:
            return m.Spotted(area.around if area and area.around else m.Pick("enemy"))
    return None


def _command(draft: Draft, standing: bool, part: m.Part | None) -> Meaning:
    plan, branches, who = tuple(draft.plan), tuple(draft.branches), draft.scene.who
    implied = draft.scene.load or _threat(plan) if standing and not branches else None
    if only_if := draft.scene.only_if or implied:
        narrowed = (m.Branch(logic.all_of([only_if, b.condition]), b.plan) for b in branches)
        plan, branches = (), (*([m.Branch(only_if, plan)] if plan else []), *narrowed)
    steps = [*plan, *(step for branch in branches for step in branch.plan)]
    if not steps and not part:
        raise Refusal("That happens with no order. Say what the force is to do.")
    for each in (plan, *(branch.plan for branch in branches)):
        plans.check_sequence(each)
    if steps and not branches and all(isinstance(step, m.Act) for step in steps):
        if part:
            raise Refusal("Say what the part that is split off is to do.")
        who = None
    kind: m.Kind = "standard" if any(isinstance(s, m.Movement) for s in plan) else "other"
    if branches or any(isinstance(step, m.Move | m.Hold) and step.until for step in steps):
        kind = "conditional"
    return Meaning("standing" if standing else kind, who, plan, branches, part)
