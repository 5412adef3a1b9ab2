"""Conditions that are meant for the end of a journey, though they do not say so."""

from collections.abc import Sequence

from turnpost.games.ring import meaning as m


def awaits(when: m.Condition, plan: Sequence[m.Step], goal: m.Area | None) -> bool:
    """ "Scout to Bree; if no Orcs are seen, go on to Hobbiton" is true before it has set out."""
    if goal is None:
        return False
    match when, plan[0]:
        case m.Not(m.Spotted(what) | m.Present(what)), step if what.whose == "enemy":
            return what.area == goal or (isinstance(step, m.Move) and bool(step.legs))
        case m.Spotted(what), m.Attack():
            return what.area == goal
    return False


def end_of(leg: m.Leg) -> m.Area | None:
    if isinstance(leg, m.Path):
        return m.Area(leg.hexes[-1:])
    return leg.area if isinstance(leg, m.To) else leg.to if isinstance(leg, m.Along) else None


def goal_of(plan: Sequence[m.Step]) -> m.Area | None:
    legs = [leg for step in plan if type(step) is m.Move for leg in step.legs]
    return end_of(legs[-1]) if legs else None


def is_endless(leg: m.Leg) -> bool:
    open_ended = isinstance(leg, m.Heading) and leg.hexes is None
    return open_ended or isinstance(leg, m.Away) or (isinstance(leg, m.Along) and not leg.to)
