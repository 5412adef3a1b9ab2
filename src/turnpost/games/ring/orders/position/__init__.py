"""An order against the position, as its own side's view shows it.

checks       what is refused or warned of
projection   the forecast: where a plan takes a force, at its `pace` and within its `bounds`
"""
