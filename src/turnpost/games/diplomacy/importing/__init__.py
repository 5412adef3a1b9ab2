"""`turnpost import`: a variant from the files of njudge, DPjudge or jDip.

A reader for each judge makes a `Draft`. `assembly` makes it a `Variant`, and `toml_text` a file.
"""

from pathlib import Path

from msgspec.structs import replace

from turnpost.errors import TurnpostError
from turnpost.games.diplomacy import board_checks, mapmaking, toml_text
from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.board_file import FILE, MAP_FILE
from turnpost.games.diplomacy.importing import assembly, dpjudge, jdip, njudge
from turnpost.games.diplomacy.importing.draft import Draft
from turnpost.games.installed import Imported
from turnpost.text import counted

NO_EXTRA = (
    "Without turnpost's `maps` extra, a new board is drawn as a plain diagram. For a map, "
    "install the extra and import it again."
)


def import_variant(source: Path, choice: str | None = None, catalogue: str = "") -> Imported:
    """`choice` names one of the variants in a file that has several."""
    board, notes = read_board(source, choice, catalogue)
    sizes = len(board.powers), len(board.spaces), len(board.centres)
    counts = ", ".join(map(counted, sizes, ("power", "space", "centre")))
    summary = f"{board.title}: {counts}, {board.victory} to win"
    if not mapmaking.has_extra():
        notes = [*notes, NO_EXTRA]
    return Imported({**board.data, MAP_FILE: mapmaking.draw(board, source)}, summary, notes)


def read_board(
    source: Path, choice: str | None = None, catalogue: str = ""
) -> tuple[Board, list[str]]:
    """With what the host should know of it."""
    draft = _draft(source, choice)
    if not (draft.provinces and draft.nations):
        raise TurnpostError(f"{source.name} has no {'powers' if draft.provinces else 'provinces'}.")
    if max(len(draft.provinces), len(draft.nations)) > mapmaking.MOST_SPACES:
        most = f"{mapmaking.MOST_SPACES:,} provinces or powers"
        raise TurnpostError(f"{source.name} has more than the limit of {most}.")
    variant = replace(assembly.assemble(draft), catalogue=catalogue)
    text, origin = toml_text.write(variant, *draft.notes), f"From {source.name}"
    board_checks.read({origin: text}, origin)  # a fault is the source's, as no file is written yet
    return Board({FILE: text}), draft.notes


def _draft(source: Path, choice: str | None) -> Draft:
    name = source.name.lower()
    if name.endswith(".xml"):
        return jdip.read(source, choice)
    if choice:
        raise TurnpostError(f"Only a variants.xml has several variants, and {source.name} has one.")
    if name.endswith(".map"):
        return dpjudge.read(source)
    if name.partition(".")[0] == "map":
        return njudge.read(source)
    raise TurnpostError(
        f"{source.name} is not named like a variant's file. Give njudge's map.NAME, "
        "DPjudge's NAME.map or jDip's variants.xml."
    )
