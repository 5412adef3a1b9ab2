"""Who: the meaning of a phrase that names forces. Where: of one that places them."""

from typing import Any

from msgspec.structs import replace

from turnpost.games.ring.meaning import RING, SELF, Area, Compare, Is, Pick, Present
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense.nouns import exceptions, kinds, places, pronouns
from turnpost.games.ring.orders.sense.nouns.pronouns import Lean
from turnpost.games.ring.orders.sense.scene import Scene
from turnpost.games.ring.orders.syntax.tree import Tree
from turnpost.games.ring.orders.unions import atoms, changed, union


def forces(scene: Scene, node: Tree, lean: Lean) -> Pick:
    """For the rules `forces`, `force` and `anchor`."""
    pick = union(each(scene, node, lean))
    pronouns.remember(scene, node, pick)
    return pick


def each(scene: Scene, node: Tree, lean: Lean) -> list[Pick]:
    """A pick for each item of a list."""
    if node.name != "forces":
        return [_force(scene, node, lean)]
    items = node.all("force")
    picks: list[Pick] = []
    for item in items:
        if leaders := _leaders(scene, item, picks):  # "Ugluk and his army"
            picks += [_following(scene, name, item, lean) for name in leaders]
        else:
            picks.append(_force(scene, item, lean))
    last = picks[-1]
    if last.area and not items[-1].get("QUANTITY", "FORM"):  # "Elves and Dwarves in 3125"
        picks = [
            changed(pick, area=last.area)
            if not pick.area and bool(pick.names) == bool(last.names) and not pick.itself
            else pick
            for pick in picks
        ]
    if not (spared := [_spared(scene, one, picks[0], lean) for one in node.all("anchor", "his")]):
        return picks
    friend = spared[0].whose == "own" and not spared[0].races
    if items[0].word("anyone") and picks[0].whose == "enemy" and friend:
        picks.insert(0, Pick(form="characters"))  # "anyone but Frodo" takes in his friends
    return exceptions.without(scene, picks, spared)


def _spared(scene: Scene, node: Tree, among: Pick, lean: Lean) -> Pick:
    if node.name == "anchor":
        return _force(scene, node, lean)
    if among.form != "armies":  # "all armies except Ugluk's"
        raise Refusal(f'{scene.typed(node)} what? Add "army", or give characters by name.')
    return kinds.retinue(scene, node.value_of("NAME"), "army", lean)


def is_his(scene: Scene, force: Tree) -> bool:
    """ "And his army", "and her riders", or "and company"."""
    names = [child.name for child in force.children]
    if names == ['"my', "RACE"]:
        return scene.words[force.start].text in ("his", "her", "their", "your")
    return names == ['"my', "FORM"] or (names == ["FORM"] and force.value_of("FORM") == "party")


def _leaders(scene: Scene, force: Tree, before: list[Pick]) -> list[str]:
    """Those named before it whose followers the phrase is, if it is anyone's."""
    if not before or not is_his(scene, force):
        return []
    owners = before if scene.words[force.start].text == "their" else before[-1:]
    return [name for pick in owners for name in pick.names if name in scene.rules.characters]


def _following(scene: Scene, leader: str, force: Tree, lean: Lean) -> Pick:
    if race := force.value_of("RACE"):
        return kinds.followers(scene, leader, race.name, lean)
    return kinds.retinue(scene, leader, force.value_of("FORM"), lean)


def is_bare(phrase: Tree) -> bool:
    """ "If any are seen", "if none appear", "if he catches one"."""
    return [leaf.name for leaf in phrase.leaves()] in (["QUANTITY"], ['"one'])


def where(scene: Scene, node: Tree) -> Area:
    if node.word("there"):
        if there := scene.goal or scene.place:
            return there
        raise Refusal('"There" has nothing to stand for here. Name the place.')
    radius = 0
    if node.word("within", "adjacent"):
        radius = 1 if node.value_of("NUMBER") is None else node.value_of("NUMBER")
    if named := node.get("area"):
        return replace(places.area(scene, named), radius=radius)
    if name := node.value_of("NAME"):  # "in Frodo's party"
        return Area(around=kinds.named(scene, [name], "own"))
    anchor = node.get("anchor")
    return Area(around=forces(scene, anchor, "own") if anchor else SELF, radius=radius)


