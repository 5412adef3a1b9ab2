"""Conditions about what forces do to one another."""

from typing import Any

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import SELF, Area, Condition, Pick
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense.conditions import possessions, sightings, sites
from turnpost.games.ring.orders.sense.nouns import kinds, picks, pronouns
from turnpost.games.ring.orders.sense.nouns.pronouns import Lean
from turnpost.games.ring.orders.sense.scene import Mention, Scene
from turnpost.games.ring.orders.syntax.tree import Tree
from turnpost.games.ring.orders.unions import changed, is_named
from turnpost.games.ring.rules import FELLOWSHIP

_HARMS = ("attack", "wound", "kill", "capture", "besiege", "find", "identify", "beat", "rescue")
_TURNED_ROUND = {"die": "kill", "fall": "kill", "lose": "win", "rescue": "escape"}
_STATES: dict[str, m.Status] = {"wound": "wounded", "kill": "dead", "capture": "captive"}


def verb(node: Tree) -> str:
    return str(node.value_of("DO", "DOES", "DONE"))


def is_passive(act: Tree, auxiliaries: list[str]) -> bool:
    has_object = act.get("things", "forces", "area", "cards") and not act.word("by")
    transitive = verb(act) in (*_HARMS, "spot", "take", "combat", "hold", "meet")
    return bool(act.get("DONE")) and transitive and not has_object and auxiliaries != ["have"]


def lean(scene: Scene, act: Tree, passive: bool) -> Lean:
    """Whose forces the subject of this verb is likely to be."""
    event, takes_prisoners = verb(act), scene.view.side != FELLOWSHIP
    if passive and event in ("spot", "find", "identify", *("capture", "take") * takes_prisoners):
        return "enemy"
    names = [leaf.value for leaf in act.find("NAME")]
    if event in ("capture", "find", "identify") and takes_prisoners and not passive:
        return "actor" if any(scene.serves(name, False) for name in names) else "victim"
    if passive or event in ("die", "fall", "lose"):
        return "victim"
    return "own" if event in ("spot", "meet") else "actor"


def act(scene: Scene, node: Tree, subject: Pick, passive: bool) -> Condition:
    event, where, named = verb(node), node.get("where"), node.get("forces")
    area = picks.where(scene, where) if where else None
    if laden := node.get("laden"):  # "reaches Isengard with prisoners"
        scene.riders.append(possessions.laden(scene, laden, subject))
        if laden.word("prisoners"):
            scene.foe, scene.friend = Mention(Pick(prisoner=True), frozenset(["they"])), None
    if possessions.is_about_things(node, event):
        return possessions.act(scene, node, event, subject, area)
    it = node.get("things")  # and no item, so it is the place or the enemy last named
    travels = event in ("reach", "enter", "leave")
    if it and scene.place and (travels or (subject.whose == "own" and not scene.foe)):
        return sites.act(scene, node, event, subject, scene.place)
    if travels or node.get("area"):
        return sites.act(scene, node, event, subject, area)
    opposite: Lean = "own" if subject.whose == "enemy" else "enemy"
    by_race = opposite == "own" and named and any(named.find("RACE"))  # we may have none of them
    other = picks.forces(scene, named, "victim" if by_race else opposite) if named else None
    other = pronouns.resolve(scene, it, "it", opposite) if it else other
    if (
        other
        and other.whose == subject.whose == "own"
        and event in ("attack", "wound", "kill", "capture")
        and not other.prisoner
    ):
        raise Refusal(f'Both are yours in "{scene.typed(node)}". Give each its own "is" or "if".')
    who, whom = (other, subject) if passive else (subject, other)
    if event == "spot" and not whom and scene.foe and scene.typed(node).endswith(("one", "any")):
        whom = scene.foe.pick
    if event in ("spot", "meet") and whom:
        whom = picks.placed(whom, area) if area else whom
        if event == "meet":
            return sightings.present(scene, whom, who or SELF)
        return sightings.spotted(scene, whom, who, None if passive else named)
    if event == "lose" and who and whom and whom.prisoner:
        return m.Happens("escape", Pick(prisoner=True, races=whom.races), who)
    if event == "hold" and who and whom and who.whose == "own" and not area:
        return possessions.guarding(whom, who)
    if event == "capture" or (event == "take" and whom):
        return _capture(scene, who, whom, area)
    return _between(scene, node, event, who, whom, area)


