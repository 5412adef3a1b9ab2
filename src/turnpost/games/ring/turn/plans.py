"""Giving a force a plan: which order governs it (8.5), and what is done beside moving."""

from msgspec.structs import replace

from turnpost.games.ring import meaning as m
from turnpost.games.ring.state import Army, Character, Plan, Unit, captive
from turnpost.games.ring.turn.forces import armies
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.tasks import Action, ActiveOrder, Job, Precedence


def forces(units: list[Unit]) -> list[list[Unit]]:
    """A force is the characters, or the armies, of one hex (5.0). A captive is one by itself."""
    stacks: dict[tuple[str, bool], list[Unit]] = {}
    for unit in units:
        key = (unit.name if captive(unit) else unit.hex, isinstance(unit, Army))
        stacks.setdefault(key, []).append(unit)
    return list(stacks.values())


def moves(plan: Plan) -> bool:
    return any(isinstance(step, m.Movement) for step in plan)


def take_up(
    turn: Turn,
    order: ActiveOrder,
    plan: Plan,
    cause: m.Condition | None = None,
    there: tuple[str, ...] = (),
    only: Unit | None = None,
) -> list[Unit]:
    """Begin a plan. Returns the units that will not move by it, because another order governs."""
    units = turn.serving([only] if only else order.units, order.side)
    if order.units and not units:
        return []
    if order.meaning.part and not order.split and (plan or not order.meaning.branches):
        units = _split(turn, order, units, order.meaning.part)
        if not units:
            return []
    for step in plan:
        if isinstance(step, m.Policy):
            for name in order.names or [order.side]:
                turn.orders.policies.setdefault(name, []).append((step, order))
    while plan and not isinstance(plan[0], m.Movement):
        queue(turn, order, plan[0], units, there)
        plan = plan[1:]
    movers = [unit for unit in units if plan and not captive(unit)]
    governed = [unit for unit in movers if not _yields(turn, unit, order, plan)]
    for force in forces([unit for unit in movers if unit not in governed]):
        job = Job(order, force, _as_before(turn, force[0], plan), cause, there)
        for unit in force:
            turn.relieve(unit)
            turn.orders.jobs[unit.name] = job
    return governed


def queue(
    turn: Turn, order: ActiveOrder, step: m.Step, units: list[Unit], there: tuple[str, ...]
) -> None:
    if isinstance(step, m.Deed | m.Act):
        turn.orders.actions.append(Action(order, list(units), step, there))
        order.deeds.append(step)


def flees(step: m.Step | None) -> bool:
    return isinstance(step, m.Move) and step.mode == "flee"


def _yields(turn: Turn, unit: Unit, order: ActiveOrder, plan: Plan) -> bool:
    job = turn.orders.jobs.get(unit.name)
    if flees(plan[0]) and turn.orders.forbid(unit, "flee", order):
        return False
    if job is None:
        return True
    # Flight lasts the turn, though special orders are in time to stop one that is only beginning.
    if unit.mode == "flee" and (job.jumped or order.rank[0] < Precedence.SPECIAL):
        return flees(plan[0]) and order.rank >= job.order.rank
    return order.rank >= job.order.rank or not job.plan or job.stuck


def _as_before(turn: Turn, unit: Unit, plan: Plan) -> Plan:
    """A change of mode with no goal keeps the journey that the force was making."""
    step, job = plan[0], turn.orders.jobs.get(unit.name)
    if not isinstance(step, m.Move) or step.legs or step.mode == "flee" or not job or not job.plan:
        return plan
    journey, *rest = job.remaining()
    if not isinstance(journey, m.Move):
        return plan
    return (replace(journey, mode=step.mode), *(plan[1:] or rest))


def _split(turn: Turn, order: ActiveOrder, units: list[Unit], part: m.Part) -> list[Unit]:
    """The order is for the new army from now on."""
    order.split = True
    parents = [unit for unit in units if isinstance(unit, Army)]
    army = armies.split(turn, parents, part)
    if army is None:
        return []
    order.units = [*(unit for unit in units if isinstance(unit, Character)), army]
    if order.directive:
        order.directive.forces = order.names
        order.directive.meaning = replace(order.directive.meaning, part=None)
    return order.units
