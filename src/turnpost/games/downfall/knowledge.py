"""What one seat knows, as a state with the secrets left out. Rules 19 and 40.

It is built up field by field, so a new secret stays hidden until it is listed here.
"""

from collections.abc import Container

from msgspec.structs import replace

from turnpost.games.contract import GM
from turnpost.games.downfall import game_flow, seats, tasks
from turnpost.games.downfall.events import Result
from turnpost.games.downfall.ids import ENTS, POWERS, RANGER, SARUMAN
from turnpost.games.downfall.order import FigureOrder
from turnpost.games.downfall.state import Ents, Record, Ring, State
from turnpost.games.downfall.view import View
from turnpost.games.downfall.world_map import WorldMap

SOMEONE = "someone"  # carries the Ring

_LOOKS_LIKE_HOLDING = ("hold", "take", "wear", "throw", "flood")


def view(world: WorldMap, whole: State, seat: str) -> View:
    """Once the game is over, everyone knows everything."""
    powers, everyone = seats.powers_of(whole, seat), (*POWERS, ENTS)
    state = whole if seat == GM else known_to(whole, everyone if whole.ending else powers)
    players = {power: seats.seat_of(state, power) for power in everyone}
    if seat == GM:
        to_do = {ENTS: [*tasks.of_ents(world, state)]} if state.ents.awake else {}
    else:
        owing = (power for power in powers if game_flow.owes(world, state, power))
        to_do = {power: [*tasks.of_power(world, state, power)] for power in owing}
    return View(seat, powers, world.names, state, players, {} if state.ending else to_do)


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
        secrets={power: own for power, own in state.secrets.items() if power in powers},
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
    results = [
        result if result.order.who.power in powers else _as_seen(result)
        for result in record.results
        if (result.public and not (result.second and result.barred))
        or result.order.who.power in powers
    ]
    events = [event for event in record.events if not event.only or event.only in powers]
    return Record(record.when, results, events)


def _as_seen(result: Result) -> Result:
    """Others see what a figure did, and not what it had in mind."""
    order = result.order
    if order.verb in _LOOKS_LIKE_HOLDING or result.barred:
        return Result(FigureOrder("hold", order.who), second=result.second)
    return replace(result, order=replace(order, slay=False, then="", otherwise=""))
