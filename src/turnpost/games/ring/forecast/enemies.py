"""What a side knows of the enemy's armies in a hex."""

from typing import NamedTuple

from turnpost.games.ring.hexes import Hex, distance
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.view import Citadel, Sighting

COUNTLESS = 10_000  # the most that an army of the largest size is taken to be


class Span(NamedTuple):
    least: int
    most: int


def sightings(roster: Roster, hex: Hex) -> list[Sighting]:
    """The armies in sight there, or else those last seen there."""
    view = roster.view
    now = [one for one in view.sightings if one.hex == hex and one.form == "armies"]
    before = [one for one in view.earlier if one.hex == hex and one.form == "armies"]
    if now or not before or not unseen_at_most(roster, hex):
        return now
    return [one for one in before if one.turn == max(other.turn for other in before)]


def citadel(roster: Roster, hex: Hex) -> Citadel | None:
    held = roster.citadels.get(hex)
    return held if held and held.holder != roster.view.side else None


def may_be_at(roster: Roster, hex: Hex) -> bool:
    return bool(sightings(roster, hex) or (citadel(roster, hex) and unseen_at_most(roster, hex)))


def unseen_at_most(roster: Roster, hex: Hex) -> int:
    """The strongest army that could stand there without being seen."""
    away = min((distance(one, hex) for one in roster.lookouts), default=COUNTLESS)
    seen = (size.least - 1 for size in roster.rules.tables.sizes if size.radius >= away)
    return min(seen, default=COUNTLESS)


def span(roster: Roster, seen: Sighting) -> Span:
    if seen.count:
        return Span(seen.count, seen.count)
    sizes = roster.rules.tables.sizes
    least = next((size.least for size in sizes if size.name == seen.size), 1)
    return Span(least, min((s.least - 1 for s in sizes if s.least > least), default=COUNTLESS))


def first_garrison(roster: Roster, held: Citadel) -> Span | None:
    """The opening position is in the rulebook, so every side knows it."""
    levies = (one for one in roster.rules.forces.armies if one.place == held.name)
    strength = sum(one.strength for one in levies if one.side == held.holder)
    return Span(strength, strength) if strength else None
