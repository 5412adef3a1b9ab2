"""What a condition can say of a force: how it is, where it is, and what it does or suffers."""

from functools import partial
from typing import Any

from turnpost.games.refusal import Refusal
from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import RING, SELF, Area, Condition, Pick
from turnpost.games.ring.orders.mixed_forces import atoms, changed, is_named
from turnpost.games.ring.orders.refusal import Nonsense
from turnpost.games.ring.orders.sense import (
    conditions,
    logic,
    nouns,
    owners,
    place_conditions,
    sightings,
)
from turnpost.games.ring.orders.sense.conditions import Predicate
from turnpost.games.ring.orders.sense.owners import Lean
from turnpost.games.ring.orders.sense.scene import Parts, Scene, rule
from turnpost.games.ring.rules import FELLOWSHIP

_LASTING: dict[str, m.Status] = {"wound": "wounded", "kill": "dead", "capture": "captive"}
_HARMS = ("attack", "wound", "kill", "capture", "identify", "win", "find", "besiege")
_OF_THE_RING = ("wear", "unwear", "drop", "take", "seize")
_NO_SUCH = "That is nothing that a condition can speak of."


@rule
def states(scene: Scene, parts: Parts) -> Predicate:
    """ "Wounded or captured", "attacked by Orcs"."""
    said = parts.all("STATE")

    scene.item = RING if "wearing" in said else scene.item

    doubt = 'Is that "by" or place said of each? Give each its own "is".'
    of_each = not (said[1:] and parts.get("forces", "where")) or scene.whether(
        doubt, parts.get("LAST") == "or"
    )

    def state(name: Any, who: Pick) -> Condition:
        by, area = (
            parts.get(key) if of_each or name == said[-1] else None for key in ("forces", "where")
        )
        if name in _HARMS or (name == "besieged" and (by or area or who.whose == "enemy")):
            agent = _other(scene, by, who) if by else None
            return _happening(scene, "besiege" if name == "besieged" else name, agent, who, area)
        if by or (who.whose == "enemy" and name == "alone"):
            raise Nonsense(_NO_SUCH)
        return m.Is(owners.veiled(scene, nouns.placed(who, area) if area else who, False), name)

    joined = logic.any_of if parts.get("LAST") == "or" else logic.all_of
    catches = scene.view.side != FELLOWSHIP and said[0] in ("capture", "identify", "find")
    return Predicate(
        lambda who: joined(state(name, who) for name in said),
        "near" if catches else "either",
        of_anyone=not {"attack", "wound", "besieged", "besieging", "wearing"}.issuperset(said),
        is_list=bool(said[1:]),
    )


@rule
def sighted(scene: Scene, parts: Parts) -> Predicate:
    area, noun = parts.get("where"), parts.get("forces")

    def of(who: Pick) -> Condition:
        by = owners.whole(scene, noun, "own") if noun else None
        if by and by.area and by.area.around == SELF:
            raise Nonsense('Put the distance before "by".')
        return sightings.spotted(scene, nouns.placed(who, area) if area else who, by)

    return Predicate(of, "enemy", of_anyone=True)


@rule
def sized(scene: Scene, parts: Parts) -> Predicate:
    def of(who: Pick) -> Condition:
        if who.form == "characters" or who.names or who.whose == "own":
            raise Nonsense("Only an enemy army has a size.")
        return sightings.spotted(scene, changed(who, form="armies", sizes=parts.last))

    return Predicate(of, "near")


@rule
def located(scene: Scene, parts: Parts) -> Predicate:
    force = parts.get("force")
    area = Area(around=owners.whole(scene, force, "near")) if force else parts.get("where")
    area = area or Area(around=SELF)
    return Predicate(partial(sightings.located, scene, area=area), "near", of_anyone=True)


@rule
def carrying(scene: Scene, parts: Parts) -> Predicate:
    items, kinds = parts.get("things"), parts.get("races")

    def of(who: Pick) -> Condition:
        if items:
            joined = logic.any_of if items.either else logic.all_of
            return joined(_carries(owners.veiled(scene, who, False), one) for one in items.names)
        if who.whose == "enemy":
            raise Refusal("You cannot know that an enemy has prisoners.")
        return _guards(who, tuple(kinds[0]) if kinds else ())

    return Predicate(of)


def _carries(who: Pick, item: str) -> Condition:
    return m.Is(who, "bearing") if item == RING else m.Carries(who, item)


