"""The ways in which a space's name can be set."""

from functools import cache
from pathlib import Path
from textwrap import wrap
from typing import NamedTuple

from PIL import ImageFont

from turnpost import resources
from turnpost.games.diplomacy.board_file import Space
from turnpost.text import fold

FONT = Path(resources.__file__).parent / "host" / "fonts" / "AlegreyaSans-Bold.ttf"
LAND_SIZES, SEA_SIZES = (18, 16, 14, 13), (18, 16, 14)
CODE_ALONE = 250  # how ugly it is to leave the name out


class Setting(NamedTuple):
    lines: tuple[str, ...]
    size: int
    ugliness: float

    @property
    def half(self) -> tuple[float, float]:
        """Half of its width and height."""
        width = max(map(_font(self.size).getlength, self.lines))
        return width / 2 + 2, len(self.lines) * self.size / 2


def settings(code: str, space: Space) -> list[Setting]:
    breaks = {tuple(wrap(space.name, width, break_long_words=False)) for width in (40, 14, 10, 6)}
    plain = fold(space.name).replace(" ", "").startswith(code) or code in fold(space.name).split()
    rules = ["(convoys)"] * space.convoys + [f"(shut in {space.frozen_in})"] * bool(space.frozen_in)
    hint = rules if plain else [f"({code})", *rules]
    named = [
        Setting((*broken, *hint), size, 10.0 * smaller + 4 * len(broken))
        for broken in sorted(breaks)
        if all(any(map(str.isalnum, line)) for line in broken)
        for smaller, size in enumerate(SEA_SIZES if space.kind == "sea" else LAND_SIZES)
    ]
    return [*named, Setting((code.capitalize(), *rules), 15, CODE_ALONE)]


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, size)
