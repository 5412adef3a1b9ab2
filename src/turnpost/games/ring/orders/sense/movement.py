"""Marching, scouting, fleeing and flying, and the legs of a journey."""

from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from turnpost.games.refusal import Refusal
from turnpost.games.ring import hexes
from turnpost.games.ring import meaning as m
from turnpost.games.ring.board.journeys import nearest
from turnpost.games.ring.meaning import SELF, Area, Leg, Pick
from turnpost.games.ring.orders.arrival import end_of, is_endless
from turnpost.games.ring.orders.explain.nouns import is_road
from turnpost.games.ring.orders.mixed_forces import union
from turnpost.games.ring.orders.refusal import Nonsense
from turnpost.games.ring.orders.sense import owners, places, travel_first
from turnpost.games.ring.orders.sense.scene import Parts, Scene, rule

Legs = list[Leg]


@rule
def move(scene: Scene, parts: Parts) -> None:
    """ "Go" keeps to the mode last named, and is otherwise a march."""
    said, legs, avoid = parts.get("GAIT"), parts.get("route"), parts.get("shunned")
    if noun := parts.get("forces"):
        if scene.conditioned or scene.plan or not scene.who:
            raise Nonsense("Name all who are to go at the start of the order.")
        scene.who = union([scene.who, owners.friend(scene, noun, "go with")])
    gait = said if said != "go" else scene.gait or "march"
    if said == "go" and not scene.gait and owners.is_nazgul(scene, scene.who):
        doubt = 'A Nazgul can fly or go by land. Say "Fly", "March" or "Scout".'
        flies = len(legs) == 1 and isinstance(legs[0], m.To | m.There | m.Back) and not avoid
        if scene.guess(doubt, *[True] * flies, False):
            return fly(scene, parts)
    if said == "go" and legs == [m.Back()] and not (scene.gait or scene.has("IF")):
        scene.doubt('"Back" is where it began this turn. Name the place.')
    if gait != "flee" and [type(leg) for leg in legs] == [m.Away] and said == "go":
        gait = scene.guess('To get away from something, write "Flee".', "flee", gait)
    if gait == "flee" and (avoid or legs[1:] or any(isinstance(x, m.Path | m.Along) for x in legs)):
        raise Nonsense("A force flees in a straight line: give one direction, or one place.")
    scene.gait, scene.goal = gait, end_of(legs[-1])
    last = scene.plan[-1] if scene.plan else None
    if said == "go" and type(last) is m.Move and last.legs and not (last.until or last.avoid):
        if gait == "flee" or is_endless(last.legs[-1]):
            raise Nonsense('Say how far before it turns, as in "north 2, then east".')
        scene.charges.append("word")
        scene.plan[-1] = m.Move(gait, (*last.legs, *legs), avoid)
        return None
    scene.charges.append(gait)
    return scene.plan.append(m.Move(gait, tuple(legs), avoid))


@rule
def start(scene: Scene, parts: Parts) -> None:
    travel_first.take(scene, parts.last)


@rule
def mode(scene: Scene, parts: Parts) -> None:
    gait = parts.get("PACE")
    says_so = "switch to" in parts
    if gait != "flee" and [says_so, scene.conditioned, bool(scene.gait)].count(True) < 2:
        raise Nonsense(f"{gait.title()} where? Give a place, a hex, a direction or a path.")
    if not scene.gait and gait != "flee":
        scene.warn("This changes only a journey that no order of higher rank has set.")
    scene.charges.append(gait)
    scene.plan.append(m.Move(gait))


@rule
def fly(scene: Scene, parts: Parts) -> None:
    goal, *others = parts.get("route")
    if others or not isinstance(goal, m.To | m.There | m.Back):
        raise Nonsense("A Nazgul flies straight to one hex, one place or one friendly force.")
    if isinstance(goal, m.To) and goal.area.around and goal.area.around.whose == "enemy":
        fault = "A Nazgul can fly to a friendly force, but not to an enemy. Give a hex."
        if not scene.conditioned:
            raise Nonsense(fault)
        goal = scene.guess(fault, m.There())
    scene.goal = end_of(goal)
    scene.plan.append(m.Fly(goal))


@rule
def route(scene: Scene, parts: Parts) -> Legs:
    stages: list[Legs] = [legs for name, legs in parts.items if name != "NEXT_LEG"]
    for turn, (before, after) in zip(parts.all("NEXT_LEG"), pairwise(stages), strict=True):
        if is_endless(before[-1]):
            raise Nonsense('Say how far before it turns, as in "north 2, then east".')
        if turn != "then" and type(before[-1]) is not type(after[0]):
            scene.doubt('Put "then" between the legs of a journey.')
    return [leg for legs in stages for leg in legs]


@rule
def goal(scene: Scene, parts: Parts) -> Legs:
    area, way = parts.get("site", "target"), parts.get("DIRECTION")
    if way and not (scene.gait or scene.view.blank) and not _lies(scene, area, way):
        toward = scene.whether(f"That goal does not lie to the {way}. Give one of them.", True)
        if not toward:
            return [m.Heading(way)]
    scene.place = area if area.names else scene.place
    match parts.get("via"):
        case [m.To(Area((road,)))] if is_road(scene.rules, road):  # "via the East Road" keeps to it
            return [m.Along(road, to=area)]
    return [*(parts.get("via") or ()), m.To(area)]