def _guards(who: Pick, races: tuple[str, ...]) -> Condition:
    return m.Present(Pick(prisoner=True, races=races), who) if races else m.Is(who, "guarding")


@rule
def fighting(scene: Scene, parts: Parts) -> Predicate:
    return Predicate(partial(_fight, scene, parts))


@rule
def fight(scene: Scene, parts: Parts) -> Condition:
    """ "Combat is obtained" is this force's. "There is combat in Moria" is anyone's."""
    return conditions.as_said(parts, _fight(scene, parts, None if "where" in parts else SELF))


def _fight(scene: Scene, parts: Parts, who: Pick | None) -> Condition:
    noun = parts.get("forces")
    whom = owners.whole(scene, noun, "enemy") if noun else None
    if whom and who == SELF and whom.whose == "own":
        who, whom = whom, None
    return _happening(scene, parts.get("COMBAT"), who, whom, parts.get("where"))


@rule
def found(scene: Scene, parts: Parts) -> Condition:
    whom = owners.whole(scene, parts.last, "enemy")
    return _happening(scene, "find", None, changed(whom, area=None), whom.area)


@rule
def attempt(scene: Scene, parts: Parts) -> Condition:
    return conditions.as_said(parts, m.Happens("seize", area=parts.get("where")))


@rule
def ring_test(scene: Scene, parts: Parts) -> Condition:
    _must_be_the_ring(scene, parts.get("ITEM") or scene.item)
    if parts.get("LAST") == "and" and "NOT" in parts:
        raise Nonsense('Give each part of the condition its own "is".')
    joined = logic.all_of if parts.get("LAST") == "and" else logic.any_of
    tests = (_ring_is(scene, state, parts) for state in parts.all("RING_STATE"))
    return conditions.as_said(parts, joined(tests))


def _ring_is(scene: Scene, state: str, parts: Parts) -> Condition:
    area, noun = parts.get("where"), parts.get("forces")
    by = owners.whole(scene, noun, "own" if state == "lying" else "near") if noun else None
    if state == "lying":
        return _lying(scene, by, area)
    if state == "worn" and scene.view.side == FELLOWSHIP:  # others learn only of its putting on
        bearer = by or Pick(bearer=True)
        return m.Is(nouns.placed(bearer, area) if area else bearer, "wearing")
    return _of_the_ring(scene, "wear" if state == "worn" else state, by, area)


def _must_be_the_ring(scene: Scene, item: str | None) -> None:
    if item != RING:
        raise Nonsense(f'Of other items, ask only who has them: "if Sam has {item or "Sting"}".')
    scene.item = RING


def _lying(scene: Scene, finder: Pick | None, area: Area | None) -> Condition:
    scene.warn("The Ring is seen only where it lies dropped, and only by a character in that hex.")
    if area and area.radius:
        raise Refusal('The Ring cannot be seen from another hex. Write "if the Ring is here".')
    if area and area.around:
        return m.RingLies(area.around)
    beside = finder or (SELF if scene.who and not (scene.has("fly") or area) else Pick())
    return m.RingLies(nouns.placed(beside, area) if area else beside)


def _of_the_ring(scene: Scene, event: Any, who: Pick | None, area: Area | None) -> Condition:
    who = None if who == Pick("enemy") else who  # "anyone"
    if who and who.whose == "enemy" and event == "wear":
        scene.warn("You may learn that the Ring is put on, but not by whom.")
        who = None
    return m.Happens(event, who and owners.veiled(scene, who, False), None, area)


@rule
def event(scene: Scene, parts: Parts) -> Predicate:
    verb, noun, item = parts.get("EVENT"), parts.get("counted"), parts.get("thing")
    site, area = parts.get("area"), parts.get("where")
    every = site and scene.all_places

    def of(who: Pick) -> Condition:
        if item:
            return _with_item(scene, verb, who, item, area)
        if noun:
            said = Predicate(partial(_with_object, scene, verb, who), _opposite(who))
            if noun.pronoun == "it" and scene.place and not scene.mentioned[1:]:
                return place_conditions.event(scene, verb, who, scene.place)
            found = conditions.stated(scene, noun, said)
            scene.subject = who
            return found
        if every:
            return logic.all_of(
                place_conditions.event(scene, verb, who, Area((n,))) for n in site.names
            )
        if site or verb in ("reach", "enter", "leave"):
            return place_conditions.event(scene, verb, who, site or area)
        if verb in ("die", "lose"):
            return _happening(scene, "kill" if verb == "die" else "win", None, who, area)
        if verb not in (*_HARMS, "escape", "retreat"):
            raise Nonsense("That is not a whole condition. What or whom?")
        return _happening(scene, verb, who, None, area)

    ours = verb in ("spot", "meet", "find", "identify", "capture") and not site
    lean: Lean = "own" if ours else "either" if verb in ("die", "lose", "win", "reach") else "near"
    return Predicate(of, lean)


