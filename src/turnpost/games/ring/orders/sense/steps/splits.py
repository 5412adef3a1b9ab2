"""Strength that an order splits off an army."""

from turnpost.games.ring.meaning import Garrison, Move, Part, Step
from turnpost.games.ring.orders import races
from turnpost.games.ring.orders.arrival import goal_of
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense.nouns import kinds, places
from turnpost.games.ring.orders.sense.scene import Plan, Scene
from turnpost.games.ring.orders.syntax.tree import Tree
from turnpost.games.ring.orders.unions import changed

_ONE_PART = "An order splits one part off one army. Give each part its own line."
_DESCRIBING = ("led", "commanded", "headed", "held", "guarded")


def part(scene: Scene, order: Tree) -> Part | None:
    found = list(scene.find(order, "part", '"in two'))
    if not found:
        return None
    node = found[0]
    halves = [one.name == '"in two' or one.value_of("SHARE") == 0.5 for one in found]
    if found[1:] and not (node.name == '"in two' and halves == [True, True]):  # "and send one half"
        raise Refusal(_ONE_PART)
    bare = [child.name for child in node.children] == ["NUMBER"]
    if bare and any(address.children == (node,) for address in scene.find(order, "address")):
        raise Refusal(f'{scene.typed(node)} what? To split an army, add "points".')
    for detach in scene.find(order, "detach"):
        _must_say_whose_leader(scene, detach)
    appointed = [each.value_of("NAME") for each in scene.find(order, "appoint", "captain")]
    return _part(scene, node, [*filter(None, [scene.leader]), *appointed])


def _must_say_whose_leader(scene: Scene, detach: Tree) -> None:
    """ "From the army at Edoras under Eomer" appoints him. "Led by Eomer" may only describe it."""
    captain = detach.get("captain")
    if captain and detach.get("forces") and scene.words[captain.start].text in _DESCRIBING:
        raise Refusal(
            f'"{scene.typed(captain)}" could be said of either army. '
            "Put it after the points if he is to go with them, and otherwise leave it out."
        )


def garrison(scene: Scene, node: Tree, plan: Plan) -> None:
    """ "March to Lorien, leaving 5 behind" leaves them first, unless it is there that they stay."""
    step: Step = Garrison(_part(scene, node.one("remnant"), []))
    last, post = plan[-1] if plan else None, node.get("post") or node
    goal = goal_of(plan)
    site = places.area(scene, post) if places.names_site(post) else None
    at_goal = bool(post.word("there") or (site and goal and places.same(scene, site, goal)))
    if site and not at_goal:
        start = scene.who.area if scene.who else None
        if start and not places.same(scene, site, start):
            raise Refusal(f'It must get there first: write "March to {site.names[0]}, then" that.')
        scene.who = scene.who and changed(scene.who, area=site)
    first = isinstance(last, Move) and not at_goal and (site or node.word("leaving"))
    plan.insert(len(plan) - bool(first), step)


def _part(scene: Scene, node: Tree, appointed: list[str]) -> Part:
    if not scene.who or kinds.form_of(scene, scene.who) == "characters":
        raise Refusal('Only an army is split by strength, as in "Split 10 points off army F1".')
    strength, share = node.value_of("NUMBER"), node.value_of("SHARE")
    if strength == 0:
        raise Refusal("A part that is split off needs at least 1 strength point.")
    if share == 1:
        raise Refusal(_ONE_PART)
    leaders = [*node.values("NAME"), *appointed]
    if leaders[1:] or not all(scene.serves(name, doubt=True) for name in leaders):
        raise Refusal("The new army can have one leader, who must be yours.")
    race = node.value_of("RACE")
    return Part(
        strength or 0,
        1.0 if strength else float(share or 0.5),
        _people(scene, race.name) if race else "",
        "".join(leaders),
    )


def _people(scene: Scene, race: str) -> str:
    """ "10 Orcs" are Hand Orcs to Saruman. "10 Men" may be of any of a side's peoples."""
    peoples, ours = scene.rules.peoples, races.peoples_of(scene.rules, scene.view.side)
    if race in peoples:
        return race
    kin = [name for name in peoples if peoples[name].race == race and {name, race} & set(ours)]
    if not kin:
        raise Refusal(f"You have no {race} armies to split.")
    return "" if kin[1:] else kin[0]
