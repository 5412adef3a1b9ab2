"""The order language.

The game comes in by `reader`, which puts a letter on a sheet, and by `forecast`, for its picture.

    letter, likeness   which lines of a letter are orders
    clerk              takes each order through the next seven, in turn
      syntax/          its words, parsed by grammars/ring.lark
      sense/           its `Meaning` (see ../meaning.py)
      legality         whether the rules allow it
      position/        whether it can be done now, and where it will take the force
      price            what it costs
      explain/         its reading, in English
      leftovers        any name in it that came to nothing
    sheet/             all of a side's orders together: what is replaced, overridden or cut

All of these share `refusal`, `roster` (the side's forces), `unions` (of picks), `races` and
`arrival` (where a plan ends).
"""
