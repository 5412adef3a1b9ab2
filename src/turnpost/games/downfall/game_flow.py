"""The calendar: the opening, who owes orders, and what follows each phase. Rules 1, 2 and 35."""

from msgspec import json
from msgspec.structs import replace

from turnpost.games import wording
from turnpost.games.contract import Phase
from turnpost.games.dice import Dice
from turnpost.games.downfall import seats
from turnpost.games.downfall.ids import (
    ELVES,
    ENTS,
    FORNOST,
    LAMEDON,
    POWERS,
    RANGER,
    RANGERS,
    SARUMAN,
)
from turnpost.games.downfall.order import FigureOrder
from turnpost.games.downfall.orders import legality
from turnpost.games.downfall.rules import balrog, gandalf, month, retreats, ring, supply, victory
from turnpost.games.downfall.rules.turn import Turn
from turnpost.games.downfall.state import Figure, Record, Secrets, State, When
from turnpost.games.downfall.world_map import WorldMap
from turnpost.resources import TEMPLATES


def opening(world: WorldMap, players: int, dice: Dice) -> State:
    board = world.board
    centres = {at: world.homes.get(at, "") for at in sorted(board.centres - {FORNOST, LAMEDON})}
    state = State(players, When(board.first_year, 2, "start"), {}, centres)
    state.secrets = {power: Secrets() for power in (*POWERS, ENTS)}
    for start in world.terrain.forces:
        if start.id:
            state.figures[start.id] = Figure(
                start.id, start.power, start.kind, start.at, start.strength, start.strength == 3
            )
        else:
            state.enlist(start.power, start.kind, start.at, start.strength)
    state.figures[RANGERS].dispersed = True
    filled = {figure.at for figure in state.figures.values()}
    state.ring.at = dice.choose("the Ring", world.terrain.west - world.terrain.wilds - filled)
    return state


def phase(world: WorldMap, state: State) -> Phase:
    name = state.when.name
    if end := state.ending:
        winners = tuple(dict.fromkeys(seats.seat_of(state, power) for power in end.powers))
        sentence = wording.macros(TEMPLATES / "downfall/news.txt").ending
        outcome = sentence(end.victory, map(world.power, end.powers), world.terrain.last_year)
        return Phase(name, (), outcome=outcome, winners=winners, victory=end.victory)
    owing = {seats.seat_of(state, power) for power in POWERS if owes(world, state, power)}
    in_order = tuple(seat for seat in POWERS if seat in owing)
    return Phase(name, in_order, short=state.when.step in ("retreat", "adjust"))


def owes(world: WorldMap, state: State, power: str) -> bool:
    """This rests on public facts alone: everyone knows which pieces live, and whose they are."""
    if power in state.disorder:
        return False
    match state.when.step:
        case "start":
            return power in (ELVES, RANGER)
        case "retreat":
            return any(unit.dislodged and unit.power == power for unit in state.units())
        case "adjust":
            return supply.due(world, state, power) != 0
    return state.survives(power) or (power == SARUMAN and state.balrog != "dead")


def advance(world: WorldMap, before: State, orders: list[FigureOrder]) -> State:
    state, step = before.copy(), before.when.step
    if phase(world, before).owing:  # a report has gone out
        state.log = []
    state.log.append(Record(state.when))
    if step == "move":
        orders = [*orders, *(o for o in state.ents.orders if legality.stands(world, state, o))]
        state.ents.orders = []
    turn = Turn(world, state, sorted(orders, key=json.encode))
    {"start": _start, "move": month.play, "retreat": retreats.play, "adjust": _adjust}[step](turn)
    month.after_any_move(turn)
    ring.announce(turn, before)
    if state.ending:
        return state
    if step == "start":
        state.when = replace(state.when, step="move")
    elif any(unit.dislodged for unit in state.units()):
        state.when = replace(state.when, step="retreat")
    else:
        _end_month(turn)
    return state


def _start(turn: Turn) -> None:
    for order in turn.given("start"):
        turn.state.figures[order.who.id].at = order.to
        turn.note(order, public=False)


def _adjust(turn: Turn) -> None:
    supply.adjust(turn)
    gandalf.come_back(turn)


def _end_month(turn: Turn) -> None:
    state, now = turn.state, turn.state.when
    balrog.sleep(turn)
    if now.month % 3 == 0:
        supply.capture(turn)
    supply.free_centres(turn)
    after = now.month % 12 + 1
    state.when = When(now.year + (after == 1), after, "adjust" if after % 3 == 1 else "move")
    state.ending = victory.ending(turn.world, state)
