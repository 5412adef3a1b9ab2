"""Cards that aid or hinder characters, and the Ring's journey."""

from turnpost.games.ring.board import journeys
from turnpost.games.ring.events import Event, Group, Why
from turnpost.games.ring.hexes import distance
from turnpost.games.ring.meaning import RING
from turnpost.games.ring.turn.cards.played import PlayedCard
from turnpost.games.ring.turn.forces import prisoners
from turnpost.games.ring.turn.news import tell


def item(played: PlayedCard) -> None:
    one = played.character
    one.items += played.card.what
    tell(played.turn, played.side, Event("equipped", one.hex, items=played.card.what), [one])


def heal(played: PlayedCard) -> Why | None:
    if not any(unit.wounds for unit in played.stack):
        return Why("nobody wounded")
    for unit in played.stack:
        unit.wounds = 0
    return None


def eagles(played: PlayedCard) -> Why | None:
    turn, one = played.turn, played.character
    hex = journeys.nearest(one.hex, played.hexes)
    if turn.clock.segment:
        return Why("eagles too late")
    if RING in one.items or turn.prisoners(one) or turn.stays(one):
        return Why("eagles refuse rider")
    far = distance(one.hex, hex) > played.card.amount
    if far or not turn.board.cost(hex) or hex in turn.board.regions["Mordor"]:
        return Why("eagles refuse goal")
    for other in turn.characters(one.hex):
        if other.follows == one.name:
            other.follows = ""
    one.hidden = False
    if hex != one.hex:
        turn.move([one], hex)
    if job := turn.orders.jobs.get(one.name):
        job.route = None
    return None


def slip(played: PlayedCard) -> None:
    prisoners.free(played.turn, [played.character], "escaped")


def cleanse(played: PlayedCard) -> Why | None:
    bearer = played.turn.state.bearer
    if not bearer or bearer.side != played.side or bearer.guard or not bearer.corruption:
        return Why("no corruption")
    bearer.corruption = max(0, bearer.corruption - played.card.amount)
    return None


def burden(played: PlayedCard) -> None:
    bearer = played.turn.state.bearer
    played.turn.effects.burden += played.card.amount
    if bearer and not bearer.guard:
        played.felt_by(bearer.side, Event("slowed", who=Group((bearer.name,))))


def tame(played: PlayedCard) -> None:
    played.turn.effects.tamers.add(played.side)
