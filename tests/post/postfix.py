"""Debian's Postfix, OpenDKIM and OpenDMARC in front of Dovecot, all on loopback.

Nothing leaves the machine: Postfix relays nowhere and has no DNS, OpenDKIM reads its keys from a
file, and resolv_wrapper answers OpenDMARC's look-ups from another.
"""

import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from tests.post.dovecot import HOST, Dovecot

NAME = "mx.example.org"
MASTER = "/usr/lib/postfix/sbin/master"
PACKAGES = "postfix opendkim opendmarc dovecot-lmtpd libresolv-wrapper"
FILES = {
    "dovecot.conf": """
protocols = imap lmtp
hostname = {name}
auth_username_format = %Lu
service auth {{
  unix_listener {folder}/sasl {{
    mode = 0666
  }}
}}
service lmtp {{
  unix_listener {folder}/lmtp {{
    mode = 0666
  }}
}}
""",
    "main.cf": """
compatibility_level = 3.6
queue_directory = {folder}/queue
data_directory = {folder}/queue/data
maillog_file_prefixes = {folder}
maillog_file = {folder}/postfix.log
myhostname = {name}
inet_interfaces = {host}
inet_protocols = ipv4
mydestination =
mynetworks =
alias_maps =
default_transport = error:no relaying
smtp_dns_support_level = disabled
smtpd_peername_lookup = no
virtual_mailbox_domains = {domains}
virtual_transport = lmtp:unix:{folder}/lmtp
smtpd_tls_chain_files = {folder}/server.pem
smtpd_sasl_type = dovecot
smtpd_sasl_path = {folder}/sasl
milter_default_action = tempfail
in_flow_delay = 0
milters = unix:{folder}/opendkim, unix:{folder}/opendmarc
""",
    "master.cf": """
{host}:{mx_port} inet n - n - - smtpd -o smtpd_milters=$milters
{host}:{submission_port} inet n - n - - smtpd -o smtpd_tls_wrappermode=yes
  -o smtpd_sasl_auth_enable=yes -o smtpd_client_restrictions=permit_sasl_authenticated,reject
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
tlsmgr unix - - n - 1 tlsmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
error unix - - n - - error
retry unix - - n - - error
lmtp unix - - n - - lmtp
anvil unix - - n - 1 anvil
scache unix - - n - 1 scache
proxymap unix - - n - - proxymap
postlog unix-dgram n - n - 1 postlogd
""",
    # Both filters pass over mail from 127.0.0.1 unless they are given other hosts to pass over.
    "opendkim.conf": """
Mode v
Socket local:{folder}/opendkim
UMask 0
InternalHosts 192.0.2.1
TestPublicKeys {folder}/keys
""",
    "opendmarc.conf": """
Socket local:{folder}/opendmarc
UMask 0
IgnoreHosts {folder}/ignored
""",
    "ignored": "192.0.2.1\n",
    "dns": "A {name} {host}\n",  # so no domain has a DMARC policy
}
QUEUES = "active bounce corrupt data defer deferred flush hold incoming pid private public"


def find_programs():
    """Skips the test where they are absent, but fails it in CI, which must not pass by that."""
    needed = [MASTER, "/usr/sbin/opendkim", "/usr/sbin/opendmarc", "/usr/lib/dovecot/lmtp"]
    wrappers = list(Path("/usr/lib").glob("*/libresolv_wrapper.so"))
    if os.getuid() or not wrappers or not all(map(shutil.which, needed)):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"Postfix needs root, and: apt-get install {PACKAGES}")
    return wrappers[0]


class Postfix(Dovecot):
    """Mail from outside goes to `mx_port`, and the accounts log in at `submission_port`.

    `keys` holds the DKIM records that OpenDKIM finds, by their names in DNS.
    """

    def __init__(self, accounts, keys):
        self._resolv_wrapper = find_programs()
        super().__init__(accounts)
        self._keys, self._running = keys, ExitStack()

    def start(self, service="imap"):
        folder = self._folder
        with socket.create_server((HOST, 0)) as first, socket.create_server((HOST, 0)) as second:
            self.mx_port, self.submission_port = first.getsockname()[1], second.getsockname()[1]
            self._configure(folder)
            super().start()
        dns = {"LD_PRELOAD": str(self._resolv_wrapper), "RESOLV_WRAPPER_HOSTS": f"{folder}/dns"}
        self._run(["/usr/sbin/opendkim", "-f", "-x", folder / "opendkim.conf"], dns)
        self._run(["/usr/sbin/opendmarc", "-f", "-c", folder / "opendmarc.conf"], dns)
        self._run([MASTER, "-d", "-c", folder], {})
        end = time.monotonic() + 60
        while not all(
            (folder / each).exists() for each in ("opendkim", "opendmarc", "queue/public/postlog")
        ):
            assert time.monotonic() < end, f"Postfix or a filter did not start: {self.log()}"
            time.sleep(0.05)

    def stop(self, service="imap"):
        self._running.close()
        super().stop()

    def log(self):
        return "".join(log.read_text() for log in self._folder.glob("*log"))

    def _configure(self, folder):
        domains = " ".join({address.partition("@")[2] for address in self.accounts})
        values = {"folder": folder, "host": HOST, "name": NAME, "domains": domains}
        values |= {"mx_port": self.mx_port, "submission_port": self.submission_port}
        for name, text in FILES.items():
            with (folder / name).open("a") as file:
                file.write(text.lstrip().format_map(values))
            os.utime(folder / name, (0, 0))  # Postfix waits while its settings are new
        (folder / "keys").write_text("".join(f"{n} {key}\n" for n, key in self._keys.items()))
        for queue in QUEUES.split():
            (folder / "queue" / queue).mkdir(parents=True)
            shutil.chown(folder / "queue" / queue, "postfix")

    def _run(self, command, env):
        process = subprocess.Popen(command, env=env, start_new_session=True)

        @self._running.callback
        def end():
            with suppress(ProcessLookupError):
                os.killpg(process.pid, 9)
            process.wait()
