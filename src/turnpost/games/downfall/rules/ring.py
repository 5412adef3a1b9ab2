"""The Ring: dropping, finding, taking, wearing and destroying it. Rules 36 to 44."""

from msgspec.structs import replace

from turnpost.games.downfall import seats
from turnpost.games.downfall.events import Event, EventKind, Reason, Why
from turnpost.games.downfall.ids import (
    EAGLES,
    ELVES,
    GREAT_ARMY,
    HARAD,
    NAZGUL,
    ORODRUIN,
    RANGER,
    SARUMAN,
    SAURON,
)
from turnpost.games.downfall.order import FigureOrder
from turnpost.games.downfall.rules import relations
from turnpost.games.downfall.rules.turn import Move, Turn
from turnpost.games.downfall.state import Ending, Figure, Sighting, State


def let_go(turn: Turn, figure: Figure, how: EventKind) -> None:
    """If the figure has the Ring, it is left where the figure stands."""
    state, ring = turn.state, turn.state.ring
    if ring.holder != figure.id:
        return
    ring.at, ring.holder = figure.at, ""
    ring.party = tuple(
        piece.id
        for piece in state.pieces()
        if piece.at == figure.at and relations.friendly(state, piece, figure)
    )
    turn.tell(Event(how, at=ring.at, only=figure.power))
    state.secrets[figure.power].sighting = Sighting(ring.at, state.when, carried=False)
    if ring.worn:
        turn.tell(Event("ring-off", power=figure.power))
        take_off(state)
        disorder(turn, figure.power)


def take_off(state: State) -> None:
    state.ring.worn = False
    _hand_over_nazgul(state)


def disorder(turn: Turn, power: str) -> None:
    if power not in turn.state.disorder:
        turn.state.disorder.append(power)
        turn.tell(Event("disorder", power=power))


def knock_loose(move: Move) -> None:
    state = move.state
    for advance in move.advances:
        hit = [
            piece
            for piece in (move.caught(advance) if advance.supporters else ())
            if not relations.friendly(state, piece, advance.attackers[0])
        ]
        for figure in (*advance.losers, *hit):
            let_go(move.turn, figure, "ring-knocked-loose")
            move.struck.add(figure.id)


def discover(turn: Turn) -> None:
    """Each power that has a figure in its space learns where it is, and whether it is carried."""
    state, ring = turn.state, turn.state.ring
    if ring.holder:
        ring.at = state.figures[ring.holder].at
    here = Sighting(ring.at, state.when, bool(ring.holder))
    for figure in state.figures.values():
        secrets = state.secrets[figure.power]
        if figure.id != EAGLES and figure.at not in secrets.searched:
            secrets.searched.append(figure.at)
        if figure.at == ring.at:
            if _is_news(state, figure.power):
                turn.tell(Event("ring-found", figure.ref, ring.at, only=figure.power))
            secrets.sighting = here
        elif secrets.sighting and secrets.sighting.at == figure.at:
            secrets.sighting = replace(secrets.sighting, gone=True)
    for secrets in state.secrets.values() if ring.worn else ():
        secrets.sighting = here


def use(turn: Turn, struck: set[str]) -> None:
    """The orders that take a whole month. They fail for a figure that has been `struck`."""
    state, seekers = turn.state, []
    for order in turn.given("take", "wear", "throw"):
        figure = state.figures.get(order.who.id)
        if reason := _hindrance(state, figure, order, struck):
            turn.fail(order, Why(reason))
        elif figure and order.verb == "take":
            seekers.append((figure, order))
        elif figure:
            (_put_on if order.verb == "wear" else _destroy)(turn, figure)
    _take(turn, seekers)


def announce(turn: Turn, before: State) -> None:
    """What follows, for all to see, from the Ring's coming off or changing hands."""
    state = turn.state
    if state.lord == SAURON != before.lord:
        turn.tell(Event("sauron-lord-again"))
    if (player := seats.seat_of(state, HARAD)) != seats.seat_of(before, HARAD):
        turn.tell(Event("harad-passes", power=player))


def _is_news(state: State, power: str) -> bool:
    """Whether a power that sees the Ring now did not know that it was so."""
    ring, seen = state.ring, state.secrets[power].sighting
    if ring.worn or (ring.holder and state.figures[ring.holder].power == power):
        return False
    return not seen or seen.gone or (seen.at, seen.carried) != (ring.at, bool(ring.holder))


def _hindrance(
    state: State, figure: Figure | None, order: FigureOrder, struck: set[str]
) -> Reason | None:
    if figure is None or figure.id in struck:
        return "attacked"
    if figure.aboard or figure.captive:
        return "aboard" if figure.aboard else "prisoner"
    if order.verb == "take":
        return None
    if state.ring.holder != figure.id:
        return "ring-lost"
    if order.verb == "wear":
        return "cannot-wear" if figure.power == RANGER else None
    willing = figure.at == ORODRUIN and figure.power not in (*state.shadow, HARAD)
    return None if willing else "cannot-throw"


def _take(turn: Turn, seekers: list[tuple[Figure, FigureOrder]]) -> None:
    state, ring = turn.state, turn.state.ring
    there = [one for one, _ in seekers if one.at == ring.at and not ring.holder]
    first = [one for one in there if one.kind == "piece" and one.id not in ring.party] or there
    if len({seats.seat_of(state, one.power) for one in first}) == 1:
        ring.holder, ring.party = min(first, key=lambda one: (one.kind != "piece", one.id)).id, ()
    for one, order in seekers:
        if one.id == ring.holder:
            turn.tell(Event("ring-taken", one.ref, only=one.power))
        else:
            turn.fail(order, Why("ring-contested" if one.at == ring.at else "ring-absent"))


def _put_on(turn: Turn, army: Figure) -> None:
    state, power = turn.state, army.power
    turn.tell(Event("ring-worn", army.ref))
    if power == SAURON:
        state.ending = Ending((SAURON,), "Ring worn")
    else:
        if not state.wearers:
            for unit in state.units():
                if unit.power == SAURON:
                    unit.strength = min(unit.strength, 2 if unit.id == GREAT_ARMY else 1)
                    unit.slays = False
            turn.tell(Event("sauron-weakened"))
        if power == SARUMAN:
            for unit in state.units():
                unit.strength = 2 if (unit.power, unit.kind) == (power, "army") else unit.strength
            turn.tell(Event("saruman-strengthened"))
        turn.tell(Event("new-lord", power=power))
    state.ring.worn = True
    state.wearers.append(power)
    _hand_over_nazgul(state)


def _destroy(turn: Turn, bearer: Figure) -> None:
    turn.tell(Event("ring-destroyed", bearer.ref))
    turn.state.ending = Ending(tuple(dict.fromkeys((bearer.power, ELVES))), "Ring destroyed")


def _hand_over_nazgul(state: State) -> None:
    if nazgul := state.figures.get(NAZGUL):
        nazgul.power = state.lord
