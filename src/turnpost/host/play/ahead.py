"""Orders for later phases: playing a short phase at once, and carrying the rest to the next turn.

They are kept beside a turn's sheets and never on them, so only their writer's letters show them.
"""

from typing import Any

from turnpost.games.contract import Order, Sheet
from turnpost.games.extras import Due
from turnpost.host import replay
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.store.records import Sequel, Turn


def play_on(live: LiveMatch, state: Any) -> Any:
    """Play each short phase that nobody need be asked about, as part of the same turn."""
    game, turn, seed = live.game, live.turn, live.match.seed
    while live.offered.play_on and (phase := game.phase(state)).short and phase.owing:
        dues = {seat: _due(live, turn, seat, state) for seat in turn.ahead}
        bots = [seat for seat in phase.owing if live.match.seats[seat].bot]
        if not all(seat in bots or (seat in dues and dues[seat].whole) for seat in phase.owing):
            break
        sheets = {
            seat: replay.bot_sheet(game, seed, turn, seat, game.view(state, seat))
            if seat in bots
            else dues[seat].sheet
            for seat in phase.owing
        }
        spent = {seat: due.account for seat, due in dues.items() if due.account}
        turn.sequels.append(Sequel(phase.name, sheets, bots, spent))
        state = replay.play_sequel(game, state, turn.sequels[-1], replay.dice_of(seed, turn))
    return state


def carry(live: LiveMatch, played: Turn, state: Any) -> None:
    """Enter in the turn that has just opened what was sent ahead for it, and keep the rest."""
    turn = live.turn
    for seat in played.ahead:
        due = _due(live, played, seat, state)
        if later := _without(_unspent(played, seat), due.account):
            turn.ahead[seat] = later
        if due.sheet.orders and not live.match.seats[seat].bot:
            turn.sheets[seat], turn.carried[seat] = due.sheet, due.whole
            if due.whole and turn.short:
                turn.ready.add(seat)


def account(live: LiveMatch, played: Turn, seat: str, state: Any) -> dict[str, object] | None:
    """What has become of a seat's orders ahead, for the report of the state that follows."""
    if seat not in played.ahead:
        return None
    due, phase = _due(live, played, seat, state), live.game.phase(state)
    kept, ready, amended = _without(_unspent(played, seat), due.account), True, False
    if live.match.turn == played.number + 1:  # a report may be sent again after its turn has opened
        turn = live.turn
        kept, ready = turn.ahead.get(seat, ()), seat in turn.ready
        amended = turn.sheets.get(seat, Sheet()).orders != due.sheet.orders
    return {
        "played": [order for sequel in played.sequels for order in sequel.spent.get(seat, ())],
        "due": due.account,
        "notes": due.sheet.notes if due.sheet.orders else (),
        "entered": bool(due.sheet.orders) and not phase.outcome,
        "ready": due.whole and phase.short and ready,
        "amended": amended,
        "kept": kept,
    }


def _due(live: LiveMatch, played: Turn, seat: str, state: Any) -> Due:
    bring_forward = live.offered.bring_forward
    if bring_forward is None or live.game.phase(state).outcome:
        return Due(Sheet(), False, ())
    return bring_forward(live.game.view(state, seat), _unspent(played, seat))


def _unspent(turn: Turn, seat: str) -> tuple[Order, ...]:
    spent = [order for sequel in turn.sequels for order in sequel.spent.get(seat, ())]
    return _without(turn.ahead[seat], tuple(spent))


def _without(orders: tuple[Order, ...], spent: tuple[Order, ...]) -> tuple[Order, ...]:
    meanings = {order.meaning for order in spent}
    return tuple(order for order in orders if order.meaning not in meanings)
