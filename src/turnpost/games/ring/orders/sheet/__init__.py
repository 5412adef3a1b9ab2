"""All of a side's orders together.

allowance    the points that there are to spend
amending     what a later letter replaces
cutting      where the allowance runs out
precedence   which of several orders moves a force
receipt      all this, with the forecasts, as the player is told it
"""
