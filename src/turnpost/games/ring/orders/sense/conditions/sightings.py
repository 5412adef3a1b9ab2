"""Conditions about who is seen, who is present and who is where."""

from collections.abc import Callable

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import SELF, Area, Condition, Pick
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense.conditions import logic
from turnpost.games.ring.orders.sense.nouns import counts, kinds, picks
from turnpost.games.ring.orders.sense.scene import Scene
from turnpost.games.ring.orders.syntax.tree import Tree
from turnpost.games.ring.orders.unions import atoms, changed

ANY_OF_OURS = Pick()


def spotted(scene: Scene, what: Pick, by: Pick | None, counted: Tree | None) -> Condition:
    """`counted` is the phrase for what is spotted, which may say how many."""
    if by and by.whose == "enemy":
        raise Refusal('You cannot know what an enemy sees. Try "if an enemy is spotted".')
    if any(atom.whose == "own" for atom in atoms(what)):
        raise Refusal(
            "You cannot know whether your own forces have been spotted. Say whom they must spot, "
            'as in "if Orcs are spotted".'
        )
    if kinds.SERVANT in what.races:
        return _servant(what, by or SELF, lambda rest: spotted(scene, rest, by, counted))
    what, within = kinds.veiled(scene, what, everyone=True), None
    areas = {atom.area for atom in atoms(what)}
    if len(areas) == 1 and what.area and what.area.around == SELF:
        within, what = what.area.radius, changed(what, area=None)
    elif {atom.beside for atom in atoms(what)} == {SELF} and not what.area:
        what, within = changed(what, beside=None), 0
    anywhere = any(atom.area or atom.beside not in (None, SELF) for atom in atoms(what))
    by = by or (ANY_OF_OURS if anywhere or (scene.flies and within is None) else SELF)
    scene.spotter = by if len(by.names) == 1 and within != 0 else None
    watcher = scene.who if by == SELF else by
    if watcher and watcher.form == "armies" and not watcher.led_by and what.form == "characters":
        scene.warn("Armies never see characters, unless a character is with them.")
    if scene.foe and not scene.foe.pick.names:
        scene.foe = scene.foe._replace(pick=what)
    return m.Spotted(what, by, within, counts.at_least(scene, counted) if counted else 1)


def present(scene: Scene, what: Pick, beside: Pick) -> Condition:
    if what.whose == "enemy" and beside == Pick("enemy"):  # "with the defenders"
        beside = SELF
    if what == SELF or (what.whose == "own" and beside.whose == "enemy"):
        what, beside = beside, what
    if kinds.SERVANT in what.races:
        return _servant(what, beside, lambda rest: present(scene, rest, beside))
    if beside.whose == "enemy":  # "Hobbits in 4328, and a Man with them": they may have moved
        return spotted(
            scene, picks.placed(what, Area(around=changed(beside, area=None))), None, None
        )
    return m.Present(kinds.veiled(scene, what, False), kinds.veiled(scene, beside, False))


def _servant(what: Pick, by: Pick, others: Callable[[Pick], Condition]) -> Condition:
    """A Servant is seen only as it strikes."""
    strikes = m.Happens("attack", changed(what, races=(kinds.SERVANT,)), by)
    rest = tuple(race for race in what.races if race != kinds.SERVANT)
    if what.others or what.area:
        raise Refusal('A Servant is unseen until it strikes: write "if attacked by a Servant".')
    return logic.any_of([strikes, *([others(changed(what, races=rest))] if rest else [])])


def located(scene: Scene, who: Pick, area: Area) -> Condition:
    if area.around and not area.radius:
        return present(scene, who, area.around)
    if area.around and area.around.whose == "enemy" and who.whose == "own":
        who, area = area.around, Area(around=who, radius=area.radius)
    if who.whose == "enemy" and (area.around or not who.names):
        return spotted(scene, picks.placed(who, area), None, None)
    return m.At(kinds.veiled(scene, who, False), area)
