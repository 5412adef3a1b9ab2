"""What a variant with rules of its own adds to the picture."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from turnpost.games.diplomacy.picture.counters import PowerStyle


class Additions(NamedTuple):
    scenery: Sequence[str] = ()  # pieces of the collage that lie under the arrows
    marks: Sequence[str] = ()  # and over everything
    key: Sequence[tuple[str, str]] = ()  # symbols, and what they mean
    unused: Sequence[str] = ()  # entries of the standard key that it has no need of
    aim: str = ""  # in place of the count of centres that wins
    styles: Mapping[str, PowerStyle] = {}  # of forces that are no power's
