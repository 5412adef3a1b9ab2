"""All of a side's orders together.

allowance      the points that there are to spend
replacing      what a later letter replaces
over_allowance where it runs out
precedence     which of several orders moves a force
outlooks       where that takes each force
consequences   what else it brings about, for the warnings
receipt        all this, as the player is told it
"""
