"""Testing every order's conditions, and acting on those that come true (8.3.2)."""

from turnpost.games.ring import meaning as m
from turnpost.games.ring.events import Event, Kind
from turnpost.games.ring.state import captive
from turnpost.games.ring.turn import plans
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge import conditions
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.news import group, tell
from turnpost.games.ring.turn.tasks import ActiveOrder


def fire(turn: Turn) -> bool:
    """All are judged before any acts. Returns whether any fired."""
    due = []
    for order in turn.orders.given:
        if len(order.fired) == len(order.meaning.branches):
            continue
        names = [unit.name for unit in turn.serving(order.units, order.side)]
        if order.units and not names:
            continue
        knower = Knower(turn, order.side, names)
        verdicts = {
            index: conditions.judge(knower, branch.condition)
            for index, branch in enumerate(order.meaning.branches)
            if index not in order.fired
        }
        order.unknowable = {index for index, verdict in verdicts.items() if verdict.true is None}
        true = [
            (order, index, verdict.there) for index, verdict in verdicts.items() if verdict.true
        ]
        if order.directive and not order.directive.armed:
            order.directive.armed = not true
        else:
            due += true
    # First, so that a branch takes over from what came before, and not from one that fires with it.
    overtaken = {order for order, index, _ in due if _takes_over(order, index)}
    for action in [action for action in turn.orders.actions if action.order in overtaken]:
        turn.orders.actions.remove(action)
        action.order.overtaken.append(action.step)
    for order, index, there in due:
        order.fired.add(index)
        _act(turn, order, order.meaning.branches[index], there)
    return bool(due)


def _takes_over(order: ActiveOrder, index: int) -> bool:
    """A branch that is only a deed leaves a journey, and the deeds on it, as they are."""
    return plans.moves(order.meaning.branches[index].plan) or not plans.moves(order.meaning.plan)


def _act(turn: Turn, order: ActiveOrder, branch: m.Branch, there: tuple[str, ...]) -> None:
    governed = plans.take_up(turn, order, branch.plan, branch.condition, there)
    if m.Interrupt() in branch.plan or (order.directive and not plans.moves(branch.plan)):
        return  # what comes of it is news enough
    free = [unit for unit in turn.serving(order.units, order.side) if not captive(unit)]
    hex = free[0].hex if free else ""
    late = not order.directive and any(_too_late(turn, order, step) for step in branch.plan)
    kind: Kind = "outranked" if governed else "came true too late" if late else "came true"
    kept = group(turn, order.side, governed)
    event = Event(kind, hex, whom=kept, label=order.label, orders=(branch.condition,))
    tell(turn, order.side, event, order.units)


def _too_late(turn: Turn, order: ActiveOrder, step: m.Step) -> bool:
    """Never for flight, which can still break off a fight."""
    if isinstance(step, m.Fly):
        return turn.clock.flying_over or not turn.moves.flown.isdisjoint(order.names)
    return turn.clock.moving_over and isinstance(step, m.Move | m.Pursue) and not plans.flees(step)
