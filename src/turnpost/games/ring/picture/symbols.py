"""The markers. Each is drawn about the origin and fits a square of 16.

Every meaning has a shape of its own, so that nothing rests on colour alone.
"""

from typing import NamedTuple

from turnpost.games import drawing
from turnpost.games.drawing import line
from turnpost.games.ring.board import Place
from turnpost.games.ring.picture.svg import CARD, INK


class Livery(NamedTuple):
    shape: str
    fill: str
    device: str  # the colour of what is drawn on the fill
    track: str
    dashes: str = ""


_CIRCLE = "M-7.3 0a7.3 7.3 0 1 0 14.6 0a7.3 7.3 0 1 0 -14.6 0z"
_WARNING = "M0 -8.2L8 7H-8z"
SIDES = {
    "fellowship": Livery(_CIRCLE, "#0b62ab", "#fff", "#0b62ab"),
    "sauron": Livery("M0 -8.5L8.5 0 0 8.5 -8.5 0z", "#9c1c10", "#fff", "#9c1c10"),
    "saruman": Livery("M-6.5 -6.5h13v13h-13z", "#fff", "#111", "#222"),
}
_NOBODY = Livery("M0 -8L7.5 -2.5 4.7 7H-4.7L-7.5 -2.5z", "#6b6b6b", "#fff", "#6b6b6b")
_SEEN = Livery(_WARNING, "#f5a300", "#111", "")
_STALE = Livery(_WARNING, "#f7ecd2", "#85745a", "", 'stroke-dasharray="2 1.4"')
FADED = "#6f604a"
HEARSAY = "#74408c"


def livery(side: str) -> Livery:
    return SIDES.get(side, _NOBODY)


def _token(livery: Livery, armies: bool) -> str:
    if armies:  # crossed swords
        device = line("M-3 -3L3 3M3 -3L-3 3M-3.2 1l2.2 2.2M3.2 1l-2.2 2.2", livery.device, 1.3)
    else:  # head and shoulders
        device = (
            f'<circle cy="-2.2" r="2" fill="{livery.device}"/>'
            f'<path d="M-3.4 3.8a3.4 3.6 0 0 1 6.8 0z" fill="{livery.device}"/>'
        )
    if livery.shape == _WARNING:
        device = drawing.put(device, (0, 2.2), 0.85)
    return _field(livery) + device


def _field(livery: Livery) -> str:
    edge = FADED if livery.dashes else INK
    return (
        f'<path d="{livery.shape}" fill="{livery.fill}" stroke="{edge}" '
        f'stroke-linejoin="round" {livery.dashes}/>'
    )


def force(side: str, armies: bool) -> str:
    return _token(livery(side), armies)


def sighting(armies: bool, present: bool) -> str:
    return _token(_SEEN if present else _STALE, armies)


def banner(side: str) -> str:
    """The flag beside the name of a citadel that this side holds."""
    own = livery(side)
    return (
        f'<path d="M-6 8V-7H7V3.5H-6" fill="{own.fill}" stroke="{INK}" stroke-linejoin="round"/>'
        f'<path d="{own.shape}" fill="{own.device}" transform="translate(.5 -1.7) scale(.42)"/>'
    )


def sign(place: Place) -> str:
    if place.name == "Crack of Doom":
        return VOLCANO
    return CITADEL if place.citadel else PLACE


def put(symbol: str, x: float, y: float, size: float) -> str:
    return drawing.put(symbol, (x, y), float(f"{size / 16:.3g}"))


RING = (
    f'<circle r="5.2" fill="none" stroke="{INK}" stroke-width="4.4"/>'
    '<circle r="5.2" fill="none" stroke="#ffd23f" stroke-width="2.6"/>'
)
FIGHT = (
    '<path d="M0 -8L2 -3.5 7 -5.5 4.2 -1 8 2 3.2 2.8 3.5 8 0 4.2 -3.8 7.8 -3.2 '
    f'2.6 -8 1.5 -4 -1.2 -6.5 -6 -2 -3.6z" fill="#ffe680" stroke="{INK}" '
    'stroke-linejoin="round"/>'
)
CAPTIVE = f'<path d="M-6 -6h12v12h-12zM-2 -6v12M2 -6v12" fill="#cfc8bb" stroke="{INK}"/>'
HEX = f'<path d="M-4 -7h8l4 7l-4 7h-8l-4 -7z" fill="none" stroke="{INK}" stroke-width="1.4"/>'
RUMOR = f'<path d="{_CIRCLE}" fill="#f6eefa" stroke="{HEARSAY}" stroke-dasharray="2 1.6"/>' + line(
    "M-2.4 -2.2c0 -3 4.8 -3 4.8 0c0 2 -2.4 1.8 -2.4 3.6M0 4.2v.1", HEARSAY, 1.5
)
PLACE = (
    f'<circle r="4" fill="{CARD}" stroke="{INK}" stroke-width="1.2"/><circle r="1.8" fill="{INK}"/>'
)
CITADEL = (
    '<path d="M-7 7v-10h2v2h2v-6.5h2v2h2v-2h2v6.5h2v-2h2v10h-5v-3a2 2 0 0 0 -4 0v3z" '
    f'fill="{INK}" stroke="{CARD}" stroke-width="1.4" paint-order="stroke"/>'
)
VOLCANO = (
    f'<path d="M-8 7.5Q-3 3 -2 -2h4Q3 3 8 7.5z" fill="{INK}"/>'
    '<path d="M-2 -2l-3 -4.5 3.5 2L0 -8.5l1.5 4 3.5 -2L2 -2 1 3 0 0 -1.5 4z" fill="#e8590c"/>'
)
COMPASS = (
    f'<circle r="4.6" fill="none" stroke="{INK}" stroke-width=".15"/>'
    f'<path d="M0 -7L1 -1 7 0 1 1 0 7 -1 1 -7 0 -1 -1z" fill="{CARD}" stroke="{INK}" '
    f'stroke-width=".15"/><path d="M0 -7L1 -1 0 0zM7 0L1 1 0 0zM0 7L-1 1 0 0zM-7 0L-1 -1 0 0z" '
    f'fill="{INK}"/>' + line("M-.6 -7.6v-1.6l1.2 1.6v-1.6", INK, 0.22)
)
