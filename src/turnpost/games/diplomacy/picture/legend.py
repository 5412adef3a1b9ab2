"""The band below the map: the title, each power's count of centres, and the key."""

from collections import Counter
from collections.abc import Mapping
from math import ceil

from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.picture import counters, crossings, land, signs, strokes
from turnpost.games.diplomacy.picture.additions import Additions
from turnpost.games.diplomacy.picture.counters import PLAIN, PowerStyle
from turnpost.games.diplomacy.picture.geometry import Geometry
from turnpost.games.diplomacy.picture.inks import INK, PAPER, text
from turnpost.games.drawing import BOLD, ITALIC, cut_out, put

MARGIN, ROW = 18, 44
WIDEST = 1800  # under a wider map the band is enlarged, so that it is as easy to read


def legend(
    board: Board,
    geometry: Geometry,
    title: str,
    owners: Mapping[str, str],
    styles: Mapping[str, PowerStyle],
    additions: Additions,
) -> tuple[list[str], int]:
    """The band's pieces, and the height of the whole picture."""
    scale, held = max(1, geometry.width / WIDEST), Counter(owners.values())
    width, height = ceil(geometry.width / scale), int(ROW * scale)
    notes = [additions.aim or f"{board.victory} of {len(board.centres)} centres win"]
    notes += ["The map is a reconstruction"] * board.reconstruction
    notes += filter(None, [geometry.credits])
    title = f"{board.title}: {title}" if title else board.title
    heading = text((MARGIN, 35), title, min(30, 2 * width // len(title)), INK, BOLD)
    fits = 14 * len(title) + 6.5 * len(". ".join(notes)) < width
    note = text(
        (width - MARGIN, 33), ". ".join(notes) + ".", 16, INK, f'{ITALIC} text-anchor="end"'
    )
    powers = [
        (_swatch(styles[seat]), f"{power.name} {held[seat]}")
        for seat, power in board.powers.items()
    ]
    key = (entry for entry in _key(board, geometry) if entry[1] not in additions.unused)
    rows = [
        *([heading + note] if fits else [heading, note]),
        *_rows(powers, width, 21, BOLD),
        *_rows([*key, *additions.key], width, 16),
    ]
    pieces, top = [], geometry.height
    for row in rows:
        paper = f'<rect width="{width}" height="{ROW}" fill="{PAPER}"/>'
        corners = [(0, top), (geometry.width, top + height)]
        pieces.append(cut_out(put(paper + row, (0, top), scale), corners))
        top += height
    return pieces, top


def _swatch(style: PowerStyle) -> str:
    ground = f'<rect x="-22" y="-17" width="44" height="34" rx="4" fill="{style.wash}"/>'
    return ground + put(counters.unit("A", style), (0, -1), 0.9)


def _key(board: Board, geometry: Geometry) -> list[tuple[str, str]]:
    short = [(float(x), 0.0) for x in range(-20, 21)]
    key = [
        (put(counters.unit("A", PLAIN), (8, 0), 0.85), "Army"),
        (put(counters.unit("F", PLAIN), (5, 0), 0.85), "Fleet"),
        (put(counters.dislodged("A", PLAIN), (6, 0), 0.8), "Dislodged"),
        (put(counters.centre(), (12, 0)), "Centre"),
    ]
    if any(power.also_builds for power in board.powers.values()):
        key.append((put(counters.building_site() + counters.centre(), (8, 0)), "Build centre"))
    if geometry.waterways:
        key.append((land.waterway("M-4 4l22 -8"), "Channel"))
    return [
        *key,
        *crossings.key(board, geometry),
        *signs.key(board),
        (strokes.move(short, PLAIN.colour), "Move"),
        (strokes.move(short, PLAIN.colour, failed=True), "Failed"),
        (strokes.support(short[:-4], PLAIN.colour), "Support"),
        (strokes.convoy(short), "Convoy"),
        (put(strokes.hold(), (6, 0), 0.65), "Hold"),
        (strokes.move(short, PLAIN.colour, retreat=True), "Retreat"),
        (put(strokes.build(), (6, 0), 0.55), "Built"),
        (put(strokes.disband(PLAIN.colour), (8, 0), 0.85), "Removed"),
    ]


def _rows(entries: list[tuple[str, str]], width: int, size: int, style: str = "") -> list[str]:
    rows, x = [""], float(MARGIN)
    for symbol, words in entries:
        needed = 62 + 0.47 * size * len(words)
        if x + needed > width and rows[-1]:
            rows.append("")
            x = MARGIN
        rows[-1] += put(symbol + text((28, size * 0.3), words, size, INK, style), (x + 22, ROW / 2))
        x += needed + (size - 16) * 4
    return rows
