"""All of a side's orders together.

allowance      the points that there are to spend
replacing      what a later letter replaces
over_allowance where it runs out
precedence     which of several orders moves a force
receipt        all this, with the forecast, as the player is told it
"""
