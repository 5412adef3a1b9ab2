"""Orders that cost nothing: rumors and cancellations."""

from typing import Any

from turnpost.games.ring import meaning as m
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense.nouns import picks, places
from turnpost.games.ring.orders.sense.scene import Scene
from turnpost.games.ring.orders.syntax.tree import Tree


def rumors(scene: Scene, node: Tree) -> m.Meaning:
    found = []
    for rumor in node.all("rumor"):
        if rumor.word("not"):
            raise Refusal(
                'A rumor cannot be negative. Write "Gandalf is in Hollin" or "Gandalf is dead".'
            )
        where = places.sites(scene, rumor)
        region = where[0] if where else ""
        if region in scene.rules.board.groups:
            scene.warn(f"No true rumor names {region}, so yours will name one of its regions.")
        elif region:
            region = places.region(scene, region, "A rumor gives")
        found.append(m.Rumor(rumor.value_of("NAME"), region))
    scene.charge("free", node._replace(start=0, end=len(scene.words)))
    return m.Meaning("other", plan=tuple(found))


def cancel(scene: Scene, node: Tree) -> m.Meaning:
    scene.charge("free", node._replace(start=0, end=len(scene.words)))
    kinds = set(node.values("KIND"))
    if node.get("NUMBER") and kinds <= {"any"}:
        raise Refusal(
            "Cancel a standing order by its label, such as S2. For this sheet, write DELETE 2."
        )
    labels = [f"S{str(label).removeprefix('S')}" for label in node.values("ORDER", "NUMBER")]
    if labels:
        return m.Meaning("other", plan=(m.Cancel(tuple(dict.fromkeys(labels))),))
    addresses = node.all("address", "area")
    if (
        addresses[1:]
        or any(node.find("part", "count"))
        or any(a.get("NAME", "station") for a in addresses)
    ):
        raise Refusal('Name the force once, as in "Cancel standing orders for Frodo".')
    site = node.get("area")
    about = (*(places.sites(scene, site) if site else ()), *node.values("ITEM"))
    forces = picks.forces(scene, addresses[0].one("forces"), "own") if node.get("address") else None
    if kinds == {"any"}:
        scene.warn(
            "This cancels standing orders and interrupts. DELETE and CLEAR change this sheet."
        )
    kind: Any = kinds.pop() if len(kinds) == 1 else "any"
    return m.Meaning("other", plan=(m.Cancel((), forces, kind, about),))
