"""Cards for armies, nations and citadels."""

from turnpost.games.ring import ratings
from turnpost.games.ring.events import Event, Why
from turnpost.games.ring.rules import FELLOWSHIP
from turnpost.games.ring.turn.cards.casting import Casting
from turnpost.games.ring.turn.combat import sieges
from turnpost.games.ring.turn.forces import armies, nations
from turnpost.games.ring.turn.news import group


def muster(cast: Casting) -> Why | None:
    card = cast.card
    came = armies.muster(cast.turn, cast.side, card.place, card.what[0], card.amount, card.horse)
    return None if came else Why("place lost", card.place)


def mobilize(cast: Casting) -> Why | None:
    nation = cast.card.what[0]
    if nation in cast.turn.state.mobilized:
        return Why("already mobilized", nation)
    return None if nations.mobilize(cast.turn, nation) else Why("nation bemused", nation)


def bemuse(cast: Casting) -> Why | None:
    state, nation = cast.turn.state, cast.card.what[0]
    if nation in state.mobilized or state.banished:
        return Why("nation awake", nation)
    state.bemused.append(nation)
    cast.felt_by(FELLOWSHIP, Event("bemused", name=nation))
    return None


def valour(cast: Casting) -> None:
    for people in cast.card.what:
        cast.turn.spells.valour[cast.side, people] += cast.card.amount


def breach(cast: Casting) -> Why | None:
    turn = cast.turn
    held = turn.state.citadels.get(cast.citadel)
    there = any(army.side == cast.side for army in turn.armies(min(cast.hexes)))
    if not held or not there or not held.besieged or held.holder == cast.side:
        return Why("not besieging")
    breached = sieges.breach(turn, cast.citadel, cast.side, cast.card.amount)
    return None if breached else Why("walls down")


def repair(cast: Casting) -> Why | None:
    held = cast.turn.state.citadels.get(cast.citadel)
    if not held or held.holder != cast.side:
        return Why("citadel not held")
    whole = cast.turn.board.places[cast.citadel].citadel
    if held.defence == whole:
        return Why("walls whole")
    held.defence = whole
    return None


def quarrel(cast: Casting) -> None:
    """It is spent whether or not any Orcs are there, so that it cannot be used to look for them."""
    turn = cast.turn
    for army in turn.armies(min(cast.hexes)):
        if army.side != cast.side and ratings.primary(army.troops) in cast.card.what:
            lost = army.strength * cast.card.amount // 100
            if lost:
                who = group(turn, army.side, [army])
                cast.felt_by(army.side, Event("quarrelled", who=who, number=lost))
            armies.lose(turn, [army], lost)
