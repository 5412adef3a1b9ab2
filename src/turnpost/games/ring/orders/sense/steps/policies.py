"""Orders that shape what other orders do."""

from msgspec.structs import replace

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import SELF, Pick
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense.nouns import kinds, picks, places, things
from turnpost.games.ring.orders.sense.scene import Plan, Scene
from turnpost.games.ring.orders.sense.steps import company, routes, stances
from turnpost.games.ring.orders.syntax.tree import Tree
from turnpost.games.ring.orders.unions import atoms, changed


def avoid(scene: Scene, node: Tree, plan: Plan) -> None:
    _keep_out(plan, routes.shunned(scene, node))


def confine(scene: Scene, node: Tree, plan: Plan) -> None:
    """Also for `stray`: "never go more than 3 hexes from Isengard"."""
    area = picks.where(scene, node)
    if node.name == "stray":
        area = replace(area, radius=node.value_of("NUMBER") or 1)
    if area.around and (area.around == SELF or area.around.whose != "own" or not area.radius):
        raise Refusal('Name a place or a friend, as in "Keep within 2 hexes of Frodo".')
    plan.append(m.Confine(area))


def _never_leave(scene: Scene, node: Tree, plan: Plan) -> None:
    if friend := node.get("force"):
        plan.append(m.Join(company.friend(scene, friend, "stay with")))
    else:
        plan.append(m.Confine(places.area(scene, node.one("area"))))


def aloof(scene: Scene, node: Tree, plan: Plan) -> None:
    """ "Stay at least 2 hexes from Moria" is to keep out of 1 hex of it."""
    relation, hexes = node.value_of("RELATION") or ">=", node.value_of("NUMBER") or 1
    if relation not in (">", ">="):
        raise Refusal('To stay close, write "Keep within 2 hexes of" a place or a friend.')
    anchor = node.get("anchor")
    around = kinds.veiled(scene, picks.forces(scene, anchor, "actor"), True) if anchor else None
    area = m.Area(around=around) if around else places.area(scene, node.one("area"))
    _keep_out(plan, replace(area, radius=hexes - (relation == ">=")))


def _keep_out(plan: Plan, area: m.Area) -> None:
    last = plan[-1] if plan else None
    if isinstance(last, m.Move) and last.mode != "flee":
        plan[-1] = replace(last, avoid=routes.also_avoiding(last.avoid, area))
    else:
        plan.append(m.Avoid(area))


def fight_order(scene: Scene, node: Tree, subject: Tree | None) -> list[m.FightOrder]:
    """Its subject may be some of the stack addressed: "Frodo's party: Aragorn fights first"."""
    scene.lasting = True
    if kinds.addresses_armies(scene):
        raise Refusal("Only characters fight duels, and so in an order.")
    rest = subject and _is_the_rest(subject)
    these = None if rest else _fighters(scene, subject) if subject else scene.who
    others = node.get("forces")
    those = None if not others or _is_the_rest(others) else _fighters(scene, others)
    if not these and not those:
        raise Refusal('Say who fights first or last, as in "Frodo fights last".')
    ahead = node.value_of("RANK", "BEFORE") in ("first", "before", None)
    if these and (node.word("in that order") or node.get("rank")):
        return _ranks(scene, node, these, ahead)
    return [m.FightOrder(these, those) if ahead else m.FightOrder(those, these)]


def _ranks(scene: Scene, node: Tree, these: Pick, ahead: bool) -> list[m.FightOrder]:
    """ "Boromir first and Frodo last", or "Gandalf first, then Aragorn, then Boromir"."""
    ranks = node.all("rank")
    line = [_fighters(scene, rank.one("forces")) for rank in ranks]
    said = [rank.value_of("RANK") for rank in ranks]
    if said == ["last" if ahead else "first"]:
        return [m.FightOrder(these, line[0]) if ahead else m.FightOrder(line[0], these)]
    last = [m.FightOrder(None, line.pop())] if said[-1:] == ["last"] and ahead else []
    named = all(pick.names and pick == Pick(names=pick.names) for pick in (these, *line))
    if not (named and ahead) or any(said[: len(line)]):
        raise Refusal('Name each of them, as in "Gandalf, Aragorn and Sam fight in that order".')
    return [m.FightOrder(line=tuple(n for pick in (these, *line) for n in pick.names)), *last]


