"""Cards that change how fast anyone goes this turn, or how far anyone sees."""

from turnpost.games.ring.events import Event
from turnpost.games.ring.rules import SIDES
from turnpost.games.ring.state import captive
from turnpost.games.ring.turn.cards.played import PlayedCard
from turnpost.games.ring.turn.news import group


def haste(played: PlayedCard) -> None:
    for unit in played.turn.party(played.stack):
        played.turn.effects.haste[unit.name] += played.card.amount


def storm(played: PlayedCard) -> None:
    caught = [unit for unit in played.turn.units() if unit.hex in played.hexes]
    for unit in caught:
        played.turn.effects.haste[unit.name] -= played.card.amount
    for side in SIDES:
        if slowed := [unit for unit in caught if unit.side == side and not captive(unit)]:
            played.felt_by(side, Event("slowed", who=group(played.turn, side, slowed)))


def fog(played: PlayedCard) -> None:
    played.turn.fog |= played.hexes


def ground(played: PlayedCard) -> None:
    played.turn.effects.grounded = True
