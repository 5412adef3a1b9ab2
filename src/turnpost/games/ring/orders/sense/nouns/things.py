"""Items and cards by name or number."""

from turnpost.games.ring.meaning import RING
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense.scene import Scene
from turnpost.games.ring.orders.syntax.tree import Tree


def items(scene: Scene, node: Tree, unnamed: str = "") -> tuple[str, ...]:
    """`unnamed` is what "it" must be, where only one thing would do."""
    found: list[str] = node.values("ITEM")
    if node.word("it"):
        if not (scene.item or unnamed):
            raise Refusal('Name the item or card, and who is to have it: "it" could be anything.')
        found.insert(0, scene.item or unnamed)
    scene.item = found[-1]
    return tuple(dict.fromkeys(found))


def ring(scene: Scene, node: Tree, doing: str) -> None:
    (item,) = items(scene, node, RING)
    if item != RING:
        raise Refusal(f"Only the Ring can be {doing}. The {item} works for whoever carries it.")


def cards(scene: Scene, node: Tree) -> list[tuple[int, ...]]:
    """Each card, as the numbers that it could have."""
    found: list[tuple[int, ...]] = []
    numbered = False  # a name just after a number is that card's name
    for leaf in node.all("NUMBER", "CARD", '"and', '"or'):
        if leaf.name == "NUMBER" and leaf.value not in scene.rules.cards:
            most = len(scene.rules.cards)
            raise Refusal(f"There is no card {leaf.value}. They run from 1 to {most}.")
        if leaf.name == "NUMBER":
            found.append((leaf.value,))
        elif leaf.name == "CARD" and not numbered:
            found.append(leaf.value)
        elif leaf.name == "CARD" and found[-1][0] not in leaf.value:
            name = scene.rules.cards[found[-1][0]].name
            raise Refusal(f"Card {found[-1][0]} is {name}, not {scene.typed(leaf)}.")
        numbered = leaf.name == "NUMBER"
    scene.cards = found[-1]
    return found


def one_each(scene: Scene, node: Tree) -> tuple[int, ...]:
    """Cards to part with: of those that share a name, the one in hand."""
    hand = {card.number for card in scene.view.cards}
    chosen = (min(set(numbers) & hand or numbers) for numbers in cards(scene, node))
    return tuple(dict.fromkeys(chosen))
