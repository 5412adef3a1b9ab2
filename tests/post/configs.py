"""Writes a judge's config file."""

import json

import msgspec


def write_config(folder, imap, smtp, **keys):
    """A config file for the judge whose mailbox is `imap`. A key that is None is left out."""
    tables = {
        "": {"address": imap.user, "gamesmasters": ["gm@example.org"], **keys},
        "[imap]": msgspec.to_builtins(imap),
        "[smtp]": msgspec.to_builtins(smtp),
    }
    lines = []
    for heading, table in tables.items():
        given = {key: value for key, value in table.items() if value is not None}
        lines += [heading, *(f"{key} = {json.dumps(value)}" for key, value in given.items())]
    (folder / "config.toml").write_text("\n".join(lines))
    return folder / "config.toml"
