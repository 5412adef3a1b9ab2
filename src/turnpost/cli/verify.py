"""`turnpost verify`: replay stored games, and compare."""

from contextlib import closing
from pathlib import Path

import click

from turnpost.cli._running import config_option
from turnpost.host import replay
from turnpost.host.config import load_config
from turnpost.host.store import database, matches
from turnpost.host.store.game_data import GameData
from turnpost.text import counted, listed


@click.command("verify", short_help="Replay games from their seeds and orders.")
@click.argument("names", metavar="[NAME]...", nargs=-1)
@config_option
def command(names: tuple[str, ...], config_file: Path) -> None:
    """Play games again from their seeds and orders, and exit 1 if any turn differs."""
    sound = True
    with closing(database.read_store(Path(load_config(config_file).database))) as db:
        games = GameData(db)
        names = names or tuple(matches.names(db))
        if not names:
            click.echo("No games.")
        for name in names:
            match = matches.named(db, name)
            if wrong := list(replay.differences(db, games.open(match.game, match.data), match)):
                click.echo(f"{name}: the replay differs at the opening of turn {listed(wrong)}.")
                sound = False
            else:
                played = counted(match.turn - 1, "turn") if match.turn > 1 else "nothing"
                click.echo(f"{name}: the replay agrees, with {played} played.")
    if not sound:
        click.echo(
            "A release that corrects a rule has this effect on turns played before it. "
            "See Upgrading in docs/host.md."
        )
        raise click.exceptions.Exit(1)
