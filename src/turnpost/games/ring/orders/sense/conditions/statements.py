"""A condition with a force as its subject: "Orcs are spotted", "Frodo is not wounded"."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import SELF, Area, Condition, Pick
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense.conditions import amounts, events, logic, sightings
from turnpost.games.ring.orders.sense.nouns import counts, kinds, picks, places, pronouns
from turnpost.games.ring.orders.sense.nouns.pronouns import Lean
from turnpost.games.ring.orders.sense.scene import Scene
from turnpost.games.ring.orders.syntax.tree import Tree
from turnpost.games.ring.orders.unions import atoms, changed, union

_PREDICATES = (
    "outnumber", "tally", "fighting", "sighted", "act", "status", "present", "located", "sized",
)  # fmt: skip
_OF_ONESELF = ("attack", "wound", "besiege", "wear", "hold", "combat", "reach")
ONLY_FACTS = "A condition asks what happens, and not what could."
_OPPOSITES = {"alive": "dead", "free": "captive", "unwounded": "wounded"}


class Subject(NamedTuple):
    """Handed on to a next statement that has none: "if Frodo is wounded or captured"."""

    pick: Pick
    predicate: str


def statement(scene: Scene, node: Tree, last: Subject | None) -> tuple[Condition, Subject]:
    """For the rules `statement`, `cue`, `bare` and `presence`."""
    predicate = node.get(*_PREDICATES) or _implied(node)
    passive = predicate.name == "act" and events.is_passive(predicate, node.values("AUX"))
    negative = bool(node.word("not", "no")) != bool(
        predicate.word("absent", "outside", "parted from", "unseen")
    )
    auxiliaries = node.values("AUX")
    if "can" in auxiliaries and not (
        predicate.name == "sighted" or events.verb(predicate) == "spot"
    ):
        raise Refusal(ONLY_FACTS)
    if auxiliaries[-1:] == ["have"] and predicate.value_of("STATUS") == "captive":
        predicate = predicate._replace(name="guarding")  # "has prisoners"
    if (
        predicate.name == "act"
        and (whom := predicate.get("forces"))
        and counts.says_no(scene, whom)
    ):
        negative = not negative
    phrase, earlier = node.get("forces"), scene.foe
    if phrase is None:
        subjects = [_unspoken(scene, node, predicate, last)]
    elif predicate.name == "outnumber" and amounts.is_the_enemy(scene, phrase, predicate):
        subjects = [Pick("enemy")]
    else:
        subjects = _subjects(scene, phrase, _lean(scene, predicate, passive, phrase))
    whole, later = union(subjects), scene.foe
    beside_them = any(anchor.get("PRONOUN", '"enemy') for anchor in predicate.find("anchor"))
    if beside_them:  # in "if Men are with them", they are not the Men
        scene.foe = earlier
    none = phrase is not None and counts.says_no(scene, phrase)
    both = phrase is not None and any(phrase.find('"and')) and not none
    if phrase and (both or (negative and whole.whose == "own")):
        subjects = [one for pick in subjects for one in _one_by_one(pick)]
    else:
        subjects = [whole]
    tests = [_predicate(scene, predicate, pick, passive) for pick in subjects]
    if beside_them:
        scene.foe = earlier or later
    if (phrase or node.get("count")) and (number := counts.at_least(scene, phrase or node)) > 1:
        tests = [_counted(test, number) for test in tests]
    if negative != none:
        tests = [logic.negated(test) for test in tests]
    return (logic.all_of if both else logic.any_of)(tests), Subject(whole, predicate.name)


def _implied(node: Tree) -> Tree:
    """ "There are Orcs" means that they are spotted, and "wounded" is a whole statement."""
    if node.word("outnumbered"):
        return node._replace(name="outnumber")
    name = "act" if node.get("DONE") else "status" if node.get("STATUS") else "sighted"
    return node._replace(name=name, children=tuple(node.all("DONE", "STATUS")))


def _lean(scene: Scene, predicate: Tree, passive: bool, phrase: Tree) -> Lean:
    if predicate.name == "act":
        departs = events.verb(predicate) in ("leave", "retreat")
        if (departs or not scene.view.blank) and kinds.is_elsewhere(scene, phrase):
            return "enemy"
        return events.lean(scene, predicate, passive)
    if predicate.name in ("sighted", "sized"):
        return "enemy"
    if predicate.name in ("present", "located"):
        if scene.strikes_them and any(phrase.find("RACE")):
            return "enemy"
        pronoun = any(phrase.find("PRONOUN")) and scene.foe
        return "enemy" if pronoun and not predicate.get("area") else "actor"
    if predicate.word("outnumber", "weaker than"):
        return "actor"
    measured = predicate.name in ("outnumber", "tally") and not any(phrase.find("RACE"))
    return "own" if measured else "victim"


def _subjects(scene: Scene, phrase: Tree, lean: Lean) -> list[Pick]:
    if scene.designation and phrase.start == scene.designation.start:
        return [SELF]
    if any(leaf.value == "all" for leaf in phrase.find("QUANTITY")) and not any(
        phrase.find("NAME")
    ):
        raise Refusal('A condition cannot ask about "all". Say "any", or name each of them.')
    found = picks.each(scene, phrase, lean)
    if any(phrase.find("PRONOUN")) or picks.is_bare(phrase):
        # They may have moved since they were named by their hex.
        return [changed(pick, area=None) if pick.whose == "enemy" else pick for pick in found]
    pronouns.remember(scene, phrase, union(found))
    return found


def _unspoken(scene: Scene, node: Tree, predicate: Tree, last: Subject | None) -> Pick:
    verb = events.verb(predicate) if predicate.name == "act" else ""
    if predicate.get("DO") and not node.get("AUX") and (not last or last.pick.names):
        raise Refusal(f'Who is to "{scene.typed(predicate)}"? Put a comma after the condition.')
    if last is None:
        about_foe = predicate.name in ("sighted", "sized", "present") and not predicate.get(
            "anchor"
        )
        nearby = predicate.name == "located" and not any(predicate.find("area", "anchor"))
        placed = predicate.name == "located" and not nearby and not node.get("AUX")
        if placed and scene.foe and scene.foe.pick.area and not scene.foe.pick.area.around:
            raise Refusal(
                f'Who is "{scene.typed(predicate)}"? Name them, or write "this force is".'
            )
        return changed(scene.foe.pick, area=None) if scene.foe and (about_foe or nearby) else SELF
    if node.get("AUX") or predicate.get("DO"):
        return last.pick
    oneself = verb in _OF_ONESELF or predicate.name in ("outnumber", "status", "fighting")
    if oneself and last.pick.whose == "enemy" and not predicate.get("DOES"):
        return SELF
    if oneself and last.predicate == "present" and last.pick != SELF:
        raise Refusal(f'Who is "{scene.typed(predicate)}"? Name him, or write "this force is".')
    return last.pick


def _one_by_one(pick: Pick) -> list[Pick]:
    found = []
    for atom in atoms(pick):
        found += [replace(atom, names=(name,)) for name in atom.names] or [atom]
    return found


def _counted(test: Condition, number: int) -> Condition:
    if isinstance(test, m.Present) and test.what.whose == "enemy" and test.beside == SELF:
        return m.Spotted(test.what, within=0, at_least=number)
    if not isinstance(test, m.Spotted):
        raise Refusal(
            'Only enemies in sight can be counted, as in "if 2 or more Nazgul are spotted".'
        )
    return replace(test, at_least=number)


def _predicate(scene: Scene, node: Tree, who: Pick, passive: bool) -> Condition:
    match node.name:
        case "act":
            return logic.all_of(events.act(scene, one, who, passive) for one in _by_object(node))
        case "outnumber":
            return amounts.odds(scene, node, who)
        case "tally":
            return amounts.tally(scene, node, who)
        case "status":
            return _status(scene, node.value_of("STATUS"), who)
        case "guarding":
            if who.whose == "enemy":
                raise Refusal("You cannot know that an enemy has prisoners.")
            return m.Is(who, "guarding")
        case "sized":
            return sightings.spotted(scene, picks.sized(scene, who, node.one("sizes")), None, None)
        case "fighting":
            return fight(scene, node, who)
        case "sighted":
            for site in node.all("area"):
                who = picks.placed(who, places.area(scene, site))
            for where in node.all("where"):
                who = picks.placed(who, picks.where(scene, where))
            by = node.get("forces")
            return sightings.spotted(
                scene, who, picks.forces(scene, by, "own") if by else None, None
            )
    return sightings.located(scene, who, _area(scene, node, who))


def _by_object(act: Tree) -> list[Tree]:
    """ "Spots Orcs and Nazgul" is spotting both."""
    whom = act.get("forces")
    if not whom or not whom.word("and"):
        return [act]
    singles = [force._replace(name="forces", children=(force,)) for force in whom.all("force")]
    return [
        act._replace(children=tuple(one if child is whom else child for child in act.children))
        for one in singles
    ]


def _area(scene: Scene, node: Tree, who: Pick) -> Area:
    if where := node.get("where"):
        return picks.where(scene, where)
    if named := node.get("area"):
        return places.area(scene, named)
    if anchor := node.get("anchor"):
        return Area(around=picks.companion(scene, anchor, who))
    return Area(around=SELF)


def _status(scene: Scene, status: Any, who: Pick) -> Condition:
    who = kinds.veiled(scene, who, False)
    if status == "attacked":
        return m.Happens("attack", whom=who)
    if status == "opposed":
        return sightings.present(scene, Pick("enemy"), who)
    if who.whose == "enemy" and status in ("alone", "besieged", "unwounded", "twice"):
        raise Refusal(f"You cannot know that an enemy is {status}.")
    if status == "twice":
        return m.Compare("wounds", ">=", 2.0, who)
    if status in _OPPOSITES:
        return m.Not(_status(scene, _OPPOSITES[status], who))
    return m.Is(who, status)


def fight(scene: Scene, node: Tree, who: Pick | None) -> Condition:
    where, against = node.get("where"), node.get("forces")
    area = picks.where(scene, where) if where else None
    whom = kinds.veiled(scene, picks.forces(scene, against, "enemy"), False) if against else None
    if not who and whom and whom.whose == "own":  # "any combat involving Frodo"
        who, whom = whom, None
    who = kinds.veiled(scene, who, False) if who else None if area and not whom else SELF
    return m.Happens(node.value_of("FIGHT"), who, whom, area)
