"""Cards for armies, nations and citadels."""

from turnpost.games.ring import ratings
from turnpost.games.ring.rules import FELLOWSHIP
from turnpost.games.ring.turn.cards.casting import Casting
from turnpost.games.ring.turn.combat import sieges
from turnpost.games.ring.turn.forces import armies, nations


def muster(cast: Casting) -> str | None:
    card = cast.card
    came = armies.muster(cast.turn, cast.side, card.place, card.what[0], card.amount, card.horse)
    return None if came else f"{card.place} is lost or besieged"


def mobilize(cast: Casting) -> str | None:
    nation = cast.card.what[0]
    if nation in cast.turn.state.mobilized:
        return f"{nation} has already mobilized"
    return None if nations.mobilize(cast.turn, nation) else f"{nation} will not listen"


def bemuse(cast: Casting) -> str | None:
    state, nation = cast.turn.state, cast.card.what[0]
    if nation in state.mobilized or state.banished:
        return f"{nation} has already woken"
    state.bemused.append(nation)
    cast.felt_by(FELLOWSHIP, cast.card.text.split(". ")[0] + ".")
    return None


def valour(cast: Casting) -> None:
    for people in cast.card.what:
        cast.turn.spells.valour[cast.side, people] += cast.card.amount


def breach(cast: Casting) -> str | None:
    turn = cast.turn
    held = turn.state.citadels.get(cast.citadel)
    there = any(army.side == cast.side for army in turn.armies(min(cast.hexes)))
    if not held or not there or not held.besieged or held.holder == cast.side:
        return "you are not besieging it"
    breached = sieges.breach(turn, cast.citadel, cast.side, cast.card.amount)
    return None if breached else "its walls are down already"


def repair(cast: Casting) -> str | None:
    held = cast.turn.state.citadels.get(cast.citadel)
    if not held or held.holder != cast.side:
        return "you do not hold it"
    whole = cast.turn.board.places[cast.citadel].citadel
    if held.defence == whole:
        return "its walls are whole"
    held.defence = whole
    return None


def quarrel(cast: Casting) -> None:
    """It is spent whether or not any Orcs are there, so that it cannot be used to look for them."""
    turn = cast.turn
    for army in turn.armies(min(cast.hexes)):
        if army.side != cast.side and ratings.primary(army.troops) in cast.card.what:
            lost = army.strength * cast.card.amount // 100
            if lost:
                cast.felt_by(army.side, f"army {army.name} lost {lost} to its own knives.")
            armies.lose(turn, [army], lost)
