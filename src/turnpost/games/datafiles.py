"""Reading a game's TOML files into structs, with errors that say where the fault is."""

import re
import tomllib
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct, ValidationError, convert

from turnpost.errors import TurnpostError
from turnpost.games.contract import Data
from turnpost.text import read_file

LONGEST = 1_000_000  # characters in a file

T = TypeVar("T")

# What a field's pattern asks for, by how the pattern starts.
_PATTERNS = {"^[A-Z]": "one capital letter", "^#": 'a colour like "#009e73"', "^[Mm": "an SVG path"}


class Table(Struct, forbid_unknown_fields=True, frozen=True):
    """A table of a file, in which a misspelt key is an error."""


def folder_data(folder: Path) -> dict[str, str]:
    """The text of each TOML file in the folder, by name."""
    return {file.name: read_file(file) for file in sorted(folder.glob("*.toml"))}


def parse(data: Data, file: str, shape: type[T]) -> T:
    """One of the files, as the given struct."""
    if file not in data:
        raise TurnpostError(f"There is no {file}.")
    if len(data[file]) > LONGEST:
        raise TurnpostError(f"{file} is longer than the limit of {LONGEST:,} characters.")
    try:
        tables = tomllib.loads(data[file])
    except (ValueError, RecursionError) as error:
        raise TurnpostError(f"{file} is not valid TOML: {error}.") from None
    try:
        return convert(tables, shape)
    except ValidationError as error:
        raise TurnpostError(f"{file}: {_located(str(error), tables, shape)}.") from None


def _located(fault: str, tables: dict[str, Any], shape: type) -> str:
    """msgspec says only `$.spaces[...]`, so try the entries one by one to learn which it means."""
    found = re.search(r"`\$\.(\w+)\[\.\.\.\]", fault)
    section = found[1] if found else ""
    for key, entry in tables[section].items() if section else ():
        try:
            convert({section: {key: entry}}, shape)
        except ValidationError as error:
            if str(error) == fault:
                fault = fault.replace("[...]", f".{key}", 1)
                break
    fault = re.sub("`str` matching regex '(.*)'", _in_words, fault)
    return fault.replace("`$.", "`")


def _in_words(pattern: re.Match[str]) -> str:
    wanted = (words for start, words in _PATTERNS.items() if pattern[1].startswith(start))
    return next(wanted, "a name on one line")
