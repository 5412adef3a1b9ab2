"""The real programs, driven with nothing but smtplib and imaplib."""

import email
import email.policy
import imaplib
import json
import smtplib
import subprocess
import sys
import time
from contextlib import ExitStack
from email.message import EmailMessage

import pytest
from click.testing import CliRunner

from turnpost.cli import main

GM, RED = "gm@sandbox.test", "player1@sandbox.test"
TURNPOST = [sys.executable, "-m", "turnpost"]


def eventually(look):
    give_up = time.monotonic() + 60
    while not (found := look()):
        assert time.monotonic() < give_up
        time.sleep(0.05)
    return found


class Client:
    def __init__(self, folder):
        eventually((folder / "sandbox.json").exists)
        self.box = json.loads((folder / "sandbox.json").read_text())

    def send(self, sender, text, to=None):
        message = EmailMessage()
        message["From"], message["To"] = sender, self.box["judge"]
        message["Subject"] = f"Re: {to['Subject']}" if to else "A game"
        message.set_content(text)
        with smtplib.SMTP(**self.box["smtp"]) as smtp:
            smtp.send_message(message)

    def kinds(self, reader):
        with imaplib.IMAP4(**self.box["imap"]) as imap:
            imap.login(reader, self.box["accounts"][reader])
            imap.select()
            heads = imap.fetch("1:*", "(BODY.PEEK[HEADER])")[1][::2]
        return [email.message_from_bytes(head)["X-Turnpost-Kind"] for _, head in heads]

    def get(self, reader, kind, turn):
        query = ["HEADER", "X-Turnpost-Kind", kind, "HEADER", "X-Turnpost-Turn", str(turn)]
        with imaplib.IMAP4(**self.box["imap"]) as imap:
            imap.login(reader, self.box["accounts"][reader])
            found = eventually(lambda: imap.select() and imap.search(None, *query)[1][0])
            raw = imap.fetch(found.split()[-1].decode(), "(RFC822)")[1][0][1]
        return email.message_from_bytes(raw, policy=email.policy.default)


@pytest.fixture
def start():
    with ExitStack() as stack:

        def run(*words):
            process = stack.enter_context(subprocess.Popen([*TURNPOST, *map(str, words)]))
            stack.callback(process.kill)
            return process

        yield run


def test_a_turn_is_played_at_its_deadline_and_the_sandbox_stops_cleanly(start, tmp_path):
    sandbox = start("sandbox", tmp_path / "box")
    client = Client(tmp_path / "box")
    assert len(client.box["accounts"]) == 9
    lines = ["CREATE isle treasure", f"PLAYER red {RED}", "PLAYER blue bot"]
    client.send(GM, "\n".join([*lines, "DEADLINE every 2 seconds", "GRACE 1 hour"]))
    client.send(GM, "CONFIRM", client.get(GM, "confirm", 0))
    client.send(RED, "JOIN", client.get(RED, "invitation", 0))
    client.send(GM, "ORDERS FOR blue\nDig 2", client.get(GM, "notice", 1))  # or it might win
    client.send(RED, "Dig 1", client.get(RED, "report", 1))
    assert "Total: 3 of 10 points" in client.get(RED, "receipt", 1).get_body().get_content()
    client.send(GM, "GRACE none", client.get(GM, "notice", 1))
    client.send(GM, "APPROVE", client.get(GM, "draft", 1))
    assert "Your holes: 1." in client.get(RED, "report", 2).get_body(("plain",)).get_content()
    assert client.get(GM, "draft", 2)  # nobody wrote, so only the clock can have brought it
    sandbox.terminate()
    assert sandbox.wait(30) == 0 and not (tmp_path / "box" / "sandbox.json").exists()


def test_serve_runs_beside_a_mail_only_sandbox_and_a_second_judge_is_refused(start, tmp_path):
    start("sandbox", tmp_path, "--mail-only")
    client = Client(tmp_path)
    serve = ["serve", "--config", str(tmp_path / "config.toml")]
    judge = start(*serve)
    client.send(GM, "CREATE isle treasure")
    assert client.get(GM, "confirm", 0)["X-Turnpost-Game"] == "isle"
    second = subprocess.run([*TURNPOST, *serve], capture_output=True, text=True, timeout=60)
    assert second.returncode == 2 and "already running" in second.stderr
    judge.terminate()
    assert judge.wait(30) == 0


def test_the_sandbox_leaves_a_real_config_alone(tmp_path):
    (tmp_path / "config.toml").write_text("mine")
    done = subprocess.run([*TURNPOST, "sandbox", tmp_path], capture_output=True, timeout=60)
    assert done.returncode == 2 and (tmp_path / "config.toml").read_text() == "mine"


def test_the_demo_plays_to_the_end_and_replaces_only_its_own_files(tmp_path):
    def demo(seed):
        words = ["demo", "--game", "treasure", "--out", str(tmp_path), "--seed", seed]
        result = CliRunner().invoke(main, words)
        assert result.exit_code == 0, result.output
        return result.output

    demo("4")
    (tmp_path / "red" / "notes.md").write_text("mine")
    output = demo("11")
    assert "is interrupted" in output and "has found the chest and wins" in output
    assert f"All {len(list(tmp_path.glob('*/*.txt')))} letters are in {tmp_path}" in output
    assert (tmp_path / "red" / "notes.md").read_text() == "mine"


def test_a_ring_turn_with_an_interrupt(start, tmp_path):
    start("sandbox", tmp_path)
    client = Client(tmp_path)
    sides = ("fellowship", "sauron", "saruman")
    players = {f"player{number}@sandbox.test": side for number, side in enumerate(sides, 1)}
    lines = [f"PLAYER {side} {address}" for address, side in players.items()]
    client.send(GM, "\n".join(["CREATE moria ring", *lines, "DEADLINE Friday 20:00 Europe/London"]))
    client.send(GM, "CONFIRM", client.get(GM, "confirm", 0))
    for address in players:
        client.send(address, "JOIN", client.get(address, "invitation", 0))
    fellowship, *others = players
    first = client.get(fellowship, "report", 1)
    client.send(fellowship, "Gandalf: March Lorien\nInterrupt if Gandalf leaves Rivendell", first)
    receipt = client.get(fellowship, "receipt", 1)
    assert "Total: 16 of 100 points" in receipt.get_body(("plain",)).get_content()
    client.send(GM, "PROCESS", client.get(GM, "notice", 0))
    client.send(fellowship, "Boromir: March Lorien", client.get(fellowship, "interrupt", 1))
    draft = client.get(GM, "draft", 1)
    assert [client.kinds(each) for each in others] == [["invitation", "notice", "report"]] * 2
    client.send(GM, "APPROVE", draft)
    reports = [facts(client.get(address, "report", 2)) for address in players]
    assert [len(report["rumors"]) for report in reports] == [6, 6, 6]
    before, after = (
        {each["name"]: each["hex"] for each in report["characters"]}
        for report in (facts(first), reports[0])
    )
    assert after["Boromir"] != before["Boromir"] and after["Gandalf"] != before["Gandalf"]


def facts(report):
    (file,) = (part for part in report.walk() if part.get_filename() == "report.json")
    return json.loads(file.get_content())
