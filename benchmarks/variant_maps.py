"""How truly each variant's map shows its board: python -m benchmarks.variant_maps FOLDER..."""

import sys
from pathlib import Path

from tools.mapmaker.measures import Measures, measure
from turnpost.games.datafiles import folder_data
from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.picture import geometry


def main(folders: list[Path]) -> None:
    print(*Measures._fields, "variant", sep="\t")
    rows = []
    for folder in folders:
        board = Board(folder_data(folder))
        rows.append([len(found) for found in measure(board, geometry.read(board))])
        print(*rows[-1], folder.name, sep="\t")
    print(*map(sum, zip(*rows, strict=True)), f"all {len(rows)}", sep="\t")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
