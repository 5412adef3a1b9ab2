"""The config file. config.example.toml explains each key."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from turnpost.errors import TurnpostError
from turnpost.host.config_faults import BACKSLASHES, explain_setting, explain_toml
from turnpost.post.addresses import is_address
from turnpost.post.providers import AUTHSERV_IDS
from turnpost.post.settings import ImapSettings, Server, SmtpSettings, Word
from turnpost.text import read_file

Count = Annotated[int, Meta(ge=0)]
S = TypeVar("S", bound=Server)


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
    open_games: Count = 0  # how many unfinished games others than these may have created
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
    text = read_file(path)
    try:
        return _settled(_parsed(text), path.resolve().parent)
    except TurnpostError as error:
        raise TurnpostError(f"{path}: {error}") from None


def _parsed(text: str) -> Config:
    try:
        return msgspec.convert(tomllib.loads(text), Config)
    except msgspec.ValidationError as error:
        raise TurnpostError(explain_setting(str(error), Config)) from None
    except (ValueError, RecursionError) as error:
        raise TurnpostError(explain_toml(str(error), text)) from None


def _settled(config: Config, home: Path) -> Config:
    if not config.name.isprintable():
        raise TurnpostError("name must be one line of text.")
    if config.authserv_id and re.search(r"[\s;]", config.authserv_id):
        raise TurnpostError("authserv_id must be one name, with no blank or semicolon.")
    return replace(
        config,
        address=_address("address", config.address),
        gamesmasters=tuple(_address("gamesmasters", each) for each in config.gamesmasters),
        database=_place(home, "database", config.database),
        templates=config.templates and _place(home, "templates", config.templates, folder=True),
        variants=config.variants and _place(home, "variants", config.variants, folder=True),
        authserv_id=config.authserv_id or AUTHSERV_IDS.get(config.imap.host.lower().rstrip(".")),
        imap=_with_files(home, config.imap),
        smtp=_with_files(home, config.smtp),
    )


def _with_files(home: Path, server: S) -> S:
    names = {"password_file": server.password_file, "ca_file": server.ca_file}
    files = {
        key: _place(home, f"{server.table}.{key}", name) for key, name in names.items() if name
    }
    return replace(server, **files)


def _place(home: Path, key: str, name: str, *, folder: bool = False) -> str:
    """A folder must exist. A file need not yet."""
    if re.search(r"[\x00-\x1f]", name):
        raise TurnpostError(f"{key} holds a control character. {BACKSLASHES}")
    try:
        place = home / Path(name).expanduser()
        is_folder = place.is_dir()
    except RuntimeError:
        raise TurnpostError(f"{key}: {Path(name).parts[0]} is no user's home folder.") from None
    except OSError as error:
        raise TurnpostError(f"{key}: cannot use {name}: {error.strerror}.") from None
    if folder and not is_folder:
        raise TurnpostError(f"{key}: there is no folder {place}.")
    if is_folder and not folder:
        raise TurnpostError(f"{key} must name a file, and {place} is a folder.")
    if file := next(filter(Path.is_file, place.parents), None):
        raise TurnpostError(f"{key}: {file} is a file, not a folder.")
    return str(place)


def _address(key: str, text: str) -> str:
    if not is_address(text.strip()):
        raise TurnpostError(f'{key}: "{text}" is not a plain address like ann@example.org.')
    return text.strip().lower()
