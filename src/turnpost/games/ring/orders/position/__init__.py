"""An order against the position, as its own side's view shows it.

checks   what is refused or warned of
pace     how far a force can go, and who goes with it
bounds   where it may not go
"""