def _is_the_rest(phrase: Tree) -> bool:
    """ "Everyone else", "all other characters in the stack"."""
    return any(phrase.find('"other', '"anyone')) and not any(
        phrase.find("RACE", "NAME", "PLACE", "HEX")
    )


def _fighters(scene: Scene, phrase: Tree) -> Pick:
    pick = picks.forces(scene, phrase.get("forces") or phrase, "own")
    if any(atom.whose != "own" or atom.form == "armies" for atom in atoms(pick)):
        raise Refusal("Only your own characters can be put in an order of fighting.")
    return scene.who if pick == SELF and scene.who else pick


def capture(scene: Scene, node: Tree, plan: Plan) -> None:
    phrase, alive = node.get("forces"), node.word("alive")
    if alive and scene.article(alive) == "the":
        raise Refusal('Prisoners are handed over by their guard: "Ugluk: Hand them to Lugdush".')
    pick = picks.forces(scene, phrase, "enemy") if phrase else scene.foe.pick if scene.foe else None
    if not pick or pick.prisoner:
        pick = Pick("enemy", "characters")
    if any(atom.whose == "own" or atom.form == "armies" for atom in atoms(pick)):
        raise Refusal("Only enemy characters can be taken prisoner.")
    hunts = not alive and scene.typed(node).lower().startswith("capture")
    if hunts and phrase and any(phrase.find("NAME", "PRONOUN")) and not scene.hunts:
        scene.charge_word("pursue", node)  # "capture Gollum" is more than sparing him
        plan.append(m.Pursue(stances.quarry_of(scene, phrase, "Pursue")))
    pick = kinds.veiled(scene, changed(pick, area=None), everyone=False)
    if not any(isinstance(step, m.Movement) for step in plan) and not scene.conditioned:
        scene.warn('This spares beaten enemies, and sends nobody after them. For that, "Pursue".')
    if m.Capture(pick) not in plan:  # "capture them, and do not kill them"
        plan.append(m.Capture(pick))


def _spare(scene: Scene, attack: Tree) -> m.Spare:
    phrase = attack.get("forces")
    pick = picks.forces(scene, phrase, "enemy") if phrase else None
    if not pick or any(atom.whose == "own" for atom in atoms(pick)):
        raise Refusal('Name the enemies to leave in peace. For a place, write "Never enter".')
    return m.Spare(kinds.veiled(scene, pick, everyone=False))


def never(scene: Scene, node: Tree, plan: Plan) -> None:
    scene.lasting |= node.word("never") is not None
    what = node.children[-1]
    if what.name == "enter":
        return _keep_out(plan, places.area(scene, what.one("area")))
    if what.name == "quit":
        return _never_leave(scene, what, plan)
    if what.name == "stray":
        return confine(scene, what, plan)
    if node.word("avoid combat"):
        return plan.append(m.Never("attack"))
    if what.name == "ITEM":
        things.ring(scene, node, "kept in this way")
        return plan.append(m.Never("give"))
    if what.name == "spare":
        return capture(scene, what, plan)
    if what.name == "stir":
        return plan.append(m.Hold())
    if what.name == "flee" and what.value_of("MODE") != "flee":
        raise Refusal('Say where it is to go, or write "Hold" to keep it where it is.')
    whom = scene.typed(what.children[-1]).lower() if what.children[1:] else "anyone"
    if what.name == "attack" and whom not in ("anyone", "anybody", "anything"):
        return plan.append(_spare(scene, what))
    if what.name in ("wear", "part_with"):
        things.ring(scene, what, "kept in this way")
    forbidden = {"wear": m.Never("wear"), "attack": m.Never("attack"), "flee": m.Never("flee")}
    return plan.append(forbidden.get(what.name, m.Never("give")))
