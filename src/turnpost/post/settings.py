"""The [imap] and [smtp] tables of the config: where the mailbox is and how to log in."""

import ipaddress
import os
import re
import shlex
import ssl
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, ClassVar, Literal

import msgspec
from msgspec import Meta

from turnpost.errors import TurnpostError
from turnpost.text import decode, read_file

SECRET_KEYS = ("password", "password_file", "password_env", "password_command", "oauth2_command")
Word = Annotated[str, Meta(min_length=1)]
_HOST = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|[\da-fA-F]*:[\da-fA-F]*:[\w:.%]*")  # or IPv6


class Server(msgspec.Struct, kw_only=True, frozen=True, forbid_unknown_fields=True):
    """What both tables hold. Give one of SECRET_KEYS; the secret is read anew at each login."""

    table: ClassVar[str]
    usual_ports: ClassVar[dict[str, int]]

    host: Word
    port: Annotated[int, Meta(ge=1, le=65535)] | None = None  # by default, the usual one
    security: Literal["tls", "starttls", "none"] = "tls"
    user: Word | None = None
    password: Word | None = None
    password_file: Word | None = None
    password_env: Word | None = None
    password_command: Word | None = None
    oauth2_command: Word | None = None  # prints an access token, for XOAUTH2
    ca_file: Word | None = None
    timeout_seconds: Annotated[float, Meta(gt=0, le=3600)] = 60

    def __post_init__(self) -> None:
        if not _HOST.fullmatch(self.host):
            raise ValueError("host must be a bare name like mail.example.org; port is another key")
        if self.security == "none" and not _is_loopback(self.host):
            raise ValueError(
                f'security = "none" is allowed only on this machine, and {self.host} is not. '
                'Use "tls" or "starttls"'
            )
        given = [key for key in SECRET_KEYS if getattr(self, key)]
        if len(given) > 1:
            raise ValueError(f"Give only one of {' and '.join(given)}")
        if self.user and not given:
            raise ValueError(f"user needs one of {', '.join(SECRET_KEYS)}")
        if given and not self.user:
            raise ValueError(f"{given[0]} needs user")

    def __repr__(self) -> str:
        return f"<{self.table} {self.user or 'no login'} at {self.place}>"

    def __rich_repr__(self) -> Iterator[tuple[str, object]]:  # type: ignore[override]
        yield from (("user", self.user), ("place", self.place))

    @property
    def real_port(self) -> int:
        return self.port or self.usual_ports[self.security]

    @property
    def place(self) -> str:
        return f"{self.host}:{self.real_port}"

    @property
    def secret_key(self) -> str:
        """The key that gives the password or token."""
        return next((key for key in SECRET_KEYS if getattr(self, key)), "password")

    def secret(self) -> str:
        """The password or token. Raises TurnpostError, naming the key, if it cannot be had."""
        if self.password:
            return self.password
        try:
            first_line = self._secret_text().strip().partition("\n")[0].strip()
            if not first_line:
                raise TurnpostError("It is empty.")
        except TurnpostError as error:
            raise TurnpostError(f"{self.table}.{self.secret_key}: {error}") from None
        return first_line

    def _secret_text(self) -> str:
        if self.password_file:
            return read_file(Path(self.password_file))
        if self.password_env:
            if self.password_env not in os.environ:
                raise TurnpostError(f"The variable {self.password_env} is not set.")
            return os.environ[self.password_env]
        return _output_of(self.password_command or self.oauth2_command or "", self.timeout_seconds)

    def tls_context(self) -> ssl.SSLContext:
        """Checks the certificate and the name: against ca_file if given, or the system's roots."""
        try:
            context = ssl.create_default_context(cafile=self.ca_file)
        except OSError as error:
            raise TurnpostError(
                f"{self.table}.ca_file: cannot read certificates from {self.ca_file} "
                f"({error.strerror})."
            ) from error
        if self.ca_file:  # from Python 3.13 this flag refuses a home-made CA with no keyUsage
            context.verify_flags &= ~ssl.VERIFY_X509_STRICT
        return context


class ImapSettings(Server, kw_only=True, frozen=True):
    table = "imap"
    usual_ports: ClassVar = {"tls": 993, "starttls": 143, "none": 143}

    folders: Annotated[tuple[Word, ...], Meta(min_length=1)] = ("INBOX",)  # IDLE watches the first
    junk: bool = True  # also read the Junk folder, whatever the server calls it
    idle: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.user:
            raise ValueError("user is missing")


class SmtpSettings(Server, kw_only=True, frozen=True):
    """With no user, letters are sent without logging in."""

    table = "smtp"
    usual_ports: ClassVar = {"tls": 465, "starttls": 587, "none": 25}

    max_per_minute: Annotated[int, Meta(ge=1)] | None = None


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _output_of(command: str, timeout: float) -> str:
    """The errors quote neither the command nor its output, since either may hold the secret."""
    try:
        words = [os.path.expanduser(word) for word in shlex.split(command)]  # noqa: PTH111
        done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, timeout=timeout)
    except subprocess.TimeoutExpired:
        raise TurnpostError(f"The command took more than {timeout:g} seconds.") from None
    except OSError as error:
        raise TurnpostError(f"The command cannot be run: {error.strerror}.") from None
    except (ValueError, IndexError):
        raise TurnpostError("The command is blank or has an unclosed quotation mark.") from None
    if done.returncode:
        raise TurnpostError(f"The command failed with status {done.returncode}. Try it by hand.")
    return decode(done.stdout)
