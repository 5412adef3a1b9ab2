"""A card of words for each marker, placed so that nobody takes it for another marker's."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from turnpost.games.drawing import BOLD, ITALIC, line, text
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.picture import symbols
from turnpost.games.ring.picture.layout import Layout, aslant, beside
from turnpost.games.ring.picture.marks import Mark
from turnpost.games.ring.picture.svg import CARD, INK, Box, Piece, Point, around, centre, text_width

_GAPS = (20, 30, 46, 60, 80, 104, 132, 164, 200)  # how far from its hex a card may go
_CARD_LETTERS = 26
_SPACING = 4
_LETTERING = {
    "heading": f'{BOLD} fill="{INK}"',
    "fact": 'fill="#000"',
    "stale": f'fill="{symbols.FADED}"',
    "hearsay": f'{ITALIC} fill="{symbols.HEARSAY}"',
}

# What is wrong with a spot, in units of distance from its hex.
_COVERS_A_LINE, _LEADER_HIDDEN, _BY_A_STRANGER, _LEFT_OUT = 60, 250, 100, 1200
_BEARABLE = 130
_TOO_BAD = 240  # for a close-up, whose cards can go below it
_TRIES = 2


class _Spot(NamedTuple):
    bother: int
    box: Box | None


class _Card(NamedTuple):
    """Each row is a piece of its own, since rows recur far more often than whole cards do."""

    width: int
    height: int
    pieces: list[Piece]

    def at(self, x: int, y: int) -> list[Piece]:
        return [Piece(box._replace(x=x, y=y + box.y), body) for box, body, _ in self.pieces]


def cards(
    layout: Layout, marks: Mapping[Hex, list[Mark]], size: int, near_only: bool
) -> tuple[list[Piece], list[Piece], list[Hex]]:
    """The leader lines, the cards, and the hexes whose cards must go below the map."""
    # Of a fight and nothing else, the legend says as much.
    worded = {hex: m for hex, m in marks.items() if [one.symbol for one in m] != [symbols.FIGHT]}
    leaders, placed, crowded_out = [], [], []
    for hex, (_, box) in _arranged(layout, worded, size, near_only).items():
        if box:
            _settle(layout, _anchor(hex), box)
            leaders.append(_leader(_anchor(hex), _nearest(box, _anchor(hex))))
            placed += _card(tuple(marks[hex]), size).at(box.x, box.y)
        elif marks[hex][0].tone != "stale":
            crowded_out.append(hex)
    return leaders, placed, sorted(crowded_out)


def below(window: Box, marks: Mapping[Hex, list[Mark]], size: int) -> list[Piece]:
    """Cards in rows under the map, each headed by its hex's number."""
    made = [_card(_numbered(hex, here), size) for hex, here in marks.items()]
    pieces: list[Piece] = []
    x, y = window.x, window.bottom + _SPACING
    for card in sorted(made, key=lambda card: -card.height):
        if pieces and x + card.width > window.right:
            x, y = window.x, max(piece.box.bottom for piece in pieces) + _SPACING
        pieces += card.at(x, y)
        x += card.width + _SPACING
    return pieces


def _numbered(hex: Hex, marks: list[Mark]) -> tuple[Mark, ...]:
    first, *rest = marks
    if first.tone == "heading":
        return (first._replace(words=f"{hex} {first.words}"), *rest)
    return (Mark(symbols.HEX, hex, "", "heading"), *marks)


