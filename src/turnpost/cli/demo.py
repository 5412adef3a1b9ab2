"""`turnpost demo`: a whole game by mail, with its progress."""

import time
from pathlib import Path

import click

from turnpost.sandbox.demo import Demo


@click.command("demo", short_help="Watch bots play a whole game by mail.")
@click.option("--game", default="ring", show_default=True, help="The game to play.")
@click.option(
    "--out",
    type=click.Path(path_type=Path, file_okay=False),
    default="demo-letters",
    show_default=True,
    help="Where to leave the letters.",
)
@click.option("--seed", default=1, show_default=True, help="Another number plays another game.")
def command(game: str, out: Path, seed: int) -> None:
    """Watch bots play a whole game through real mail servers on this machine."""
    began = time.monotonic()

    def tell(line: str) -> None:
        click.echo(f"{click.style(f'{time.monotonic() - began:5.1f} s', dim=True)}  {line}")

    demo = Demo(game.lower(), seed, out, tell)
    demo.play()
    click.secho(f"\n{demo.outcome}", bold=True)
    click.echo(f"All {demo.archive.letters} letters are in {out}, in a folder for each reader.")
    click.echo(f"To see the whole game, open {demo.archive.chronicle} in a web browser.")
