"""`turnpost sandbox`: mail servers and a judge on this machine."""

import time
from contextlib import ExitStack
from pathlib import Path

import click

from turnpost.cli._running import log_to_stderr, on_signal
from turnpost.host.config import load_config
from turnpost.host.daemon import Daemon
from turnpost.host.store.lock import sole_judge
from turnpost.sandbox import setup
from turnpost.sandbox.servers import MailServers

PORT = click.IntRange(0, 65535)


@click.command("sandbox", short_help="Run a judge to try with your own mail client.")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, file_okay=False))
@click.option("--mail-only", is_flag=True, help="Leave the judge to `turnpost serve`.")
@click.option("--smtp-port", type=PORT, metavar="PORT", default=0, help="By default, any free one.")
@click.option("--imap-port", type=PORT, metavar="PORT", default=0, help="By default, any free one.")
def command(folder: Path, mail_only: bool, smtp_port: int, imap_port: int) -> None:
    """Run mail servers and a judge on this machine, to try with your own mail client.

    DIR keeps its config and its games. It is made if it is missing.
    """
    log_to_stderr()
    setup.check_folder(folder)
    announcement = folder / "sandbox.json"
    with ExitStack() as stack:
        stack.enter_context(sole_judge(announcement))
        announcement.unlink(missing_ok=True)
        stack.callback(announcement.unlink, missing_ok=True)
        servers = stack.enter_context(MailServers(setup.ACCOUNTS, smtp_port, imap_port))
        config = setup.write_config(folder, servers)
        judge = _Nobody() if mail_only else stack.enter_context(Daemon(load_config(config)))
        on_signal(judge.stop)
        setup.announce(announcement, servers)
        click.echo(
            f"The sandbox is ready. Point a mail client at it, with no encryption:\n\n"
            f"  IMAP      {servers.host}, port {servers.imap_port}\n"
            f"  SMTP      {servers.host}, port {servers.smtp_port}\n"
            f"  Accounts  {setup.GAMESMASTER}, and {setup.PLAYERS[0]} to {setup.PLAYERS[-1]}\n"
            f"  Password  {setup.PASSWORD}\n\n"
            + (f"Start the judge with: turnpost serve --config {config}\n" if mail_only else "")
            + f"Write HELP CREATE to {setup.JUDGE}. Ctrl-C stops the sandbox."
        )
        judge.run()


class _Nobody:
    """Waits for a signal, in the judge's place."""

    stopped = False

    def stop(self) -> None:
        self.stopped = True

    def run(self) -> None:
        while not self.stopped:
            time.sleep(0.1)
