"""Carrying, landing and capture. Rules 8, 10 and 36."""

from turnpost.games.downfall.events import Event, Why
from turnpost.games.downfall.ids import PIECES
from turnpost.games.downfall.order import FigureOrder
from turnpost.games.downfall.rules import losses, relations, ring, routes
from turnpost.games.downfall.rules.turn import Move, Turn
from turnpost.games.downfall.state import Figure


def load(turn: Turn) -> dict[str, Why]:
    """Take armies aboard, before anything moves. Gives the reason for each that stays ashore."""
    figures = turn.state.figures
    offers = {(order.who.id, order.other.id): order for order in turn.given("load")}
    consents = {(order.other.id, order.who.id) for order in turn.given("board")}
    unwilling = {order.who.id for order in turn.given("move", "support")}
    ashore = {}
    for pair in sorted(offers.keys() | consents, key=lambda pair: (pair not in offers, pair)):
        fleet, army = figures[pair[0]], figures[pair[1]]
        if army.power == fleet.power:  # one order is enough between a power's own units
            agreed = army.id not in unwilling
        else:
            agreed = pair in offers and pair in consents
        why = _hindrance(turn, fleet, army) if agreed else Why("not-agreed")
        if pair in offers:
            turn.note(offers[pair], why)
        if not why:
            ring.let_go(turn, army, "ring-left-ashore")
            army.aboard, army.at = fleet.id, fleet.at
        elif pair in consents:
            ashore[army.id] = why
    sink_unlawful(turn)
    return ashore


def _hindrance(turn: Turn, fleet: Figure, army: Figure) -> Why | None:
    if army.aboard or turn.state.cargo(fleet):
        return Why("fleet-full")
    worn = turn.state.ring.worn and turn.state.ring.holder == army.id
    return Why("ring-afloat") if worn else None


def sink_unlawful(turn: Turn) -> None:
    """Destroy each fleet that carries or stands with an army against rule 36."""
    state = turn.state
    for fleet in [unit for unit in state.units() if unit.kind == "fleet"]:
        cargo = state.cargo(fleet)
        company = [*([] if fleet.dislodged else state.standing(fleet.at)), *filter(None, [cargo])]
        if any(relations.kept_apart(state, fleet.power, other.power) for other in company):
            losses.destroy(turn, fleet, "lost-to-lord")


def begin_landings(move: Move) -> None:
    """A landing becomes a move of the army."""
    state = move.state
    for fleet, order in move.live("land"):
        army = state.cargo(fleet)
        if army is None:
            move.failed[fleet.id] = Why("no-cargo")
        elif order.to == fleet.at and not relations.stack(state, fleet, army):
            move.failed[fleet.id] = Why("cannot-stack")
        elif order.to != fleet.at and order.to not in routes.steps(move.world, army):
            move.failed[fleet.id] = Why("cannot-land")
        else:
            move.orders[army.id] = FigureOrder("move", army.ref, to=order.to, slay=order.slay)


def stop_landings(move: Move) -> None:
    """None is made from a fleet that is attacked."""
    state = move.state
    attacks = [(one, order.to) for one, order in move.live("move") if one.id not in PIECES]
    for fleet, _ in move.live("land"):
        army = state.cargo(fleet)
        hostile = (one for one, to in attacks if to == fleet.at and one is not army)
        if army and any(not relations.truce(state, one.power, fleet.power) for one in hostile):
            move.failed[fleet.id] = move.failed[army.id] = Why("fleet-attacked")


def capture(move: Move) -> None:
    """An army takes a fleet that it has beaten ashore."""
    turn, state = move.turn, move.state
    for advance in move.advances:
        captor = advance.attackers[0]
        afloat = any(unit.kind == "fleet" for unit in state.standing(advance.to))
        for fleet in advance.losers:
            beaten = fleet.kind == "fleet" and fleet.dislodged and fleet.id in state.figures
            if not beaten or afloat or captor.kind != "army":
                continue
            if army := state.cargo(fleet):
                army.aboard, army.dislodged = "", True
                turn.tell(Event("dislodged-from-fleet", army.ref))
            if relations.kept_apart(state, captor.power, fleet.power):
                losses.destroy(turn, fleet, "lost-uncapturable")
            else:
                turn.tell(Event("fleet-captured", fleet.ref, power=captor.power))
                fleet.power, fleet.dislodged = captor.power, False
