"""The Ring: dropping, finding, taking, wearing and destroying it. Rules 36 to 44."""

from msgspec.structs import replace

from turnpost.games.downfall import seats
from turnpost.games.downfall.cast import (
    DARK_HOST,
    EAGLES,
    ELVES,
    HARAD,
    NAZGUL,
    ORODRUIN,
    RANGER,
    SARUMAN,
    SAURON,
)
from turnpost.games.downfall.order import Order
from turnpost.games.downfall.rules import ties
from turnpost.games.downfall.rules.turn import Move, Turn
from turnpost.games.downfall.state import Ending, Figure, Sighting, State


def let_go(turn: Turn, figure: Figure, how: str) -> None:
    """If the figure has the Ring, it is left where the figure stands."""
    state, ring = turn.state, turn.state.ring
    if ring.holder != figure.id:
        return
    ring.at, ring.holder = figure.at, ""
    ring.party = tuple(
        piece.id
        for piece in state.pieces()
        if piece.at == figure.at and ties.friendly(state, piece, figure)
    )
    turn.tell(f"The Ring {how}, and lies in {turn.realm.place(ring.at)}.", figure.power)
    state.counsel[figure.power].sighting = Sighting(ring.at, state.when, carried=False)
    if ring.worn:
        turn.tell(f"The Ring is no longer worn by {turn.realm.power(figure.power)}.")
        take_off(state)
        disorder(turn, figure.power)


def take_off(state: State) -> None:
    state.ring.worn = False
    _hand_over_nazgul(state)


def disorder(turn: Turn, power: str) -> None:
    if power not in turn.state.disorder:
        turn.state.disorder.append(power)
        turn.tell(f"{turn.realm.power(power)} falls into civil disorder.")


def shake_loose(move: Move) -> None:
    state = move.state
    for advance in move.advances:
        hit = [
            piece
            for piece in (move.caught(advance) if advance.supporters else ())
            if not ties.friendly(state, piece, advance.attackers[0])
        ]
        for figure in (*advance.losers, *hit):
            if state.ring.holder == figure.id:
                let_go(move.turn, figure, "is knocked loose by the attack")
            move.struck.add(figure.id)


def discover(turn: Turn) -> None:
    """Each power that has a figure in its space learns where it is, and whether it is carried."""
    state, ring = turn.state, turn.state.ring
    if ring.holder:
        ring.at = state.figures[ring.holder].at
    here = Sighting(ring.at, state.when, bool(ring.holder))
    for figure in state.figures.values():
        counsel = state.counsel[figure.power]
        if figure.id != EAGLES and figure.at not in counsel.searched:
            counsel.searched.append(figure.at)
        if figure.at == ring.at:
            if _is_news(state, figure.power):
                finder, place = turn.realm.title(figure.ref), turn.realm.place(ring.at)
                turn.tell(f"THE RING is found in {place}, by {finder}.", figure.power)
            counsel.sighting = here
        elif counsel.sighting and counsel.sighting.at == figure.at:
            counsel.sighting = replace(counsel.sighting, gone=True)
    for counsel in state.counsel.values() if ring.worn else ():
        counsel.sighting = here


def use(turn: Turn, struck: set[str]) -> None:
    """The orders that take a whole month. They fail for a figure that has been `struck`."""
    state, seekers = turn.state, []
    for order in turn.given("take", "wear", "throw"):
        figure = state.figures.get(order.who.id)
        if why := _hindrance(state, figure, order, struck):
            turn.fail(order, why)
        elif figure and order.verb == "take":
            seekers.append((figure, order))
        elif figure:
            (_put_on if order.verb == "wear" else _destroy)(turn, figure)
    _take(turn, seekers)


def announce(turn: Turn, before: State) -> None:
    """What follows, for all to see, from the Ring's coming off or changing hands."""
    state = turn.state
    if state.lord == SAURON != before.lord:
        turn.tell("Sauron is Lord of the Ring again, and commands the Nazgûl.")
    if (player := seats.seat_of(state, HARAD)) != seats.seat_of(before, HARAD):
        turn.tell(f"The player of {turn.realm.power(player)} now plays Harad-Rhûn.")


def _is_news(state: State, power: str) -> bool:
    """Whether a power that sees the Ring now did not know that it was so."""
    ring, seen = state.ring, state.counsel[power].sighting
    if ring.worn or (ring.holder and state.figures[ring.holder].power == power):
        return False
    return not seen or seen.gone or (seen.at, seen.carried) != (ring.at, bool(ring.holder))


def _hindrance(state: State, figure: Figure | None, order: Order, struck: set[str]) -> str:
    if figure is None or figure.id in struck:
        return "An attack comes first."
    if figure.aboard or figure.captive:
        return "It is aboard a fleet." if figure.aboard else "A prisoner cannot."
    if order.verb == "take":
        return ""
    if state.ring.holder != figure.id:
        return "It has the Ring no longer."
    if order.verb == "wear":
        return "The King's armies only carry it." if figure.power == RANGER else ""
    willing = figure.at == ORODRUIN and figure.power not in (*state.shadow, HARAD)
    return "" if willing else "It cannot bear to."


def _take(turn: Turn, seekers: list[tuple[Figure, Order]]) -> None:
    state, ring = turn.state, turn.state.ring
    there = [one for one, _ in seekers if one.at == ring.at and not ring.holder]
    first = [one for one in there if one.kind == "piece" and one.id not in ring.party] or there
    if len({seats.seat_of(state, one.power) for one in first}) == 1:
        ring.holder, ring.party = min(first, key=lambda one: (one.kind != "piece", one.id)).id, ()
    for one, order in seekers:
        if one.id == ring.holder:
            turn.tell(f"The Ring is picked up by {turn.realm.name(one.ref)}.", one.power)
        else:
            missed = (
                "Another hand is on the Ring." if one.at == ring.at else "The Ring is not there."
            )
            turn.fail(order, missed)


def _put_on(turn: Turn, army: Figure) -> None:
    state, power = turn.state, army.power
    turn.tell(f"{turn.realm.title(army.ref)} puts on the Ring.")
    if power == SAURON:
        state.ending = Ending("Sauron has put on the Ring.", (SAURON,), "Ring worn")
    else:
        if not state.wearers:
            for unit in state.units():
                if unit.power == SAURON:
                    unit.strength = min(unit.strength, 2 if unit.id == DARK_HOST else 1)
                    unit.slays = False
            turn.tell("Sauron's double armies become single, and his triple army double.")
        if power == SARUMAN:
            for unit in state.units():
                unit.strength = 2 if (unit.power, unit.kind) == (power, "army") else unit.strength
            turn.tell("All Saruman's armies become double.")
        turn.tell(f"{turn.realm.power(power)} is now Lord of the Ring, and commands the Nazgûl.")
    state.ring.worn = True
    state.wearers.append(power)
    _hand_over_nazgul(state)


def _destroy(turn: Turn, bearer: Figure) -> None:
    realm, state = turn.realm, turn.state
    turn.tell(f"The Ring is thrown into Orodruin by {realm.title(bearer.ref)}.")
    winners = tuple(dict.fromkeys((bearer.power, ELVES)))
    names = " and ".join(map(realm.power, winners))
    state.ending = Ending(f"The Ring is destroyed: victory for {names}.", winners, "Ring destroyed")


def _hand_over_nazgul(state: State) -> None:
    if wraith := state.figures.get(NAZGUL):
        wraith.power = state.lord
