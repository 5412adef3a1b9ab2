"""What characters do with the Ring and other items. Giving them is in `trades`."""

from turnpost.games.ring import meaning as m
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense.nouns import kinds, picks, things
from turnpost.games.ring.orders.sense.scene import Plan, Scene
from turnpost.games.ring.orders.sense.steps import acts, stances
from turnpost.games.ring.orders.syntax.tree import Tree
from turnpost.games.ring.rules import CRACK, FELLOWSHIP


def wear(scene: Scene, node: Tree, plan: Plan) -> None:
    if numbers := _unplayed(scene, node.value_of("ITEM")):
        scene.charge("free", node)
        scene.charge("card", node._replace(end=node.start))
        plan.append(m.Play(numbers, acts.addressed(scene, numbers[0])))
        return
    things.ring(scene, node, "put on")
    plan.append(m.Wear())


def _unplayed(scene: Scene, item: str | None) -> tuple[int, ...]:
    """An item is put to use by playing its card."""
    numbers = next((card.numbers for card in scene.rules.deck.events if card.name == item), ())
    held = scene.view.blank or any(card.number in numbers for card in scene.view.cards)
    return numbers if held else ()


def unwear(scene: Scene, node: Tree, plan: Plan) -> None:
    things.ring(scene, node, "taken off")
    plan.append(m.Unwear())


def destroy(scene: Scene, node: Tree, plan: Plan) -> None:
    things.ring(scene, node, "destroyed")
    if node.value_of("PLACE") not in (None, CRACK):
        raise Refusal(f'The Ring can be destroyed only at the {CRACK}. Elsewhere, "Drop the Ring".')
    if scene.view.side != FELLOWSHIP:
        scene.warn("Whoever destroys the Ring, it is the Fellowship that wins.")
    plan.append(m.Destroy())


def take(scene: Scene, node: Tree, plan: Plan) -> None:
    """Also for `seize`. Only those who covet the Ring take it by force; the rest pick it up."""
    if (
        scene.place
        and not scene.item
        and kinds.addresses_armies(scene)
        and not any(node.find("ITEM"))
    ):
        return stances.conquer(scene, node, scene.place, plan)  # "march on Edoras and take it"
    items = things.items(scene, node.get("things") or node, m.RING if node.name == "seize" else "")
    ratings, names = scene.rules.characters, scene.who.names if scene.who else ()
    covets = any(name in ratings and ratings[name].covets for name in names)
    lying = "up" in (word.text for word in scene.words[node.start : node.end])
    if (holder := node.get("force")) and not holder.get("PRONOUN"):
        picks.forces(scene, holder, "actor")
    return plan.append(m.Seize() if covets and items == (m.RING,) and not lying else m.Take(items))


def drop(scene: Scene, node: Tree, plan: Plan) -> None:
    plan.append(m.Drop(things.items(scene, node.one("things"))))
