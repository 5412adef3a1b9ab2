"""The order language.

The game comes in by `sheet_reader`, which puts a letter on a sheet.

    letter             splits a letter into orders, by `order_or_chat`
    order_reader       takes each order through the next six, in turn
      syntax/          its words, parsed by Lark and grammars/ring.lark
      sense/           its `Meaning` (see ../meaning.py)
      legality         whether the rules allow it
      position/        whether it can be done now
      price            what it costs
      explain/         its reading, which is an order too
    suggest/           what a line that is not in the language may have meant
    sheet/             all of a side's orders together: what is replaced, overridden or cut

All of these share `refusal`, `roster` (the side's forces), `mixed_forces`,
`races` and `arrival` (where a plan ends).

A new verb is a rule in the grammar, a line in syntax/vocabulary.toml, a function of the rule's name
in sense/, and its wording in explain/steps.py. A synonym is a phrase in vocabulary.toml if it can
mean nothing else, and otherwise in suggest/loose.toml. Another word order is a line in
suggest/patterns.toml.
"""
