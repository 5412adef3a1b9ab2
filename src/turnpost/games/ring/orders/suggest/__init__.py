"""What a line that is not in the order language may have meant. Nothing here enters an order.

phrasebook   what loose or misspelled words may stand for
mending      every way of editing the line, each with a weight: those glosses, and
  rewording, moving, dropping, inserting
choosing     has the parser find the lightest that make orders, and words them as suggestions
likelihood   what the position says against each
faults       names the words that could not be read
"""
