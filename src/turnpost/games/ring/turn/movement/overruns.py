"""A moving army destroys a much weaker one in its way (8.2.1)."""

from turnpost.games.ring.events import Event
from turnpost.games.ring.turn import hostility
from turnpost.games.ring.turn.forces import armies, nations
from turnpost.games.ring.turn.hostility import stacks, strength
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.news import announce, witness
from turnpost.games.ring.turn.tasks import Job


def settle(turn: Turn, arrivals: list[Job]) -> None:
    """`arrivals` have entered a hex, or been met halfway by an enemy who has entered theirs."""
    arrived = {unit for job in arrivals for unit in job.units}
    for hex, side in sorted({(job.hex, job.side) for job in arrivals}):
        ours = [a for a in stacks(turn, hex).get(side, []) if a.mode in ("march", "pursue")]
        ours = [army for army in ours if army.moved or army in arrived]
        for theirs in stacks(turn, hex).values():
            riders = [army for army in ours if hostility.targets(turn, army, theirs)]
            crushing = strength(riders) >= turn.rules.tables.overrun * strength(theirs)
            if theirs[0].side != side and crushing and not turn.sheltered(theirs[0]):
                announce(turn, Event("overran", number=strength(theirs)), riders, theirs)
                witness(turn, "attack", riders, theirs)
                witness(turn, "kill", riders, theirs)
                hostility.engage(turn, riders, theirs)
                nations.mobilize_attacked(turn, theirs)
                armies.lose(turn, theirs, strength(theirs))
