"""From a parse tree to a meaning.

A function here is named for the rule of grammars/ring.lark that it reads, wherever that can be.

    sentences     a whole order, and its kind; the way in
    scene         what is known so far while one order is read; every function takes it
    branches      which steps wait on which condition, helped by `scope`
    restraint     keeps an order from making the attack that its condition rules out
    free_orders   rumors and cancellations
    qualifiers    "or", "one of" and the like, where a meaning has no room for them
    nouns/        who, where and what
    steps/        what is to be done
    conditions/   when
"""
