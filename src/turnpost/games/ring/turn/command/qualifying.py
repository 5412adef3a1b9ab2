"""When a condition qualifies another order for the same force, and does not contradict it (8.5)."""

from turnpost.games.ring import meaning as m
from turnpost.games.ring.state import Unit
from turnpost.games.ring.turn import hostility, plans
from turnpost.games.ring.turn.knowledge import conditions, measures
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.tasks import ActiveOrder, Job, Precedence

_OF_ARMIES = {"odds", "strength", "losses", "percent_lost"}


def amends(order: ActiveOrder) -> bool:
    """A conditional order with no move of its own is as if written into the force's other order."""
    return order.directive is None and not plans.moves(order.meaning.plan)


def is_about_its_fight(knower: Knower, force: list[Unit], branch: m.Branch) -> bool:
    """Whether the branch gets the force out of a fight that it is in, or is marching into."""
    seeks_one = isinstance(plans.first_move(branch.plan), m.Attack | m.Pursue | m.Ambush)
    return not seeks_one and _by_fighting(knower, force, branch.condition)


def doers(knower: Knower, order: ActiveOrder, force: list[Unit], branch: m.Branch) -> list[Unit]:
    """What a named leader is to do on odds, strength or losses, the army does, if an army can."""
    turn = knower.turn
    if not all(isinstance(s, m.Attack | m.Hold | m.Move | m.Never | m.Spare) for s in branch.plan):
        return force
    if not (order.meaning.who and order.meaning.who.names):
        return force
    tests = _comparisons(branch.condition)
    weighed = {test.measure for test in tests if test.who.itself or test.who.whose == "enemy"}
    armies = (
        measures.weighed_as(knower, unit) if weighed == {"odds"} else turn.army_of(unit) or unit
        for unit in force
    )
    return list(dict.fromkeys(armies)) if weighed & _OF_ARMIES else force


def _comparisons(condition: m.Condition) -> list[m.Compare]:
    match condition:
        case m.AllOf(parts) | m.AnyOf(parts):
            return [test for part in parts for test in _comparisons(part)]
        case m.Not(part):
            return _comparisons(part)
    return [condition] if isinstance(condition, m.Compare) else []


def reach(order: ActiveOrder, fighting: bool) -> Precedence | None:
    """The highest class of order that a branch takes over from, whatever its own rank."""
    if fighting:
        return Precedence.SPECIAL
    return max(order.rank[0], Precedence.STANDARD) if amends(order) else None


def passing_by(knower: Knower, unit: Unit, order: ActiveOrder) -> bool:
    """Whether it is on another order's journey, with nobody yet for an Attack to stop for."""
    job = knower.turn.orders.jobs.get(unit.name)
    if job is None or job.order is order or job.stuck:
        return False
    if not isinstance(job.step, m.Move | m.Pursue | m.Fly):
        return False
    return not (_in_contact(knower, unit) and hostility.opponents(knower.turn, unit))


def _by_fighting(knower: Knower, force: list[Unit], condition: m.Condition) -> bool:
    """Of a condition that is true, whether the force's own fighting makes it so."""
    match condition:
        case m.AllOf(parts) | m.AnyOf(parts):
            true = (part for part in parts if conditions.judge(knower, part).true)
            return any(_by_fighting(knower, force, part) for part in true)
        case m.Compare("odds") | m.Not(m.Compare("odds")):
            return any(_in_contact(knower, unit) or _bound_for_one(knower, unit) for unit in force)
        case m.Happens(event) if event in conditions.OF_FIGHTING:
            return force[0].hex in conditions.judge(knower, condition).there
        case m.Compare(measure) if measure not in ("turn", "corruption"):
            pass
        case m.Is(status="wounded") | m.Present(m.Pick(whose="enemy")):
            pass
        case _:
            return False
    here = force[0].hex in conditions.judge(knower, condition).there
    return here and any(_in_contact(knower, unit) for unit in force)


def _job(knower: Knower, unit: Unit) -> Job | None:
    """A leader with no orders of his own goes by his army's."""
    turn = knower.turn
    return turn.job_of(unit) or turn.job_of(turn.army_of(unit) or unit)


def _in_contact(knower: Knower, unit: Unit) -> bool:
    """In a fight, or with an enemy whom it is not just leaving."""
    turn = knower.turn
    if unit.name in turn.fights.fought:
        return True
    foes = hostility.opponents(turn, unit) or hostility.opponents(turn, turn.army_of(unit) or unit)
    job = _job(knower, unit)
    leaving = job is not None and isinstance(job.step, m.Move) and job.route != []
    return any(not leaving or unit.moved or foe.moved for foe in foes)


def _bound_for_one(knower: Knower, unit: Unit) -> bool:
    """Whether an enemy that it would fight is in sight on its way."""
    job = _job(knower, unit)
    if job is None or job.units[0].mode not in ("march", "pursue"):
        return False
    way = {*(job.route or ()), job.trail}
    return any(seen.hex in way and seen.form == job.units[0].form for seen in knower.in_sight)
