"""Why a force does not fight an enemy in its hex, or fights him no longer."""

from collections.abc import Sequence

from turnpost.games.ring.events import Event, Why
from turnpost.games.ring.state import Army, Servant, Unit, captive
from turnpost.games.ring.turn import hostility
from turnpost.games.ring.turn.combat.retreats import remaining
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge import conditions
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.news import group, tell
from turnpost.games.ring.turn.tasks import Job


def tell_why_ceased(turn: Turn, ours: Sequence[Unit], theirs: Sequence[Unit]) -> None:
    """Both are still there, with rounds to spare. Each side learns only its own reason."""
    for units, foes in ((ours, theirs), (theirs, ours)):
        if not isinstance(units[0], Servant):
            side, why = units[0].side, _why_not_attacking(turn, units, foes)
            event = Event("fight ceased", units[0].hex, whom=group(turn, side, foes), why=why)
            tell(turn, side, event, units)


def _why_not_attacking(turn: Turn, units: Sequence[Unit], foes: Sequence[Unit]) -> Why:
    if not any(hostility.can_strike(turn, unit, foe) for unit in units for foe in foes):
        return Why("wearer")
    for unit in units:
        job, quarry = turn.job_of(unit), turn.fights.quarries.get(unit.name)
        if job and (why := held_back(turn, job)):
            return why
        if quarry and not remaining(turn, unit.hex, quarry):
            return Why("quarry beaten")
        if job and job.cause and quarry:
            knower = Knower(turn, job.side, job.names)
            if conditions.judge(knower, job.cause).true is False:
                return Why("proviso")
    return Why("not sent against")


def held_back(turn: Turn, job: Job) -> Why | None:
    """What kept it from those in its hex whom it was sent against."""
    first = job.units[0]
    foes = hostility.sent_against(turn, job, first, hostility.opponents(turn, first))
    if not foes:
        return None
    if why := hostility.restraint(turn, job, first):
        return why
    if not hostility.not_spared(turn, job, first, foes):
        released = all(hostility.has_safe_conduct(turn, job, foe) for foe in foes)
        return Why("released" if released else "forbidden")
    if isinstance(first, Army) or not (free := [foe for foe in foes if not captive(foe)]):
        return None
    exposed = [foe for foe in free if not turn.sheltered(foe)]
    if any(hostility.can_strike(turn, unit, foe) for unit in job.units for foe in exposed):
        return None
    return Why("wearer" if exposed else "sheltered")
