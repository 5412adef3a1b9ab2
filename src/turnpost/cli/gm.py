"""`turnpost gm`: give a game a new gamesmaster."""

import time
from contextlib import closing
from pathlib import Path

import click

from turnpost.cli._running import config_option
from turnpost.host import rescue
from turnpost.host.config import load_config
from turnpost.host.services import Services
from turnpost.host.store import database


@click.command("gm")
@click.argument("game")
@click.argument("address")
@config_option
def command(game: str, address: str, config_file: Path) -> None:
    """Give a game a new gamesmaster. It is safe while the judge runs."""
    config, game, address = load_config(config_file), game.lower(), address.strip().lower()
    database.read_any_version(Path(config.database)).close()  # so that a missing one is not made
    with closing(database.open_store(Path(config.database))) as db:
        services = Services(config, db, time.time)
        rescue.notice_restore(services)
        db.execute("begin immediate")  # the judge may be writing too
        rescue.appoint_gm(services, game, address)
        db.execute("commit")
    click.echo(f"{address} is now the gamesmaster of {game}. The judge will write to everyone.")
