"""Retreats: in a phase of their own, or as written in advance between two moves. Rules 1 and 30."""

from turnpost.games.diplomacy.judging.routes import distances
from turnpost.games.downfall.events import Event, Why
from turnpost.games.downfall.ids import (
    CIRITH_UNGOL,
    DEAD,
    ENTS,
    FANGORN,
    MINAS_TIRITH,
    PATHS,
    RANGERS,
)
from turnpost.games.downfall.order import FigureOrder, Ref
from turnpost.games.downfall.rules import losses, pieces, relations, ring, routes
from turnpost.games.downfall.rules.turn import Move, Turn
from turnpost.games.downfall.state import Figure


def open_to(moves: list[Move], unit: Figure) -> tuple[str, ...]:
    """Nothing secret bears on this, since everyone learns who must retreat."""
    world, state = moves[0].world, moves[0].state
    shut = {
        move.origins[attacker.id]
        for move in moves
        for advance in move.advances
        for attacker in advance.attackers
        if advance.to == unit.at
    }
    shut |= {at for move in moves for at in move.standoffs if not state.standing(at)}
    closed = (CIRITH_UNGOL,) if state.paths == "open" else (CIRITH_UNGOL, PATHS)
    return tuple(
        to
        for to in sorted(routes.steps(world, unit) - shut)
        if world.passes.get((unit.at, to)) not in closed
        and not routes.morgul_shut(state, unit, to)
        and all(relations.stack(state, unit, other) for other in state.standing(to))
    )


def announce(move: Move, before: dict[str, Ref]) -> None:
    for advance in move.advances:
        victors = tuple(before[unit.id] for unit in advance.attackers)
        for unit in advance.losers:
            if unit.dislodged and unit.id in move.state.figures:
                move.turn.tell(Event("dislodged", unit.ref, by=victors))


def split_stacks(first: Move) -> None:
    """Those who can no longer share a space are dislodged, as when the Ring ends a truce."""
    turn, state = first.turn, first.state

    def claim(unit: Figure) -> tuple[object, ...]:
        wearer = state.ring.worn and state.ring.holder == unit.id
        at_home = state.centres.get(unit.at) == unit.power
        return unit.id != DEAD, not wearer, unit.kind, not at_home, -unit.strength, unit.id

    staying: list[Figure] = []
    for unit in sorted(state.standing(), key=claim):
        there = [other for other in staying if other.at == unit.at]
        oath = unit.at == MINAS_TIRITH and any(other.id == DEAD for other in there)  # rule 33
        if oath or all(relations.stack(state, unit, other) for other in there):
            staying.append(unit)
        else:
            unit.dislodged = True
            ring.let_go(turn, unit, "ring-dropped")
            turn.tell(Event("crowded-out", unit.ref, unit.at))
    pieces.attach(first)


def between_moves(first: Move) -> None:
    turn, chosen = first.turn, {}
    for order in turn.given("retreat"):
        unit = turn.state.figures.get(order.who.id)
        if unit and unit.dislodged:
            ways_out = open_to([first], unit)
            if to := next((place for place in order.places if place in ways_out), ""):
                chosen[unit.id] = to
            else:
                turn.fail(order, Why("retreat-closed"))
    _withdraw(turn, chosen)


def prepare(moves: list[Move]) -> None:
    turn = moves[0].turn
    for unit in [unit for unit in turn.state.units() if unit.dislodged]:
        unit.retreats = open_to(moves, unit)
        if not unit.retreats:
            losses.destroy(turn, unit, "lost-cornered")


def play(turn: Turn) -> None:
    """The Ents need no order, and make for Fangorn."""
    figures, chosen = turn.state.figures, {}
    for order in turn.given("retreat"):
        unit = figures[order.who.id]
        chosen[unit.id] = next(place for place in order.places if place in unit.retreats)
    for unit in [unit for unit in turn.state.units() if unit.dislodged and unit.id not in chosen]:
        if unit.power == ENTS:
            far = distances(turn.world.land, [FANGORN])
            chosen[unit.id] = min(unit.retreats, key=far.__getitem__)
        else:
            turn.note(FigureOrder("disband", unit.ref))
            losses.destroy(turn, unit, "lost-unordered")
    _withdraw(turn, chosen)


def _withdraw(turn: Turn, chosen: dict[str, str]) -> None:
    state = turn.state
    going = [(state.figures[id], to) for id, to in sorted(chosen.items())]
    for unit, to in going:
        rivals = (other for other, there in going if there == to and other is not unit)
        blocked = any(not relations.stack(state, unit, other) for other in rivals)
        turn.note(
            FigureOrder("retreat", unit.ref, places=(to,)), Why("collided") if blocked else None
        )
        if blocked:
            losses.destroy(turn, unit, "lost-in-collision")
            continue
        for piece in state.pieces():
            if piece.follows == unit.id:
                pieces.go(turn, piece, to, overland=unit.kind == "army")
        for figure in filter(None, (unit, state.cargo(unit))):
            figure.at = to
        unit.dislodged, unit.retreats, unit.dispersed = False, (), unit.id == RANGERS
        if unit.dispersed:
            turn.tell(Event("rangers-dispersed"))
