"""Gives each power a colour and letters that tell it from the rest."""

import re
from collections import Counter
from colorsys import hls_to_rgb
from itertools import chain, count
from math import dist
from operator import mul

from turnpost.games.diplomacy.board import Board

# After Okabe and Ito's colours for colour-blind readers, for powers that name none.
PALETTE = (
    "#d5481a", "#2b3f9e", "#3fb0ee", "#45413f", "#009e73", "#c473b4", "#f2cf1d",
    "#8a5a2b", "#f29e4c", "#6a2c70", "#9bc53d", "#ff2e93",
)  # fmt: skip
# Thinned for a province, these would pass for sea, for land with no owner, or for closed land.
RESERVED = ("#a5cee6", "#ebdcae", "#979488")
ALIKE = 60  # colours that are nearer than this are not told apart


def colours(board: Board) -> dict[str, str]:
    """Past the palette, the colours that are most alike go to powers that start far apart."""
    found = {seat: power.colour for seat, power in board.powers.items() if power.colour}
    free = [each for each in PALETTE if all(_apart(each, own) > ALIKE for own in found.values())]
    wanting = [seat for seat in board.powers if seat not in found]
    if len(wanting) <= len(free):
        return found | dict(zip(wanting, free, strict=False))
    while len(free) < len(wanting):
        taken = [*RESERVED, *found.values(), *free]
        free.append(max(_SPECTRUM, key=lambda each: min(_apart(each, one) for one in taken)))
    near = {seat: _surroundings(board, seat) for seat in board.powers}
    for seat in sorted(wanting, key=lambda seat: -len(near[seat])):
        rivals = [colour for other, colour in found.items() if near[seat] & near[other]]
        found[seat] = max(
            free, key=lambda each: min((_apart(each, one) for one in rivals), default=0)
        )
        free.remove(found[seat])
    return found


def letters(board: Board) -> dict[str, str]:
    """Two, since a lone A or F would be read as army or fleet. Three where two would clash."""
    names = {seat: _bare(power.name) for seat, power in board.powers.items()}
    starts = Counter(name[:2] for name in names.values())
    crowded = len(starts) < len(names) > len(PALETTE)
    found = {
        seat: name[:2] for seat, name in names.items() if starts[name[:2]] == 1 and not crowded
    }
    for seat, name in names.items():
        letter = "" if crowded else board.powers[seat].letter.lower()
        own = [name[0] + letter] if letter.isalpha() and letter != name[0].lower() else []
        own = [name[:2] + name[-1]] if name[-1].isdigit() else [x for x in own if x not in starts]
        choices = chain(own, (f"{name[:2]}{end}" for end in chain(name[2:], count(1))))
        found.setdefault(seat, next(each for each in choices if each not in found.values()))
    return found


def _bare(name: str) -> str:
    """The letters and digits of a name, without "The" or an initial such as that of "A-Ank"."""
    return re.sub(r"^The |^\w-(?=\w)|\W", "", name)


def _surroundings(board: Board, seat: str) -> set[str]:
    centres = board.powers[seat].first_centres
    return set(centres).union(*(board.neighbours[code] for code in centres))


def _apart(one: str, other: str) -> float:
    """The eye tells blues apart worst."""
    weighted = (map(mul, (1.3, 1.1, 0.9), bytes.fromhex(colour[1:])) for colour in (one, other))
    return dist(*map(tuple, weighted))


_SPECTRUM = [
    "#" + bytes(round(255 * part) for part in hls_to_rgb(hue / 24, light, strength)).hex()
    for hue in range(24)
    for light in (0.22, 0.36, 0.5, 0.66)
    for strength in (0.45, 0.8)
]