def found(scene: Scene, node: Tree) -> Condition:
    """ "If a search finds a Hobbit"."""
    named, where = node.get("forces"), node.get("where")
    whom = picks.forces(scene, named, "enemy") if named else Pick("enemy", "characters")
    area = picks.where(scene, where) if where else whom.area
    return _between(scene, node, "find", None, changed(whom, area=None), area)


def naming(scene: Scene, node: Tree) -> Condition:
    """ "If a prisoner is identified as Frodo"."""
    if not any(node.one("forces").find('"prisoners', "RACE", "PRONOUN", '"anyone')):
        raise Refusal('Only prisoners are identified: "if a prisoner is identified as Frodo".')
    if node.word("ringbearer"):
        return m.Is(Pick(prisoner=True), "bearing")
    return m.Happens(
        "identify", whom=Pick(prisoner=True, names=tuple(node.one("called").values("NAME")))
    )


def _capture(scene: Scene, who: Pick | None, whom: Pick | None, area: Area | None) -> Condition:
    if not whom or whom.prisoner:
        whom = Pick("enemy", "characters", races=whom.races if whom else ())
    if whom.whose == "enemy":
        held = Pick(prisoner=True, races=whom.races)
        if scene.foe:
            scene.foe = scene.foe._replace(pick=held)
        # A force on the ground means its own captives. A Nazgul waiting to fly means anyone's.
        if scene.who and not (who or scene.flies or area or whom.area or whom.names or whom.others):
            return possessions.guarding(held, SELF)
    return _happening(scene, "capture", who, whom, area)


def _between(
    scene: Scene, node: Tree, event: str, who: Pick | None, whom: Pick | None, area: Area | None
) -> Condition:
    if (
        event in ("die", "fall", "lose", "escape", "retreat")
        and who
        and whom
        and not node.word("by")
    ):
        raise Refusal(f'"{scene.typed(node)}" is nothing that a condition can speak of.')
    if event in _TURNED_ROUND or (event == "combat" and not who):
        event, who, whom = _TURNED_ROUND.get(event, event), whom, who
    if event not in (*_HARMS, "combat", "win") and not (who and event in ("escape", "retreat")):
        raise Refusal(f'"{scene.typed(node)}" is not a whole condition. What or whom?')
    if event == "escape" and who:
        who = _as_prisoner(who)
        if who.prisoner:  # and from then on they are enemies at large
            loose = Pick("enemy", "characters", races=who.races)
            scene.foe, scene.friend = Mention(loose, frozenset(["he", "they"])), None
    if event == "identify" and whom and whom.bearer and scene.view.side != FELLOWSHIP:
        return m.Is(Pick(prisoner=True), "bearing")  # which is known only once he is identified
    if event == "identify" and whom:
        whom = _as_prisoner(whom)
    if event == "besiege" and not area and not (who and whom):
        force = who or whom
        if force and force.whose == "own":
            return m.Is(force, "besieging" if who else "besieged")
    if event == "find" and whom and whom.whose == "own":
        raise Refusal("You cannot know whether a search has found you.")
    if event == "find" and whom and (who or scene.view.side == FELLOWSHIP):
        return sightings.spotted(scene, picks.placed(whom, area) if area else whom, who, None)
    return _happening(scene, "win" if event == "beat" else event, who, whom, area)


def _as_prisoner(pick: Pick) -> Pick:
    return changed(pick, prisoner=True, whose="own", form="any") if pick.whose == "enemy" else pick


def _happening(
    scene: Scene, event: Any, who: Pick | None, whom: Pick | None, area: Area | None
) -> Condition:
    if whom and whom.whose == "own" and is_named(whom) and event in _STATES and not (who or area):
        return m.Is(whom, _STATES[event])  # and so it is still true next turn
    if who and whom and whom.whose == "enemy" and whom.area and not (area or whom.others):
        whom, area = changed(whom, area=None), whom.area
    who, whom = (
        kinds.veiled(scene, pick, everyone=False) if pick else None for pick in (who, whom)
    )
    return m.Happens(event, who, whom, area)
