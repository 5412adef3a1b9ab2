"""A game for each variant's data."""

from turnpost.games.contract import Data
from turnpost.games.datafiles import folder_data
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
            return board.data

    return Variant


def __getattr__(name: str) -> type[Diplomacy]:
    """An entry point names a shipped folder here, and only that one is read."""
    folder = SHIPPED / name.replace("_", "-")
    if not folder.is_dir():
        raise AttributeError(name)
    return _game(Board(folder_data(folder)))
