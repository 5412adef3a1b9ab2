"""The Nazgûl against everyone else: stand-offs between pieces, and cut support. Rules 20 and 22."""

from turnpost.games.downfall.events import Event, Why
from turnpost.games.downfall.ids import BARAD_DUR, EAGLES, ELROND, GANDALF, LORDS, NAZGUL
from turnpost.games.downfall.rules import relations, ring
from turnpost.games.downfall.rules.turn import Move
from turnpost.games.downfall.state import Figure


def stand_off(move: Move) -> bool:
    """Cut supports and stand pieces off. True if Gandalf and Elrond are both making for him."""
    nazgul = move.state.figures.get(NAZGUL)
    if nazgul is None:
        return False
    enemies = [
        piece
        for piece in move.state.pieces()
        if piece.id not in (NAZGUL, EAGLES) and (not piece.captive or piece.id in move.freed)
    ]
    _cut(move, nazgul, enemies)
    lords = [piece for piece in enemies if piece.id in LORDS]
    bound = {lord.id: move.heading(lord) for lord in lords}
    goal = move.heading(nazgul)
    if goal != nazgul.at:
        guards = [lord for lord in lords if _guards(move, lord, goal, nazgul.at)]
        if not guards:
            return False
        move.failed[NAZGUL] = Why("nazgul-stood-off")
        move.shown |= {NAZGUL, *(lord.id for lord in guards)}
    united = bound.get(GANDALF) if bound.get(GANDALF) == bound.get(ELROND) else None
    for lord in lords:
        if bound[lord.id] in (goal, nazgul.at) and bound[lord.id] not in (lord.at, united):
            move.failed[lord.id] = Why("nazgul-in-way")
            move.cut.discard(lord.id)
            move.shown |= {NAZGUL, lord.id}
    return united == nazgul.at and (not move.earlier or GANDALF in move.orders)


def drive_off(move: Move) -> None:
    """If they have both reached him."""
    figures = move.state.figures
    nazgul = figures[NAZGUL]
    if not figures[GANDALF].at == figures[ELROND].at == nazgul.at:
        return
    move.shown |= {NAZGUL, GANDALF, ELROND}
    move.struck.add(NAZGUL)
    move.turn.tell(Event("nazgul-driven-off", at=nazgul.at))
    ring.let_go(move.turn, nazgul, "ring-falls-from-nazgul")
    move.failed.setdefault(NAZGUL, Why("nazgul-driven-off"))
    nazgul.at, nazgul.follows = BARAD_DUR, ""


def _guards(move: Move, lord: Figure, goal: str, origin: str) -> bool:
    """A lord who goes with a unit may be turned back with it, and so guards both spaces."""
    order, bound = move.orders.get(lord.id), move.heading(lord)
    escorts = bool(order and order.verb in ("support", "follow"))
    return bound == goal or (lord.at == goal and (escorts or bound == origin))


def _cut(move: Move, nazgul: Figure, enemies: list[Figure]) -> None:
    goal = move.making_for(nazgul)
    for figure, _ in move.live("support"):
        if figure is nazgul:
            cutters = [piece for piece in enemies if move.making_for(piece) == nazgul.at]
        elif figure.kind == "piece":
            cutters = [nazgul] if figure in enemies and figure.at == goal else []
        else:
            hostile = not relations.truce(move.state, nazgul.power, figure.power)
            cutters = [nazgul] if hostile and figure.at == goal != nazgul.at else []
        if cutters:
            move.failed[figure.id] = Why("cut")
            move.cut.add(figure.id)
            move.shown |= {figure.id, *(piece.id for piece in cutters)}
