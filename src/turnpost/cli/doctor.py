"""`turnpost doctor`: tries the config for real, and says what to change."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path

import click

from turnpost.cli._checkup import check_up
from turnpost.cli._finding import Finding
from turnpost.cli._running import config_option
from turnpost.host.config import Config, load_config

COLOURS = {"ok": "green", "warning": "yellow", "fault": "red"}


@click.command("doctor")
@config_option
@click.option(
    "--wait",
    type=click.FloatRange(0, 3600),
    default=60,
    show_default=True,
    metavar="SECONDS",
    help="How long to wait for the test letter.",
)
def command(config_file: Path, wait: float) -> None:
    """Log in, send the judge a letter, and explain what is wrong.

    It is safe while the judge is running. Exit 0, or 1 if there is a fault.
    """
    faults = 0
    for level, words in _findings(load_config(config_file), wait):
        faults += level == "fault"
        click.echo(f"{click.style(f'{level:8}', fg=COLOURS[level])}{words}")
    if faults:
        click.echo("Put each fault right, then run this again.")
        raise click.exceptions.Exit(1)
    click.echo(f"The judge can run: turnpost serve --config {config_file}")


def _findings(config: Config, wait: float) -> Iterator[Finding]:
    yield _database(Path(config.database))
    if config.address in config.gamesmasters:
        yield Finding(
            "fault", "gamesmasters holds the judge's own address, whose mail is never obeyed."
        )
    for name in {config.imap.password_file, config.smtp.password_file}:
        if name and _is_public(Path(name)):
            yield Finding("warning", f"Every user of this machine can read {name}: chmod 600 it.")
    yield from check_up(config.address, config.imap, config.smtp, config.authserv_id, wait)


def _database(path: Path) -> Finding:
    if not path.parent.is_dir():
        return Finding("fault", f"database must name a file in a folder that exists, not {path}.")
    # SQLite keeps its journal beside the file.
    for each in (path.parent, path):
        if each.exists() and not os.access(each, os.W_OK):
            return Finding("fault", f"This user cannot write to {each}. Check database.")
    return Finding("ok", f"Games are kept in {path}.")


def _is_public(file: Path) -> bool:
    return os.name == "posix" and file.is_file() and bool(file.stat().st_mode & stat.S_IROTH)
