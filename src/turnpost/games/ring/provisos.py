"""A condition on attacking that stands in an order of its own: "Attack only at 2-1" (8.1.1)."""

from turnpost.games.ring import meaning as m

_PEACE = m.Never("attack")


def of(meaning: m.Meaning) -> m.Condition | None:
    """What must hold for the force to attack at all, whichever order it is moving under."""
    if any(isinstance(step, m.Movement) for step in meaning.plan):
        return None
    return on_attacks(meaning)


def on_attacks(meaning: m.Meaning) -> m.Condition | None:
    """The conditions of its attacks, if it picks its fights. "If Orcs are there" does not."""
    tests = tuple(b.condition for b in meaning.branches if type(b.plan[0]) is m.Attack)
    if tests and (_PEACE in meaning.plan or any(map(is_choosy, tests))):
        return m.AnyOf(tests)
    return None


def is_choosy(condition: m.Condition) -> bool:
    if isinstance(condition, m.AllOf | m.AnyOf):
        return any(map(is_choosy, condition.parts))
    weighs = isinstance(condition, m.Compare) and condition.measure in ("odds", "strength")
    return weighs or isinstance(condition, m.Not)
