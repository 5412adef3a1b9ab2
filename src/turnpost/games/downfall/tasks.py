"""The part of a report that says what its reader can do now, in the words to do it with."""

from collections.abc import Iterator, Sequence

from turnpost.games.downfall import course, prose, seats
from turnpost.games.downfall.cast import (
    CIRITH_UNGOL,
    ELROND,
    ELVES,
    ENTS,
    FANGORN,
    FORNOST,
    HARAD,
    NAMES,
    ORODRUIN,
    PELARGIR,
    RANGER,
    RANGERS,
    ROHAN,
    SARUMAN,
    SAURON,
)
from turnpost.games.downfall.order import Order, Verb
from turnpost.games.downfall.orders import legality
from turnpost.games.downfall.realm import Realm, be
from turnpost.games.downfall.rules import gandalf, refuge, supply, swift, ways
from turnpost.games.downfall.state import Figure, State
from turnpost.text import capital, counted, listed


def of_seat(realm: Realm, state: State, powers: Sequence[str]) -> dict[str, list[str]]:
    """By power, if it plays several."""
    return {
        capital(realm.power(power)) * (len(powers) > 1): [*_of_power(realm, state, power)]
        for power in powers
        if course.owes(realm, state, power)
    }


def of_gamesmaster(realm: Realm, state: State) -> Iterator[str]:
    ents = state.ents
    if ents.appeals:
        names = listed(NAMES[id] for id in dict.fromkeys(ents.appeals))
        yield f"The Ents have had an appeal from {names}. Its words come to you as press."
        yield 'To grant it, "RULE wake the Ents", and give them orders in the same letter.'
        yield 'To refuse it, "RULE rest the Ents". Either way, only its author is told.'
    if not ents.awake:
        return
    yield 'The Ents are awake. Order their next moves, as in "RULE Treebeard - Isengard".'
    orders = [order for order in ents.orders if legality.stands(realm, state, order)]
    yield from (f"Ordered: {prose.notation(realm, order)}" for order in orders)
    for ent in (unit for unit in state.units() if unit.power == ENTS):
        if ent.dislodged:
            yield f"{NAMES[ent.id]} is dislodged, and will retreat toward Fangorn by himself."
        elif all(order.who.id != ent.id for order in orders):
            yield f"With no order, and in {realm.place(ent.at)}: {_moves(realm, state, ent)}"
    yield '"RULE rest the Ents" ends it, and leaves them where they stand.'


def _of_power(realm: Realm, state: State, power: str) -> Iterator[str]:
    own = [figure for figure in state.figures.values() if figure.power == power]
    match state.when.step:
        case "start" if power == ELVES:
            yield 'Place Gandalf anywhere on land: "Gandalf starts in Rivendell" if you do not.'
        case "start":
            near = listed(sorted(map(realm.place, realm.land[FORNOST] | {FORNOST})), "or")
            yield f'Place Aragorn in {near}: "Aragorn starts in Fornost" if you do not.'
        case "retreat":
            for unit in (unit for unit in own if unit.dislodged):
                places = listed(map(realm.place, unit.retreats), "or")
                yield f"{capital(realm.name(unit.ref))} must retreat to {places}, or be disbanded."
        case "adjust":
            yield _adjustment(realm, state, power)
        case "move":
            yield from (_moves(realm, state, figure) for figure in own if not figure.aboard)
            for figure in own:
                yield from _with_the_ring(realm, state, figure)
                yield from _gifts(realm, state, figure)
            yield from _prerogatives(state, power)


def _adjustment(realm: Realm, state: State, power: str) -> str:
    due, name = supply.due(realm, state, power), capital(realm.power(power))
    if due > 0:
        sites = [realm.place(at) for at in supply.sites(realm, state, power)]
        may = f"{name} may build {counted(due, 'unit')} in {listed(sites, 'or')}"
        return f'{may}, as in "Build A {sites[0]}".'
    first = realm.name(supply.least_needed(realm, state, power)[0].ref)
    return f'{name} must remove {counted(-due, "unit")}, as in "Disband {first}".'


