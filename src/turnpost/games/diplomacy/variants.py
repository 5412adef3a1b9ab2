"""A game for each variant's data."""

from functools import lru_cache

from turnpost.games.contract import Data
from turnpost.games.datafiles import folder_data
from turnpost.games.diplomacy import mapmaking
from turnpost.games.diplomacy.board import SHIPPED, Board
from turnpost.games.diplomacy.board_file import MAP_FILE
from turnpost.games.diplomacy.game import Diplomacy
from turnpost.games.diplomacy.picture import geometry


def from_data(data: Data) -> type[Diplomacy]:
    """A host's own variant. A fault in its map is found now, and not in its first report."""
    board = Board(data)
    if MAP_FILE in data:
        geometry.read(board)
    return _game(board)


def _game(board: Board) -> type[Diplomacy]:
    class Variant(Diplomacy):
        title = board.title
        seats = tuple(board.powers)

        @staticmethod
        def shipped_data() -> Data:
            return _with_map(board)

    return Variant


@lru_cache(maxsize=64)
def _with_map(board: Board) -> Data:
    """A variant that comes with no map gets the plain diagram, which its games then keep."""
    if MAP_FILE in board.data or len(board.spaces) > mapmaking.MOST_SPACES:
        return board.data
    return {**board.data, MAP_FILE: mapmaking.plain(board)}


def __getattr__(name: str) -> type[Diplomacy]:
    """An entry point names a shipped folder here, and only that one is read."""
    folder = SHIPPED / name.replace("_", "-")
    if not folder.is_dir():
        raise AttributeError(name)
    return _game(Board(folder_data(folder)))
