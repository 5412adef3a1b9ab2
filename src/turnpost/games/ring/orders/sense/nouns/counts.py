"""How many: "no Orcs", "two or more Nazgul"."""

from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense.scene import Scene
from turnpost.games.ring.orders.syntax.tree import Tree


def says_no(scene: Scene, forces: Tree) -> bool:
    found = [node for node in numbers_in(forces) if node.name != "count"]
    scene.heeded.update(found)
    return bool(found)


def numbers_in(node: Tree) -> list[Tree]:
    """ "No", "nobody" and "two or more", which turn or narrow the sense of a phrase."""
    found = node.find("count", '"nobody', "QUANTITY")
    return [one for one in found if one.name != "QUANTITY" or one.value == "no"]


def at_least(scene: Scene, forces: Tree) -> int:
    counts = list(forces.find("count"))
    scene.heeded.update(counts)
    if not counts:
        return 1
    said = counts[0].values("RELATION", "OR_MORE")
    least: int = counts[0].value_of("NUMBER") + (said == [">"])
    if counts[1:] or said not in ([], [">"], [">="]) or least < 1:
        raise Refusal('Enemies can be counted only as "2 or more", and one kind at a time.')
    if least > 2:
        scene.warn("From afar you can tell only one character from several.")
    return least
