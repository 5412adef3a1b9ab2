"""Conditions about places and cards: reached, attacked, taken, on the search card, in the hand."""

from typing import Any

from turnpost.games.refusal import Refusal
from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import SELF, Area, Condition, Pick
from turnpost.games.ring.orders.refusal import Nonsense
from turnpost.games.ring.orders.sense import conditions, logic, owners, places, sightings
from turnpost.games.ring.orders.sense.scene import Parts, Scene, rule
from turnpost.games.ring.rules import FELLOWSHIP
from turnpost.text import listed


@rule
def place_test(scene: Scene, parts: Parts) -> Condition:
    area, noun = parts.get("area") or scene.place, parts.get("forces")
    if not area:
        raise Nonsense('"It" has nothing to stand for here. Name the place or the force.')
    states, by = parts.all("PLACE_STATE", "FALLS"), noun and owners.whole(scene, noun, "near")
    each, both = scene.all_places and not noun, parts.get("LAST") == "and"
    if states[1:] and "reach" in states:
        raise Nonsense('Give each part of the condition its own "is".')
    if (each or both) and "NOT" in parts:
        scene.doubt('It is not clear how far the "not" reaches. Give each part its own "is".')
    scene.subject, joined = None, logic.all_of if both else logic.any_of
    return logic.all_of(
        conditions.as_said(parts, joined(_of(scene, state, by, one) for state in states))
        for one in ([Area((name,)) for name in area.names] if each else [area])
    )


def _of(scene: Scene, state: str, by: Pick | None, area: Area) -> Condition:
    board, nations = scene.rules.board, scene.rules.forces.nations
    if state == "searchable":
        if not set(area.names) <= board.regions.keys():
            raise Refusal("Only regions are on a search card.")
        regions = (region for name in area.names for region in board.groups.get(name, [name]))
        return logic.any_of(map(m.Searchable, regions))
    if state == "mobilized":
        if not set(area.names) <= nations.keys():
            raise Refusal(f"Only {listed(nations)} mobilize.")
        if scene.view.side != FELLOWSHIP:
            scene.warn("You know that a nation has mobilized only while you see its army abroad.")
        return logic.any_of(map(m.Mobilized, area.names))
    if state == "empty":
        scene.warn("Whether it is empty goes by what your forces can see.")
        return logic.negated(sightings.located(scene, Pick("enemy"), area))
    if state == "fallen":
        return logic.any_of(_has_fallen(scene, name) for name in area.names)
    return event(scene, "fall" if state == "falls" else state, by, area)


def _has_fallen(scene: Scene, name: str) -> Condition:
    """This turn or any before it."""
    falls = event(scene, "fall", None, Area((name,)))
    if not isinstance(falls, m.Happens) or not places.is_spot(scene, Area((name,))):
        return falls
    at_first = any(
        side == scene.view.side and name in held
        for side, held in scene.rules.forces.citadels.items()
    )
    return m.Not(m.Holds(name)) if at_first else logic.any_of([falls, m.Holds(name)])


def event(scene: Scene, verb: Any, who: Pick | None, area: Area | None) -> Condition:
    """What a force does to a place. With no force it is the one addressed that travels."""
    if verb == "reach":
        goal = area or (scene.goal if who == SELF else Area(around=SELF))
        if not goal:
            raise Nonsense("Arrives where? Name the place.")
        return sightings.located(scene, who or SELF, goal)
    who = who and owners.veiled(scene, who, from_afar=False)
    if verb in ("enter", "leave"):
        return m.Happens(verb, who or SELF, area=area)
    if area and verb == "attack":
        return m.Happens("attack", who, area=area)
    if not area or verb not in ("besiege", "fall", "take", "capture", "lose", "ours"):
        raise Nonsense("That is nothing that a condition can speak of.")
    citadels = [place for held in scene.rules.forces.citadels.values() for place in held]
    walled = any(places.same(scene, area, Area((place,))) for place in citadels)
    if places.is_spot(scene, area) and not walled:
        return _of_open_ground(scene, verb, who, area)
    if verb == "ours":
        return logic.any_of(map(m.Holds, area.names))
    ours = {one.name for one in scene.view.citadels if one.holder == scene.view.side}
    if verb == "besiege" and not who and set(area.names) <= ours:
        return m.Is(Pick(form="armies", area=area), "besieged")
    if verb == "besiege":
        return m.Happens("besiege", who, area=area)
    return m.Happens(
        "fall", Pick("enemy") if verb == "lose" else Pick() if who == SELF else who, area=area
    )


def _of_open_ground(scene: Scene, verb: str, who: Pick | None, area: Area) -> Condition:
    """A place with no walls is taken by standing on it."""
    name, side = area.names[0], scene.view.side
    scene.doubt(f"{name} is no citadel, so it is whoever's army stands there.")
    if verb == "besiege":
        return m.Happens("attack", who, area=area)
    ours = m.At(Pick(form="armies"), area)
    if verb == "ours" or (who and who.whose == "own" and verb != "lose"):
        return m.At(who, area) if who else ours
    theirs = sightings.located(
        scene, who if who and who.whose == "enemy" else Pick("enemy", "armies"), area
    )
    garrisoned = any((levy.side, levy.place) == (side, name) for levy in scene.rules.forces.armies)
    lost = who or garrisoned
    return logic.all_of([theirs, m.Not(ours)] if lost else [ours, logic.negated(theirs)])


@rule
def holding(scene: Scene, parts: Parts) -> Condition:
    if numbers := parts.get("card"):
        return m.HasCard(numbers)
    area: Area = parts.last
    joined = logic.all_of if scene.all_places else logic.any_of
    return joined(event(scene, "ours", None, Area((name,))) for name in area.names)


@rule
def card_test(scene: Scene, parts: Parts) -> Condition:
    test = m.HasCard if parts.get("CARD_STATE") == "held" else m.CardPlayed
    return conditions.as_said(parts, test(parts.get("card")))
