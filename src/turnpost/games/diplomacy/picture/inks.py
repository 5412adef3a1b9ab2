"""The map's main colours, and its lettering."""

from turnpost.games import drawing

INK = "#2e261e"
PAPER = "#fbf6e8"
RED = "#c4161c"


def text(at: drawing.Point, words: str, size: float, colour: str = INK, style: str = "") -> str:
    return drawing.text(*at, words, size, f'fill="{colour}" {style}')