def _moves(realm: Realm, state: State, figure: Figure) -> str:
    name = capital(realm.name(figure.ref))
    if figure.dispersed:
        asks = "" if seats.seat_of(state, ELVES) == RANGER else ", with the Elven Lords' leave"
        return f'{name} cannot move until it has gathered{asks}: "Ranger Army gathers".'
    safety = refuge.ways_to_safety(realm, state, figure)
    marked = (_way(realm, state, figure, to) for to in safety or ways.steps(realm, figure))
    places = listed(sorted(marked), "or")
    if safety:
        return f"{name} must make for safety, by {places}."
    if figure.captive:
        chance = "only in a month when the jailer leaves or is dislodged"
        return f"{name} {be(figure.ref)} held, and can escape to {places} {chance}."
    return f"{name} can reach {places}{', and then move again' * swift.is_swift(figure)}."


def _way(realm: Realm, state: State, figure: Figure, to: str) -> str:
    """A space, and what may keep the figure out of it."""
    if ways.haunted(state, figure, to):
        return f"{realm.place(to)} (shut while it is empty)"
    if way := ways.guarded_pass(realm, state, figure, to):
        return f"{realm.place(to)} (only with {'the Ring' if way == CIRITH_UNGOL else 'Aragorn'})"
    return realm.place(to)


def _with_the_ring(realm: Realm, state: State, figure: Figure) -> Iterator[str]:
    ring = state.ring
    if figure.at != ring.at or figure.kind == "fleet" or figure.captive or figure.aboard:
        return
    if not ring.holder:
        yield f"The Ring can be taken: {_quoted(realm, figure, 'take')}."
    elif ring.holder == figure.id and not ring.worn:
        if figure.at == ORODRUIN and figure.power not in (*state.shadow, HARAD):
            yield f"The end is in reach: {_quoted(realm, figure, 'throw')}."
        wears = figure.kind == "army" and figure.power not in (ELVES, RANGER)
        if wears and legality.stands(realm, state, Order("wear", figure.ref)):
            yield f"The Ring can be worn: {_quoted(realm, figure, 'wear')}."
        else:
            drop = _quoted(realm, figure, "drop")
            yield f"To hand the Ring on, {drop}, and another in that space picks it up."


def _gifts(realm: Realm, state: State, figure: Figure) -> Iterator[str]:
    """The special orders that its place gives it."""
    if figure.kind == "piece" and figure.at == FANGORN and not state.ents.awake:
        appeal = _quoted(realm, figure, "appeal")
        yield f"The Ents may listen: {appeal}, with PRESS TO gm for the words."
    if figure.at == PELARGIR and figure.kind != "piece" and not figure.aboard:
        foreign = (u for u in state.standing() if u.kind == "fleet" and u.power != figure.power)
        if any(fleet.at in border for fleet in foreign for border in realm.vetoed):
            yield f"The Anduin can be closed to foreign fleets: {_quoted(realm, figure, 'veto')}."
    if figure.id == ELROND and any(figure.at in ford for ford in realm.fords):
        yield 'The rivers can be raised: "Elrond floods".'
    if state.cargo(figure) and (shores := sorted(legality.shores(realm, figure), key=realm.place)):
        places, landing = listed(map(realm.place, shores), "or"), shores[0]
        example = _quoted(realm, figure, "land", landing)
        yield f"The army aboard {realm.name(figure.ref)} can land in {places}, as in {example}."


def _prerogatives(state: State, power: str) -> Iterator[str]:
    allows, rangers = state.counsel[power].allows, state.figures.get(RANGERS)
    if power == ELVES and gandalf.may_call(state):
        yield 'The Eagles can be called: "Eagles attack Udûn", or "Gandalf flies to Edoras".'
    waiting = rangers and rangers.dispersed and "rangers" not in allows
    if power == ELVES == seats.seat_of(state, ELVES) and waiting:
        yield 'The Ranger Army cannot gather until you "Allow Rangers".'
    if power == ROHAN and "horse" not in allows:
        yield 'You may offer Gandalf a horse: "Allow horse".'
    if power == SARUMAN and state.balrog != "dead":
        yield 'You may "Wake the Balrog". It spares nothing in Moria.'
    if power == SAURON:
        yield 'You may shut one of passes 1 to 5, as in "Shut pass 4".'


def _quoted(realm: Realm, figure: Figure, verb: Verb, to: str = "") -> str:
    return f'"{prose.notation(realm, Order(verb, figure.ref, to=to))}"'
