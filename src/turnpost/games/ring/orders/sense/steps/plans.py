"""A plan: steps, one after another."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from msgspec.structs import replace

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import SELF, Condition
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense.conditions import compound, possessions
from turnpost.games.ring.orders.sense.nouns import designation, places
from turnpost.games.ring.orders.sense.scene import Plan, Scene
from turnpost.games.ring.orders.sense.steps import (
    acts,
    captives,
    company,
    items,
    movement,
    policies,
    splits,
    stances,
    trades,
)
from turnpost.games.ring.orders.syntax.tree import Tree

_STEPS: dict[str, Callable[[Scene, Tree, Plan], None]] = {
    "move": movement.move,
    "dispatch": movement.move,
    "fly": movement.fly,
    "pursue": stances.pursue,
    "ambush": stances.ambush,
    "attack": stances.attack,
    "blockade": stances.blockade,
    "hold": stances.hold,
    "keep": stances.hold,
    "desist": stances.desist,
    "wear": items.wear,
    "unwear": items.unwear,
    "destroy": items.destroy,
    "seize": items.take,
    "drop": items.drop,
    "take": items.take,
    "release": captives.release,
    "frisk": captives.frisk,
    "identify": captives.identify,
    "merge": company.join,
    "appoint": company.appoint,
    "escape": captives.escape,
    "join": company.join,
    "lead": company.lead,
    "separate": company.separate,
    "convey": company.convey,
    "detach": company.detach,
    "garrison": splits.garrison,
    "mobilize": movement.mobilize,
    "avoid": policies.avoid,
    "aloof": policies.aloof,
    "confine": policies.confine,
    "capture": policies.capture,
    "never": policies.never,
    "give": trades.give,
    "pass": trades.give,
    "offer": trades.give,
    "recall": trades.recall,
    "reveal": trades.reveal,
    "play": acts.play,
    "discard": acts.discard,
    "search": acts.search,
}


def action(step: Tree) -> Tree:
    return step.one("fight_order", *_STEPS)


def extend(scene: Scene, steps: Sequence[Tree], plan: Plan) -> list[m.Branch]:
    """Add the steps to the plan. A step that ends "until" may leave the rest as a branch."""
    for n, step in enumerate(steps):
        node, subject = action(step), step.get("address")
        scene.lasting |= step.word("only") is not None
        if node.name == "fight_order":
            plan += policies.fight_order(scene, node, subject)
        else:
            for address in [*step.all("address"), *designation.spoken_of(scene, node)]:
                designation.same_subject(scene, address)
            scene.load = scene.load or _load(scene, node)
            if not (node.name == "desist" and steps[n + 1 :]):  # "stop and go north"
                _STEPS[node.name](scene, node, plan)
        if until := step.get("until") or node.get("until"):
            end = _until(scene, until)
            last = plan[-1] if plan else None
            if isinstance(last, m.Move | m.Hold):
                plan[-1] = replace(last, until=end)
            elif isinstance(last, m.Pursue | m.Ambush | m.Attack):
                rest: Plan = []
                later = extend(scene, steps[n + 1 :], rest)
                return [m.Branch(end, tuple(rest) or (m.Hold(),)), *later]
            else:
                raise Refusal('"Until" ends a march, a wait or a fight. Otherwise write "if".')
    return []


def _load(scene: Scene, node: Tree) -> Condition | None:
    """ "All Orcs: bring the prisoners to Isengard" is only for those who have any."""
    if node.name not in ("convey", "dispatch"):
        return None
    if item := next(node.find("things"), node).value_of("ITEM"):
        return possessions.carrying(SELF, item)
    address = node.get("address")
    if not (address and address != scene.designation and designation.is_load(scene, address)):
        return None
    races = tuple(leaf.value.name for leaf in address.find("RACE"))
    hobbits = ("Hobbit",) if "hobbit" in scene.typed(address).lower() else ()
    return possessions.guarding(m.Pick(prisoner=True, races=races or hobbits), SELF)


def _until(scene: Scene, node: Tree) -> Condition:
    scene.charge_word("condition", node.one('"until'))
    if area := node.get("area"):
        return m.At(SELF, places.area(scene, area))
    return compound.condition(scene, node.one("condition"))


def check_sequence(plan: Sequence[m.Step]) -> None:
    """Nothing can follow a flight (8.1.4), nor a step that never ends."""
    if m.Never("attack") in plan and any(isinstance(step, m.Attack) for step in plan):
        raise Refusal('To besiege is to attack. To stay there without fighting, write "Hold".')
    moves = [step for step in plan if isinstance(step, m.Movement)]
    for step, later in pairwise(moves):
        if isinstance(step, m.Move) and step.mode == "flee" and later != m.Hold():
            raise Refusal("A force that flees cannot change to another mode in the same turn.")
        if isinstance(step, m.Fly) and not isinstance(later, m.Attack | m.Hold | m.Ambush):
            raise Refusal("Nazgul fly after all other movement, so no move can follow a flight.")
        if step == m.Hold() and not isinstance(later, m.Attack | m.Ambush | m.Hold):
            raise Refusal('Say how long to wait first: "Hold 2 points", or "Hold until" something.')
