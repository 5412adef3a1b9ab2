"""Ways of facing an enemy: pursuing, lying in ambush, attacking and holding."""

from msgspec.structs import replace

from turnpost.games.refusal import Refusal
from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import SELF, Area, Pick
from turnpost.games.ring.orders.mixed_forces import atoms, changed, union
from turnpost.games.ring.orders.refusal import Nonsense
from turnpost.games.ring.orders.sense import owners, places, travel_first
from turnpost.games.ring.orders.sense.owners import Noun
from turnpost.games.ring.orders.sense.scene import Parts, Scene, rule


@rule
def pursue(scene: Scene, parts: Parts) -> None:
    scene.plan.append(m.Pursue(quarry(scene, parts.last, "pursue")))


@rule
def rescue(scene: Scene, parts: Parts) -> None:
    """Nobody knows who the captors are, so they are whoever is seen where the friend was taken."""
    friends = owners.friend(scene, parts.last, "rescue")
    if owners.addresses_armies(scene) or owners.form_of(scene, friends) != "characters":
        raise Nonsense(
            'An army frees prisoners by destroying their guard: "Pursue the army in 3125".'
        )
    scene.warn("You lose sight of a captive, so the trail begins where he was taken.")
    scene.plan.append(m.Pursue(Pick("enemy", "characters", area=Area(around=friends, radius=1))))


@rule
def ambush(scene: Scene, parts: Parts) -> None:
    """ "Ambush Hobbits at Rauros" says where to lie. "In Ithilien" says where they must be."""
    noun, site = parts.get("forces"), parts.get("site")
    prey = quarry(scene, noun, "ambush")
    if noun.is_at and not site and prey.area and places.is_spot(scene, prey.area):
        site, prey = prey.area, changed(prey, area=None)
    if site:
        travel_first.take(scene, site, "scout")
    scene.plan.append(m.Ambush(prey))


@rule
def attack(scene: Scene, parts: Parts) -> None:
    noun, area = parts.get("forces"), parts.get("area", "where")
    if noun and noun.pronoun == "it" and scene.place and not scene.mentioned:
        noun, area = None, scene.place
    if "but do not assault" in parts:  # an army besieges a citadel by standing in its hex
        if noun or (scene.who and owners.form_of(scene, scene.who) == "characters"):
            raise Nonsense("Only an army lays siege, and only to a place.")
        if area:
            travel_first.take(scene, area, "march")
        return scene.plan.append(m.Hold())
    scene.charge("attack", parts.first.end - 1, parts.first.end)
    target = quarry(scene, noun, "attack", from_afar=False) if noun else None
    return scene.plan.append(m.Attack(target, None if area == Area(around=SELF) else area))


@rule
def hold(scene: Scene, parts: Parts) -> None:
    if site := parts.get("site"):
        lasts = scene.says("standing") or scene.has("standing")
        doubt = 'To let it move about in there, write "Never leave". To stand still, "Hold".'
        if lasts and not places.is_spot(scene, site) and scene.whether(doubt, True):
            return scene.plan.append(m.Confine(site))
        travel_first.take(scene, site)
    return _stand(scene, m.Hold(parts.get("NUMBER") or None))


@rule
def defend(scene: Scene, parts: Parts) -> None:
    site = parts.get("site") or (scene.place if "it" in parts else None)
    if "it" in parts and not site:
        raise Nonsense('"It" has nothing to stand for here. Name the place.')
    if site:
        travel_first.take(scene, site, "march")
    _stand(scene, m.Hold())


def _stand(scene: Scene, step: m.Hold) -> None:
    if scene.plan[-1:] != [step]:  # "stay at Edoras and defend it"
        scene.plan.append(step)


def quarry(scene: Scene, noun: Noun, verb: str, from_afar: bool = True) -> Pick:
    """Characters hunt characters, and armies armies."""
    pick = owners.whole(scene, noun, "enemy")
    if pick.prisoner:
        raise Nonsense("Prisoners can be searched, handed over or released, but not harmed.")
    if owners.SERVANT in pick.races:
        raise Refusal("A Servant is unseen until it strikes, and is then fought with no order.")
    if any(atom.whose == "own" for atom in atoms(pick)):
        raise Nonsense(f'You can {verb} only an enemy. To reach a friend, "March to" him.')
    form = owners.form_of(scene, scene.who) if scene.who else "any"
    found = []
    for atom in atoms(owners.veiled(scene, pick, from_afar)):
        theirs = "characters" if atom.names or atom.bearer else atom.form
        if form in (theirs, "any") or theirs == "any":
            found.append(atom if atom.names or form == "any" else replace(atom, form=form))
    if not found or (len(found) < len(atoms(pick)) and not scene.has("OF_SIDE")):
        if form == "armies":
            raise Refusal(f"Armies cannot {verb} characters. Send a character instead.")
        raise Refusal(f"Characters cannot {verb} armies. Give the order to an army.")
    return union(found)