def placed(pick: Pick, area: Area) -> Pick:
    beside = area.around if not area.radius else None
    if any(
        (atom.beside if beside else atom.area) not in (None, beside or area) for atom in atoms(pick)
    ):
        raise Refusal("That gives two places for one force. Keep one of them.")
    return changed(pick, beside=beside) if beside else changed(pick, area=area)


def _force(scene: Scene, node: Tree, lean: Lean) -> Pick:
    if pronoun := node.value_of("PRONOUN"):
        return pronouns.resolve(scene, node, pronoun, lean)
    if is_bare(node):
        if not scene.foe:
            raise Refusal(
                f'"{scene.typed(node)}" has nothing to stand for here. Name whom you mean.'
            )
        return scene.foe.pick
    if node.word("wounded"):
        if scene.who or scene.conditioned:
            raise Refusal(f'Say "{scene.typed(node)}" as a condition, such as "if Sam is wounded".')
        scene.only_if = Is(SELF, "wounded")
    if again := _spoken_of(scene, node, lean):
        return again
    pick = kinds.head(scene, node, lean)
    for detail in node.children:
        pick = _detailed(scene, pick, detail, lean)
    if like := node.get("like"):
        named = kinds.named(scene, like.values("NAME"), "enemy")
        if pick.whose != "enemy" or not pick.races or any(a.whose == "own" for a in atoms(named)):
            raise Refusal('"Such as" names an enemy of a race: "any Hobbits, such as Frodo".')
        pick = union([pick, changed(named, area=pick.area, beside=pick.beside)])
    if node.word("stronger", "weaker"):
        scene.riders.append(Compare("odds", "<" if node.word("stronger") else ">", 1.0))
    if pick.beside and pick.form == "any" and node.word("anyone") and pick.whose == "own":
        pick = changed(pick, form="characters")
    if node.word("other") and scene.who and pick.whose == "own":
        pick = changed(pick, but=scene.who.names)
    return pick


def _detailed(scene: Scene, pick: Pick, detail: Tree, lean: Lean) -> Pick:
    match detail.name:
        case "where":
            return placed(pick, where(scene, detail))
        case "near" | "aside" | "entering":
            return placed(pick, places.area(scene, detail))
        case '"present':
            return placed(pick, Area(around=SELF))
        case "with" | "led":
            return _with(scene, pick, detail)
        case "sizes":
            return sized(scene, pick, detail)
        case "laden":
            return _laden(scene, pick, detail, lean)
    return pick


def _spoken_of(scene: Scene, node: Tree, lean: Lean) -> Pick | None:
    """ "The army", "the party", "that force" and "the enemy" are pronouns of a sort."""
    names = [child.name for child in node.children]
    form = node.value_of("FORM")
    if node.get("RACE") and scene.who and not (scene.foe or scene.friend):  # "with his men"
        leaders = _leaders(scene, node, [scene.who])
        return union(_following(scene, name, node, "own") for name in leaders) if leaders else None
    if names == ['"that', "FORM"] or (names == ['"enemy'] and scene.article(node) == "the"):
        mention = scene.foe or (scene.friend if form else None)
        if form and not mention:
            raise Refusal(f'"{scene.typed(node)}" has nothing to stand for here. Name the force.')
        return mention.pick if mention else None
    definite = (names == ["FORM"] and scene.article(node) == "the") or names == ['"my', "FORM"]
    if not (definite and scene.who and form in ("army", "party", "force")):
        return None
    if scene.typed(node).lower() == "garrison" and not _is_at_home(scene):
        return Pick("enemy", "armies", beside=SELF)
    if lean == "enemy" and names == ["FORM"]:
        return scene.foe.pick if scene.foe else None
    if form == "army" and "it" not in scene.who_pronouns:
        if scene.friend and "he" in scene.friend.pronouns and names != ["FORM"]:
            raise Refusal(f'"{scene.typed(node)}" could be either one\'s. Name its leader.')
        leader = scene.who.names[0] if len(scene.who.names) == 1 else ""
        return Pick(form="armies", led_by=leader) if leader and not scene.foe else None
    return pronouns.resolve(scene, node, "it", lean) if names == ["FORM"] and scene.foe else SELF


