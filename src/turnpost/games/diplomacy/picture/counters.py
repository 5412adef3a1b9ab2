"""The powers' colours, and the symbols for units and centres. Each is drawn round (0, 0).

Colour is never the only sign of a power: its units and centres also carry its letters.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.picture import liveries
from turnpost.games.diplomacy.picture.inks import INK, PAPER, RED, text
from turnpost.games.drawing import BOLD, MIDDLE, line, put

_SHAPES = {
    "A": "M-12.5 -13h25v13q0 10 -12.5 15q-12.5 -5 -12.5 -15z",  # a shield
    "F": "M-19 2h38q-2 10 -8 15h-22q-6 -5 -8 -15zM0 -1v-18q11 6 14 18zM-3 -1v-14l-11 14z",
}


class PowerStyle(NamedTuple):
    colour: str
    letters: str = ""

    @property
    def lettering(self) -> str:
        red, green, blue = bytes.fromhex(self.colour[1:])
        return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 140 else "#fff"

    @property
    def wash(self) -> str:
        """The colour thinned, for a province."""
        mixed = zip(bytes.fromhex(self.colour[1:]), bytes.fromhex(PAPER[1:]), strict=True)
        return "#" + bytes(round((own + paper) / 2) for own, paper in mixed).hex()


PLAIN = PowerStyle("#8d8478")


@lru_cache(maxsize=4)
def styles(board: Board) -> Mapping[str, PowerStyle]:
    colours, letters = liveries.colours(board), liveries.letters(board)
    return {seat: PowerStyle(colours[seat], letters[seat]) for seat in board.powers}


def unit(kind: str, style: PowerStyle) -> str:
    shape, size = _SHAPES[kind], 15 if len(style.letters) < 3 or kind == "F" else 13
    return (
        line(shape, "#fff", 4.5)
        + f'<path d="{shape}" fill="{style.colour}" stroke="{INK}" stroke-width="1.3" '
        'stroke-linejoin="round"/>'
        + text(
            (0, 4 if kind == "A" else 14), style.letters, size, style.lettering, f"{BOLD} {MIDDLE}"
        )
    )


def dislodged(kind: str, style: PowerStyle) -> str:
    ring = f'<circle r="18" fill="#fff" stroke="{RED}" stroke-width="3"/>'
    return ring + put(unit(kind, style), (0, 0), 0.75)


def centre(style: PowerStyle | None = None) -> str:
    if style is None:
        return f'{_disc(6.5)}<circle r="3" fill="{INK}"/>'
    radius, size = (9, 11) if len(style.letters) < 3 else (10.3, 10)
    return _disc(radius) + text((0, 3.4), style.letters, size, INK, f"{BOLD} {MIDDLE}")


def _disc(radius: float) -> str:
    return f'<circle r="{radius}" fill="#fff" stroke="{INK}" stroke-width="1.4"/>'


def building_site() -> str:
    """Goes behind a centre that is nobody's home, but in which some powers may build."""
    return f'<path d="M0 -15l15 15l-15 15l-15 -15z" fill="{INK}"/>'
