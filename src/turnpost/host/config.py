"""The config file. config.example.toml explains each key."""

import difflib
import re
import tomllib
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from turnpost.errors import TurnpostError
from turnpost.post.addresses import is_address
from turnpost.post.providers import AUTHSERV_IDS
from turnpost.post.settings import ImapSettings, SmtpSettings, Word
from turnpost.text import read_file

Count = Annotated[int, Meta(ge=0)]


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    """Each is for one day, by UTC."""

    letters_per_seat: Annotated[int, Meta(ge=100)] = 200
    replies_per_stranger: Count = 20
    replies_to_all_strangers: Count = 100


class Config(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    address: str
    gamesmasters: Annotated[tuple[str, ...], Meta(min_length=1)]
    imap: ImapSettings
    smtp: SmtpSettings
    name: str = "turnpost"
    database: Word = "turnpost.db"
    templates: Word | None = None
    variants: Word | None = None
    poll_seconds: Annotated[float, Meta(ge=0.05, le=3600)] = 60
    authserv_id: Word | None = None  # `load_config` fills in that of a known provider
    limits: Limits = Limits()


def load_config(path: Path) -> Config:
    """Addresses come back in lower case, and file names as seen from the config's own folder."""
    if not path.exists():
        raise TurnpostError(f"There is no config file {path}. `turnpost init` writes one.")
    try:
        config = msgspec.convert(tomllib.loads(read_file(path)), Config)
    except tomllib.TOMLDecodeError as error:
        raise TurnpostError(f"{path}: {_explain_toml(path, error)}") from None
    except msgspec.ValidationError as error:
        raise TurnpostError(f"{path}: {_explain(str(error))}") from None
    folder = path.resolve().parent
    return msgspec.structs.replace(
        config,
        address=_address(path, "address", config.address),
        gamesmasters=tuple(_address(path, "gamesmasters", each) for each in config.gamesmasters),
        database=str(folder / Path(config.database).expanduser()),
        templates=_folder(path, "templates", config.templates),
        variants=_folder(path, "variants", config.variants),
        authserv_id=config.authserv_id or AUTHSERV_IDS.get(config.imap.host.lower().rstrip(".")),
        imap=config.imap.relative_to(folder),
        smtp=config.smtp.relative_to(folder),
    )


def _folder(path: Path, key: str, name: str | None) -> str | None:
    if name is None:
        return None
    folder = path.resolve().parent / Path(name).expanduser()
    if not folder.is_dir():
        raise TurnpostError(f"{path}: {key}: there is no folder {folder}.")
    return str(folder)


def _address(path: Path, key: str, text: str) -> str:
    if not is_address(text.strip()):
        raise TurnpostError(f'{path}: {key}: "{text}" is not a plain address like ann@example.org.')
    return text.strip().lower()


def _explain_toml(path: Path, error: tomllib.TOMLDecodeError) -> str:
    """Name the line's key, but never its value, which may be a password."""
    at = re.search(r"at line (\d+)", str(error))
    lines = read_file(path).rstrip().split("\n")
    key = re.match(r"\s*([\w.]+)\s*[=:]", lines[min(int(at[1]), len(lines)) - 1 if at else -1])
    hint = 'A setting looks like key = "value", with straight quotation marks.'
    return f"{key[1] + ': ' if key else ''}{error}. {hint}"


def _explain(message: str) -> str:
    problem, _, place = message.partition(" - at `$.")
    place = place.rstrip("`")
    found = re.search(r"(unknown|missing required) field `(.*)`", problem)
    if not found:
        return f"{place}: {problem.replace('`', '')}."
    key = f"{place}.{found[2]}".lstrip(".")
    if found[1] != "unknown":
        return f"{key} is missing."
    if place and found[2] in Config.__struct_fields__:
        return f"{key}: put {found[2]} at the top of the file, above the first [table]."
    tables = {"imap": ImapSettings, "smtp": SmtpSettings, "limits": Limits}
    known = tables.get(place, Config).__struct_fields__
    close = difflib.get_close_matches(found[2].lower(), known, n=1)
    return f"{key} is not a setting." + (f" Did you mean {close[0]}?" if close else "")
