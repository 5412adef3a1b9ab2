"""A journey: its legs put in order, what it avoids, and who is taken along."""

from msgspec.structs import replace

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import Area, Leg
from turnpost.games.ring.orders.arrival import end_of
from turnpost.games.ring.orders.explain.nouns import is_road
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense.nouns import designation, kinds, picks, places
from turnpost.games.ring.orders.sense.scene import Scene
from turnpost.games.ring.orders.sense.steps.legs import leg_of
from turnpost.games.ring.orders.syntax.tree import Tree
from turnpost.games.ring.orders.unions import changed


def route(scene: Scene, node: Tree, fleeing: bool = False) -> tuple[tuple[Leg, ...], Area | None]:
    """The legs, and what to keep out of."""
    legs: list[Leg] = []
    avoid: Area | None = None
    afresh = True  # "then" parts this leg from the last
    for child in node.children:
        if child.name == "turning":
            afresh = afresh or bool(child.get("then"))
        elif child.name == "shun":
            avoid = also_avoiding(avoid, shunned(scene, child))
        elif child.name in ("company", "aid"):
            _bring(scene, child)
        elif child.name == "lookout":
            scene.warn(
                "Every force looks about as it goes. Add a condition to act on what it sees."
            )
        elif child.name == "road":
            scene.warn("It takes the cheapest way, road or not. To keep to a road, name it.")
        elif child.name == "via":
            _via(scene, child, legs, afresh)
            afresh = False
        elif child.name == "from" and not fleeing:
            if (start := places.area(scene, child)) and not _begins_at(scene, start):
                legs.insert(0 if not afresh else len(legs), m.To(start))
        elif not afresh and legs and _only_points(scene, child, legs[-1]):
            continue
        elif child.children and not (child.name == "from" and legs):  # it flees from where it is
            _add(legs, leg_of(scene, child, fleeing), afresh)
            afresh = False
    bare = [child for child in node.children if child.name != "turning"]
    if len(bare) == 1 and [leaf.name for leaf in bare[0].children] in (["RIVER"], ["ROAD"]):
        legs = [m.To(places.area(scene, bare[0]))]  # "Scout Anduin" says no way along it
    _check(scene, node, legs, fleeing)
    if legs:
        scene.goal = scene.place = end_of(legs[-1])
    return tuple(legs), avoid


def _only_points(scene: Scene, node: Tree, last: Leg) -> bool:
    """ "2 hexes south toward Lorien" ends after 2 hexes."""
    counted = isinstance(last, m.Heading) and last.hexes is not None
    said = scene.typed(node).lower()
    return counted and node.name == "to" and said.startswith(("toward", "in the direction"))


def _check(scene: Scene, node: Tree, legs: list[Leg], fleeing: bool) -> None:
    sources = [child.name for child in node.children if child.name not in ("turning", "shun")]
    if set(sources) == {"from"} and not fleeing:
        raise Refusal("That says where from. Say where to, or give a direction.")
    if node.get("road") and not all(isinstance(leg, m.To | m.Path) for leg in legs):
        raise Refusal("Name where the road is to lead. A force takes the cheapest way to a goal.")
    for leg in legs:
        if (
            isinstance(leg, m.Along)
            and leg == m.Along(leg.river)
            and is_road(scene.rules, leg.river)
        ):
            raise Refusal('Which way along it? Add a direction or a goal, such as "to Bree".')
    if any(is_endless(leg) for leg in legs[:-1]):
        raise Refusal('Say how far before it turns, as in "north 2, then east".')


def _begins_at(scene: Scene, start: Area) -> bool:
    """ "From Isengard", on the first march of an order, only says where the force is."""
    if not scene.who or scene.gait or scene.conditioned or start.names[0].isdigit():
        return False
    if scene.who.area:
        return places.same(scene, scene.who.area, start)
    scene.who = changed(scene.who, area=start)
    return True


def _bring(scene: Scene, node: Tree) -> None:
    """Friends join the order. Items and prisoners go with their keeper in any case."""
    if node.name == "aid" and node.value_of("ITEM") == m.RING:
        raise Refusal('To use the Ring, write "Put on the Ring, then" the rest.')
    for anchor in node.all("anchor"):
        others = picks.forces(scene, anchor, "own")
        if not others.prisoner:
            designation.enlist(scene, others)


def is_endless(leg: Leg) -> bool:
    open_ended = isinstance(leg, m.Heading) and leg.hexes is None
    return open_ended or isinstance(leg, m.Away) or (isinstance(leg, m.Along) and not leg.to)


def shunned(scene: Scene, node: Tree) -> Area:
    if anchor := node.get("anchor"):
        return Area(around=kinds.veiled(scene, picks.forces(scene, anchor, "enemy"), everyone=True))
    where = node.get("where")
    return picks.where(scene, where) if where else places.area(scene, node.get("area") or node)


def also_avoiding(earlier: Area | None, area: Area) -> Area:
    if earlier and (earlier.around or area.around or earlier.radius != area.radius):
        raise Refusal("Give what is to be avoided in one list.")
    return (
        replace(area, names=tuple(dict.fromkeys(earlier.names + area.names))) if earlier else area
    )


def _add(legs: list[Leg], leg: Leg, afresh: bool) -> None:
    """A bare direction beside a goal or a river only describes it: "south along the Anduin"."""
    match None if afresh or not legs else legs[-1], leg:
        case (m.Heading(way, None), m.Along() as along) | (
            m.Along() as along,
            m.Heading(way, None),
        ):
            legs[-1] = replace(along, way=way)
        case m.Along(to=None) as along, m.To(area):
            legs[-1] = replace(along, to=area)
        case m.To(area), m.Along(to=None) as along:
            legs[-1] = replace(along, to=area)
        case (m.Heading(hexes=None), m.To()) | (m.Away(), m.To() | m.Toward() | m.Heading()):
            legs[-1] = leg
        case (m.Along(), m.Toward()) | (m.Toward(), m.Along()):
            raise Refusal("Hexes are not counted along a river or a road. Give a goal on it.")
        case m.To() as goal, _ if goal == leg:  # "to Edoras to relieve it"
            pass
        case (m.To() | m.Toward(), m.Heading(hexes=None) | m.Away()) | (m.Heading(), m.Away()):
            pass
        case _:
            legs.append(leg)


def stops(scene: Scene, node: Tree) -> list[m.To]:
    """For the rules `via` and `ford`. "Crossing the Anduin at Osgiliath" has only the one."""
    names = places.sites(scene, node)
    return [m.To(Area((name,))) for name in (names[1:] if node.word("at") else names)]


def _via(scene: Scene, node: Tree, legs: list[Leg], afresh: bool) -> None:
    through = stops(scene, node)
    last = legs[-1] if legs and not afresh else None
    if isinstance(last, m.Toward):
        raise Refusal('Give one goal for the hexes to be counted toward, with no "via".')
    if isinstance(last, m.To | m.Heading | m.There | m.Back):
        legs[-1:-1] = through
    elif isinstance(last, m.Along) and last.to:
        legs[-1:-1] = [replace(last, to=stop.area) for stop in through]
    else:
        legs += through
