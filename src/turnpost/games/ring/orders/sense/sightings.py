"""Conditions about who is seen, who is present and who is where."""

from collections.abc import Callable

from turnpost.games.refusal import Refusal
from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import SELF, Area, Condition, Pick
from turnpost.games.ring.orders.mixed_forces import atoms, changed
from turnpost.games.ring.orders.refusal import Nonsense
from turnpost.games.ring.orders.sense import logic, nouns, owners
from turnpost.games.ring.orders.sense.owners import SERVANT
from turnpost.games.ring.orders.sense.scene import Scene


def spotted(scene: Scene, what: Pick, by: Pick | None = None) -> Condition:
    """With no spotter named it is the force addressed, unless a place is named or it may fly."""
    if by and by.whose == "enemy":
        raise Refusal('You cannot know what an enemy sees. Try "if an enemy is spotted".')
    if any(atom.whose == "own" for atom in atoms(what)):
        raise Refusal(
            "You cannot know whether your own forces have been spotted. Say whom they must spot, "
            'as in "if Orcs are spotted".'
        )
    if SERVANT in what.races:
        return _servant(what, by or SELF, lambda rest: spotted(scene, rest, by))
    spoken_of, what, within = what, owners.veiled(scene, what, from_afar=True), None
    areas = {atom.area for atom in atoms(what)}
    if len(areas) == 1 and what.area and what.area.around == SELF:
        within, what = what.area.radius, changed(what, area=None)
    elif {atom.beside for atom in atoms(what)} == {SELF} and not what.area:
        what, within = changed(what, beside=None), 0
    anywhere = any(atom.area or atom.beside not in (None, SELF) for atom in atoms(what))
    by = by or (Pick() if anywhere or (scene.has("fly") and within is None) else SELF)
    watcher = scene.who if by == SELF else by
    if watcher and watcher.form == "armies" and not watcher.led_by and what.form == "characters":
        scene.warn("Armies never see characters, unless a character is with them.")
    if not spoken_of.names:  # "them" is those that were seen, where they were seen
        kind = changed(spoken_of, area=None, beside=None)
        scene.mentioned = [what if one in (kind, spoken_of) else one for one in scene.mentioned]
    return m.Spotted(what, by, within)


def present(scene: Scene, what: Pick, beside: Pick) -> Condition:
    if what == beside:
        raise Nonsense("Say who is to be present.")
    if what == SELF or (what.whose == "own" and beside.whose == "enemy"):
        what, beside = beside, what
    if SERVANT in what.races:
        return _servant(what, beside, lambda rest: present(scene, rest, beside))
    if beside.whose == "enemy":  # "Hobbits in 4328, and a Man with them": they may have moved
        return spotted(scene, nouns.placed(what, Area(around=changed(beside, area=None))))
    return m.Present(owners.veiled(scene, what, False), owners.veiled(scene, beside, False))


def located(scene: Scene, who: Pick, area: Area) -> Condition:
    if area.around and not area.radius:
        return present(scene, who, area.around)
    if area.around == who:
        raise Nonsense("Say who is to be so near.")
    if area.around and area.around.whose == "enemy" and who.whose == "own":
        who, area = area.around, Area(around=who, radius=area.radius)
    if who.whose == "enemy" and (area.around or not who.names):
        return spotted(scene, nouns.placed(who, area))
    return m.At(owners.veiled(scene, who, False), area)


def _servant(what: Pick, by: Pick, others: Callable[[Pick], Condition]) -> Condition:
    """A Servant is seen only as it strikes."""
    strikes = m.Happens("attack", changed(what, races=(SERVANT,)), by)
    rest = tuple(race for race in what.races if race != SERVANT)
    if what.others or what.area:
        raise Refusal('A Servant is unseen until it strikes: write "if attacked by a Servant".')
    return logic.any_of([strikes, *([others(changed(what, races=rest))] if rest else [])])
