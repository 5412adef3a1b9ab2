"""Marching, scouting, fleeing and flying. Each adds to the plan so far, or amends its last step."""

from msgspec.structs import replace

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import Area
from turnpost.games.ring.orders.arrival import goal_of
from turnpost.games.ring.orders.explain.nouns import is_road
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense.nouns import kinds
from turnpost.games.ring.orders.sense.scene import Gait, Plan, Scene
from turnpost.games.ring.orders.sense.steps import routes
from turnpost.games.ring.orders.sense.steps.legs import goal_leg
from turnpost.games.ring.orders.syntax.tree import Tree
from turnpost.text import listed


def move(scene: Scene, node: Tree, plan: Plan) -> None:
    """Also for `dispatch`, `lead`, `convey` and `detach`, which may have a route."""
    if node.word("fly", "flying") or _takes_wing(scene, node):
        return fly(scene, node, plan)
    gait = _gait(scene, node)
    route = _route(scene, node)
    legs, avoid = routes.route(scene, route, gait == "flee") if route else ((), None)
    if not node.get("MODE", "manner") and [type(leg) for leg in legs] == [m.Away]:
        gait = "flee"  # "get away"
    if not legs and gait != "flee" and not scene.gait and scene.conditioned and node.word("mode"):
        scene.warn("This changes only a journey that no order of higher rank has set.")
    elif not legs and gait != "flee" and not (scene.gait and node.get("MODE", "manner")):
        raise Refusal(f"{gait.title()} where? Give a place, a hex, a direction or a path.")
    if gait == "flee" and (legs[1:] or any(isinstance(leg, m.Path | m.Along) for leg in legs)):
        raise Refusal("A force flees in a straight line: give one direction, or one place.")
    if gait == "flee" and avoid:
        raise Refusal("A force flees in a straight line, and cannot go round anything.")
    scene.gait = gait
    last = plan[-1] if plan else None
    plain = not node.get("MODE", "manner")
    if plain and isinstance(last, m.Move) and last.legs and not last.until and gait != "flee":
        if routes.is_endless(last.legs[-1]):
            raise Refusal('Say how far before it turns, as in "north 2, then east".')
        if avoid:
            avoid = routes.also_avoiding(last.avoid, avoid)
        if node.get("bound") and legs == last.legs[-1:]:  # "march to Osgiliath and occupy it"
            legs = ()
        plan[-1] = replace(last, legs=last.legs + legs, avoid=avoid or last.avoid)
        return None
    verb = node.get("MODE", '"go', '"send', '"bring', '"follow', '"keep to', '"lead')
    scene.charge_word(gait, verb or next((route or node).leaves()))
    plan.append(m.Move(gait, legs, avoid))
    joins = route and any(scene.typed(to).lower() == "to join" for to in route.find('"toward'))
    if joins and (goal := goal_of(plan)) and goal.around and goal.around.whose == "own":
        plan.append(m.Join(goal.around))
    return None


def _route(scene: Scene, node: Tree) -> Tree | None:
    """With whatever leg the verb itself has named."""
    route, bound, along = node.get("route"), node.get("bound"), node.get("along")
    if node.word("it") and not along:
        along = _course_spoken_of(scene, node)
    if (start := node.get("start")) and route:
        route = route._replace(children=(start._replace(name="from"), *route.children))
    if ford := node.get("ford"):
        if not route:
            raise Refusal("Say where it is to go once it is across.")
        route = route._replace(children=(ford._replace(name="via"), *route.children))
    if bound or along:  # "Gandalf to Edoras", "follow the Anduin south"
        first = bound._replace(name="to") if bound else along or node
        route = Tree("route", first.start, node.end, (first, *(route.children if route else ())))
    return route


def _takes_wing(scene: Scene, node: Tree) -> bool:
    """A Nazgul flies to a goal, unless it is told to go in some other way."""
    if scene.gait or node.name == "convey" or node.get("MODE", "manner", "ford", "start", "along"):
        return False
    if "by_land" in scene.asides:
        return False
    route = node.get("route")
    legs = [leg.name for leg in route.children] if route else []
    to_a_goal = legs == [] if node.get("bound") else legs in (["to"], ["there"], ["nearest"])
    return to_a_goal and scene.who is not None and kinds.is_nazgul(scene, scene.who)


def _course_spoken_of(scene: Scene, node: Tree) -> Tree:
    """ "To the Anduin, then follow it south"."""
    name = scene.place.names[0] if scene.place and scene.place.names else ""
    if name not in scene.rules.board.courses:
        raise Refusal('To follow an enemy, write "Pursue". To follow a river or a road, name it.')
    course = Tree("ROAD" if is_road(scene.rules, name) else "RIVER", node.start, node.end, (), name)
    return Tree("along", node.start, node.end, (course,))


def _gait(scene: Scene, node: Tree) -> Gait:
    """ "Go" keeps to the mode last named, and is otherwise a march."""
    said: list[Gait] = [
        *node.values("MODE"),
        *(start.value_of("MODE") for start in node.all("start") if start.get("MODE")),
        *(how.value_of("MODE", "MANNER") for how in node.all("manner")),
    ]
    if len(set(said)) > 1:
        raise Refusal(
            f"That says both to {listed(dict.fromkeys(said), 'and to')}. Choose one mode."
        )
    gait = said[0] if said else scene.gait
    by_land = node.name == "convey" or "by_land" in scene.asides
    if gait is None and scene.who and kinds.is_nazgul(scene, scene.who) and not by_land:
        raise Refusal('A Nazgul can fly or go by land. Say "Fly", "March" or "Scout".')
    return gait or "march"


def fly(scene: Scene, node: Tree, plan: Plan) -> None:
    route, bound = node.get("route"), node.get("bound")
    if (route and bound) or node.get("MODE", "manner"):
        raise Refusal("A Nazgul flies straight to one goal, and in no other mode.")
    legs, avoid = routes.route(scene, route) if route else ((goal_leg(scene, bound or node),), None)
    goal = legs[0] if len(legs) == 1 and not avoid else None
    if not isinstance(goal, m.To | m.There | m.Back):
        raise Refusal("A Nazgul flies straight to one hex, one place or one friendly force.")
    if goal == m.To(Area()):
        raise Refusal("Fly where? Give a hex, a place or a friendly force.")
    if isinstance(goal, m.To) and goal.area.around and goal.area.around.whose == "enemy":
        if not (scene.conditioned and scene.foe):
            raise Refusal("A Nazgul can fly to a friendly force, but not to an enemy. Give a hex.")
        goal = m.There()
    if node.get("ITEM") or node.word("it"):
        scene.warn("A Nazgul cannot fly with the Ring or a prisoner. It would have to March.")
    scene.charge_word("fly", node.get('"fly', '"flying', '"go', '"send') or node)
    plan.append(m.Fly(goal))


def mobilize(scene: Scene, node: Tree, plan: Plan) -> None:
    """It follows by itself from the right journey, so it may only be that journey's purpose."""
    nation = scene.rules.forces.nations.get(node.value_of("PLACE"))
    heralds = {"Gandalf", "Aragorn"}.intersection(scene.who.names if scene.who else ())
    if not (nation and heralds and plan and scene.goal == m.Area((nation.capital,))):
        raise Refusal(
            "Rohan or Gondor mobilizes by an attack, a card, or Gandalf or Aragorn at its capital. "
            f'Write "Gandalf: March to {nation.capital if nation else "Edoras"}".'
        )
    scene.warn(f"{node.value_of('PLACE')} mobilizes when he is at {nation.capital}.")