def _is_at_home(scene: Scene) -> bool:
    """Whether the force addressed may itself be the garrison of the place last named."""
    names = scene.place.names if scene.place else ()
    return not any(c.name in names and c.holder != scene.view.side for c in scene.view.citadels)


def companion(scene: Scene, anchor: Tree, of: Pick) -> Pick:
    """In "Hobbits with a Wizard", the Wizard is an enemy as they are."""
    any_one = scene.article(anchor) in ("a", "an") or anchor.get("QUANTITY")
    by_race: Lean = "actor" if of.whose == "enemy" else "victim"
    found = forces(scene, anchor, by_race if anchor.get("RACE") and any_one else "own")
    moved = anchor.get("PRONOUN") and found.whose == "enemy"  # since they were named by their hex
    return changed(found, area=None) if moved else found


def _with(scene: Scene, pick: Pick, detail: Tree) -> Pick:
    if (anchor := detail.get("anchor")) and (leaders := _leaders(scene, anchor, [pick])):
        return union([pick, *(_following(scene, name, anchor, "own") for name in leaders)])
    if anchor:
        other = companion(scene, anchor, pick)
    else:
        other = kinds.named(scene, detail.values("NAME"), "own")
    leader = other.names[0] if len(other.names) == 1 else ""
    if pick.form == "armies" and leader in scene.rules.characters:
        return changed(pick, led_by=leader, whose=other.whose)
    if pick.names and pick.whose == other.whose == "own":
        return union([pick, other])
    return placed(
        changed(pick, whose="own") if _is_stack(pick, other) else pick, Area(around=other)
    )


def _is_stack(pick: Pick, member: Pick) -> bool:
    return member.whose == "own" and not (
        member.itself or pick.races or pick.prisoner or pick.names
    )


def sized(scene: Scene, pick: Pick, node: Tree) -> Pick:
    scale = [size.name for size in scene.rules.tables.sizes]
    given = [scale.index(name) for name in node.values("SIZE")]
    relation: Any = node.value_of("RELATION") or node.value_of("OR_MORE") or "="
    spans = {
        ">": range(max(given) + 1, len(scale)),
        ">=": range(min(given), len(scale)),
        "<": range(min(given)),
        "<=": range(max(given) + 1),
        "=": sorted(set(given)),
    }
    if not spans.get(relation):
        raise Refusal(f'No army is "{scene.typed(node)}". The sizes are {", ".join(scale)}.')
    if any(
        atom.form == "characters" or atom.names or atom.itself or atom.prisoner
        for atom in atoms(pick)
    ):
        raise Refusal(
            'Only an army seen from afar has a size. For yours, write "if strength is below 10".'
        )
    return changed(pick, form="armies", sizes=tuple(scale[n] for n in spans[relation]))


def _laden(scene: Scene, pick: Pick, detail: Tree, lean: Lean) -> Pick:
    if detail.value_of("ITEM") == RING or (detail.word("it") and scene.item == RING):
        return changed(pick, bearer=True)
    if not detail.get("ITEM", '"it') and lean == "own" and scene.who is None:
        held = Pick(prisoner=True, races=tuple(race.name for race in detail.values("RACE")))
        scene.only_if = Present(held) if held.races else Is(SELF, "guarding")
        return pick
    raise Refusal(
        f'A force cannot be picked out as "{scene.typed(detail)}". Give its name, race or place.'
    )
