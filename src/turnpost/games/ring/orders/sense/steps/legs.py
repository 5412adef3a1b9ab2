"""One leg of a journey: a goal, a direction, a path, a river or a road."""

from typing import Any

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import SELF, Area, Leg
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense.nouns import kinds, picks, places
from turnpost.games.ring.orders.sense.scene import Scene
from turnpost.games.ring.orders.syntax.tree import Tree


def leg_of(scene: Scene, node: Tree, fleeing: bool) -> Leg:
    match node.name:
        case "heading":
            count = _hexes(node) if node.get("NUMBER", '"hex') else None
            return m.Heading(node.value_of("DIRECTION"), count)
        case "stretch":
            return m.Toward(goal_leg(scene, node).area, _hexes(node))
        case "path":
            return m.Path(tuple(map(places.checked, node.value_of("PATH"))))
        case "along":
            if road := node.value_of("ROAD"):  # "up" and "down" a road say no way along it
                return m.Along(road)
            way: Any = node.value_of("STREAM") or "downstream"
            return m.Along(node.value_of("RIVER"), way)
        case "nearest":
            return m.To(_choice(scene, node, fleeing))
        case "back":
            return m.Back()
        case "there":
            return _there(scene, node)
        case "away" | "from":
            return m.Away(_target(scene, node, fleeing=True))
    return goal_leg(scene, node)


def _hexes(node: Tree) -> int:
    if node.value_of("NUMBER") == 0:
        raise Refusal('To go no hexes, write "Hold".')
    return node.value_of("NUMBER") or 1


def goal_leg(scene: Scene, node: Tree) -> m.To:
    if node.word("within", "adjacent"):
        area = picks.where(scene, node)
        if area.around == SELF:
            raise Refusal(f'"{scene.typed(node)}" of what? Name the place.')
        return m.To(area)
    goal = _target(scene, node, fleeing=False) or Area()
    if scene.words[node.start].text == "for" and goal.around and goal.around.whose == "enemy":
        raise Refusal('Say where to look, as in "Scout Hollin; if Orcs are spotted, Pursue them".')
    return m.To(goal)


def _choice(scene: Scene, node: Tree, fleeing: bool) -> Area:
    """The goals of "the nearest citadel" and "the nearest of Edoras or Dunharrow"."""
    if named := node.get("area"):
        return places.area(scene, named)
    held = tuple(each.name for each in scene.view.citadels if each.holder == scene.view.side)
    if not (node.word("my", "of mine") or fleeing):
        raise Refusal('Whose citadel? Name it, or write "the nearest friendly citadel".')
    if not held:
        raise Refusal("You hold no citadel. Name a place, a hex or a direction.")
    scene.warn("These are the citadels that you hold now. The list will not change if one falls.")
    return Area(held)


def _there(scene: Scene, node: Tree) -> Leg:
    his = any(
        word.text in ("his", "her", "character") for word in scene.words[node.start : node.end]
    )
    if his and scene.spotter and (scene.flies or not (scene.foe and "he" in scene.foe.pronouns)):
        return m.To(Area(around=scene.spotter))  # "if Gorbag spots Hobbits, fly to his hex"
    if scene.conditioned:
        return m.To(scene.there) if scene.there else m.There()
    if scene.place:
        return m.To(scene.place)
    raise Refusal(f'"{scene.typed(node)}" has nothing to stand for here. Name the place.')


def _target(scene: Scene, node: Tree, fleeing: bool) -> Area | None:
    force = node.get("force", "anchor")
    if force is None:
        return places.area(scene, node) if places.names_site(node) else None
    if force.value_of("PRONOUN") == "it" and scene.place and not (scene.foe or scene.friend):
        return scene.place
    unnamed = force.value_of("PRONOUN") == "they" and not (scene.foe or scene.friend)
    if fleeing and unnamed and scene.conditioned:  # "if attacked, flee from them"
        return None
    to_friend = scene.flies and scene.friend  # a Nazgul can fly to a friend, and not to a foe
    pronoun = force.get("PRONOUN") and (to_friend or not (fleeing or scene.foe))
    pick = picks.forces(
        scene,
        force,
        "own"
        if pronoun or (scene.flies and not scene.foe and not force.get("RACE"))
        else "enemy"
        if fleeing or scene.foe
        else "actor",
    )
    if force.get("SIDE") and not force.get("FORM", "NAME"):
        raise Refusal(f'"{scene.typed(force)}" is a side, not a place.')
    if pick == SELF:
        raise Refusal(f'"{scene.typed(force)}" is the force that is moving. Say where it is to go.')
    if fleeing and (pick == m.Pick("enemy") or pick.races == (kinds.SERVANT,)):
        return None
    return Area(around=kinds.veiled(scene, pick, everyone=True))
