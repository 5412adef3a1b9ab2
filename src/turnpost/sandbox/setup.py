"""The sandbox's accounts, and the files that tell a judge and a mail client where it is."""

import json
from pathlib import Path

from turnpost.errors import TurnpostError
from turnpost.sandbox.servers import AUTHSERV_ID, MailServers

JUDGE = "judge@sandbox.test"
GAMESMASTER = "gm@sandbox.test"
PLAYERS = tuple(f"player{number}@sandbox.test" for number in range(1, 9))
PASSWORD = "password"
ACCOUNTS = dict.fromkeys((JUDGE, GAMESMASTER, *PLAYERS), PASSWORD)

_HEADING = "# Written by `turnpost sandbox`, afresh each time that it starts."


def check_folder(folder: Path) -> None:
    """Before anything is written there, since a real judge may live in it."""
    path = folder / "config.toml"
    if path.exists() and not path.read_bytes().startswith(_HEADING.encode()):
        raise TurnpostError(f"{path} is not a sandbox's, so it is left alone. Use another folder.")


def write_config(folder: Path, servers: MailServers) -> Path:
    path = folder / "config.toml"
    _write_whole(
        path,
        f"""{_HEADING}
address = "{JUDGE}"
gamesmasters = ["{GAMESMASTER}"]
poll_seconds = 1
authserv_id = "{AUTHSERV_ID}"

[imap]
host = "{servers.host}"
port = {servers.imap_port}
security = "none"
user = "{JUDGE}"
password = "{PASSWORD}"

[smtp]
host = "{servers.host}"
port = {servers.smtp_port}
security = "none"
""",
    )
    return path


def announce(path: Path, servers: MailServers) -> None:
    """Write sandbox.json, which scripts wait for."""
    details = {
        "smtp": {"host": servers.host, "port": servers.smtp_port},
        "imap": {"host": servers.host, "port": servers.imap_port},
        "judge": JUDGE,
        "accounts": {address: word for address, word in ACCOUNTS.items() if address != JUDGE},
    }
    _write_whole(path, json.dumps(details, indent=2) + "\n")


def _write_whole(path: Path, text: str) -> None:
    partial = path.with_name(f".{path.name}")
    partial.write_text(text, encoding="utf-8")
    partial.replace(path)
