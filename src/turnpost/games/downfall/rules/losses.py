"""Deaths and what follows from them, and the triple army's kill. Rules 7, 34 and 42."""

from turnpost.games.downfall.cast import ARAGORN, DARK_HOST, DEAD, NAMES, SAURON
from turnpost.games.downfall.realm import be
from turnpost.games.downfall.rules import pieces, ring, ties
from turnpost.games.downfall.rules.turn import Move, Turn
from turnpost.games.downfall.state import Figure


def destroy(turn: Turn, figure: Figure, how: str) -> None:
    realm, state = turn.realm, turn.state
    if figure.id not in state.figures:
        return
    where = (
        f" in {realm.place(figure.at)}"
        if realm.place(figure.at) not in realm.name(figure.ref)
        else ""
    )
    fate = "slain" if figure.kind == "piece" else "destroyed"
    turn.tell(f"{realm.title(figure.ref)} {be(figure.ref)} {fate}{where} {how}.")
    if cargo := state.cargo(figure):
        destroy(turn, cargo, "with the fleet that carried it")
    remove(turn, figure)


def remove(turn: Turn, figure: Figure) -> None:
    state = turn.state
    ring.let_go(turn, figure, "falls")
    del state.figures[figure.id]
    pieces.wash_ashore(turn, figure.id)
    for piece in state.pieces():
        piece.follows = "" if piece.follows == figure.id else piece.follows
    if figure.kind == "piece":
        state.fallen.append(figure.id)
    if figure.id == DEAD:
        state.dead_moves = 0
    if figure.id == ARAGORN and not state.crowned and DEAD in state.figures:
        destroy(turn, state.figures[DEAD], "with the heir who summoned them")
    if figure.id == DARK_HOST:
        for army in state.units():
            army.strength = 1 if army.power == SAURON else army.strength
        turn.tell("Sauron's great host is no more, and his double armies become single.")
        ring.disorder(turn, SAURON)


def slay(move: Move) -> None:
    turn, state = move.turn, move.state
    for advance in move.advances:
        for army in advance.attackers:
            if not (army.slays and move.orders[army.id].slay):
                continue
            caught = [one for one in move.caught(advance) if not ties.friendly(state, one, army)]
            victims = [one for one in (*advance.losers, *caught) if one.id in state.figures]
            army.slays = not victims
            for victim in victims:
                destroy(turn, victim, f"by {_slayer(turn, army)}")


def warn_slayers(turn: Turn) -> None:
    """A triple army that still has its kill is told of each piece that it meets."""
    realm = turn.realm
    for army in turn.state.standing() if turn.state.when.step == "move" else ():
        for piece in turn.state.pieces() if army.slays else ():
            if piece.at == army.at and piece.power != army.power:
                met = f"{realm.name(piece.ref)} {be(piece.ref)} met in {realm.place(army.at)}"
                turn.tell(f"{met} by {_slayer(turn, army)}.", army.power)


def _slayer(turn: Turn, army: Figure) -> str:
    return NAMES.get(army.id) or f"a triple army of {turn.realm.power(army.power)}"
