"""What kind of force a phrase names: its names, or its race and form, and whose it is."""

from collections.abc import Sequence
from typing import Any, Literal

from turnpost.games.ring.meaning import SELF, Area, Is, Pick
from turnpost.games.ring.orders import races
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense.nouns import places
from turnpost.games.ring.orders.sense.nouns.pronouns import Lean
from turnpost.games.ring.orders.sense.scene import Mention, Scene
from turnpost.games.ring.orders.syntax.tree import Tree
from turnpost.games.ring.orders.unions import atoms, changed, union
from turnpost.games.ring.prose import plural, side_name
from turnpost.games.ring.rules import FELLOWSHIP
from turnpost.text import listed

SERVANT = "Servant"
Whose = Literal["own", "enemy"]
_FORMS: dict[str | None, Any] = {
    **dict.fromkeys(["army", "armies"], "armies"),
    **dict.fromkeys(["character", "characters", "party"], "characters"),
}


def head(scene: Scene, node: Tree, lean: Lean) -> Pick:
    form = node.value_of("FORM")
    called = node.get("called")
    if node.word("prisoners"):
        names = tuple(called.values("NAME")) if called else ()
        kind = tuple(race.name for race in node.values("RACE"))
        guard = named(scene, node.values("NAME"), "own") if node.get("NAME") else None
        return Pick(prisoner=True, names=names, races=kind, beside=guard)
    if called:
        return _called(scene, node, called, lean)
    if numbered := node.get("nazgul"):
        return named(scene, _nazgul(scene, numbered), lean)
    if label := node.value_of("LABEL"):
        return Pick(names=(label,))
    if leaders := node.values("NAME"):
        race = node.value_of("RACE")
        if race and races.only_form(scene.rules, race.name) == "characters":  # "Frodo's hobbits"
            return followers(scene, leaders[0], race.name, lean)
        form = "army" if race else form  # "Faramir's men"
        retinues = (retinue(scene, name, form, lean) for name in leaders)
        return union(retinues) if form else named(scene, leaders, lean)
    side = node.value_of("SIDE")
    if side == scene.view.side == "saruman" and form in ("army", "party"):
        return retinue(scene, "Saruman", form, lean)
    if side and side != scene.view.side and not node.get("RACE") and not node.word("ringbearer"):
        found = tuple(places.sites(scene, node))
        return changed(
            of_side(scene, side, _FORMS.get(form, "any")), area=Area(found) if found else None
        )
    if node.word("ringbearer"):
        ours = lean == "own" or scene.view.side == FELLOWSHIP or bool(scene.view.ring)
        return Pick(_whose(scene, node) or ("own" if ours else "enemy"), bearer=True)
    return _by_kind(scene, node, lean)


def named(scene: Scene, names: Sequence[str], lean: Lean) -> Pick:
    return union(
        Pick("own" if scene.serves(name, lean == "own") else "enemy", names=(name,))
        for name in names
    )


def of_side(scene: Scene, side: str, form: str) -> Pick:
    """Another side's forces, which can be told only by their races."""
    scene.warn(f"Nobody's side can be seen, so {side_name(side)}'s forces are known by race.")
    armies = Pick("enemy", "armies", races=races.peoples_of(scene.rules, side))
    characters = Pick("enemy", "characters", races=races.characters_of(scene.rules, side))
    return {"armies": armies, "characters": characters}.get(form) or union([characters, armies])


def veiled(scene: Scene, pick: Pick, everyone: bool) -> Pick:
    """A named enemy becomes any of its race: hobbits always, and others when seen from afar."""
    rules, found = scene.rules, []
    for atom in atoms(pick):
        if atom.whose == "enemy" and atom.led_by and everyone:
            army = of_side(scene, rules.characters[atom.led_by].side, "armies")
            atom = changed(army, area=atom.area, sizes=atom.sizes)
        if atom.whose == "enemy" and atom.beside and atom.beside.names and not atom.races:
            atom = changed(atom.beside, area=atom.area) if atom.beside.whose == "enemy" else atom
        for name in atom.names if atom.whose == "enemy" else ():
            race = races.seen_as(rules, name)
            if everyone or race == "Hobbit":
                found.append(Pick("enemy", "characters", (), (race,), (), atom.area, atom.beside))
                scene.warn(f"{name} cannot be told from other {plural(race)}, so any will do.")
            else:
                scene.warn(f"{name} is known by name only to a character in the same hex.")
        if atom.whose == "enemy" and atom.bearer:
            scene.warn("A Ring that is carried is not seen, so you may never know its bearer.")
        found.append(atom)
    return union(found)


