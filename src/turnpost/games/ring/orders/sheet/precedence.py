"""Which of several orders moves a force (8.5)."""

from collections.abc import Iterator, Sequence

from turnpost.games.ring.meaning import Meaning, Movement, Spotted
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.orders.sentences import warning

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


def warnings(roster: Roster, meanings: Sequence[Meaning | None]) -> list[list[str]]:
    """For each order, those that it gives way to, and the standing ones that give way to it."""
    winners = governing(roster, meanings)
    kept = roster.standing_after(list(filter(None, meanings)))

    def of(place: int, order: Meaning) -> Iterator[str]:
        bound = roster.bound(order.who)
        for winner in sorted({winners.get(name, place) for name in bound} - {place}):
            other, names = meanings[winner], [n for n in bound if winners.get(n) == winner]
            if other and (rank(other), winner) > (rank(order), place):
                yield warning("overridden", winner + 1, names)
        for standing in kept if order.kind != "standing" else ():
            names = [name for name in standing.forces if winners.get(name) == place]
            if names and may_yield(standing.meaning):
                yield warning("overrides", standing.label, names)

    return [
        list(of(place, order)) if order and not order.part and may_yield(order) else []
        for place, order in enumerate(meanings)
    ]
