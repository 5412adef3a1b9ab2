"""How pieces travel: alone, with a unit, or out of prison. Rules 15, 18 and 21."""

from turnpost.games.downfall.events import Event, Why
from turnpost.games.downfall.ids import EAGLES, HARAD, NAZGUL
from turnpost.games.downfall.order import FigureOrder, Ref
from turnpost.games.downfall.rules import ring
from turnpost.games.downfall.rules.turn import Move, Turn
from turnpost.games.downfall.state import Figure


def keep_aboard(turn: Turn, orders: dict[str, FigureOrder]) -> None:
    """A piece at sea stays with the fleet unless it is ordered off."""
    for piece in turn.state.pieces():
        order, fleets = orders.get(piece.id), turn.state.standing(piece.at)
        if piece.at in turn.world.board.seas and fleets and (not order or order.verb == "hold"):
            orders[piece.id] = FigureOrder("follow", piece.ref, fleets[0].ref)


def travel(move: Move) -> None:
    """Once the units have moved."""
    for piece in move.state.pieces():
        order = move.orders.get(piece.id)
        if not order or piece.id == EAGLES or _stopped(move, piece):
            continue
        if order.verb in ("follow", "support"):
            _go_along(move, piece, order)
        elif order.verb in ("move", "fly"):
            if piece.captive and _jailers(move.turn, piece):
                move.failed[piece.id] = Why("imprisoned")
            else:
                overland = order.verb == "move" and _dry(move, piece.at, order.to)
                go(move.turn, piece, order.to, overland)


def attach(first: Move) -> None:
    """A piece will retreat with the unit that it has gone with, supported or sailed in."""
    state = first.state
    for piece in state.pieces():
        order, company = first.orders.get(piece.id), None
        if order and order.verb in ("follow", "support") and not _stopped(first, piece):
            flown = (piece.id, order.verb) == (NAZGUL, "support")
            company = None if flown else state.figures.get(order.other.id)
        if piece.at in first.world.board.seas and first.origins.get(piece.id) == piece.at:
            beaten = (unit for unit in state.units() if unit.dislodged and unit.at == piece.at)
            company = next(beaten, None)
        if company and company.at == piece.at:
            bearer = state.figures.get(company.aboard, company)
            piece.follows = bearer.id if bearer.dislodged else ""


def go(turn: Turn, piece: Figure, to: str, overland: bool) -> None:
    piece.follows = ""
    if to != piece.at and (piece.id != NAZGUL or to in turn.world.land):
        if not overland:
            ring.let_go(turn, piece, "ring-left-behind")
        piece.at, piece.captive = to, False


def _stopped(move: Move, piece: Figure) -> bool:
    return piece.id in move.failed and piece.id not in move.cut


def _dry(move: Move, start: str, end: str) -> bool:
    """Whether there is a way over land, for one who walks or for the Nazgûl."""
    near = move.world.board.army
    return start in near and (end in near[start] or not near[start].isdisjoint(near[end]))


def _go_along(move: Move, piece: Figure, order: FigureOrder) -> None:
    unit = move.state.figures.get(order.other.id)
    if unit is None or unit.id == EAGLES or (piece.id, order.verb) == (NAZGUL, "support"):
        return
    if order.verb == "follow":
        walks = unit.kind == "army" and not unit.aboard and move.origins[unit.id] == piece.at
        go(move.turn, piece, unit.at, walks and unit.at in move.world.land.get(piece.at, ()))
    elif not order.to or unit.at == order.to:
        go(move.turn, piece, unit.at, overland=True)
    if piece.id == NAZGUL and piece.at != unit.at:
        move.failed[NAZGUL] = Why("nazgul-on-water")


def imprison(turn: Turn) -> None:
    for piece in turn.state.pieces():
        jailers = _jailers(turn, piece)
        if jailers and not piece.captive:
            turn.tell(Event("imprisoned", piece.ref, piece.at, only=piece.power))
        if jailers:  # told every month, since a view lists no other player's piece
            turn.tell(Event("prisoner-held", Ref(piece.id), piece.at, only=jailers[0].power))
        piece.captive = bool(jailers)


def release(turn: Turn) -> None:
    """A jailer may also be removed between moves."""
    for piece in turn.state.pieces():
        piece.captive = piece.captive and bool(_jailers(turn, piece))


def _jailers(turn: Turn, piece: Figure) -> list[Figure]:
    """An army that has only come this month is not holding."""
    state = turn.state
    if piece.at not in turn.world.terrain.prisons or piece.power in (*state.shadow, HARAD):
        return []
    came = {order.who.id for order in turn.given("move") if order.to == piece.at}
    return [
        army
        for army in state.standing(piece.at)
        if army.kind == "army" and army.power in state.shadow and army.id not in came
    ]


def wash_ashore(turn: Turn, lost: str = "") -> None:
    """A piece outlives the fleet that it rode, and does not board the one that sank it."""
    world, state = turn.world, turn.state
    for piece in state.pieces():
        adrift = not any(unit.at == piece.at for unit in state.units())
        if piece.at in world.board.seas and (adrift or (lost and piece.follows == lost)):
            piece.at = min(world.water[piece.at] - world.board.seas, key=world.place)
            turn.tell(Event("washed-ashore", piece.ref, piece.at, only=piece.power))
