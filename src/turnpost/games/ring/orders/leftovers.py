"""The last guard against a silent misreading: a name that was typed, and that came to nothing.

"Take the Ring from Frodo" takes it from whoever has it. The order stands, and the player is told.
"""

from turnpost.games.ring import meaning as m
from turnpost.games.ring.board.journeys import nearest
from turnpost.games.ring.hexes import DIRECTIONS, bearing
from turnpost.games.ring.orders.roster import steps_of
from turnpost.games.ring.orders.sense.nouns import picks
from turnpost.games.ring.orders.sense.scene import Scene
from turnpost.games.ring.orders.syntax.tree import Tree
from turnpost.text import listed

_NAMED = ("NAME", "LABEL", "PLACE", "HEX", "RIVER", "ROAD", "ITEM", "RACE", "SIZE", "DIRECTION")


def warn(scene: Scene, order: Tree, meaning: m.Meaning, shown: str) -> None:
    """`shown` is the order's reading and its encoded meaning."""
    shown = " ".join([shown, *scene.warnings])
    numbered = (
        number._replace(name="NAME", start=node.start, value=f"Nazgul {number.value}")
        for node in scene.find(order, "nazgul")
        for number in node.all("NUMBER")[:1]
    )
    unshown = [
        leaf
        for leaf in (*scene.find(order, *_NAMED), *numbered)
        if (leaf.value.name if leaf.name == "RACE" else leaf.value) not in shown
        and f'"{scene.typed(leaf)}"' not in shown
    ]
    if not unshown:
        return
    excused = {leaf.end for leaf in _describing(scene, order)}
    unshown = [one for one in unshown if not (one.end in excused or _is_so(scene, one, meaning))]
    if idle := [f'"{scene.typed(leaf)}"' for leaf in unshown]:
        verb = "make" if idle[1:] else "makes"
        scene.warn(f"{listed(idle)} {verb} no difference: the order is just as it is read.")


def _describing(scene: Scene, order: Tree) -> list[Tree]:
    """Names that go with another, as in "Edoras (3031)" and "Theoden's riders", or have a warning
    of their own. So too the force addressed, in an order that needs none."""
    found = [leaf for node in scene.find(order, "gloss", "lookout") for leaf in node.leaves()]
    for recall in scene.find(order, "recall"):  # those after "except" are left off its list
        found += [leaf for spared in recall.find("anchor") for leaf in spared.leaves()]
    for forces in scene.find(order, "forces"):  # "except Nazgul" is read as the other races
        for spared in forces.all("anchor", "his"):
            found += spared.leaves() if spared.get("RACE", "FORM", "\"'s") else ()
    for force in scene.find(order, "force", "anchor"):
        if force.get("NAME", "called") or picks.is_his(scene, force):
            found += force.all("RACE")
    return found + list(scene.designation.leaves() if scene.designation else ())


def _is_so(scene: Scene, leaf: Tree, meaning: m.Meaning) -> bool:
    """Whether it only says what is true: the item is carried, or the goal lies that way."""
    roster, forces = scene.roster, scene.roster.select(scene.who)
    if leaf.name == "ITEM":
        bearers = filter(None, map(roster.characters.get, roster.names(scene.who)))
        return any(leaf.value in one.items for one in bearers)
    if leaf.name != "DIRECTION":
        return leaf.value in scene.rules.board.groups  # which is searched region by region
    legs = (leg for step in steps_of(meaning) if isinstance(step, m.Move) for leg in step.legs)
    goals = (
        roster.finder.hexes(leg.area, as_goal=True)
        for leg in legs
        if isinstance(leg, m.To | m.Toward)
    )
    ways = (bearing(f.hex, nearest(f.hex, goal)) for goal in goals if goal for f in forces)
    turns = ((DIRECTIONS.index(way) - DIRECTIONS.index(leaf.value)) % 8 for way in ways)
    return scene.view.blank or any(turn in (7, 0, 1) for turn in turns)
