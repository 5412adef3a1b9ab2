"""The title above a map, the rule round it and the legend below."""

from collections.abc import Mapping

from turnpost.games.drawing import BOLD, ITALIC, line, put, text
from turnpost.games.ring.picture import scenery, symbols
from turnpost.games.ring.picture.svg import INK, PAPER, Box, Piece, text_width

MARGIN = 6
_BLOCK = 384


def _ground(terrain: str) -> str:
    wash = f'<circle r="14" fill="{scenery.WASHES[terrain]}"/>'
    drop = 0 if terrain == "mountain" else -4
    return put(wash + scenery.feature(terrain, 0, drop), (0, 0), 0.7)


BOARD_KEY = {
    **{f"Held by {side.title()}": symbols.banner(side) for side in symbols.SIDES},
    "Citadel (\N{MULTIPLICATION SIGN} its defence)": symbols.CITADEL,
    "Place": symbols.PLACE,
    "Road": scenery.road("M-8 0H9"),
    "River": scenery.river("M-8 2q4 -7 8 -2t8 -2", 2.5),
    "Crossing": scenery.river("M0 -7V7", 2.5) + scenery.ford(0, -4),
    "Region's edge": scenery.border("M-7 0H9"),
    "Forest": _ground("forest"),
    "Hills": _ground("hills"),
    "Marsh": _ground("marsh"),
    "Pass": _ground("pass"),
    "Mountains (closed)": _ground("mountain"),
}
CLOSED_KEY = {"Closed hex": line("M-4 0H4", scenery.CLOSED, 9)}


def frame(
    window: Box, title: str, note: str, cards: list[Piece], key: Mapping[str, str], size: int
) -> tuple[Box, list[Piece]]:
    """The whole sheet, and the pieces that cover all of it but the window. `cards` lie below it."""
    head = size * 2 + 4
    top = max((card.box.bottom for card in cards), default=window.bottom) + MARGIN
    entries = [*cards, *_legend(window, top, key, size)]
    bottom = max((entry.box.bottom for entry in entries), default=window.bottom) + MARGIN
    left, width = window.x - MARGIN, window.width + 2 * MARGIN
    sheet = Box(left, window.y - head, width, bottom - window.y + head)
    # The paper overhangs the sheet, in a few sizes, so that its pieces recur.
    across, down = _whole_blocks(width), _whole_blocks(window.height)
    paper = [
        *(Box(left, y, across, head) for y in (sheet.y, *range(window.bottom, bottom, head))),
        *(Box(x, window.y, MARGIN, down) for x in (left, window.right)),
    ]
    outer = window.grown(1)
    rules = [
        Box(outer.x, outer.y, outer.width, 1),
        Box(outer.x, window.bottom, outer.width, 1),
        Box(outer.x, outer.y, 1, outer.height),
        Box(window.right, outer.y, 1, outer.height),
    ]
    large = size * 3 // 2
    title_box = Box(window.x, sheet.y + 2, text_width(title, large) + 2, head - 4)
    note_width = text_width(note, size) + 2
    note_box = Box(window.right - note_width, sheet.y + 2, note_width, head - 4)
    right = f'{ITALIC} fill="{INK}" text-anchor="end"'
    return sheet, [
        *(_block(box, PAPER) for box in paper),
        *(_block(box, INK) for box in rules),
        Piece(title_box, text(1, size * 1.45, title, large, f'{BOLD} fill="{INK}"')),
        Piece(note_box, text(note_width - 2, size * 1.45, note, size, right)),
        *entries,
    ]


def _whole_blocks(length: int) -> int:
    return length + -length % _BLOCK


def _block(box: Box, colour: str) -> Piece:
    return Piece(box, f'<rect width="{box.width}" height="{box.height}" fill="{colour}"/>')


def _legend(window: Box, top: int, key: Mapping[str, str], size: int) -> list[Piece]:
    pieces = []
    x, y, height = window.x, top, size * 3 // 2
    for words, symbol in key.items():
        width = height + 3 + text_width(words, size)
        if x + width > window.right:
            x, y = window.x, y + height
        body = symbols.put(symbol, height / 2, height / 2, size + 1)
        body += text(height + 2, size * 1.05, words, size, f'fill="{INK}"')
        pieces.append(Piece(Box(x, y, width, height), body))
        x += width + size // 2
    return pieces