def is_elsewhere(scene: Scene, phrase: Tree) -> bool:
    """ "The army at Edoras" is taken for the enemy's when we know that we have none there."""
    board, spots = scene.rules.board, [leaf.value for leaf in phrase.find("HEX", "PLACE")]
    army = any(leaf.value == "army" for leaf in phrase.find("FORM"))
    if not army or len(spots) != 1 or any(phrase.find("NAME", "LABEL", "RACE", '"my')):
        return False
    hexes = board.area(places.checked(spots[0]) if spots[0].isdigit() else spots[0])
    if any(army.hex in hexes for army in scene.view.armies):
        return False
    posts = (scene.rules.hex_of(levy.place) for levy in scene.rules.forces.armies)
    return not scene.view.blank or not hexes.isdisjoint(posts)


def _called(scene: Scene, node: Tree, called: Tree, lean: Lean) -> Pick:
    """ "The Hobbits Merry and Pippin"."""
    race = node.value_of("RACE").name
    for name in called.values("NAME"):
        if race not in (scene.rules.characters[name].race, races.seen_as(scene.rules, name)):
            raise Refusal(f'Put a comma before "{scene.typed(called)}": {name} is no {race}.')
    return named(scene, called.values("NAME"), lean)


def _nazgul(scene: Scene, node: Tree) -> list[str]:
    numbers: list[int] = []
    through = False
    for child in node.children:
        through |= child.name == '"through'
        if child.name == "NUMBER":
            if through and child.value <= numbers[-1]:
                raise Refusal(f'"{scene.typed(node)}" must count upward.')
            numbers += range(numbers[-1] + 1 if through else child.value, child.value + 1)
            through = False
    names = [f"Nazgul {number}" for number in numbers]
    if unknown := [name for name in names if name not in scene.rules.characters]:
        real = (name for name, c in scene.rules.characters.items() if c.race == "Nazgul")
        raise Refusal(f"There is no {unknown[0]}. The Nazgul are {listed(real)}.")
    return names


def retinue(scene: Scene, name: str, form: str, lean: Lean) -> Pick:
    """ "Eomer's army", "Frodo's party"."""
    leader = named(scene, [name], lean)
    if name == "Saruman" and (leader.whose == "enemy" or form not in ("army", "party")):
        kind = _FORMS.get(form, "any")
        return Pick(form=kind) if leader.whose == "own" else of_side(scene, "saruman", kind)
    if form.startswith("force") and leader.whose == "own":
        leads = any(name in army.leaders for army in scene.view.armies)
        form = "army" if leads else "party"
    if _FORMS.get(form) != "armies":
        return Pick(leader.whose, "characters", beside=leader)
    return Pick(leader.whose, "armies", led_by=name)


def followers(scene: Scene, name: str, race: str, lean: Lean) -> Pick:
    """ "Eowyn and her riders" are an army. "Gothmog and his Nazgul" are those in his hex."""
    leader, form = named(scene, [name], lean), races.only_form(scene.rules, race)
    if leader.whose == "enemy" and form != "armies":
        return Pick("enemy", "characters", races=(race,))
    if form == "characters":
        return Pick(form="characters", races=(race,), beside=leader)
    leads = any(name in army.leaders for army in scene.view.armies)
    if form == "any" and not (leads or scene.view.blank):
        raise Refusal(f'{name} leads no army. Give its label, or write "{name}\'s party".')
    return retinue(scene, name, "army", lean)


