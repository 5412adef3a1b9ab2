"""Makes a map.toml for a board that has none."""

from importlib.util import find_spec
from pathlib import Path

from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.mapmaking import bearings, diagram, map_file, sources, spread
from turnpost.games.diplomacy.mapmaking.reuse import shipped_map
from turnpost.games.diplomacy.mapmaking.spread import Places

LIBRARIES = ("networkx", "numpy", "scipy", "shapely")


def has_extra() -> bool:
    """Whether the `maps` extra is installed. Without it, a new board gets the plain diagram."""
    return all(map(find_spec, LIBRARIES))


def draw(board: Board, source: Path | None) -> str:
    """The text of a map.toml. `source` is the file that the board was imported from."""
    if same := shipped_map(board):
        return map_file.text(same, "The map of a shipped board that has the same borders.")
    drawings = sources.drawings(board, source)
    known = bearings.known(board, drawings[0].seeds if drawings else {})
    if has_extra():
        from turnpost.games.diplomacy.mapmaking import shaping

        if traced := shaping.traced(board, drawings):
            return map_file.text(traced, "Traced from the source's own map.")
        if laid_out := shaping.laid_out(board, known):
            return map_file.text(laid_out, "Laid out from the borders.")
    return _diagram(board, known)


def plain(board: Board) -> str:
    """A map.toml that is quick to make, and the same with or without the extra."""
    if same := shipped_map(board):
        return map_file.text(same, "The map of a shipped board that has the same borders.")
    return _diagram(board, bearings.known(board, {}))


def _diagram(board: Board, known: Places) -> str:
    places = spread.evened(board, spread.spread(board, known))
    righted = bearings.righting(board, places, known)
    geometry = diagram.diagram(board, {code: righted(at) for code, at in places.items()})
    return map_file.text(geometry, "A plain diagram of the borders.")
