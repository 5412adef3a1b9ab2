"""Finding the games: those that packages install, and variants, which are folders of data.

A package that can play such folders has an entry point in `turnpost.variants`. Its name is a file
that they all hold, and it makes a game class from their data. The one in
`turnpost.importers` makes such a folder's files from another judge's.
"""

import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, NamedTuple

from turnpost.errors import TurnpostError
from turnpost.games.contract import Data, Game
from turnpost.games.datafiles import folder_data
from turnpost.text import read_file

GROUP = "turnpost.games"
VARIANTS = "turnpost.variants"
IMPORTERS = "turnpost.importers"

AnyGame = Game[Any, Any]


class Imported(NamedTuple):
    files: Data
    summary: str
    notes: list[str]  # what was assumed or changed


Importer = Callable[[Path, str | None, str], Imported]  # a file, which variant, a catalogue number


def game_names(variants: str | None = None) -> list[str]:
    """`variants` is the host's folder, which has a folder for each."""
    return sorted({*entry_points(group=GROUP).names, *_folders(variants)})


def game_class(name: str, variants: str | None = None) -> type[AnyGame]:
    """By its name, or by the path of a variant's folder."""
    if found := _installed(name.lower()):
        return found
    folder = Path(name) if re.search(r"[/\\]", name) else _folders(variants).get(name.lower())
    if folder is None:
        names = ", ".join(game_names(variants))
        raise TurnpostError(f'There is no game "{name}" here. Choose from: {names}.')
    if not folder.is_dir():
        raise TurnpostError(f"There is no folder {folder}.")
    return _variant(name, folder_data(folder))


def open_game(name: str, data: Data | None = None) -> AnyGame:
    """The game with the data it began with, or with today's. The first outlasts its folder."""
    if data is None:
        found = game_class(name)
        return found(found.shipped_data())
    return (_installed(name.lower()) or _variant(name, data))(data)


def numbered(variants: str | None) -> list[tuple[str, str, str]]:
    """The name, catalogue number and title of each of the host's variants that gives a number.

    Only the keys above a file's first table are parsed, since a host may have a hundred variants.
    """
    found, marks = [], entry_points(group=VARIANTS).names
    for name, folder in _folders(variants).items():
        for mark in sorted(marks):
            with suppress(TurnpostError, ValueError):  # CREATE says what is wrong with it
                top = tomllib.loads(re.split(r"\n *\[", read_file(folder / mark), maxsplit=1)[0])
                if top.get("catalogue"):
                    found.append((name, str(top["catalogue"]), str(top.get("title", name))))
    return found


def importer() -> Importer:
    for entry in entry_points(group=IMPORTERS):
        found: Importer = entry.load()
        return found
    raise TurnpostError("No importer is installed. Install turnpost again.")


@cache
def _installed(name: str) -> type[AnyGame] | None:
    return next((entry.load() for entry in entry_points(group=GROUP, name=name)), None)


def _folders(variants: str | None) -> dict[str, Path]:
    """A folder "Sail Ho" holds the game sail-ho."""
    files = Path(variants).glob("[!.]*/*.toml") if variants else ()
    return {"-".join(re.findall(r"\w+", f.parent.name.lower())): f.parent for f in sorted(files)}


def _variant(name: str, data: Data) -> type[AnyGame]:
    makers = entry_points(group=VARIANTS)
    for maker in makers:
        if maker.name in data:
            try:
                made: type[AnyGame] = maker.load()(data)
            except TurnpostError as error:
                raise TurnpostError(f"The variant {name} cannot be played. {error}") from None
            return made
    marks = " or ".join(sorted(makers.names))
    raise TurnpostError(f'"{name}" is not an installed game, nor a variant with a {marks}.')
