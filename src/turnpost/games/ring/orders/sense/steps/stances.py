"""Ways of facing an enemy: pursuing, lying in ambush, attacking and holding."""

from msgspec.structs import replace

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import SELF, Area, Pick
from turnpost.games.ring.orders.arrival import goal_of
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense.nouns import kinds, picks, places
from turnpost.games.ring.orders.sense.scene import Mention, Plan, Scene
from turnpost.games.ring.orders.sense.steps import posts, routes
from turnpost.games.ring.orders.syntax.tree import Tree
from turnpost.games.ring.orders.unions import atoms, changed, union

# "Defend Edoras" sends a force there. "Stay at Edoras" says that it is there, and may be mistaken.
_WORTH_A_MARCH = ("defend", "guard", "garrison", "wait")


def pursue(scene: Scene, node: Tree, plan: Plan) -> None:
    named, verb = node.get("forces"), node.one('"pursue', '"follow', '"rescue')
    if node.word("rescue") or node.get("captors"):
        return rescue(scene, node, plan)
    if named and node.word("follow"):
        other = picks.forces(scene, named, "enemy" if scene.foe else "actor")
        if other.whose == "own" and other != SELF:
            scene.gait = scene.gait or "march"
            scene.charge_word(scene.gait, verb)
            return plan.append(m.Move(scene.gait, (m.To(Area(around=other)),)))
    quarry = quarry_of(scene, named, "Pursue")
    scene.charge_word("pursue", verb)
    plan.append(m.Pursue(quarry))
    if any(node.find('"capture')):
        plan.append(m.Capture(changed(quarry, area=None)))
    return None


def rescue(scene: Scene, node: Tree, plan: Plan) -> None:
    scene.charge_word("pursue", node)
    plan.append(m.Pursue(_captors(scene, node.get("captors") or node)))


def conquer(scene: Scene, node: Tree, site: Area, plan: Plan) -> None:
    """To take a place is to go there, if need be, and attack it."""
    if not places.is_spot(scene, site):
        raise Refusal('Only a place can be taken by an attack. To get there, write "March to".')
    here = goal_of(plan) or (scene.who and scene.who.area)
    if not (here and places.same(scene, here, site)):
        scene.charge("march", node._replace(end=node.start))
        plan.append(m.Move("march", (m.To(site),)))
    scene.charge_word("attack", node.get('"attack', '"conquer') or node)
    plan.append(m.Attack(None, site))


def ambush(scene: Scene, node: Tree, plan: Plan) -> None:
    named, post = node.get("forces"), node.get("post")
    if node.all("post")[1:]:
        raise Refusal("That gives two places for one force. Keep one of them.")
    if not named and scene.conditioned and scene.typed(node).lower().startswith(("stay", "remain")):
        raise Refusal('An ambush springs on its quarry. To let them pass, write "Hold".')
    if node.word("mode") and not (named or scene.foe):  # "enter Ambush mode" is for all comers
        scene.foe = Mention(Pick("enemy"), frozenset())
    quarry = quarry_of(scene, named, "Ambush")
    site = places.area(scene, post) if post and places.names_site(post) else None
    # "Ambush Hobbits at Rauros" says where to lie. "In Ithilien" says where they must be.
    at = named and any(scene.words[leaf.start].text == "at" for leaf in named.find('"at'))
    if at and not site and quarry.area and places.is_spot(scene, quarry.area):
        site, quarry = quarry.area, changed(quarry, area=None)
    if site:
        posts.take(scene, plan, site, "scout")
    elif post and post.word("there"):
        posts.take_there(scene, plan, "scout")
    scene.charge_word("ambush", node.one('"ambush'))
    plan.append(m.Ambush(quarry))


def attack(scene: Scene, node: Tree, plan: Plan) -> None:
    named, where, site = node.get("forces"), node.get("where"), node.get("area")
    if site and places.is_unnamed(scene, site):
        site = None
    area = picks.where(scene, where) if where else places.area(scene, site) if site else None
    if (ford := node.get("ford")) and area:  # "cross the Anduin and attack Lorien"
        scene.charge_word("march", ford)
        plan.append(m.Move("march", (*routes.stops(scene, ford), m.To(area))))
    if (ford or node.word("conquer")) and area:
        conquer(scene, node, area, plan)
        return
    target = None
    if named and scene.typed(named).lower() == "it" and not scene.foe and scene.place:
        area = scene.place
    elif captors := node.get("captors"):
        target = _captors(scene, captors, in_sight=True)
    elif named:
        target = quarry_of(scene, named, "Attack", from_afar=False)
    scene.charge_word("attack", node.one('"attack', '"conquer'))
    plan.append(m.Attack(target, None if area == Area(around=SELF) else area))


