"""Orders for later phases, and the retreats and builds that are sent with the moves.

letter     takes them out of a letter: `timetable` says for which phase, `branches` under what
           condition, and `alternatives` reads a list such as "Ber, Kie or disband"
plan       what each means, and how it is written and read back
sheet      keeps them, after the orders for the present phase
due        checks them again when their phase opens
"""
