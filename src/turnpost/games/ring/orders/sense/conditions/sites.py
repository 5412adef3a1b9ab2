"""Conditions about places: reached, entered, attacked, besieged, taken, on the search card."""

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import SELF, Area, Condition, Pick
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense.conditions import logic, sightings
from turnpost.games.ring.orders.sense.nouns import kinds, picks, places
from turnpost.games.ring.orders.sense.scene import Scene
from turnpost.games.ring.orders.syntax.tree import Tree
from turnpost.games.ring.orders.unions import changed
from turnpost.games.ring.rules import FELLOWSHIP
from turnpost.text import listed

_STATES = {"ours": "hold", "besieged": "besiege", "attacked": "attack"}


def act(scene: Scene, node: Tree, event: str, who: Pick, where: Area | None) -> Condition:
    """With a force as the subject: "Gandalf leaves Rivendell"."""
    named, other = node.get("area"), node.get("forces")
    if (named and where) or node.word("by") or (other and where):
        raise Refusal(f'"{scene.typed(node)}" gives two places. Keep one of them.')
    area = _any_citadel(scene, named) or places.area(scene, named) if named else where
    if other:
        area = Area(around=picks.forces(scene, other, "own"))
    if event == "leave" and not area and who.area and who.whose == "enemy":
        who, area = changed(who, area=None), who.area
    if event == "reach" and not area:
        area = scene.goal or scene.place if who == SELF else Area(around=SELF)
        if not area:
            raise Refusal(f'"{scene.typed(node)}" where? Name the place.')
    if event in ("take", "capture") and scene.speaks_as_player(node):
        who = Pick()
    return _event(scene, node, event, who, area)


def site(scene: Scene, node: Tree) -> Condition:
    """With the place as the subject: "Edoras is reached"."""
    if node.word("my citadels"):
        if not (held := _our_citadels(scene)):
            raise Refusal("You hold no citadel.")
        return _of(scene, node, Area(held))
    named = node.get("area")
    if citadels := _any_citadel(scene, named or node):
        return _of(scene, node, citadels)
    area = subject(scene, node)
    if named and named.word("and"):
        return logic.all_of(_of(scene, node, Area((name,))) for name in area.names)
    return _of(scene, node, area)


def _any_citadel(scene: Scene, node: Tree) -> Area | None:
    if node.word("any citadel") or (node.word("citadel") and scene.article(node) == "a"):
        return Area(tuple(citadel.name for citadel in scene.view.citadels))
    return None


def subject(scene: Scene, node: Tree) -> Area:
    named = node.get("area")
    if area := places.area(scene, named) if named else scene.place:
        return area
    raise Refusal('"It" has nothing to stand for here. Name the place or the force.')


def searchable(scene: Scene, area: Area) -> Condition:
    board = scene.rules.board
    if not area.names or not set(area.names) <= board.regions.keys():
        raise Refusal("Only regions are on a search card.")
    regions = (region for name in area.names for region in board.groups.get(name, [name]))
    return logic.any_of(m.Searchable(region) for region in regions)


def _of(scene: Scene, node: Tree, area: Area) -> Condition:
    state, by = node.value_of("SITE_STATE"), node.get("forces")
    if state == "searchable":
        return searchable(scene, area)
    if state in ("empty", "occupied"):
        who = picks.forces(scene, by, "actor") if by else Pick("enemy")
        scene.warn(f"Whether it is {state} goes by what your forces can see.")
        held = sightings.located(scene, who, area)
        return held if state == "occupied" else logic.negated(held)
    if state == "untaken":
        return logic.negated(_has_fallen(scene, node, area))
    if state == "relieved":
        return logic.negated(_event(scene, node, "besiege", None, area))
    if node.value_of("DONE") == "fall" and node.values("AUX") == ["have"] and not by:
        return _has_fallen(scene, node, area)
    if state != "mobilized":
        event = _STATES.get(state) or node.value_of("DO", "DOES", "DONE")
        invader = Pick("enemy", "armies") if "invaded" in scene.typed(node).lower() else None
        return _event(scene, node, event, picks.forces(scene, by, "actor") if by else invader, area)
    nations = scene.rules.forces.nations
    if not area.names or not set(area.names) <= nations.keys():
        raise Refusal(f"Only {listed(nations)} mobilize.")
    if scene.view.side != FELLOWSHIP:
        scene.warn("You know that a nation has mobilized only while you see its army abroad.")
    return logic.any_of(m.Mobilized(name) for name in area.names)


