"""Cards that change how fast anyone goes this turn, or how far anyone sees."""

from turnpost.games.ring.events import Event
from turnpost.games.ring.rules import SIDES
from turnpost.games.ring.state import captive
from turnpost.games.ring.turn.cards.casting import Casting
from turnpost.games.ring.turn.news import group


def haste(cast: Casting) -> None:
    for unit in cast.turn.party(cast.stack):
        cast.turn.spells.haste[unit.name] += cast.card.amount


def storm(cast: Casting) -> None:
    caught = [unit for unit in cast.turn.units() if unit.hex in cast.hexes]
    for unit in caught:
        cast.turn.spells.haste[unit.name] -= cast.card.amount
    for side in SIDES:
        if slowed := [unit for unit in caught if unit.side == side and not captive(unit)]:
            cast.felt_by(side, Event("slowed", who=group(cast.turn, side, slowed)))


def fog(cast: Casting) -> None:
    cast.turn.spells.fog |= cast.hexes


def ground(cast: Casting) -> None:
    cast.turn.spells.grounded = True