def blockade(scene: Scene, node: Tree, plan: Plan) -> None:
    """An army besieges a citadel by standing in its hex, so with no assault it only holds."""
    if scene.who and kinds.form_of(scene, scene.who) == "characters":
        raise Refusal("Only an army lays siege. Give the order to one.")
    if (site := node.get("area")) and not places.is_unnamed(scene, site):
        posts.take(scene, plan, places.area(scene, site), "march")
    elif node.word("it"):
        posts.take_there(scene, plan, "march")
    plan.append(m.Hold())


def hold(scene: Scene, node: Tree, plan: Plan) -> None:
    post = node.get("post") or node
    goes = scene.typed(node).lower().startswith(_WORTH_A_MARCH)
    if places.names_site(post) and not places.is_unnamed(scene, post):
        posts.take(scene, plan, places.area(scene, post), "march" if goes else None)
    elif goes and post.word("there", "it"):
        posts.take_there(scene, plan, "march")
    until: m.Condition | None = None
    if awaited := node.get("anchor"):  # "wait for Gandalf"
        pick = picks.forces(scene, awaited, "actor")
        if pick.whose != "own":
            raise Refusal('To wait for an enemy, write "Ambush".')
        scene.charge("condition", node.one('"for'))
        until = m.Present(pick)
    step = m.Hold(node.value_of("NUMBER") or None, until)
    if plan[-1:] != [step]:  # "stay at Edoras and defend it"
        plan.append(step)


def desist(scene: Scene, node: Tree, plan: Plan) -> None:
    """ "Break off", or "and defend themselves", which every force does."""
    if not plan or not isinstance(plan[-1], m.Hold):
        plan.append(m.Hold())


def _captors(scene: Scene, node: Tree, in_sight: bool = False) -> Pick:
    """Nobody knows who they are, so they are whoever is seen where the friend was taken."""
    if kinds.addresses_armies(scene):
        raise Refusal(
            'An army frees prisoners by destroying their guard: "Pursue the army in 3125".'
        )
    races = tuple(race.name for race in node.values("RACE"))
    if in_sight:
        return Pick("enemy", "characters", races=races)
    friends = scene.friend.pick if scene.friend else None
    if phrase := node.get("forces"):
        friends = picks.forces(scene, phrase, "own")
    elif name := node.value_of("NAME"):
        friends = kinds.named(scene, [name], "own")
    if not friends or friends != Pick(names=friends.names) or not friends.names:
        raise Refusal('Name the captive, as in "Rescue Merry", or write "Pursue the Orcs in 3125".')
    scene.warn("You lose sight of a captive, so the trail begins where he was taken.")
    return Pick("enemy", "characters", races=races, area=Area(around=friends, radius=1))


def quarry_of(scene: Scene, named: Tree | None, verb: str, from_afar: bool = True) -> Pick:
    pick = picks.forces(scene, named, "enemy") if named else scene.foe and scene.foe.pick
    if not pick or (not named and scene.foe and scene.foe.doubtful):
        raise Refusal(f'{verb} whom? Name a race or a hex, as in "{verb} any Orcs".')
    if pick.prisoner:
        raise Refusal("Prisoners can be searched, handed over or released, but not harmed.")
    if kinds.SERVANT in pick.races:
        raise Refusal("A Servant is unseen until it strikes, and is then fought with no order.")
    if any(atom.whose == "own" for atom in atoms(pick)):
        raise Refusal(
            f'Only an enemy can be the object of {verb}. To reach a friend, "March to" him.'
        )
    form = kinds.form_of(scene, scene.who) if scene.who else "any"
    found = []
    for atom in atoms(kinds.veiled(scene, pick, everyone=from_afar)):
        theirs = "characters" if atom.names or atom.bearer else atom.form
        if form in (theirs, "any") or theirs == "any":
            found.append(atom if atom.names or form == "any" else replace(atom, form=form))
    if not found or (len(found) < len(atoms(pick)) and not (named and any(named.find("SIDE")))):
        if form == "armies":
            raise Refusal(f"Armies cannot {verb.lower()} characters. Send a character instead.")
        raise Refusal(f"Characters cannot {verb.lower()} armies. Give the order to an army.")
    return union(found)
