"""The file that a command reads, or standard input."""

import sys
from pathlib import Path
from typing import BinaryIO

import click

from turnpost.errors import TurnpostError

file_argument = click.argument(
    "file", default="-", type=click.Path(path_type=Path, allow_dash=True)
)


def opened(file: Path, what: str) -> BinaryIO:
    """`what` is what a person at a terminal is asked to type."""
    if str(file) != "-":
        try:
            return file.open("rb")
        except OSError as error:
            raise TurnpostError(f"Cannot read {file}: {error.strerror}.") from error
    if sys.stdin is None:
        raise TurnpostError("Standard input is closed. Name a file.")
    if sys.stdin.isatty():
        click.echo(f"Type {what}, and end with Ctrl-D.", err=True)
    return sys.stdin.buffer