def _opposite(who: Pick) -> Lean:
    return "either" if who.whose == "enemy" else "enemy"


def _other(scene: Scene, noun: owners.Noun, who: Pick) -> Pick:
    other = owners.whole(scene, noun, "own" if who.whose == "enemy" else "enemy")
    if who.whose == "own" and not who.prisoner and any(one.whose == "own" for one in atoms(other)):
        raise Nonsense('Both of those are yours. Give each its own "is".')
    if noun.joiner == "and":
        scene.doubt('Write "or" if either will do, and otherwise give each its own "is".')
    return other


def _with_item(scene: Scene, verb: str, who: Pick, item: str, area: Area | None) -> Condition:
    if verb == "lose" and who.whose == "own" and not area:
        return m.Not(_carries(who, item))
    _must_be_the_ring(scene, item)
    if verb == "spot":
        return _lying(scene, who, area)
    if verb not in (*_OF_THE_RING, "find", "capture"):
        raise Nonsense("A condition can ask whether the Ring is worn, dropped, taken or seized.")
    return _of_the_ring(scene, verb if verb in _OF_THE_RING else "take", who, area)


def _with_object(scene: Scene, verb: str, who: Pick, whom: Pick) -> Condition:
    if verb == "spot":
        return sightings.spotted(scene, whom, who)
    if verb == "meet":
        return sightings.present(scene, whom, who)
    if verb in ("reach", "enter", "leave"):
        return place_conditions.event(scene, verb, who, Area(around=whom))
    if verb == "lose" and whom.prisoner:
        return m.Happens("escape", Pick(prisoner=True, races=whom.races), who, whom.area)
    if verb == "take" and whom.prisoner:
        verb = "capture"
    if verb not in _HARMS or (whom.whose == who.whose == "own" and not whom.prisoner):
        raise Nonsense(_NO_SUCH)
    return _happening(scene, verb, who, whom, None)


def _happening(
    scene: Scene, event: Any, who: Pick | None, whom: Pick | None, area: Area | None
) -> Condition:
    if event == "capture" and (not whom or whom.prisoner):
        whom = Pick("enemy", "characters", races=whom.races if whom else ())
    if event == "capture" and whom and whom.whose == "enemy":
        scene.mentioned = [Pick(prisoner=True, races=whom.races)]
        # A force on the ground means its own captives. A Nazgul waiting to fly means anyone's.
        elsewhere = who or area or whom.area or whom.names or whom.others or scene.has("fly")
        if scene.who and not elsewhere:
            return _guards(SELF, whom.races)
    if event == "escape" and who:
        who = _as_prisoner(who)
        scene.mentioned += [Pick("enemy", "characters", races=who.races)] * who.prisoner
    if event == "identify" and whom and whom.bearer and scene.view.side != FELLOWSHIP:
        return m.Is(Pick(prisoner=True), "bearing")  # which is known only once he is identified
    if event == "identify" and whom:
        whom = _as_prisoner(whom)
    if event == "besiege" and who and who.whose == "own" and not (whom or area):
        return m.Is(who, "besieging")
    if event == "find" and whom and whom.whose == "own":
        raise Refusal("You cannot know whether a search has found you.")
    if event == "find" and whom and (who or scene.view.side == FELLOWSHIP):
        return sightings.spotted(scene, nouns.placed(whom, area) if area else whom, who)
    if whom and whom.whose == "own" and is_named(whom) and event in _LASTING and not (who or area):
        return m.Is(whom, _LASTING[event])  # and so it is still true next turn
    if who and whom and whom.whose == "enemy" and whom.area and not (area or whom.others):
        whom, area = changed(whom, area=None), whom.area
    who, whom = (pick and owners.veiled(scene, pick, from_afar=False) for pick in (who, whom))
    return m.Happens(event, who, whom, area)


def _as_prisoner(pick: Pick) -> Pick:
    return changed(pick, prisoner=True, whose="own", form="any") if pick.whose == "enemy" else pick
