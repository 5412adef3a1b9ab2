"""`turnpost backup`: one consistent copy of the database."""

from datetime import UTC, datetime
from pathlib import Path

import click

from turnpost.cli._running import config_option
from turnpost.errors import TurnpostError
from turnpost.host.config import load_config
from turnpost.host.store.backups import back_up


@click.command("backup")
@click.argument("place", metavar="FILE_OR_DIR", type=click.Path())
@config_option
def command(place: str, config_file: Path) -> None:
    """Copy the database, and fail if it is damaged. It is safe while the judge runs."""
    copy = Path(place)
    if copy.is_dir() or place.endswith("/"):
        copy /= f"turnpost-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    if not copy.parent.is_dir():
        raise TurnpostError(f"There is no folder {copy.parent}.")
    back_up(Path(load_config(config_file).database), copy)
    click.echo(f"Wrote {copy}. It holds every game's secrets, so keep it private.")
