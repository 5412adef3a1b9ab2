"""Cards for armies, nations and citadels."""

from turnpost.games.ring import ratings
from turnpost.games.ring.events import Event, Why
from turnpost.games.ring.rules import FELLOWSHIP
from turnpost.games.ring.turn.cards.played import PlayedCard
from turnpost.games.ring.turn.combat import sieges
from turnpost.games.ring.turn.forces import armies, nations
from turnpost.games.ring.turn.news import group


def muster(played: PlayedCard) -> Why | None:
    turn, card = played.turn, played.card
    came = armies.muster(turn, played.side, card.place, card.what[0], card.amount, card.horse)
    return None if came else Why("place lost", card.place)


def mobilize(played: PlayedCard) -> Why | None:
    nation = played.card.what[0]
    if nation in played.turn.state.mobilized:
        return Why("already mobilized", nation)
    return None if nations.mobilize(played.turn, nation) else Why("nation bemused", nation)


def bemuse(played: PlayedCard) -> Why | None:
    state, nation = played.turn.state, played.card.what[0]
    if nation in state.mobilized or state.banished:
        return Why("nation awake", nation)
    state.bemused.append(nation)
    played.felt_by(FELLOWSHIP, Event("bemused", name=nation))
    return None


def valour(played: PlayedCard) -> None:
    for people in played.card.what:
        played.turn.effects.valour[played.side, people] += played.card.amount


def breach(played: PlayedCard) -> Why | None:
    turn = played.turn
    held = turn.state.citadels.get(played.citadel)
    there = any(army.side == played.side for army in turn.armies(min(played.hexes)))
    if not held or not there or not held.besieged or held.holder == played.side:
        return Why("not besieging")
    breached = sieges.breach(turn, played.citadel, played.side, played.card.amount)
    return None if breached else Why("walls down")


def repair(played: PlayedCard) -> Why | None:
    held = played.turn.state.citadels.get(played.citadel)
    if not held or held.holder != played.side:
        return Why("citadel not held")
    whole = played.turn.board.places[played.citadel].citadel
    if held.defence == whole:
        return Why("walls whole")
    held.defence = whole
    return None


def quarrel(played: PlayedCard) -> None:
    """It is spent whether or not any Orcs are there, so that it cannot be used to look for them."""
    turn = played.turn
    for army in turn.armies(min(played.hexes)):
        if army.side != played.side and ratings.primary(army.troops) in played.card.what:
            lost = army.strength * played.card.amount // 100
            if lost:
                who = group(turn, army.side, [army])
                played.felt_by(army.side, Event("quarrelled", who=who, number=lost))
            armies.lose(turn, [army], lost)
