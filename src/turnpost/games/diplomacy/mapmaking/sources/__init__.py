"""Finds the maps that lie beside an imported file."""

from pathlib import Path

from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.mapmaking.sources import jdip, postscript
from turnpost.games.diplomacy.mapmaking.sources.drawing import Drawing


def drawings(board: Board, source: Path | None) -> list[Drawing]:
    """Those that place the most spaces come first."""
    if source is None:
        return []
    reader = jdip if source.suffix.lower() == ".xml" else postscript
    found = (each for each in reader.drawings(board, source) if each.seeds or each.marks)
    return sorted(found, key=lambda each: -len(each.seeds))
