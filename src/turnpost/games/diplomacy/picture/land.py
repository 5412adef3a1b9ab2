"""What never changes: the ground below the owners' colours, and the borders and names above."""

from zlib import crc32

from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.picture import counters, crossings, signs
from turnpost.games.diplomacy.picture.geometry import Geometry, Shape
from turnpost.games.diplomacy.picture.inks import INK, text
from turnpost.games.drawing import BOLD, ITALIC, MIDDLE, cut_out, line, put

SEA, SHALLOWS, SEA_INK = "#d0e2e7", "#e3eff0", "#3a677d"
LAND, CLOSED, BORDER = "#f3e9cb", "#c9c5b8", "#85765d"


def ground(board: Board, geometry: Geometry) -> str:
    shapes = geometry.spaces.items()
    land = "".join(shape.outline for code, shape in shapes if code not in board.seas)
    seas = "".join(shape.outline for code, shape in shapes if code in board.seas)
    frame = [(0, 0), (geometry.width, geometry.height)]
    if geometry.diagram:
        paper = f'<rect width="{geometry.width}" height="{geometry.height}" fill="#fff"/>'
        water = f'<path d="{seas}" fill="{SEA}" stroke="{SEA_INK}"/>'
        return cut_out(f'{paper}{water}<path d="{land}" fill="{LAND}"/>', frame)
    name = f"land-{crc32(land.encode()):x}"  # several boards may share a page

    def use(paint: str) -> str:
        return f'<use href="#{name}" stroke-linejoin="round" {paint}/>'

    body = (
        f'<defs><path id="{name}" d="{land}"/></defs>'
        f'<rect width="{geometry.width}" height="{geometry.height}" fill="{SEA}"/>'
        + use(f'fill="none" stroke="{SHALLOWS}" stroke-width="13"')
        + line(seas, "#6f9bb0", 1.4)
        + f'<path d="{geometry.closed}" fill="{CLOSED}" stroke="#8f9a9a"/>'
        + use(f'fill="none" stroke="{SEA_INK}" stroke-width="2.6"')
        + use(f'fill="{LAND}"')
    )
    return cut_out(body, frame)


def borders(board: Board, geometry: Geometry) -> str:
    shapes = geometry.spaces
    land = "".join(shape.outline for code, shape in shapes.items() if code not in board.seas)
    parts = [
        line(land, BORDER, 1),
        line(geometry.frontiers, "#574a38", 2.4),
        waterway(geometry.waterways),
        *crossings.drawn(board, geometry),
        *signs.drawn(board, geometry),
    ]
    sites = {code for power in board.powers.values() for code in power.also_builds}
    for code, shape in shapes.items():
        if shape.centre and code in board.centres:
            behind = counters.building_site() if code in sites else ""
            parts.append(put(behind + counters.centre(), shape.centre))
        for coast, (x, y) in shape.coasts.items():
            parts.append(_haloed((x, y + 4), coast, 14, SEA_INK, f"{BOLD} {MIDDLE}", SHALLOWS))
    edge = f"M1 1H{geometry.width - 1}V{geometry.height - 1}H1z"
    return cut_out("".join(parts) + line(edge, INK, 2), [(0, 0), (geometry.width, geometry.height)])


def names(board: Board, geometry: Geometry) -> list[str]:
    """A small piece each, since they go over the arrows."""
    pieces = []
    for code, shape in geometry.spaces.items():
        x, y = shape.label
        across = 0.3 * shape.size * (max(map(len, shape.lines), default=0) + 1)
        down = shape.size * len(shape.lines) / 2
        body = _name(shape, code in board.seas, code in board.centres)
        pieces.append(cut_out(body, [(x - across, y - down), (x + across, y + down)], 4))
    return pieces


def waterway(path: str) -> str:
    return line(path, SEA_INK, 4.4) + line(path, SHALLOWS, 2.4)


def _name(shape: Shape, sea: bool, centre: bool) -> str:
    x, y = shape.label
    top = y + shape.size * (0.78 - len(shape.lines) / 2)
    colour, halo = (SEA_INK, SEA) if sea else (INK, "#fffaf0")
    parts = []
    for number, words in enumerate(shape.lines):
        is_code = words.startswith("(")
        face = ITALIC if sea else BOLD if centre and not is_code else ""
        at = (x, round(top + number * shape.size))
        parts.append(_haloed(at, words, shape.size, colour, f"{face} {MIDDLE}", halo))
    return "".join(parts)


def _haloed(at: tuple[int, int], words: str, size: int, colour: str, style: str, halo: str) -> str:
    behind = f'stroke="{halo}" stroke-width="2.5" stroke-opacity=".7" stroke-linejoin="round"'
    return text(at, words, size, colour, f'{style} {behind} paint-order="stroke"')
