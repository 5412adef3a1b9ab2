"""Makes a map.toml for a board that has none."""

import os
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from turnpost.errors import TurnpostError
from turnpost.games.datafiles import LONGEST
from turnpost.games.diplomacy import toml_text
from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.mapmaking import bearings, diagram, sources
from turnpost.games.diplomacy.mapmaking.reuse import shipped_map

LIBRARIES = ("networkx", "numpy", "scipy", "shapely")
MOST_SPACES = 1000  # few more tiles fit on a picture, and the work grows as their square


def has_extra() -> bool:
    """Whether the `maps` extra is installed. Without it, a new board gets the plain diagram."""
    return all(map(find_spec, LIBRARIES))


def draw(board: Board, source: Path | None) -> str:
    """The text of a map.toml. `source` is the file that the board was imported from."""
    return next(text for text in _maps(board, source, has_extra()) if len(text) <= LONGEST)


def plain(board: Board) -> str:
    """A map.toml that is quick to make, and the same with or without the extra."""
    return next(_maps(board, None, shaped=False))


def _maps(board: Board, source: Path | None, shaped: bool) -> Iterator[str]:
    """The best first."""
    if same := shipped_map(board):
        yield toml_text.write(same, "The map of a shipped board that has the same borders.")
    drawings = sources.drawings(board, source)
    known = bearings.known(board, drawings[0].seeds if drawings else {})
    if shaped:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on sums this small, threads only spin
        from turnpost.games.diplomacy.mapmaking import shaping

        if traced := shaping.traced(board, drawings):
            yield toml_text.write(traced, "Traced from the source's own map, whose licence holds.")
        if laid_out := shaping.laid_out(board, known):
            yield toml_text.write(laid_out, "Laid out from the borders.")
    yield toml_text.write(diagram.diagram(board, known), "A plain diagram of the borders.")
    raise TurnpostError(f"{board.title} has too many borders to draw.")
