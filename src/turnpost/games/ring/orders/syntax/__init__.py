"""From text to a parse tree.

words        the text as a row of words and marks
vocabulary   every phrase that is known: vocabulary.toml, and the names in the game's data
lexicon      finds those phrases in the row, and has them parsed; the way in
parser       runs the grammar, which `rulebook` keeps compiled, and makes a `tree`
run_on       finds the comma left out between a condition and the force that is to act
hints        what to say when there is no parse
"""
