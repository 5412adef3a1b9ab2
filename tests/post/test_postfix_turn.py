"""A turn of the Ring through Postfix, OpenDKIM, OpenDMARC and Dovecot, with a forger about."""

import re
import smtplib
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest
from click.testing import CliRunner

from tests.post.postfix import HOST, NAME, Postfix
from tests.post.signing import key_pair, signed
from turnpost.cli import main
from turnpost.post.mailbox import Mailbox
from turnpost.sandbox.correspondent import Received, letter

JUDGE, GM = "judge@example.org", "gm@club.example"
SEATS = {side: f"{side}@{side}.example" for side in ("fellowship", "sauron", "saruman")}
ACCOUNTS = dict.fromkeys((JUDGE, GM, *SEATS.values()), "s3cret")
DOMAINS = [address.partition("@")[2] for address in (GM, *SEATS.values())]
PATIENCE = 90  # seconds
# `turnpost`, in which DNS gives the first argument as the key of every domain.
TURNPOST = """
import sys, dkim, turnpost.cli
key = sys.argv.pop(1).encode()
dkim.dnsplug.get_txt = lambda name, timeout: key
turnpost.cli.main()
"""


class Person:
    """Their provider signs what they send."""

    def __init__(self, address, server, mailbox):
        self.address, self.server, self.mailbox = address, server, mailbox
        self.cursors, self.unread = {}, []

    def next(self, kind, answering=""):
        def is_wanted(mail):
            return mail.kind == kind and answering in str(mail.message["In-Reply-To"])

        end = time.monotonic() + PATIENCE
        while not (found := list(filter(is_wanted, self.unread))):
            assert time.monotonic() < end, ([m.text for m in self.unread], self.server.log())
            time.sleep(0.1)
            for arrival in self.mailbox.fetch(self.cursors).arrivals:
                self.cursors[arrival.folder] = arrival.cursor
                self.unread.append(Received(arrival.raw))
        self.unread.remove(found[0])
        return found[0]

    def written(self, text, to=None):
        message = letter(self.address, text, "" if to else "Moria", to)
        message.replace_header("To", JUDGE)
        return message.as_bytes()

    def send(self, text, to=None):
        """Returns its Message-ID."""
        raw = self.written(text, to)
        self.post(signed(raw, self.address.partition("@")[2]))
        return Received(raw).message["Message-ID"]

    def post(self, raw):
        with smtplib.SMTP(HOST, self.server.mx_port, local_hostname="out.example") as smtp:
            smtp.sendmail(self.address, JUDGE, raw)


def initialised(folder, server):
    """What `turnpost init` writes, with only the ports and the certificate's authority added."""
    path = folder / "config.toml"
    options = ["--address", JUDGE, "--gm", GM, "--imap", HOST, "--smtp", HOST]
    assert CliRunner().invoke(main, ["init", *options, "--config", str(path)]).exit_code == 0
    (folder / "password.txt").write_text(ACCOUNTS[JUDGE])
    text = path.read_text()
    for table, port in (("[imap]", server.ports["tls"]), ("[smtp]", server.submission_port)):
        text = text.replace(table, f'{table}\nport = {port}\nca_file = "{server.ca_file}"')
    path.write_text(text)
    return path


@contextmanager
def serving(config, key):
    with subprocess.Popen(
        [sys.executable, "-c", TURNPOST, key, "serve", "--config", config]
    ) as judge:
        try:
            yield
        finally:
            judge.terminate()


@pytest.fixture
def people():
    with ExitStack() as stack:
        keys = {f"rsa._domainkey.{domain}": key_pair("rsa")[1].decode() for domain in DOMAINS}
        server = stack.enter_context(Postfix(ACCOUNTS, keys))
        yield [
            Person(who, server, stack.enter_context(Mailbox(server.imap_settings(who))))
            for who in (GM, *SEATS.values())
        ]


def forgeries(victim, report):
    """Each bears the victim's From and token."""
    domain = victim.address.partition("@")[2]

    def forged():
        return victim.written("CLEAR\nNazgul 1: Fly to Bree\nREADY", report)

    yield forged()
    yield signed(forged(), DOMAINS[0])
    yield signed(forged().replace(b"to Bree", b"to Rhun"), domain).replace(b"to Rhun", b"to Bree")
    # OpenDKIM strips a verdict in its own name, but not one that it cannot parse.
    for name in (f"{NAME};", f"(x) {NAME};;"):
        yield f"Authentication-Results: {name} dkim=pass header.d={domain}\r\n".encode() + forged()


def order_in_spite_of_a_forger(sauron, report):
    receipt = sauron.next("receipt", sauron.send("Nazgul 1: Fly to Rauros", report))
    assert "Read as:" in receipt.text and "NOT ENTERED" not in receipt.text
    for raw in forgeries(sauron, report):
        sauron.post(raw)


def test_signed_players_play_unasked_and_a_forger_changes_nothing(people, tmp_path):
    gm, *players = people
    fellowship, sauron, saruman = players
    config = initialised(tmp_path, gm.server)

    # With the config as it stands, only the judge's own check can prove anyone.
    with serving(config, key_pair("rsa")[1]):
        seats = [f"PLAYER {side} {address}" for side, address in SEATS.items()]
        gm.send("\n".join(["CREATE moria ring", *seats, "DEADLINE every 3 days"]))
        gm.send("CONFIRM", gm.next("confirm"))  # CREATE always asks
        for player in players:
            player.send("JOIN", player.next("invitation"))
        reports = {player: player.next("report") for player in players}
        order_in_spite_of_a_forger(sauron, reports[sauron])
        fellowship.send("Frodo: Give the Ring to Sam\nREADY", reports[fellowship])
        for player in (saruman, sauron):
            player.send("READY", reports[player])
        draft = gm.next("draft")
        account = draft.files["account.txt"].decode()
        assert "Fly to Rauros" in account and "Give the Ring to Sam" in account
        assert "Fly to Bree" not in account
        gm.send("APPROVE", draft)
        reports = {player: player.next("report") for player in players}
        assert [report.turn for report in reports.values()] == [2, 2, 2]

    # With the doctor's advice taken and no key for the judge to find, only the server can.
    said = CliRunner().invoke(main, ["doctor", "--config", str(config)]).output
    assert re.findall(r'authserv_id = "(.*)"', said) == [NAME], said
    config.write_text(f'authserv_id = "{NAME}"\n{config.read_text()}')
    with serving(config, ""):
        order_in_spite_of_a_forger(sauron, reports[sauron])
        sheet = sauron.next("receipt", sauron.send("ORDERS", reports[sauron])).text
        assert "Fly to Rauros" in sheet and "Fly to Bree" not in sheet

    for person in (gm, fellowship, saruman):
        assert not any(
            mail.kind == "confirm" or "NOT ENTERED" in mail.text for mail in person.unread
        )
