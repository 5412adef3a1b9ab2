"""Orders that shape what other orders do."""

from turnpost.games.refusal import Refusal
from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import SELF, Pick
from turnpost.games.ring.orders.mixed_forces import atoms, changed, union
from turnpost.games.ring.orders.refusal import Nonsense
from turnpost.games.ring.orders.sense import facing_enemies, force_actions, movement, owners
from turnpost.games.ring.orders.sense.owners import Noun
from turnpost.games.ring.orders.sense.scene import Parts, Scene, rule


@rule
def avoid(scene: Scene, parts: Parts) -> None:
    movement.keep_out(scene, parts.last)


@rule
def confine(scene: Scene, parts: Parts) -> None:
    area = parts.last
    if area.around and (area.around == SELF or area.around.whose != "own" or not area.radius):
        raise Nonsense('Name a place or a friend, as in "Keep within 2 hexes of Frodo".')
    scene.plan.append(m.Confine(area))


@rule
def capture(scene: Scene, parts: Parts) -> None:
    noun: Noun = parts.get("forces")
    pick = owners.whole(scene, noun, "enemy")
    if any(atom.whose == "own" or atom.form == "armies" for atom in atoms(pick)):
        raise Nonsense("Only enemy characters can be taken prisoner.")
    as_a_rule = scene.is_class and not (pick.names or scene.plan or scene.has("IF"))
    if not ("alive" in parts or as_a_rule or scene.has("pursue", "ambush", "attack")):
        doubt = 'To go after them, write "Pursue". Only to spare them, write "Take them alive".'
        if scene.whether(doubt, noun.quantity not in ("any", "all")):
            scene.plan.append(m.Pursue(facing_enemies.quarry(scene, noun, "pursue")))
    if not scene.conditioned and not any(isinstance(step, m.Movement) for step in scene.plan):
        scene.warn('This spares beaten enemies, and sends nobody after them. For that, "Pursue".')
    step = m.Capture(owners.veiled(scene, changed(pick, area=None), from_afar=False))
    scene.plan += [step] * (step not in scene.plan)


@rule
def duel(scene: Scene, parts: Parts) -> None:
    """Its subject may be some of the stack addressed: "Frodo's party: Aragorn fights first"."""
    noun, rival = parts.get("forces"), parts.get("rival")
    these = None if "the rest" in parts else _fighters(scene, noun) if noun else scene.who
    scene.who, scene.is_policy = scene.who or these, True
    if owners.addresses_armies(scene):
        raise Nonsense("Only characters fight duels, and so in an order.")
    rank, those = rival or (parts.get("RANK"), None)
    if not (these or those):
        raise Nonsense('Say who fights first or last, as in "Frodo fights last".')
    if later := [_fighters(scene, one) for one in parts.all("names")]:  # "first, then Sam"
        if rank != "first" or not (these and these.names) or "and" in parts.all("NEXT_LEG"):
            raise Nonsense('Write it like "Gandalf, Aragorn and Sam fight in that order".')
        scene.plan.append(m.FightOrder(line=union([these, *later]).names))
    elif rank:
        ahead = rank in ("first", "before")
        scene.plan.append(m.FightOrder(these, those) if ahead else m.FightOrder(those, these))
    elif these and these.names and these == Pick(names=these.names):
        scene.plan.append(m.FightOrder(line=these.names))
    else:
        raise Refusal('Name each of them, as in "Gandalf, Aragorn and Sam fight in that order".')


@rule
def rival(scene: Scene, parts: Parts) -> tuple[str, Pick | None]:
    noun = parts.get("forces")
    return parts.get("BEFORE"), noun and _fighters(scene, noun)


def _fighters(scene: Scene, noun: Noun) -> Pick:
    pick = owners.whole(scene, noun, "own")
    if any(atom.whose != "own" or atom.form == "armies" for atom in atoms(pick)):
        raise Nonsense("Only your own characters can be put in an order of fighting.")
    return scene.who if pick == SELF and scene.who else pick


@rule
def never(scene: Scene, parts: Parts) -> None:
    scene.is_policy |= parts.get("NEVER") == "never"
    if "enter" in parts:
        movement.keep_out(scene, parts.last)
    elif "leave" in parts:
        scene.plan.append(m.Confine(parts.last))
    elif "thing" in parts:
        force_actions.must_be_the_ring(parts, "kept in this way")
        scene.plan.append(m.Never("wear" if "put on" in parts else "give"))
    elif "flee" in parts:
        scene.plan.append(m.Never("flee"))
    else:
        scene.plan.append(_peace(scene, parts.get("forces")))


def _peace(scene: Scene, noun: Noun | None) -> m.Policy:
    pick = owners.whole(scene, noun, "enemy") if noun else Pick("enemy")
    if any(atom.whose == "own" for atom in atoms(pick)):
        raise Nonsense('Name the enemies to leave in peace. For a place, write "Never enter".')
    if pick == Pick("enemy"):
        return m.Never("attack")
    return m.Spare(owners.veiled(scene, pick, from_afar=False))