def rumor(layout: Layout, mark: Mark, spots: Sequence[Point], size: int) -> list[Piece]:
    """A card lying in the region, with no leader: a rumor names no hex."""
    width, height, _ = card = _card((mark,), size)
    box = layout.place(Box(x - width // 2, y - height // 2, width, height) for x, y in spots)
    box = box or (_room(layout, spots[0], width, height, _GAPS[:5]).box if spots else None)
    if not box:
        return []
    layout.take(box)
    return card.at(box.x, box.y)


def _arranged(
    layout: Layout, marks: Mapping[Hex, list[Mark]], size: int, near_only: bool
) -> dict[Hex, _Spot]:
    """Old news chooses last, and a small card before a large. Then the worst off tries first."""
    fresh = sorted((h for h in marks if marks[h][0].tone != "stale"), key=lambda h: len(marks[h]))
    stale = [hex for hex in marks if hex not in fresh]
    anchors = [_anchor(hex) for hex in fresh]
    reach, worst_borne = (_GAPS[:5], _TOO_BAD) if near_only else (_GAPS, _LEFT_OUT)
    tries = []
    for _ in range(_TRIES):
        trial, spots = layout.copy(), {}
        for hex in (*fresh, *stale):
            width, height, _pieces = _card(tuple(marks[hex]), size)
            at, gaps = _anchor(hex), _GAPS[:4] if hex in stale else reach
            spots[hex] = spot = _room(trial, at, width, height, gaps, anchors, worst_borne)
            if spot.box:
                _settle(trial, at, spot.box)
        tries.append(spots)
        bothers = {hex: spots[hex].bother for hex in fresh}
        worst = max(bothers, key=bothers.__getitem__, default=None)
        if worst is None or worst == fresh[0] or bothers[worst] <= _BEARABLE:
            break
        fresh = [worst, *(hex for hex in fresh if hex != worst)]
    # Squared, since one card far astray misleads more than several a little way off.
    return min(tries, key=lambda spots: sum(spots[hex].bother ** 2 for hex in fresh))


def _room(
    layout: Layout,
    at: Point,
    width: int,
    height: int,
    gaps: Sequence[int],
    markers: Sequence[Point] = (),
    worst_borne: int = _LEFT_OUT,
) -> _Spot:
    """The nearest spot, unless one a little further has less wrong with it."""
    best = _Spot(worst_borne, None)
    for gap in gaps:
        distance = gap + gap * gap // _GAPS[-1]  # the eye loses a long line
        far = gap > _GAPS[1]
        slanting = aslant(at, width, height, gap) if far else ()
        for box in (*beside(at, width, height, gap), *slanting):
            if best.bother <= distance:
                return best
            if layout.free(box, tidy=False):
                bother = distance + _COVERS_A_LINE * (not layout.free(box, tidy=True))
                bother += _LEADER_HIDDEN * layout.hides_a_leader(box)
                bother += _LEADER_HIDDEN * layout.crosses(at, _nearest(box, at))
                if bother < best.bother and far:
                    bother += _BY_A_STRANGER * any(map(box.grown(_GAPS[1]).holds, markers))
                if bother < best.bother:
                    best = _Spot(bother, box)
    return best


def _anchor(hex: Hex) -> Point:
    x, y = centre(hex)
    return x, y + 3


def _settle(layout: Layout, at: Point, box: Box) -> None:
    layout.take(box.grown(1))
    layout.lead(at, _nearest(box, at))


@lru_cache(maxsize=512)
def _card(marks: tuple[Mark, ...], size: int) -> _Card:
    indent, leading = size + 6, size + 1
    rows: list[Piece] = []
    for mark in marks:
        symbol = symbols.put(mark.symbol, size / 2 + 3, leading / 2, size - 2)
        for row in _rows(mark.words):
            box = Box(0, 2 + leading * len(rows), indent + text_width(row, size) + 3, leading + 2)
            words = text(indent, size * 0.85, row, size, _LETTERING[mark.tone])
            rows.append(Piece(box, symbol + words))
            symbol = ""
    width, height = max(row.box.width for row in rows), rows[-1].box.bottom
    edge = {
        "stale": f'stroke="{symbols.FADED}" stroke-width=".6" rx="2"',
        "hearsay": f'stroke="{symbols.HEARSAY}" stroke-dasharray="3 2" rx="8"',
    }.get(marks[0].tone, f'stroke="{INK}" rx="2"')
    paper = f'<rect x=".5" y=".5" width="{width - 1}" height="{height - 1}" fill="{CARD}" {edge}/>'
    return _Card(width, height, [Piece(Box(0, 0, width, height), paper), *rows])


def _rows(words: str) -> list[str]:
    """Breaks a list after a comma, never inside a name."""
    first, *rest = words.split(", ")
    rows = [first]
    for part in rest:
        if len(rows[-1]) + len(part) + 2 <= _CARD_LETTERS:
            rows[-1] += f", {part}"
        else:
            rows[-1:] = [f"{rows[-1]},", part]
    return rows


def _nearest(box: Box, at: Point) -> Point:
    return min(max(at[0], box.x + 2), box.right - 2), min(max(at[1], box.y + 2), box.bottom - 2)


def _leader(a: Point, b: Point) -> Piece:
    box = around([a, b]).grown(2)
    path = f"M{a[0] - box.x} {a[1] - box.y}L{b[0] - box.x} {b[1] - box.y}"
    return Piece(box, line(path, CARD, 3) + line(path, INK, 1.4))
