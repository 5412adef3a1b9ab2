"""Cards that aid or hinder characters, and the Ring's journey."""

from turnpost.games.ring.board import journeys
from turnpost.games.ring.events import Event, Group, Why
from turnpost.games.ring.hexes import distance
from turnpost.games.ring.meaning import RING
from turnpost.games.ring.turn.cards.casting import Casting
from turnpost.games.ring.turn.forces import prisoners
from turnpost.games.ring.turn.news import tell


def item(cast: Casting) -> None:
    one = cast.character
    one.items += cast.card.what
    tell(cast.turn, cast.side, Event("equipped", one.hex, items=cast.card.what), [one])


def heal(cast: Casting) -> Why | None:
    if not any(unit.wounds for unit in cast.stack):
        return Why("nobody wounded")
    for unit in cast.stack:
        unit.wounds = 0
    return None


def eagles(cast: Casting) -> Why | None:
    turn, one = cast.turn, cast.character
    hex = journeys.nearest(one.hex, cast.hexes)
    if turn.segment:
        return Why("eagles too late")
    if RING in one.items or turn.prisoners(one) or turn.stays(one):
        return Why("eagles refuse rider")
    far = distance(one.hex, hex) > cast.card.amount
    if far or not turn.board.cost(hex) or hex in turn.board.regions["Mordor"]:
        return Why("eagles refuse goal")
    for other in turn.characters(one.hex):
        if other.follows == one.name:
            other.follows = ""
    one.hidden = False
    if hex != one.hex:
        turn.move([one], hex)
    if job := turn.jobs.get(one.name):
        job.route = None
    return None


def slip(cast: Casting) -> None:
    prisoners.free(cast.turn, [cast.character], "escaped")


def cleanse(cast: Casting) -> Why | None:
    bearer = cast.turn.state.bearer
    if not bearer or bearer.side != cast.side or bearer.guard or not bearer.corruption:
        return Why("no corruption")
    bearer.corruption = max(0, bearer.corruption - cast.card.amount)
    return None


def burden(cast: Casting) -> None:
    bearer = cast.turn.state.bearer
    cast.turn.spells.burden += cast.card.amount
    if bearer and not bearer.guard:
        cast.felt_by(bearer.side, Event("slowed", who=Group((bearer.name,))))


def tame(cast: Casting) -> None:
    cast.turn.spells.tamers.add(cast.side)
