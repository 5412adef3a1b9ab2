"""`turnpost export`: a game's chronicle, as one web page."""

from contextlib import closing
from pathlib import Path

import click

from turnpost.cli._running import config_option
from turnpost.errors import TurnpostError
from turnpost.host import chronicle
from turnpost.host.config import load_config
from turnpost.host.store import database, matches
from turnpost.host.store.game_data import GameData
from turnpost.host.templates import Templates


@click.command("export", short_help="Write a game's chronicle as a web page.")
@click.argument("name")
@config_option
@click.option(
    "--out",
    type=click.Path(path_type=Path, dir_okay=False),
    help="The new file to write.  [default: NAME-chronicle.html or NAME-public.html]",
)
@click.option(
    "--unfinished",
    is_flag=True,
    help="Export a running game's published turns, secrets and all, but not its seed.",
)
@click.option(
    "--public",
    is_flag=True,
    help="Write only what anyone may know, for a web site. It replaces its own earlier page.",
)
def command(name: str, config_file: Path, out: Path | None, unfinished: bool, public: bool) -> None:
    """Write a game's chronicle: one HTML file that steps through its turns."""
    if public and unfinished:
        raise TurnpostError("--unfinished shows every secret, and --public none. Choose one.")
    config = load_config(config_file)
    with closing(database.read_store(Path(config.database))) as db:
        match = matches.named(db, name)
        if not match.turn:
            raise TurnpostError(f"No turn of {name} was ever opened, so there is nothing to tell.")
        if match.stage != "over" and not (unfinished or public):
            raise TurnpostError(
                f"{name} is still being played, and its chronicle shows every side's secrets. "
                "If you have no seat in it, add --unfinished. For what is public, add --public."
            )
        out = out or Path(f"{match.name}-{'public' if public else 'chronicle'}.html")
        heading = chronicle.heading(match, public)
        if out.exists() and not (public and _has_title(out, heading)):
            raise TurnpostError(f"{out} is there already. Remove it, or name another with --out.")
        game = GameData(db).open(match.game, match.data)
        page = chronicle.write(db, Templates(config.templates), game, match, public)
        out.write_bytes(page.encode())
    click.echo(f"{heading} is in {out}. Open it in a web browser.")
    if public and not match.settings.is_public:
        click.echo("Its GM keeps this game private, so ask before you publish the page.")


def _has_title(page: Path, title: str) -> bool:
    if not page.is_file():
        return False
    with page.open("rb") as stream:
        return f"<title>{title}</title>".encode() in stream.read(2000)
