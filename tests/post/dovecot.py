"""Debian's Dovecot on loopback, run from a temporary folder by root or by anyone else.

    with Dovecot({"judge@example.org": "password"}) as dovecot:
        Mailbox(dovecot.imap_settings("judge@example.org"))

It is driven as the sandbox's MailServers is, so one test can run against both.
"""

import grp
import imaplib
import os
import pwd
import shutil
import socket
import ssl
import subprocess
import tempfile
import time
import uuid
from contextlib import suppress
from pathlib import Path

import pytest
import trustme

from turnpost.post.settings import ImapSettings

HOST = "127.0.0.1"
CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/run
log_path = {folder}/log
protocols = imap
listen = {host}
ssl = required
ssl_cert = <{folder}/server.pem
ssl_key = <{folder}/server.pem
auth_mechanisms = plain xoauth2
auth_failure_delay = 0
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
mail_location = maildir:{folder}/mail/%u
mail_fsync = never
mail_max_userip_connections = 100
passdb {{
  driver = passwd-file
  args = {folder}/passwords
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail/%u
}}
namespace inbox {{
  inbox = yes
  mailbox Junk {{
    auto = create
    special_use = \\Junk
  }}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {starttls_port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""


def find_program():
    """Skips the test where Dovecot is absent, but fails it in CI, which must not pass by that."""
    program = shutil.which("dovecot") or shutil.which("dovecot", path="/usr/sbin:/usr/local/sbin")
    if program and subprocess.check_output([program, "--version"]).startswith(b"2.3."):
        return program
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up("Dovecot 2.3 is not installed (apt-get install dovecot-imapd)")


class Dovecot:
    """An account's password also serves as its XOAUTH2 token. `ca_file` trusts the server."""

    def __init__(self, accounts):
        self.accounts = accounts
        self._program = find_program()
        self._process = None

    def __enter__(self):
        # Not under pytest's folder, which Dovecot's unprivileged user could not enter.
        self._folder = folder = Path(tempfile.mkdtemp(prefix="dovecot-"))
        folder.chmod(0o755)
        self._owner = owner = pwd.getpwuid(os.getuid()) if os.getuid() else pwd.getpwnam("nobody")
        self.authority, self.ca_file = trustme.CA(), str(folder / "ca.pem")
        self.authority.cert_pem.write_to_path(self.ca_file)
        certificate = self.authority.issue_cert(HOST).private_key_and_cert_chain_pem
        certificate.write_to_path(folder / "server.pem")
        logins = [f"{address}:{{PLAIN}}{password}\n" for address, password in self.accounts.items()]
        (folder / "passwords").write_text("".join(logins), encoding="utf-8")
        (folder / "passwords").chmod(0o644)
        self._make(folder / "mail")
        for address in self.accounts:
            for maildir in (self._maildir(address, "INBOX"), self._maildir(address, "Junk")):
                for each in (maildir, maildir / "new", maildir / "cur", maildir / "tmp"):
                    self._make(each)
        self.ports = dict(zip(("tls", "starttls"), _free_ports(), strict=True))
        settings = CONFIG.format(
            folder=folder,
            host=HOST,
            user=owner.pw_name,
            group=grp.getgrgid(owner.pw_gid).gr_name,
            tls_port=self.ports["tls"],
            starttls_port=self.ports["starttls"],
        )
        (folder / "dovecot.conf").write_text(settings)
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self._folder, ignore_errors=True)

    def imap_settings(self, address, security="tls"):
        return ImapSettings(
            host=HOST,
            port=self.ports[security],
            security=security,
            user=address,
            password=self.accounts[address],
            ca_file=self.ca_file,
        )

    def start(self, service="imap"):
        self._process = subprocess.Popen(
            [self._program, "-F", "-c", self._folder / "dovecot.conf"], start_new_session=True
        )
        context, end = ssl.create_default_context(cafile=self.ca_file), time.monotonic() + 60
        while self._process.poll() is None and time.monotonic() < end:
            with suppress(OSError, imaplib.IMAP4.error):
                imaplib.IMAP4_SSL(HOST, self.ports["tls"], ssl_context=context, timeout=20).logout()
                return
            time.sleep(0.05)
        log = self._folder / "log"
        pytest.fail(f"Dovecot did not start: {log.read_text() if log.exists() else 'no log'}")

    def stop(self, service="imap"):
        """End it and the children that hold its connections. The mail is kept."""
        if not self._process:
            return
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, 9)
        self._process.wait()
        self._process = None
        shutil.rmtree(self._folder / "run", ignore_errors=True)
        while any(map(_is_listening, self.ports.values())):
            time.sleep(0.02)

    def deliver(self, address, raw, folder="INBOX", arrived=None):
        """As a delivery agent does: written aside, then moved into the Maildir."""
        maildir, name = self._maildir(address, folder), f"{time.time_ns()}.{uuid.uuid4().hex}"
        draft = maildir / "tmp" / name
        draft.write_bytes(raw)
        os.chown(draft, self._owner.pw_uid, -1)
        if arrived:
            os.utime(draft, (arrived.timestamp(),) * 2)
        draft.rename(maildir / "new" / name)

    def fill(self, address, raw, copies):
        """Many of one letter, as links to one file, which are quick to make and to remove."""
        inbox = self._maildir(address, "INBOX")
        original = inbox / "tmp" / uuid.uuid4().hex
        original.write_bytes(raw)
        os.chown(original, self._owner.pw_uid, -1)
        for number in range(copies):
            (inbox / "new" / f"{time.time_ns()}.{number}").hardlink_to(original)

    def renumber(self, address):
        """Give an inbox a new UIDVALIDITY, as restoring it from a backup does."""
        self.stop()
        inbox = self._maildir(address, "INBOX")
        uidvalidity = int((inbox / "dovecot-uidlist").read_text().split()[1].removeprefix("V"))
        for index in inbox.glob("dovecot*index*"):
            index.unlink()
        (inbox / "dovecot-uidlist").write_text(f"3 V{uidvalidity + 1000} N1\n")
        self.start()

    def back_up(self, address):
        copy = self._folder / f"backup-{uuid.uuid4().hex}"
        subprocess.run(["cp", "-a", self._maildir(address, "INBOX"), copy], check=True)
        return copy

    def restore(self, address, copy):
        """Put the files back. The UIDVALIDITY is the same, and later UIDs will be used again."""
        self.stop()
        shutil.rmtree(self._maildir(address, "INBOX"))
        copy.rename(self._maildir(address, "INBOX"))
        self.start()

    def _maildir(self, address, folder):
        return self._folder / "mail" / address / ("" if folder == "INBOX" else f".{folder}")

    def _make(self, folder):
        folder.mkdir()
        os.chown(folder, self._owner.pw_uid, -1)


def _free_ports():
    with socket.create_server((HOST, 0)) as first, socket.create_server((HOST, 0)) as second:
        return first.getsockname()[1], second.getsockname()[1]


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