def _has_fallen(scene: Scene, node: Tree, area: Area) -> Condition:
    """This turn or any before it."""
    falls = _event(scene, node, "fall", None, area)
    if not isinstance(falls, m.Happens) or not places.is_spot(scene, area):
        return falls
    holds = m.Holds(area.names[0])
    at_first = any(
        side == scene.view.side and area.names[0] in held
        for side, held in scene.rules.forces.citadels.items()
    )
    return m.Not(holds) if at_first else logic.any_of([falls, holds])


def raid(scene: Scene, node: Tree) -> Condition:
    """ "Any attack on Barad-Dur"."""
    if named := node.get("area"):
        return m.Happens("attack", area=places.area(scene, named))
    whom = picks.forces(scene, node.one("forces"), "victim")
    return m.Happens("attack", whom=kinds.veiled(scene, whom, everyone=False))


def siege(scene: Scene, node: Tree) -> Condition:
    """ "The siege begins", "the siege of Edoras is lifted"."""
    area = subject(scene, node)
    held = set(area.names) <= set(_our_citadels(scene))
    besieged = _event(scene, node, "besiege", None, area)
    if node.word("lifted") and not held:
        besieged = m.Is(Pick(form="armies", area=area), "besieging")
    return logic.negated(besieged) if node.word("lifted") else besieged


def _event(scene: Scene, node: Tree, event: str, who: Pick | None, area: Area | None) -> Condition:
    if area and event == "reach":
        return sightings.located(scene, who or SELF, area)
    who = kinds.veiled(scene, who, everyone=False) if who else None
    if event in ("enter", "leave"):
        return m.Happens("enter" if event == "enter" else "leave", who or SELF, area=area)
    if area and event == "attack":
        return m.Happens("attack", who, area=area)
    if area and area.names and event in ("besiege", "fall", "take", "capture", "lose", "hold"):
        return _of_a_citadel(scene, event, who, area)
    raise Refusal(f'"{scene.typed(node)}" is nothing that a condition can speak of.')


def _of_a_citadel(scene: Scene, event: str, who: Pick | None, area: Area) -> Condition:
    citadels = [place for held in scene.rules.forces.citadels.values() for place in held]
    if event == "hold" and who in (None, SELF) and set(area.names) <= set(citadels):
        return logic.any_of(m.Holds(place) for place in area.names)
    if event == "hold":
        return sightings.located(scene, who or SELF, area)
    walled = any(places.same(scene, area, Area((place,))) for place in citadels)
    if places.is_spot(scene, area) and not walled:
        return _of_open_ground(scene, event, who, area)
    if event == "besiege" and not who and set(area.names) <= set(_our_citadels(scene)):
        return m.Is(Pick(form="armies", area=area), "besieged")
    if event == "besiege":
        return m.Happens("besiege", who, area=area)
    taker = Pick("enemy") if event == "lose" else Pick() if who == SELF else who
    return m.Happens("fall", taker, area=area)


def _of_open_ground(scene: Scene, event: str, who: Pick | None, area: Area) -> Condition:
    """A place with no walls is taken by standing on it."""
    name = area.names[0]
    scene.warn(f"{name} is no citadel, so it is whoever's army stands there.")
    if event == "besiege":
        return m.Happens("attack", who, area=area)
    ours = m.At(Pick(form="armies"), area)
    if who and who.whose == "own" and event != "lose":
        return ours if who == Pick() else m.At(who, area)
    garrisons = [levy.side for levy in scene.rules.forces.armies if levy.place == name]
    if who or event == "lose" or scene.view.side in garrisons:
        foes = who if who and who.whose == "enemy" else Pick("enemy", "armies")
        return logic.all_of([sightings.located(scene, foes, area), m.Not(ours)])
    if garrisons:
        return logic.all_of([ours, m.Not(sightings.located(scene, Pick("enemy", "armies"), area))])
    raise Refusal(f'{name} is no citadel, so it cannot fall. Try "is reached".')


def _our_citadels(scene: Scene) -> tuple[str, ...]:
    return tuple(one.name for one in scene.view.citadels if one.holder == scene.view.side)
