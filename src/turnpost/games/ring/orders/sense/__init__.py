"""From a parse tree to a `Meaning`. Each rule of grammars/ring.lark has a function of its name.

    a whole order   sentences, branches
    its steps       movement, facing_enemies, duties, force_actions, side_actions, policies
    its conditions  conditions, predicates, place_conditions, sightings, amounts, logic
    who and where   address, nouns, owners, places

They share a `scene`. Where the words leave a doubt they ask it to `guess`, which it does only for
a suggestion. `travel_first` and `attack_conditions` adjust the steps once they are all known.
"""

from typing import Any

from lark import Token, Transformer, Tree

from turnpost.games.ring.meaning import Meaning
from turnpost.games.ring.orders.sense import (  # noqa: F401  (each adds its rules)
    address,
    amounts,
    conditions,
    duties,
    facing_enemies,
    force_actions,
    movement,
    nouns,
    place_conditions,
    places,
    policies,
    predicates,
    sentences,
    side_actions,
)
from turnpost.games.ring.orders.sense.scene import RULES, Parts, Scene
from turnpost.games.ring.orders.syntax.parser import Term


class Sense(Transformer[Token, Term]):
    """It works from left to right, so the scene holds all that the order has said so far."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(visit_tokens=False)
        self.scene = scene

    def __default__(self, data: str, children: list[Any], meta: object) -> Term:
        parts = Parts(children)
        meant, first = RULES[data](self.scene, parts), parts.first
        self.scene.spans.append((data, first.start, parts.end))
        return Term(data, meant, first.start, parts.end, first.article)


def meaning(scene: Scene, order: Tree[Token]) -> Meaning:
    sense = Sense(scene)
    first = next(one for one in (*order.children, order) if isinstance(one, Tree))
    if first.data == "case":  # in "if attacked, Sam flees", the condition is about Sam
        for force in first.find_data("address"):
            sense.transform(force)
    found: Meaning = sense.transform(order).value
    return found
