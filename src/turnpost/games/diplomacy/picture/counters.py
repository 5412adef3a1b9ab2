"""The powers' colours, and the symbols for units and centres. Each is drawn round (0, 0).

Colour is never the only sign of a power: its units and centres also carry its letters.
"""

from typing import NamedTuple

from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.picture.inks import INK, PAPER, RED, text
from turnpost.games.drawing import BOLD, MIDDLE, line, put

# After Okabe and Ito's colours for colour-blind readers, for powers that name none.
PALETTE = (
    "#d5481a", "#2b3f9e", "#3fb0ee", "#45413f", "#009e73", "#c473b4", "#f2cf1d",
    "#8a5a2b", "#f29e4c", "#6a2c70", "#9bc53d", "#ffffff",
)  # fmt: skip

_SHAPES = {
    "A": "M-12.5 -13h25v13q0 10 -12.5 15q-12.5 -5 -12.5 -15z",  # a shield
    "F": "M-19 2h38q-2 10 -8 15h-22q-6 -5 -8 -15zM0 -1v-18q11 6 14 18zM-3 -1v-14l-11 14z",
}


class PowerStyle(NamedTuple):
    colour: str
    letters: str = ""  # two, since a lone A or F would be read as army or fleet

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


def styles(board: Board) -> dict[str, PowerStyle]:
    starts = {seat: power.name.removeprefix("The ")[:2] for seat, power in board.powers.items()}
    found = {}
    for number, (seat, power) in enumerate(board.powers.items()):
        letters = starts[seat]
        if list(starts.values()).count(letters) > 1:
            letters = letters[0] + power.letter.lower()
        found[seat] = PowerStyle(power.colour or PALETTE[number % len(PALETTE)], letters)
    return found


def unit(kind: str, style: PowerStyle) -> str:
    shape = _SHAPES[kind]
    return (
        line(shape, "#fff", 4.5)
        + f'<path d="{shape}" fill="{style.colour}" stroke="{INK}" stroke-width="1.3" '
        'stroke-linejoin="round"/>'
        + text(
            (0, 4 if kind == "A" else 14), style.letters, 15, style.lettering, f"{BOLD} {MIDDLE}"
        )
    )


def dislodged(kind: str, style: PowerStyle) -> str:
    ring = f'<circle r="18" fill="#fff" stroke="{RED}" stroke-width="3"/>'
    return ring + put(unit(kind, style), (0, 0), 0.75)


def centre(style: PowerStyle | None = None) -> str:
    if style is None:
        return f'{_disc(6.5)}<circle r="3" fill="{INK}"/>'
    return _disc(9) + text((0, 3.4), style.letters, 11, INK, f"{BOLD} {MIDDLE}")


def _disc(radius: float) -> str:
    return f'<circle r="{radius}" fill="#fff" stroke="{INK}" stroke-width="1.4"/>'


def building_site() -> str:
    """Goes behind a centre that is nobody's home, but in which some powers may build."""
    return f'<path d="M0 -15l15 15l-15 15l-15 -15z" fill="{INK}"/>'
