"""From text to parse trees.

words        the text as a row of words and marks
vocabulary   every phrase of the language: vocabulary.toml, and the names in the game's data
lexicon      finds those phrases in the row, overlapping or not
parser       has Lark parse them by grammars/ring.lark
"""
