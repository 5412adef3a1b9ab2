"""Who goes with whom: joining, leading, parting, and taking others along."""

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import SELF, Pick
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense.nouns import designation, kinds, picks, things
from turnpost.games.ring.orders.sense.scene import Plan, Scene
from turnpost.games.ring.orders.sense.steps import captives, movement
from turnpost.games.ring.orders.syntax.tree import Tree
from turnpost.games.ring.orders.unions import atoms, changed


def join(scene: Scene, node: Tree, plan: Plan) -> None:
    """Also for `merge`. Armies that are told only to merge join one another."""
    if other := node.get("forces", "force", "anchor"):
        plan.append(m.Join(friend(scene, other, "join")))
    elif scene.who and kinds.form_of(scene, scene.who) == "armies":
        plan.append(m.Join(scene.who))
    else:
        raise Refusal('Join whom? Write it like "Army F1: Join army F2".')


def lead(scene: Scene, node: Tree, plan: Plan) -> None:
    army = friend(scene, node.one("force"), "lead")
    army = changed(army, form="armies") if not army.names and army.form == "any" else army
    leader = scene.who and kinds.form_of(scene, scene.who) == "characters"
    if leader and node.get("route"):  # both go
        designation.enlist(scene, army)
        return movement.move(scene, node, plan)
    if not leader or kinds.form_of(scene, army) != "armies":
        raise Refusal("It is a character that leads, and an army that is led.")
    return plan.append(m.Lead(army))


def appoint(scene: Scene, node: Tree, plan: Plan) -> None:
    """ "Put Aragorn in charge". For a part that is split off, its leader is read with it."""
    if scene.splits:
        return
    if not scene.who or scene.who.names != (node.value_of("NAME"),) or not node.get("force"):
        raise Refusal(f'Write it like "{node.value_of("NAME")}: Lead the army at Edoras".')
    lead(scene, node, plan)


def separate(scene: Scene, node: Tree, plan: Plan) -> None:
    other = node.get("force")
    if scene.splits:  # "the army splits: 6 points march"
        return
    left = picks.forces(scene, other, "own") if other else SELF
    if left.prisoner:
        raise Refusal('Write "Release the prisoners", or "Hand the prisoners to" a friend.')
    if left.whose != "own":
        raise Refusal('To get away from an enemy, write "Flee".')
    if scene.who and left.names and kinds.form_of(scene, left) == "characters":
        if kinds.addresses_armies(scene):
            raise Refusal(f'A leader stays behind by an order of his own: "{left.names[0]}: Hold".')
        if not scene.who.names:  # "Frodo's party: leave Boromir"
            scene.who = changed(scene.who, but=(*scene.who.but, *left.names))
    plan.append(m.Separate())


def convey(scene: Scene, node: Tree, plan: Plan) -> None:
    """ "Take the prisoners to Isengard": what a force holds goes where it goes."""
    if {leg.name for leg in node.one("route").children} <= {"away", "from"}:
        raise Refusal(
            'Say where to. To pass prisoners on, tell their guard: "Hand them to Gorbag".'
        )
    if load := node.get("things"):
        things.items(scene, load)
        if any(node.one("route").find("NAME", "SIDE")):
            scene.warn('This only carries it there. To hand it over, add "and give it to" him.')
    elif (address := node.one("address")) != scene.designation:
        phrase = address.get("forces")
        if not phrase:
            raise Refusal("Name all who are to go at the start of the order.")
        if scene.item and scene.typed(phrase).lower() == "it":
            return movement.move(scene, node, plan)
        if (
            any(phrase.find("PRONOUN"))
            or designation.is_load(scene, address)
            or not _are_friends(scene, phrase)
        ):
            captives.prisoners(scene, phrase)
        else:
            designation.enlist(scene, picks.forces(scene, phrase, "own"))
    return movement.move(scene, node, plan)


def _are_friends(scene: Scene, phrase: Tree) -> bool:
    return all(pick.whose == "own" for pick in picks.each(scene, phrase, "actor"))


def detach(scene: Scene, node: Tree, plan: Plan) -> None:
    """The part itself is read with the designation."""
    if node.get("route"):
        movement.move(scene, node, plan)


def friend(scene: Scene, phrase: Tree, verb: str) -> Pick:
    pick = picks.forces(scene, phrase, "own")
    if any(atom.whose != "own" or atom.prisoner for atom in atoms(pick)):
        raise Refusal(f'"{scene.typed(phrase)}" is not yours to {verb}.')
    if pick == SELF:
        raise Refusal(f'"{scene.typed(phrase)}" is the force addressed. Name another to {verb}.')
    return pick
