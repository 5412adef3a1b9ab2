"""An order against the position, as its own side's view shows it.

checks         what is refused or warned of
projection     where a plan takes a force, at its `pace`, within its `bounds`, in what `strengths`
battles        whom it fights there, and at what cost
already_true   whether a condition holds as the turn begins
"""
