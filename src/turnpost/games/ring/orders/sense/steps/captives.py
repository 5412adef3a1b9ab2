"""What a guard does with its prisoners, and what a prisoner can do."""

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import Pick
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense.nouns import picks, places, things
from turnpost.games.ring.orders.sense.scene import Plan, Scene
from turnpost.games.ring.orders.sense.steps import posts, stances
from turnpost.games.ring.orders.syntax.tree import Tree
from turnpost.games.ring.orders.unions import atoms, changed

PRISONERS = Pick(prisoner=True)


def release(scene: Scene, node: Tree, plan: Plan) -> None:
    names = [leaf.value for leaf in node.find("NAME")]
    if names and not any(node.find('"prisoners')) and all(scene.serves(n, False) for n in names):
        stances.rescue(scene, node, plan)  # "free Merry", said of a friend
        return
    plan.append(m.Release(some_held(scene, node.one("forces"))))


def frisk(scene: Scene, node: Tree, plan: Plan) -> None:
    phrase = node.one("forces")
    bodily = node.get("things") or scene.typed(node).lower().startswith(("frisk", "strip"))
    if not (bodily or any(phrase.find('"prisoners', "PRONOUN"))):
        raise Refusal('Search a region, as in "Search Ithilien", or write "Search the prisoners".')
    _where_held(scene, prisoners(scene, phrase), plan)
    if sought := node.get("things"):
        things.items(scene, sought)
    plan.append(m.Frisk())


def identify(scene: Scene, node: Tree, plan: Plan) -> None:
    if phrase := node.get("forces"):
        _where_held(scene, prisoners(scene, phrase), plan)
    scene.warn("Any character in their hex names prisoners, but hobbits only Saruman or Barad-Dur.")
    plan.append(m.Identify())


def escape(scene: Scene, node: Tree, plan: Plan) -> None:
    plan.append(m.Escape())


def _where_held(scene: Scene, held: Pick, plan: Plan) -> None:
    """ "The prisoners in 3826" are dealt with only by a force that is there."""
    if scene.who and held.area and places.is_spot(scene, held.area):
        posts.take(scene, plan, held.area)


def some_held(scene: Scene, phrase: Tree) -> Pick | None:
    """Which of a guard's prisoners are meant, if not all."""
    meant = changed(prisoners(scene, phrase), beside=None, area=None)
    if meant.others:
        raise Refusal('Give the prisoners by name or by race, or write "the prisoners".')
    if set(meant.names) - {prisoner.name for prisoner in scene.view.prisoners}:
        scene.warn("A prisoner answers to his name only once he is identified.")
    return None if meant == PRISONERS else meant


def prisoners(scene: Scene, phrase: Tree) -> Pick:
    """Enemies whom an order speaks of as being in its hands."""
    pronoun = any(phrase.find("PRONOUN"))
    if pronoun and scene.conditioned and not scene.foe and not scene.friend:
        return PRISONERS
    pick = picks.forces(scene, phrase, "enemy")
    if any(atom.whose == "own" and not atom.prisoner for atom in atoms(pick)):
        raise Refusal(f'"{scene.typed(phrase)}" is no prisoner of yours.')
    if any(phrase.find("PRONOUN")):
        return PRISONERS
    return changed(pick, whose="own", form="any", prisoner=True)
