"""`turnpost serve`: the daemon."""

from pathlib import Path

import click

from turnpost.cli._running import config_option, log_to_stderr, on_signal
from turnpost.host.config import load_config
from turnpost.host.daemon import Daemon


@click.command("serve")
@config_option
def command(config_file: Path) -> None:
    """Run the judge until it is stopped."""
    log_to_stderr()
    with Daemon(load_config(config_file)) as daemon:
        on_signal(daemon.stop)
        daemon.run()
