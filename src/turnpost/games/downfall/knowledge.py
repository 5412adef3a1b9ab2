"""What one seat knows, as a state with the secrets left out. Rules 19 and 40.

It is built up field by field, so a new secret stays hidden until it is listed here.
"""

from collections.abc import Container

from msgspec.structs import replace

from turnpost.games.contract import GM
from turnpost.games.downfall import course, seats, tasks
from turnpost.games.downfall.cast import ENTS, POWERS, RANGER, SARUMAN
from turnpost.games.downfall.events import Deed
from turnpost.games.downfall.order import Order
from turnpost.games.downfall.realm import Realm
from turnpost.games.downfall.state import Ents, Record, Ring, State
from turnpost.games.downfall.view import View

SOMEONE = "someone"  # carries the Ring

_LOOKS_LIKE_HOLDING = ("hold", "take", "wear", "throw", "flood")


def view(realm: Realm, whole: State, seat: str) -> View:
    """Once the game is over, everyone knows everything."""
    powers, everyone = seats.powers_of(whole, seat), (*POWERS, ENTS)
    state = whole if seat == GM else known_to(whole, everyone if whole.ending else powers)
    players = {power: seats.seat_of(state, power) for power in everyone}
    if seat == GM:
        to_do = {ENTS: [*tasks.of_ents(realm, state)]} if state.ents.awake else {}
    else:
        owing = (power for power in powers if course.owes(realm, state, power))
        to_do = {power: [*tasks.of_power(realm, state, power)] for power in owing}
    return View(seat, powers, realm.names, state, players, {} if state.ending else to_do)


def known_to(state: State, powers: Container[str]) -> State:
    figures = {
        id: figure
        for id, figure in sorted(state.figures.items())
        if figure.kind != "piece" or figure.power in powers
    }
    ring = Ring()
    if state.ring.worn or any(
        f.power in powers and f.at == state.ring.at for f in figures.values()
    ):
        holder = state.figures.get(state.ring.holder)
        named = not holder or state.ring.worn or holder.power in powers
        ring = Ring(state.ring.at, state.ring.holder if named else SOMEONE, state.ring.worn)
    return State(
        players=state.players,
        when=state.when,
        figures=figures,
        centres=state.centres,
        ring=ring,
        counsel={power: own for power, own in state.counsel.items() if power in powers},
        ents=Ents(awake=any(power in powers for power in state.ents.answered)),
        disorder=state.disorder,
        wearers=state.wearers,
        fallen=state.fallen,
        gandalf_returns=state.gandalf_returns,
        balrog="asleep" if state.balrog == "awake" and SARUMAN not in powers else state.balrog,
        paths="shut" if state.paths == "walked" and RANGER not in powers else state.paths,
        dead_moves=state.dead_moves,
        crowned=state.crowned,
        log=[_record(record, powers) for record in state.log],
        ending=state.ending,
    )


def _record(record: Record, powers: Container[str]) -> Record:
    deeds = [
        deed if deed.order.who.power in powers else _as_seen(deed)
        for deed in record.deeds
        if (deed.public and not (deed.second and deed.barred)) or deed.order.who.power in powers
    ]
    events = [event for event in record.events if not event.only or event.only in powers]
    return Record(record.when, deeds, events)


def _as_seen(deed: Deed) -> Deed:
    """Others see what a figure did, and not what it had in mind."""
    order = deed.order
    if order.verb in _LOOKS_LIKE_HOLDING or deed.barred:
        return Deed(Order("hold", order.who), second=deed.second)
    return replace(deed, order=replace(order, slay=False, then="", otherwise=""))