def _lies(scene: Scene, area: Area, way: hexes.Direction) -> bool:
    goals = scene.roster.finder.hexes(area, as_goal=True)
    starts = {force.hex for force in scene.roster.select(scene.who)} - goals if goals else set()
    ways = (hexes.DIRECTIONS.index(hexes.bearing(hex, nearest(hex, goals))) for hex in starts)
    return all((n - hexes.DIRECTIONS.index(way)) % 8 in (7, 0, 1) for n in ways)


@rule
def target(scene: Scene, parts: Parts) -> Area:
    if noun := parts.get("forces"):
        pick = owners.whole(scene, noun, "near")
        if pick in (SELF, scene.who):
            raise Nonsense("That is the force that is moving. Say where it is to go.")
        if noun.joiner == "and" and not pick.names:
            scene.doubt('Put "then" between the legs of a journey.')
        return Area(around=owners.veiled(scene, pick, from_afar=True))
    if "nearest friendly citadel" in parts:
        held = tuple(each.name for each in scene.view.citadels if each.holder == scene.view.side)
        if not held:
            raise Refusal("You hold no citadel. Name a place, a hex or a direction.")
        scene.warn(
            "These are the citadels that you hold now. The list will not change if one falls."
        )
        return Area(held)
    area: Area = parts.last
    if area.around == SELF:
        raise Nonsense("Within reach of what? Name the place.")
    return area


@rule
def via(scene: Scene, parts: Parts) -> Legs:
    owners.must_be_definite(owners.Noun(joiner="or" * ("or" in parts.all("LAST"))))
    return [m.To(site) for site in parts.all("site")]


@rule
def path(scene: Scene, parts: Parts) -> Legs:
    run = tuple(places.checked(scene, hex) for hex in parts.last)
    for last, hex in pairwise(run):
        if hexes.distance(last, hex) > 1:
            scene.doubt(f"{hex} is not next to {last}, so the path has a gap.")
            return [m.To(Area((stop,))) for stop in run]
    return [m.Path(run)]


@rule
def heading(scene: Scene, parts: Parts) -> Legs:
    return [m.Heading(parts.get("DIRECTION"), _hexes(parts))]


@rule
def stretch(scene: Scene, parts: Parts) -> Legs:
    return [m.Toward(parts.get("target"), _hexes(parts))]


def _hexes(parts: Parts) -> Any:
    if parts.get("NUMBER") == 0:
        raise Refusal('To go no hexes, write "Hold".')
    return parts.get("NUMBER")


@rule
def along(scene: Scene, parts: Parts) -> Legs:
    course, way, to = parts.get("COURSE"), parts.get("DIRECTION", "STREAM"), parts.get("target")
    if is_road(scene.rules, course) and "DIRECTION" not in parts:
        if not to:
            raise Refusal('Which way along it? Add a direction or a goal, such as "to Bree".')
        way = None  # "up" and "down" a road say no way along it
    if not (way or to):
        way = scene.guess(
            "Which way along it? Add a direction or a goal.", "downstream", "upstream"
        )
    return [m.Along(course, way or "downstream", to)]


@rule
def away(scene: Scene, parts: Parts) -> Legs:
    if parts.get("AWAY") == "from" and not any(t[:2] == ("GAIT", "flee") for t in scene.terms):
        raise Nonsense("That says where from. Say where to, or give a direction.")
    if not (noun := parts.get("forces")):
        return [m.Away(parts.get("area"))]
    pick = owners.whole(scene, noun, "enemy")
    anyone = pick == Pick("enemy") or pick.races == (owners.SERVANT,)
    return [m.Away(None if anyone else Area(around=owners.veiled(scene, pick, from_afar=True)))]


@rule
def there(scene: Scene, parts: Parts) -> Legs:
    """The one place that the condition named, or else wherever it comes true."""
    if scene.there:
        return [m.To(scene.there)]
    if scene.conditioned or scene.has("IF"):
        return [m.There()]
    if scene.view.prompt and (hexes := scene.view.prompt.hexes):
        hex = scene.guess('Name the hex that "there" stands for.', *hexes)
        return [m.To(Area((hex,)))]
    raise Nonsense('"There" has nothing to stand for here. Name the place.')


@rule
def back(scene: Scene, parts: Parts) -> Legs:
    if not (scene.gait or scene.has("IF") or scene.plan or scene.view.prompt):
        scene.warn('"Back" is where it began this turn. For anywhere else, name the place.')
    return [m.Back()]


@rule
def shunned(scene: Scene, parts: Parts) -> Area:
    if noun := parts.get("forces"):
        return Area(around=owners.veiled(scene, owners.whole(scene, noun, "enemy"), from_afar=True))
    area: Area = parts.last
    return area


def keep_out(scene: Scene, area: Area) -> None:
    """After a journey it is part of that journey."""
    last = scene.plan[-1] if scene.plan else None
    if not isinstance(last, m.Move) or last.mode == "flee":
        return scene.plan.append(m.Avoid(area))
    if last.avoid and (last.avoid.around or area.around or last.avoid.radius != area.radius):
        raise Refusal("Give what is to be avoided in one list.")
    names = tuple(dict.fromkeys((last.avoid or area).names + area.names))
    scene.plan[-1] = replace(last, avoid=replace(area, names=names))
    return None
