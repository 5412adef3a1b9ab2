"""Why a mail server could not be used, in plain words that name the key to change."""

import socket
import ssl

from turnpost.errors import TurnpostError
from turnpost.post.settings import Server


class LoginRefused(TurnpostError):
    def __init__(self, server: Server, answer: str, secret: str = "") -> None:
        table, answer = server.table, answer.replace(secret, "***") if secret else answer
        super().__init__(
            f"The {table.upper()} server at {server.place} refused the login of {server.user} "
            f"({answer}). Check {table}.user and {table}.{server.secret_key}"
            f"{', and the scopes of the token' if server.oauth2_command else ''}."
        )


def explain(server: Server, error: BaseException) -> str:
    if isinstance(error, TurnpostError):
        return str(error)
    table, name = server.table, f"{server.table.upper()} server at {server.place}"
    ports = server.usual_ports
    pairs = (
        f'Check {table}.port and {table}.security: usually {ports["tls"]} goes with "tls" '
        f'and {ports["starttls"]} with "starttls".'
    )
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, ssl.SSLCertVerificationError):
            own = (
                f"{table}.ca_file must hold its issuer"
                if server.ca_file
                else f"for a certificate of your own, set {table}.ca_file"
            )
            return (
                f"The certificate of the {name} is not trusted ({cause.verify_message.strip('.')})."
                f" {table}.host must be the name on the certificate; {own}."
            )
        if isinstance(cause, ssl.SSLError):
            return f"TLS with the {name} failed ({cause.reason or cause}). {pairs}"
        if isinstance(cause, socket.gaierror):
            return f"No machine called {server.host} was found. Check {table}.host."
        if isinstance(cause, ConnectionRefusedError):
            return f"There is no {name}, or it is down. Check {table}.host and {table}.port."
        if isinstance(cause, TimeoutError):
            return f"The {name} did not answer in {server.timeout_seconds:g} seconds. {pairs}"
        cause = cause.__cause__
    if "STARTTLS" in str(error):
        return f"The {name} does not offer STARTTLS, so no password was sent. {pairs}"
    return f"The {name} failed: {error or type(error).__name__}"
