"""Which figures an order means. It is only ever given what the writer knows."""

from collections.abc import Sequence

from msgspec.structs import replace

from turnpost.games.contract import GM
from turnpost.games.downfall import seats
from turnpost.games.downfall.ids import (
    BALROG,
    DARK,
    DEAD,
    EAGLES,
    ELVES,
    NAMES,
    NAZGUL,
    PIECES,
    RANGER,
    ROHAN,
    SARUMAN,
    SAURON,
)
from turnpost.games.downfall.order import FigureOrder, Ref
from turnpost.games.downfall.rules import supply
from turnpost.games.downfall.state import Figure, State
from turnpost.games.downfall.world_map import WorldMap
from turnpost.games.refusal import Refusal, need
from turnpost.text import listed

_SPEAKS_FOR = {"shut": SAURON, "horse": ROHAN, "rangers": ELVES}
_OFF_THE_BOARD = {EAGLES: ELVES, BALROG: SARUMAN}


def bind(
    world: WorldMap, state: State | None, powers: Sequence[str], order: FigureOrder
) -> FigureOrder:
    """With no game running, a unit is taken to be as it was named."""
    who = order.who
    if not (who.id or who.at):
        who = Ref(power=who.power or _speaker(state, powers, order))
    elif order.verb == "build":
        site = supply.first_owner(world, state, who.at) if state else ""
        inland = "army" if who.at not in world.water else None
        who = replace(who, power=site if site in powers else powers[0], kind=who.kind or inland)
    else:
        who = find(world, state, who, powers)
    if who.power not in powers:
        seat = seats.seat_of(state, who.power) if state else who.power
        player = "the gamesmaster" if seat == GM else world.power(seat)
        played = f" Its player is {player}." if seat != who.power else ""
        raise Refusal(f"That order is for {world.power(who.power)} to give.{played}")
    other = order.other
    if other.id or other.at:
        need(other.id not in PIECES, "Only a unit can be supported or gone with, and not a piece.")
        expected = {"load": "army", "land": "army", "board": "fleet"}.get(order.verb)
        other = find(world, state, replace(other, kind=other.kind or expected), but=who.id)
    return replace(order, who=who, other=other)


def find(
    world: WorldMap, state: State | None, said: Ref, own: Sequence[str] = (), but: str = ""
) -> Ref:
    """Where several units fit, one of the writer's `own` is meant."""
    if said.id in _OFF_THE_BOARD:
        return Ref(said.id, _OFF_THE_BOARD[said.id], "piece")
    if state is None:
        return _as_named(world, said, own)
    if said.id:
        figure = state.figures.get(said.id)
        if figure is None:
            raise Refusal(_missing(state, said.id))
        need(
            said.at in ("", figure.at), f"{NAMES[said.id]}: in {world.place(figure.at)}, not there."
        )
        return figure.ref
    there = [unit for unit in state.units() if unit.at == said.at and unit.id != but]
    alone = but in state.figures and state.figures[but].at == said.at
    need(there, f"There is no {'other unit' if alone else 'unit'} in {world.place(said.at)}.")
    fits = [unit for unit in there if _fits(unit, said)]
    need(
        fits,
        f"{world.place(said.at)} holds only {listed(world.names.title(u.ref) for u in there)}.",
    )
    fleeing = state.when.step == "retreat" and bool(own)

    def rank(unit: Figure) -> tuple[bool, ...]:
        return unit.power not in own, unit.dislodged != fleeing, bool(unit.aboard), unit.id in NAMES

    best = [unit for unit in fits if rank(unit) == min(map(rank, fits))]
    need(
        len(best) == 1,
        f"Say which is meant: {listed((world.names.title(u.ref) for u in best), 'or')}.",
    )
    return best[0].ref


def _fits(unit: Figure, said: Ref) -> bool:
    """An "A" may be an army of any strength."""
    named = said.kind in (None, unit.kind) and said.power in ("", unit.power)
    return named and said.strength in (0, unit.strength)


def _missing(state: State, id: str) -> str:
    if id == DEAD and state.dead_moves is None:
        return "The Dead sleep until Aragorn and the Ranger Army come by the Paths of the Dead."
    gone = id in state.fallen or id not in PIECES
    return f"You cannot order {NAMES[id]}, {'now out of play' if gone else 'who is not yours'}."


def _as_named(world: WorldMap, said: Ref, own: Sequence[str]) -> Ref:
    mine = own[0] if own else ""
    if not said.id:
        kind = said.kind or ("fleet" if said.at in world.board.seas else None)
        return replace(said, power=said.power or mine, kind=kind)
    owner = next((start.power for start in world.terrain.forces if start.id == said.id), RANGER)
    if said.id == NAZGUL and mine not in (ELVES, RANGER):  # any other may be Lord of the Ring
        owner = mine
    return Ref(said.id, owner, "piece" if said.id in PIECES else "army", said.at)


def _speaker(state: State | None, powers: Sequence[str], order: FigureOrder) -> str:
    if order.verb in ("concede", "persist"):
        foes = {*DARK, state.lord} - {*state.disorder} if state else {*DARK}
        return next((power for power in powers if power in foes), powers[0])
    return speaks_for(order) or powers[0]


def speaks_for(order: FigureOrder) -> str:
    """The only power that can give this order of its own, if there is one."""
    return _SPEAKS_FOR.get(order.names[0] if order.verb in ("allow", "forbid") else order.verb, "")
