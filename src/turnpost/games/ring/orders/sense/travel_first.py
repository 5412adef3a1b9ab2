"""Where a step is to be done: a force that is told to act at a place may have to go there first."""

from typing import Literal

from msgspec.structs import replace

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import SELF, Area, Pick
from turnpost.games.ring.orders.arrival import end_of, is_endless
from turnpost.games.ring.orders.explain.nouns import area_text
from turnpost.games.ring.orders.mixed_forces import changed, is_named
from turnpost.games.ring.orders.refusal import Nonsense
from turnpost.games.ring.orders.roster import steps_of
from turnpost.games.ring.orders.sense import logic, owners, places
from turnpost.games.ring.orders.sense.scene import Plan, Scene

Mode = Literal["march", "scout"]


def take(scene: Scene, site: Area, mode: Mode | None = None) -> None:
    """The force is at the site, or the step before brings it there, or it goes there in `mode`.

    With no game running, a force that the order does not place is taken to be there already.
    """
    who, last = scene.who, scene.plan[-1] if scene.plan else None
    at = scene.goal if scene.gait or last else who and who.area
    if not who or (at and places.same(scene, at, site)):
        return
    first = f'It must get there first: write "March to {area_text(scene.rules, site)}, then" that.'
    if isinstance(last, m.Move) and last.legs and last.mode != "flee" and is_endless(last.legs[-1]):
        scene.doubt(first)
        *legs, leg = last.legs
        end = replace(leg, to=site) if isinstance(leg, m.Along) else m.To(site)
        scene.plan[-1], scene.goal = replace(last, legs=(*legs, end)), site
    elif not (scene.gait or at or _is_elsewhere(scene, who, site)):
        scene.who = changed(who, area=site) if scene.view.blank or not is_named(who) else who
    elif owners.is_nazgul(scene, who) and not scene.gait:
        scene.plan.append(scene.guess(first.replace("March", "Fly"), m.Fly(m.To(site))))
    elif not site.names:
        raise Nonsense(first)
    else:
        mode = mode or scene.guess(first, "march")
        scene.plan.append(_approach(scene, site, "scout" if scene.gait == "scout" else mode))


def bring(scene: Scene, site: Area) -> None:
    """All of the force is to be at the site, and marches there unless it is known to be there."""
    if not scene.who or (scene.goal and places.same(scene, scene.goal, site)):
        return
    there = {one.hex for one in scene.roster.select(scene.who)}
    if not scene.plan and (scene.view.blank or there <= scene.roster.finder.hexes(site, True)):
        return
    go = m.Fly(m.To(site))
    doubt = 'A Nazgul can fly or go by land. Write "Fly" or "March" there, and then that.'
    if owners.is_nazgul(scene, scene.who) and not scene.gait and scene.whether(doubt, True):
        scene.plan.append(go)
        scene.goal = site
    else:
        scene.plan.append(_approach(scene, site, "scout" if scene.gait == "scout" else "march"))


def reach_targets(scene: Scene, meaning: m.Meaning) -> m.Meaning:
    """An attack on a place where the force will not be gets a march to that place before it.

    Not so in a standing order, which may be meant for a later turn, when the force is there.
    """
    who = meaning.who
    if not any(isinstance(step, m.Attack) for step in steps_of(meaning)):
        return meaning
    if not who or scene.view.blank or meaning.kind == "standing" or owners.is_nazgul(scene, who):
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
        site = _site_of(step) if type(step) is m.Attack else None
        if site and at and not at.around and places.is_spot(scene, site):
            finder = scene.roster.finder
            if not finder.hexes(at, as_goal=True) <= finder.hexes(site):
                steps.append(_approach(scene, site, "march"))
                at = site
        elif type(step) is m.Move and step.legs and step.mode != "flee":
            at = end_of(step.legs[-1])
        elif isinstance(step, m.Move | m.Pursue | m.Ambush | m.Duty) or step == m.Hold():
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
    scene.charges.append(mode)
    goal = area_text(scene.rules, site)
    scene.warn(f"It must get to {goal} first, so a {mode.title()} is added to the order's price.")
    scene.goal = site
    return m.Move(mode, (m.To(site),))


def _is_elsewhere(scene: Scene, who: Pick, site: Area) -> bool:
    """Of a class, such as "all Orcs", it is enough that some are there."""
    inside = scene.roster.finder.hexes(site)
    there = [figure.hex in inside for figure in scene.roster.select(who)]
    return not scene.view.blank and not (all(there) if is_named(who) else any(there))
