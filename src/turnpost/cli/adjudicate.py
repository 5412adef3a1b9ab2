"""`turnpost adjudicate`: resolve positions with no game running, a line of JSON each."""

import codecs
import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import click

from turnpost.cli._input import file_argument, opened
from turnpost.errors import TurnpostError
from turnpost.games import extras
from turnpost.games.installed import open_game
from turnpost.text import decode_verbatim

LONGEST = 200_000  # characters in a line


@click.command("adjudicate")
@click.argument("game")
@file_argument
def command(game: str, file: Path) -> None:
    """Resolve Diplomacy positions, a line of JSON each.

    FILE has a position and its orders on each line; "-" is standard input. A line that cannot be
    read is answered with {"error": ..., "line": ...}, the rest go on, and the exit code is 1.
    GAME is diplomacy, a variant, or the path of a variant's folder. A line looks like this:

    \b
    {"phase": "S1901M", "units": {"france": ["A par"]}, "orders": {"france": ["A par - bur"]}}
    """
    rules = open_game(game)
    if not (adjudicate := extras.of(rules).adjudicate):
        raise TurnpostError(f"{rules.title} has no positions to adjudicate.")
    stream = opened(file, "positions, a line of JSON each")
    faults = 0
    for number, line in enumerate(_lines(stream), 1):
        try:
            if len(line) > LONGEST:
                raise TurnpostError(f"A line may have at most {LONGEST:,} characters.")
            if position := line.replace("\ufeff", "").replace("\xa0", " ").strip():
                click.echo(adjudicate(position).encode())
        except TurnpostError as error:
            faults += 1
            click.echo(json.dumps({"error": str(error), "line": number}))
            click.echo(f"Line {number}: {error}", err=True)
    if faults:
        raise click.exceptions.Exit(1)


def _lines(stream: BinaryIO) -> Iterator[str]:
    """Each line as soon as it is whole, so that a script can wait for one answer at a time."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    wide = buffered.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    with io.TextIOWrapper(buffered, "utf-16" if wide else "latin-1", "replace") as text:
        while line := text.readline(LONGEST + 1):
            yield line if wide or line.isascii() else decode_verbatim(line.encode("latin-1"))
            while line and not line.endswith("\n"):  # the rest of one that was too long
                line = text.readline(LONGEST)
