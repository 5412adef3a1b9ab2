"""From a letter to a sheet of legal orders. Each order goes through these, in turn.

filled_in            lines of the report, with a move added
dialect, phrasebook  what Diplomacy's reader of letters needs to know of this game
words, reader        their parse, or `advice` if there is none
meaning              the order as written
implied, lookup      what goes without saying, and which figures are meant
abilities, legality  whether it could ever be obeyed, and whether now
cautions, clashes    what its writer should be warned of

`checker` runs the last three rows, for the loop in Diplomacy's `amending`.
"""
