"""Cards that aid or hinder characters, and the Ring's journey."""

from turnpost.games.ring import prose
from turnpost.games.ring.board import journeys
from turnpost.games.ring.hexes import distance
from turnpost.games.ring.meaning import RING
from turnpost.games.ring.turn.cards.casting import Casting
from turnpost.games.ring.turn.forces import prisoners
from turnpost.games.ring.turn.news import tell


def item(cast: Casting) -> None:
    one = cast.character
    one.items += cast.card.what
    text = f"{prose.the(one.name)} now has {prose.listed(map(prose.the, cast.card.what))}."
    tell(cast.turn, cast.side, "card", text, one.hex)


def heal(cast: Casting) -> str | None:
    if not any(unit.wounds for unit in cast.stack):
        return "nobody there is wounded"
    for unit in cast.stack:
        unit.wounds = 0
    return None


def eagles(cast: Casting) -> str | None:
    turn, one = cast.turn, cast.character
    hex = journeys.nearest(one.hex, cast.hexes)
    if turn.segment:
        return "the eagles come only before movement"
    if RING in one.items or turn.prisoners(one) or turn.stays(one):
        return "the eagles will not carry that one"
    far = distance(one.hex, hex) > cast.card.amount
    if far or not turn.board.cost(hex) or hex in turn.board.regions["Mordor"]:
        return "the eagles will not fly there"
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
    prisoners.free(cast.turn, [cast.character], "{who} escaped at {where}.")


def cleanse(cast: Casting) -> str | None:
    bearer = cast.turn.state.bearer
    if not bearer or bearer.side != cast.side or bearer.guard or not bearer.corruption:
        return "you have no Ringbearer with any corruption"
    bearer.corruption = max(0, bearer.corruption - cast.card.amount)
    return None


def burden(cast: Casting) -> None:
    bearer = cast.turn.state.bearer
    cast.turn.spells.burden += cast.card.amount
    if bearer and not bearer.guard:
        cast.felt_by(bearer.side, f"it slowed {prose.the(bearer.name)}.")


def tame(cast: Casting) -> None:
    cast.turn.spells.tamers.add(cast.side)