def _by_kind(scene: Scene, node: Tree, lean: Lean) -> Pick:
    form = _FORMS.get(node.value_of("FORM"), "any")
    kinds = node.values("RACE")
    found = places.sites(scene, node)
    nation = [name for name, p in scene.rules.peoples.items() if found == [p.nation]]
    area = Area(tuple(found)) if found and not nation else None
    if not kinds and not nation:
        whose = _whose(scene, node) or _by_lean(scene, node, lean, "", placed=bool(area))
        return Pick(whose, form, area=area)
    picks = []
    noun_last = [child.name for child in node.all("RACE", "FORM")][-1:] == ["FORM"]
    for race in nation or [kind.name for kind in kinds]:
        # In "Hobbits or Orc armies", only the Orcs are armies.
        apart = len(kinds) > 1 and (race, True) in kinds[:-1] and noun_last
        if race == SERVANT:
            picks.append(_servant(scene, area))
            continue
        only: Any = races.only_form(scene.rules, race)
        if only != "any" and form not in ("any", only) and not apart:
            raise Refusal(f"No {race} {form} are in this game.")
        whose = _whose(scene, node) or _by_lean(scene, node, lean, race, placed=bool(area))
        own_form: Any = only if only != "any" else "any" if apart else form
        picks.append(Pick(whose, own_form, races=(race,), area=area))
    return union(picks)


def _servant(scene: Scene, area: Area | None) -> Pick:
    if scene.view.side != FELLOWSHIP:
        raise Refusal("Servants take no orders, and attack only the Fellowship's characters.")
    scene.warn("A Servant is unseen until it strikes, and any Servant will do.")
    return Pick("enemy", "characters", races=(SERVANT,), area=area)


def _whose(scene: Scene, node: Tree) -> Whose | None:
    side = node.value_of("SIDE")
    if node.word("besieging") and not (scene.who or scene.conditioned):  # "all besieging armies:"
        scene.only_if = Is(SELF, "besieging")
        return "own"
    if node.word("besieging") and scene.view.side != FELLOWSHIP:
        raise Refusal(f'"{scene.typed(node)}" could be yours or the enemy\'s. Say which.')
    if node.word("enemy", "hostile", "besieging") or (side and side != scene.view.side):
        return "enemy"
    return "own" if side or node.word("my", "mine") else None


def _by_lean(scene: Scene, node: Tree, lean: Lean, race: str, placed: bool) -> Whose:
    friends, foes = (_races_of(mention) for mention in (scene.friend, scene.foe))
    if scene.article(node) == "the" and race in friends - foes:  # those just spoken of
        return "own"
    if lean == "own" or lean == "enemy":
        return lean
    if not race:
        definite = scene.article(node) not in ("a", "an") and not node.get("QUANTITY", "sizes")
        ours = definite and (placed or bool(node.get("where", "with", "near", "aside", "led")))
        return "own" if ours or (lean == "victim" and not node.get("sizes")) else "enemy"
    if race in foes:
        return "enemy"
    sides = races.sides_with(scene.rules, race)
    ours = scene.view.side in sides and (len(sides) == 1 or lean == "victim")
    return "own" if ours else "enemy"


def _races_of(mention: Mention | None) -> set[str]:
    return {race for atom in atoms(mention.pick) for race in atom.races} if mention else set()


def form_of(scene: Scene, pick: Pick) -> str:
    forms: set[str] = set()
    for atom in atoms(pick):
        forms |= {"characters" if n in scene.rules.characters else "armies" for n in atom.names}
        if not atom.names:
            forms.add("characters" if atom.bearer else atom.form)
    return forms.pop() if len(forms) == 1 else "any"


def is_nazgul(scene: Scene, pick: Pick) -> bool:
    characters = scene.rules.characters
    return all(
        all(n in characters and characters[n].race == "Nazgul" for n in atom.names)
        if atom.names
        else atom.races == ("Nazgul",)
        for atom in atoms(pick)
    )


def addresses_armies(scene: Scene) -> bool:
    return scene.who is not None and form_of(scene, scene.who) == "armies"
