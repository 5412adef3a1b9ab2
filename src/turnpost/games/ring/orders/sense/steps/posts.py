"""Where a step is to be done: a force that is told to act at a place may have to go there first."""

from typing import Literal

from msgspec.structs import replace

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import SELF, Area, Pick
from turnpost.games.ring.orders.arrival import end_of
from turnpost.games.ring.orders.explain.nouns import area_text
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.roster import steps_of
from turnpost.games.ring.orders.sense.conditions import logic
from turnpost.games.ring.orders.sense.nouns import kinds, places
from turnpost.games.ring.orders.sense.scene import Charge, Plan, Scene
from turnpost.games.ring.orders.sense.steps import routes
from turnpost.games.ring.orders.unions import changed, is_named

Mode = Literal["march", "scout"]


def take(scene: Scene, plan: Plan, site: Area, mode: Mode | None = None) -> None:
    """The force is at the site, or the step before brings it there, or it goes there in `mode`.

    With no game running, a force that the order does not place is taken to be there already.
    """
    last, who = plan[-1] if plan else None, scene.who
    mode = None if who and kinds.is_nazgul(scene, who) else mode  # who could fly or go by land
    if isinstance(last, m.Move) and last.legs and last.mode != "flee" and not last.until:
        if ending := _ending_at(scene, last, site):
            plan[-1] = ending
            return
        if not mode:
            raise Refusal(
                f"That goes to one place and stops at another. Make {site.names[0]} its goal."
            )
        plan.append(_approach(scene, site, last.mode))
    elif _is_placed(scene, last, site):
        return
    elif mode and who and (who.area or scene.gait or _is_elsewhere(scene, who, site)):
        plan.append(_approach(scene, site, "scout" if scene.gait == "scout" else mode))
    elif who and not who.area and not (scene.gait and not scene.conditioned):
        scene.who = changed(who, area=site)
    else:
        raise Refusal(f'It must get there first: write "March to {site.names[0]}, then" that.')


def take_there(scene: Scene, plan: Plan, mode: Mode) -> None:
    """ "If Osgiliath is attacked, wait there"."""
    site, who = scene.there or scene.place, scene.who
    stands = who and not (scene.gait or plan or kinds.is_nazgul(scene, who))
    if stands and who and site and places.is_spot(scene, site) and _is_elsewhere(scene, who, site):
        plan.append(_approach(scene, site, mode))


def reach_targets(scene: Scene, meaning: m.Meaning) -> m.Meaning:
    """An attack on a place where the force will not be gets a march to that place before it.

    Not so in a standing order, which may be meant for a later turn, when the force is there.
    """
    who = meaning.who
    if not any(isinstance(step, m.Attack) for step in steps_of(meaning)):
        return meaning
    if not who or scene.view.blank or meaning.kind == "standing" or kinds.is_nazgul(scene, who):
        return meaning
    ratings = scene.rules.characters
    if any(name in ratings and ratings[name].stays for name in who.names):
        return meaning
    start = Area(tuple(figure.hex for figure in scene.roster.select(who)))
    plan, end = _with_marches(scene, meaning.plan, start)
    end = start if plan == (m.Hold(),) else end  # a branch ends the wait
    branches = (
        b if _is_arrival(b.condition) else replace(b, plan=_with_marches(scene, b.plan, end)[0])
        for b in meaning.branches
    )
    return replace(meaning, plan=plan, branches=tuple(branches))


def _with_marches(
    scene: Scene, plan: tuple[m.Step, ...], at: Area | None
) -> tuple[tuple[m.Step, ...], Area | None]:
    """Also where the plan ends. `at` is where it begins, or None if that cannot be told."""
    steps: Plan = []
    for step in plan:
        site = _site_of(step) if isinstance(step, m.Attack) else None
        if site and at and not at.around and places.is_spot(scene, site):
            finder = scene.roster.finder
            if not finder.hexes(at, as_goal=True) <= finder.hexes(site):
                steps.append(_approach(scene, site, "march"))
                at = site
        elif isinstance(step, m.Move) and step.legs and step.mode != "flee":
            at = end_of(step.legs[-1])
        elif isinstance(step, m.Move | m.Pursue | m.Ambush) or step == m.Hold():
            at = None
        steps.append(step)
    return tuple(steps), at


def _site_of(attack: m.Attack) -> Area | None:
    target = attack.target
    return attack.area or (target.area if target and not target.others else None)


def _is_arrival(condition: m.Condition) -> bool:
    """Whether it asks where the force itself has got to."""
    return any(
        (isinstance(test, m.At) or (isinstance(test, m.Happens) and test.event == "enter"))
        and test.who == SELF
        for test in logic.tests(condition)
    )


def _approach(scene: Scene, site: Area, mode: Mode) -> m.Move:
    scene.charges.append(Charge(mode, 0, 0))
    goal = area_text(scene.rules, site)
    scene.warn(f"It must get to {goal} first, so a {mode.title()} is added to the order's price.")
    scene.goal = site
    return m.Move(mode, (m.To(site),))


def _ending_at(scene: Scene, move: m.Move, site: Area) -> m.Move | None:
    """The same journey, if it ends at the site or has no end of its own."""
    *legs, leg = move.legs
    if (end := end_of(leg)) and places.same(scene, end, site):
        return move
    if not routes.is_endless(leg):
        return None
    return replace(
        move, legs=(*legs, replace(leg, to=site) if isinstance(leg, m.Along) else m.To(site))
    )


def _is_placed(scene: Scene, last: m.Step | None, site: Area) -> bool:
    """Whether the order itself has said that the force is there."""
    if scene.who and scene.who.area and places.same(scene, scene.who.area, site):
        return True
    bound_there = scene.goal is not None and places.same(scene, scene.goal, site)
    return bound_there and isinstance(last, m.Movement)


def _is_elsewhere(scene: Scene, who: Pick, site: Area) -> bool:
    """Of a class, such as "all Orcs", it is enough that some are there."""
    inside = scene.roster.finder.hexes(site)
    there = [figure.hex in inside for figure in scene.roster.select(who)]
    return not scene.view.blank and not (all(there) if is_named(who) else any(there))
