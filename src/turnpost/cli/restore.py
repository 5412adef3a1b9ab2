"""`turnpost restore`: put a backup in the database's place."""

from pathlib import Path

import click

from turnpost.cli._running import config_option
from turnpost.host.config import load_config
from turnpost.host.store import backups


@click.command("restore")
@click.argument("file", type=click.Path(path_type=Path))
@config_option
def command(file: Path, config_file: Path) -> None:
    """Put a backup in place. Stop the judge first."""
    kept = backups.restore(file, Path(load_config(config_file).database))
    click.echo(f"Restored {file}." + f" The database that it replaces is now {kept}." * bool(kept))
    click.echo(
        "Start the judge. It will tell the players, and pause each game until its GM has checked "
        "the seats.\nIf a game's GM has changed since the backup, run `turnpost gm` before that."
    )
