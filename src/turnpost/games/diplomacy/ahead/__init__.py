"""Orders for later phases, and the retreats and builds that are sent with the moves.

letter     takes them out of a letter: `timetable` says for which phase, and `alternatives` reads a
           list such as "Ber, Kie or disband"
branches   says under what condition: `parts` cuts the lines, and `scope` reads them in each way
           that they could be meant, going by their `ties`
slips      points to PHASE from a refused line that was probably meant for later
plan       what each means, and how it is written and read back
sheet      keeps them, after the orders for the present phase
due        checks them again when their phase opens
"""
