"""Deaths and what follows from them, and the triple army's kill. Rules 7, 34 and 42."""

from turnpost.games.downfall.events import Event, EventKind
from turnpost.games.downfall.ids import ARAGORN, DEAD, GREAT_ARMY, SAURON
from turnpost.games.downfall.order import Ref
from turnpost.games.downfall.rules import pieces, relations, ring
from turnpost.games.downfall.rules.turn import Move, Turn
from turnpost.games.downfall.state import Figure


def destroy(turn: Turn, figure: Figure, how: EventKind, *by: Ref) -> None:
    if figure.id in turn.state.figures:
        turn.tell(Event(how, figure.ref, figure.at, by=by))
        remove(turn, figure)


def remove(turn: Turn, figure: Figure) -> None:
    state = turn.state
    if cargo := state.cargo(figure):
        destroy(turn, cargo, "lost-with-fleet")
    ring.let_go(turn, figure, "ring-falls")
    del state.figures[figure.id]
    pieces.wash_ashore(turn, figure.id)
    for piece in state.pieces():
        piece.follows = "" if piece.follows == figure.id else piece.follows
    if figure.kind == "piece":
        state.fallen.append(figure.id)
    if figure.id == DEAD:
        state.dead_moves = 0
    if figure.id == ARAGORN and not state.crowned and DEAD in state.figures:
        destroy(turn, state.figures[DEAD], "lost-with-aragorn")
    if figure.id == GREAT_ARMY:
        for army in state.units():
            army.strength = 1 if army.power == SAURON else army.strength
        turn.tell(Event("great-army-lost"))
        ring.disorder(turn, SAURON)


def slay(move: Move) -> None:
    turn, state = move.turn, move.state
    for advance in move.advances:
        for army in advance.attackers:
            if not (army.slays and move.orders[army.id].slay):
                continue
            caught = [
                one for one in move.caught(advance) if not relations.friendly(state, one, army)
            ]
            victims = [one for one in (*advance.losers, *caught) if one.id in state.figures]
            army.slays = not victims
            for victim in victims:
                destroy(turn, victim, "killed", army.ref)


def warn_slayers(turn: Turn) -> None:
    """A triple army that still has its kill is told of each piece that it meets."""
    for army in turn.state.standing() if turn.state.when.step == "move" else ():
        for piece in turn.state.pieces() if army.slays else ():
            if piece.at == army.at and piece.power != army.power:
                met = Event("piece-met", Ref(piece.id), army.at, by=(army.ref,), only=army.power)
                turn.tell(met)
