"""From a letter to a sheet. Downfall uses all of this but the last group.

    letter             finds a letter's orders, by asking:
      headings         which of its lines are for this phase
      talk             which were meant as orders
      pieces           each order on a line: after `cutting`, without `remarks`, and with its
                       `short_forms` spelt out
      interpreter      what each surely means in the position
      suggest/         what a refused one may have meant
    amending           enters the legal ones

    dialect            what all these need to be told of a game
    words, spelling    the names in a text, and those that a short or misspelt one could be
    grammar            runs a game's .lark file

    standard_dialect   the standard game's dialect, made of:
      reader           its grammar's orders, with `joint_orders` for those that share their words
      checker          whether one is legal, with `map_limits` if no game is running

A new word or form goes in grammars/diplomacy.lark if it can mean nothing else, and otherwise in
the dialect's `Phrasebook`, so that it is only suggested.
"""
