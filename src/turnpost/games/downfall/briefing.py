"""The secrets in a report: one seat's, or for the gamesmaster all of them."""

from collections.abc import Iterator, Sequence

from turnpost.games.downfall import prose, seats
from turnpost.games.downfall.cast import (
    ARAGORN,
    ELVES,
    GANDALF,
    GONDOR,
    NAMES,
    POWERS,
    RANGER,
    ROHAN,
)
from turnpost.games.downfall.realm import Realm
from turnpost.games.downfall.state import Figure, State
from turnpost.text import capital, listed


def secrets(realm: Realm, state: State, powers: Sequence[str]) -> Iterator[str]:
    if len(powers) > 1:
        yield f"You play {listed(map(realm.power, powers))}."
    for power in (power for power in powers if power in state.disorder):
        yield f"{capital(realm.power(power))} is in civil disorder, and gives no more orders."
    if powers == (GONDOR,) and state.crowned:
        yield "The Ranger has taken over Gondor, and you now look on."
    yield from (_piece(realm, state, piece) for piece in state.pieces())
    yield _ring(realm, state, powers)
    if state.ents.awake:
        yield "The Ents have answered your appeal, and the gamesmaster moves them."
    for power in powers:
        yield from _counsel(realm, state, power)


def truth(realm: Realm, state: State) -> Iterator[str]:
    yield from (_piece(realm, state, piece) for piece in state.pieces())
    yield _ring(realm, state, ())
    for power in POWERS:
        yield from _counsel(realm, state, power)
    if not state.ents.awake:
        yield "The Ents sleep where they stand."


def _piece(realm: Realm, state: State, piece: Figure) -> str:
    if state.when.step == "start" and piece.id in (GANDALF, ARAGORN):
        return f"{NAMES[piece.id]}: not yet placed."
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
    return f"You last saw the Ring in {prose.month(seen.when)}, {where}.{since}"


def _counsel(realm: Realm, state: State, power: str) -> Iterator[str]:
    counsel = state.counsel[power]
    if power == ELVES:
        yield f"Galadriel opposes {listed(map(realm.power, counsel.foes)) or 'nobody'}."
        if seats.seat_of(state, ELVES) == ELVES:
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
