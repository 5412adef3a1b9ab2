"""Which of several orders moves a force (8.5)."""

from collections.abc import Sequence

from turnpost.games.ring.meaning import Meaning, Movement, Spotted
from turnpost.games.ring.orders.roster import Roster

_RANKS = {"standing": 0, "conditional": 1, "standard": 2}


def rank(meaning: Meaning) -> int:
    return _RANKS.get(meaning.kind, 0)


def sets_out(meaning: Meaning) -> bool:
    """It moves its force whether or not a condition comes true."""
    return any(isinstance(step, Movement) for step in meaning.plan)


def may_yield(meaning: Meaning) -> bool:
    """A standing move on a sighting yields as any other does. One on a fight does not."""
    moving = (b for b in meaning.branches if any(isinstance(step, Movement) for step in b.plan))
    on_sight = any(isinstance(branch.condition, Spotted) for branch in moving)
    return sets_out(meaning) or (meaning.kind == "standing" and on_sight)


def governing(roster: Roster, meanings: Sequence[Meaning | None]) -> dict[str, int]:
    """For each force that is to move from the start, the place of its order on the sheet."""
    movers = [
        (rank(meaning), n, meaning)
        for n, meaning in enumerate(meanings)
        if meaning and not meaning.part and sets_out(meaning)
    ]
    movers.sort(key=lambda mover: mover[:2])
    return {name: n for _, n, meaning in movers for name in roster.bound(meaning.who)}


def moved(roster: Roster, governing: dict[str, int], place: int, meaning: Meaning) -> list[str]:
    """The forces that the order at this place on the sheet really moves."""
    bound = roster.bound(meaning.who)
    return bound if meaning.part else [name for name in bound if governing.get(name) == place]
