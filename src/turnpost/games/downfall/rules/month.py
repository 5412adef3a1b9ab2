"""A month of moves, in the order in which things happen."""

from turnpost.games.downfall.events import Result
from turnpost.games.downfall.ids import EAGLES
from turnpost.games.downfall.order import ACTIONS, FigureOrder, Ref
from turnpost.games.downfall.rules import (
    balrog,
    battle,
    elven_refuge,
    fleets,
    gandalf,
    losses,
    nazgul,
    pieces,
    ranger,
    rehearsal,
    retreats,
    ring,
    routes,
    second_move,
    supports,
    victory,
)
from turnpost.games.downfall.rules.turn import Move, Turn


def play(turn: Turn) -> None:
    state = turn.state
    twice = {figure.id for figure in state.figures.values() if second_move.moves_twice(figure)}
    orders = {order.who.id: order for order in turn.orders if order.verb in ACTIONS}
    for unit in state.units():
        orders.setdefault(unit.id, FigureOrder("hold", unit.ref))
    for piece in state.pieces():
        piece.follows = ""
    _declare(turn)
    elven_refuge.overrule(turn, orders)
    pieces.keep_aboard(turn, orders)
    gandalf.call(turn, orders)
    ashore = fleets.load(turn)

    first = Move(turn, orders, failed=ashore)
    _move(first)
    retreats.between_moves(first)
    moves = [first]
    if again := second_move.second_orders(first, twice):
        moves.append(Move(turn, again, earlier=first))
        second_move.forbid_chasing(*moves)
        _move(moves[1])

    ring.use(turn, {id for move in moves for id in move.struck})
    fleets.sink_unlawful(turn)
    ranger.count_the_year(turn)
    retreats.split_stacks(first)
    retreats.prepare(moves)


def after_any_move(turn: Turn) -> None:
    """The rules that apply whenever figures have changed places."""
    pieces.wash_ashore(turn)
    pieces.release(turn)
    ring.discover(turn)
    losses.warn_slayers(turn)
    gandalf.give_horse(turn)
    balrog.strike(turn)
    ranger.crown(turn)


def _declare(turn: Turn) -> None:
    """The orders that take effect before anything moves."""
    state = turn.state
    # A dropped Ring can give Harad-Rhûn to another player, who must not be taken to have conceded.
    for order in sorted(turn.orders, key=lambda order: order.verb == "drop"):
        secrets = state.secrets[order.who.power]
        match order.verb:
            case "allow" | "forbid":
                others = [leave for leave in secrets.allows if leave not in order.names]
                secrets.allows = sorted([*others, *order.names * (order.verb == "allow")])
            case "oppose":
                secrets.foes = order.names
            case "concede" | "persist":
                victory.concede(state, order.who.power, order.verb == "concede")
            case "neutralise" | "restore":
                secrets.pending.append(order)
            case "wake":
                state.balrog = "awake"
            case "appeal":
                state.ents.appeals.append(order.who.id)
            case "drop":
                ring.let_go(turn, state.figures[order.who.id], "ring-put-down")
        if order.verb not in ACTIONS and order.verb not in ("load", "retreat"):
            turn.note(order, public=False)


def _move(move: Move) -> None:
    turn, state = move.turn, move.state
    while _rehearse(move):
        continue
    cornered = _prepare(move)
    summoned = ranger.summons(move)
    before = {figure.id: figure.ref for figure in state.figures.values()}

    battle.fight(move)
    pieces.travel(move)
    if cornered:
        nazgul.drive_off(move)
    state.figures.pop(EAGLES, None)
    ring.knock_loose(move)
    losses.slay(move)
    fleets.capture(move)
    retreats.announce(move, before)
    pieces.attach(move.earlier or move)
    ranger.gather_or_disperse(move)
    ranger.walk_the_paths(move, summoned)
    after_any_move(turn)
    pieces.imprison(turn)
    ranger.release_the_dead(move)
    _record(move, before)


def _prepare(move: Move) -> bool:
    """All that is settled before the fighting. True if Gandalf and Elrond corner the Nazgûl."""
    fleets.begin_landings(move)
    routes.obstruct(move)
    fleets.stop_landings(move)
    supports.void(move)
    return nazgul.stand_off(move)


def _rehearse(move: Move) -> bool:
    """Try the move on a copy. True if that corrected it."""
    trial = move.rehearsal()
    _prepare(trial)
    intended = {piece.id: trial.heading(piece) for piece in trial.state.pieces()}
    battle.fight(trial)
    pieces.travel(trial)
    return rehearsal.correct(move, trial, intended)


def _record(move: Move, before: dict[str, Ref]) -> None:
    """A piece's order is seen if it has fought or died."""
    for id, who in before.items():
        hidden = who.kind == "piece" and id not in move.shown and id in move.state.figures
        if id in move.orders or (who.kind == "piece" and not hidden):
            order, why = move.orders.get(id, FigureOrder("hold", who)), move.failed.get(id)
            result = Result(order, why, not hidden, move.earlier is not None, id in move.barred)
            move.state.log[-1].results.append(result)
