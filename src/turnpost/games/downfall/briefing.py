"""The parts of a report that are for one reader: its secrets, and what it can do now."""

from collections.abc import Iterator, Sequence

from turnpost.games.downfall import course, prose
from turnpost.games.downfall.cast import (
    ELVES,
    ENTS,
    FANGORN,
    FORNOST,
    GONDOR,
    HARAD,
    NAMES,
    ORODRUIN,
    POWERS,
    RANGER,
    ROHAN,
    SARUMAN,
    SAURON,
)
from turnpost.games.downfall.realm import Realm
from turnpost.games.downfall.rules import gandalf, refuge, supply, swift, ways
from turnpost.games.downfall.state import Figure, State
from turnpost.text import capital, counted, listed


def secrets(realm: Realm, state: State, powers: Sequence[str]) -> Iterator[str]:
    if len(powers) > 1:
        yield f"You play {listed(map(realm.power, powers))}."
    if powers == (GONDOR,) and state.crowned:
        yield "The Ranger has taken over Gondor, and you now look on."
    yield from (_piece(realm, piece) for piece in state.pieces())
    yield _ring(realm, state, powers)
    for power in powers:
        yield from _counsel(realm, state, power)


def truth(realm: Realm, state: State) -> Iterator[str]:
    yield from (_piece(realm, piece) for piece in state.pieces())
    yield _ring(realm, state, ())
    for power in POWERS:
        yield from _counsel(realm, state, power)
    ents = state.ents
    if ents.awake:
        yield 'The Ents are awake. Order their next moves, as in "RULE Treebeard - Isengard".'
        yield from (f"Ordered: {prose.notation(realm, order)}" for order in ents.orders)
    elif ents.appeals:
        names = listed(NAMES[id] for id in dict.fromkeys(ents.appeals))
        yield f'The Ents have had an appeal from {names}. If it moves you, "RULE wake the Ents".'


def _piece(realm: Realm, piece: Figure) -> str:
    marks = ", on horseback" * piece.mounted + ", a prisoner" * piece.captive
    return f"{capital(NAMES[piece.id])}: in {realm.place(piece.at)}{marks}."


def _ring(realm: Realm, state: State, powers: Sequence[str]) -> str:
    ring = state.ring
    if ring.at:
        holder = state.figures.get(ring.holder)
        bearer = realm.title(holder.ref) if holder else "another player's unit or piece"
        fate = f"{'worn' if ring.worn else 'carried'} by {bearer}" if ring.holder else "lying free"
        return f"THE RING is in {realm.place(ring.at)}, {fate}."
    sightings = [seen for power in powers if (seen := state.counsel[power].sighting)]
    if not sightings:
        return "You have not found the Ring."
    seen = max(sightings, key=lambda each: (each.when.year, each.when.month))
    how = "carried" if seen.carried else "lying"
    since = " It is there no longer." * seen.gone
    where = f"{how} in {realm.place(seen.at)}"
    return f"You last saw the Ring in {prose.date(seen.when)}, {where}.{since}"


def _counsel(realm: Realm, state: State, power: str) -> Iterator[str]:
    counsel = state.counsel[power]
    if power == ELVES:
        yield f"Galadriel opposes {listed(map(realm.power, counsel.foes)) or 'nobody'}."
        allowed = "allow" if "rangers" in counsel.allows else "do not allow"
        yield f"The Elven Lords {allowed} the Ranger Army to gather."
        if counsel.eagles_called:
            yield f"The Eagles were last called in {prose.date(counsel.eagles_called)}."
    if power == ROHAN:
        offers = "offers" if "horse" in counsel.allows else "does not offer"
        yield f"Rohan {offers} Gandalf a horse."
    if power == RANGER and state.paths == "walked":
        yield "Aragorn has opened the Paths of the Dead, though no other player knows it."
    if counsel.concedes:
        yield f"{capital(realm.power(power))} concedes."


def tasks(realm: Realm, state: State, powers: Sequence[str]) -> Iterator[str]:
    for power in (power for power in powers if power != ENTS and course.owes(realm, state, power)):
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
                    yield f"{capital(realm.name(unit.ref))} retreats to {places}, or is disbanded."
            case "adjust":
                yield _adjustment(realm, state, power)
            case "move":
                yield from (_choices(realm, state, figure) for figure in own if not figure.aboard)
                yield from _chances(realm, state, power, own)


def _adjustment(realm: Realm, state: State, power: str) -> str:
    due, name = supply.due(realm, state, power), capital(realm.power(power))
    if due > 0:
        sites = [realm.place(at) for at in supply.sites(realm, state, power)]
        may = f"{name} may build {counted(due, 'unit')} in {listed(sites, 'or')}"
        return f'{may}, as in "Build A {sites[0]}".'
    first = realm.name(supply.least_needed(realm, state, power)[0].ref)
    return f'{name} must remove {counted(-due, "unit")}, as in "Disband {first}".'


def _choices(realm: Realm, state: State, figure: Figure) -> str:
    name = capital(realm.name(figure.ref))
    if figure.dispersed:
        return f'{name} cannot move until it has gathered: "Ranger Army gathers".'
    safety = refuge.ways_to_safety(realm, state, figure)
    places = listed(sorted(map(realm.place, safety or ways.steps(realm, figure))), "or")
    if safety:
        return f"{name} must make for safety, by {places}."
    return f"{name} can reach {places}{', and then move again' * swift.is_swift(figure)}."


def _chances(realm: Realm, state: State, power: str, own: list[Figure]) -> Iterator[str]:
    """The special orders that could be given now."""
    ring = state.ring
    for figure in own:
        name = capital(realm.name(figure.ref))
        if (
            figure.at == ring.at
            and not ring.holder
            and figure.kind != "fleet"
            and not figure.captive
        ):
            yield f'The Ring can be taken: "{name} picks up the Ring".'
        if (
            ring.holder == figure.id
            and figure.at == ORODRUIN
            and power not in (*state.shadow, HARAD)
        ):
            yield f'The end is in reach: "{name} throws the Ring".'
        if figure.kind == "piece" and figure.at == FANGORN:
            yield f'The Ents may listen: "{name} appeals", with PRESS TO gm for the words.'
    if power == ELVES and gandalf.may_call(state):
        yield 'The Eagles can be called: "Eagles attack Udûn", or "Gandalf flies to Edoras".'
    if power == SARUMAN and state.balrog != "dead":
        yield 'You may "Wake the Balrog". It spares nothing in Moria.'
    if power == SAURON:
        yield 'You may shut one of passes 1 to 5, as in "Shut pass 4".'
