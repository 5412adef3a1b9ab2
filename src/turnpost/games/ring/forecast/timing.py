"""Conditions that can come true only once the time for their steps is past."""

from collections.abc import Iterator
from typing import Literal

from turnpost.games.ring import meaning as m
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.orders.sentences import warning
from turnpost.games.ring.turn import plans

Phase = Literal["movement", "battles", "falls", "searches"]
_PHASES: tuple[Phase, ...] = ("movement", "battles", "falls", "searches")


def warnings(roster: Roster, order: m.Meaning) -> Iterator[str]:
    for branch in order.branches:
        step, phase = plans.first_move(branch.plan), _earliest(roster, order, branch.condition)
        travels = isinstance(step, m.Move | m.Pursue | m.Shadow | m.Fly)
        if phase == "battles":
            late = travels and not plans.flees(step)  # a flight breaks off the fight
        else:
            late = phase != "movement" and (travels or type(step) is m.Attack)
        if late and not (phase == "searches" and order.kind == "standing"):
            yield warning("too_late", phase, travels, order.kind == "standing")


def _earliest(roster: Roster, order: m.Meaning, condition: m.Condition) -> Phase:
    match condition:
        case m.AllOf(parts) | m.AnyOf(parts):
            phases = (_earliest(roster, order, part) for part in parts)
            return (max if isinstance(condition, m.AllOf) else min)(phases, key=_PHASES.index)
        case m.Happens("find"):
            return "searches"
        case m.Happens("fall", area=area):
            walled = not area or any(one.name in area.names for one in roster.view.citadels)
            return "falls" if walled else "movement"
        case m.Happens("battle"):
            return "battles"
        case m.Compare("losses" | "percent_lost", ">" | ">="):
            return "battles"
        case m.Happens("attack", None, None, m.Area(names)):
            return "battles" if any(c.name in names for c in roster.view.citadels) else "movement"
        case m.Happens("attack", _, m.Pick("own") as whom):
            attacked = roster.select(order.who if whom.itself else whom)
            return "battles" if {one.form for one in attacked} == {"armies"} else "movement"
    return "movement"
