"""Makes a map.toml for a board that has none."""

from pathlib import Path

from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.mapmaking import map_file
from turnpost.games.diplomacy.mapmaking.diagram import diagram
from turnpost.games.diplomacy.mapmaking.spread import spread


def draw(board: Board, source: Path | None) -> str:
    """The text of a map.toml. `source` is the file that the board was imported from."""
    return map_file.text(diagram(board, spread(board)), "A plain diagram of the borders.")
