"""`turnpost init`: a first config and password file."""

import json
from pathlib import Path

import click

from turnpost.cli._running import config_option
from turnpost.errors import TurnpostError
from turnpost.post.addresses import is_address

_CONFIG = """\
# turnpost's settings. config.example.toml, in its source, shows every other key.

# The judge's own address. Give it a mailbox that nobody else uses.
address = {address}

# Who may CREATE games.
gamesmasters = [{gm}]

# A letter with no proof of its sender is held until that sender confirms it. The judge checks
# DKIM signatures itself, and knows the large providers' verdicts. To believe another server's
# too, give the name that `turnpost doctor` suggests. A wrong name would let forgers in.
# authserv_id = "mx.example.org"

[imap]
host = {imap}
user = {address}
password_file = "password.txt"

[smtp]
host = {smtp}
user = {address}
password_file = "password.txt"
# security = "starttls"    # for port 587; the default is "tls", on port 465
"""


def _address(text: str) -> str:
    if not is_address(text.strip()):
        raise click.BadParameter(f'"{text}" is not a plain address like ann@example.org.')
    return text.strip().lower()


@click.command("init")
@config_option
@click.option(
    "--address",
    type=_address,
    metavar="ADDRESS",
    default="judge@example.org",
    help="The judge's own, a mailbox that nobody else uses.",
)
@click.option(
    "--gm",
    type=_address,
    metavar="ADDRESS",
    default="you@example.org",
    help="Who may create games.",
)
@click.option("--imap", metavar="HOST", help="By default, imap. and the address's domain.")
@click.option("--smtp", metavar="HOST", help="By default, smtp. and the address's domain.")
def command(config_file: Path, address: str, gm: str, imap: str | None, smtp: str | None) -> None:
    """Write a commented config file to fill in."""
    if config_file.exists():
        raise TurnpostError(f"{config_file} exists already, and is left as it is.")
    if gm == address:
        raise TurnpostError("--gm must not be the judge's own address, whose mail is never obeyed.")
    domain = address.rpartition("@")[2]
    given = {"address": address, "gm": gm}
    given |= {"imap": imap or f"imap.{domain}", "smtp": smtp or f"smtp.{domain}"}
    text = _CONFIG.format_map({key: json.dumps(given[key], ensure_ascii=False) for key in given})
    config_file.parent.mkdir(parents=True, exist_ok=True)
    config_file.touch(mode=0o600)
    config_file.write_text(text, encoding="utf-8")
    password = config_file.with_name("password.txt")
    if not password.exists():
        password.touch(mode=0o600)
    click.echo(
        f"Wrote {config_file}. Check its addresses and servers, and put the mailbox's password "
        f"in {password}.\nThen try it with: turnpost doctor --config {config_file}"
    )
