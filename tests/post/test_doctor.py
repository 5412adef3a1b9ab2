"""The doctor command, against real servers with one thing wrong at a time."""

import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from tests.post.configs import write_config
from tests.post.submission import Submission
from turnpost.cli import main
from turnpost.host.config import load_config
from turnpost.post.letter import read_letter


@pytest.fixture
def smtp(dovecot):
    with Submission(dovecot.accounts, dovecot.deliver, dovecot.authority) as smtp:
        yield smtp


@pytest.fixture
def doctor(dovecot, smtp, judge, tmp_path):
    """Runs the command on a sound config with some keys changed."""

    def doctor(imap_keys=None, smtp_keys=None, wait=60, **keys):
        path = write_config(
            tmp_path,
            replace(dovecot.imap_settings(judge), **imap_keys or {}),
            replace(smtp.smtp_settings(judge, dovecot.ca_file), **smtp_keys or {}),
            **{"authserv_id": "mx.example.org", **keys},
        )
        result = CliRunner().invoke(main, ["doctor", "--config", str(path), "--wait", str(wait)])
        remarks = [line for line in result.output.splitlines()[:-1] if not line.startswith("ok")]
        return result.exit_code, "\n".join(" ".join(line.split()) for line in remarks)

    return doctor


def test_a_sound_config_passes_and_its_letter_is_one_that_the_judge_ignores(doctor, smtp, dovecot):
    sent = []
    smtp.deliver = lambda address, raw: (sent.append(raw), dovecot.deliver(address, raw))
    assert doctor() == (0, "")
    assert [bool(read_letter(raw).automatic) for raw in sent] == [True]


def test_both_wrong_passwords_show_in_one_run(doctor):
    code, said = doctor({"password": "hunter2"}, {"password": "hunter2"})
    assert (code, said.count("fault")) == (1, 2)
    assert "imap.password" in said and "smtp.password" in said
    assert "hunter2" not in said


def test_a_letter_that_never_comes_is_a_fault_even_after_an_earlier_one_did(doctor, smtp):
    assert doctor() == (0, "")
    smtp.deliver = lambda address, raw: None
    code, said = doctor(wait=0.1)
    assert code == 1
    assert said.startswith("fault The test letter did not reach INBOX or Junk in 0.1 seconds")


def test_junk_is_a_warning(doctor, smtp, dovecot):
    smtp.deliver = lambda address, raw: dovecot.deliver(address, raw, "Junk")
    code, said = doctor()
    assert code == 0
    assert said.startswith("warning It was taken for junk")


def test_a_wrong_clock_is_a_fault(doctor, smtp, dovecot):
    then = datetime.now(UTC) - timedelta(hours=1)
    smtp.deliver = lambda address, raw: dovecot.deliver(address, raw, arrived=then)
    code, said = doctor()
    assert code == 1
    assert "differ by 60 minutes" in said


def test_a_rewritten_from_is_a_fault(doctor, smtp, dovecot):
    smtp.deliver = lambda to, raw: dovecot.deliver(to, raw.replace(b"From: judge", b"From: main"))
    code, said = doctor()
    assert code == 1
    assert "changed From to main" in said


@pytest.mark.parametrize(("authserv_id", "exit_code"), [(None, 0), ("mx.other.example", 1)])
def test_the_right_authserv_id_is_suggested(doctor, authserv_id, exit_code):
    code, said = doctor(authserv_id=authserv_id)
    assert code == exit_code
    assert 'authserv_id = "mx.example.org"' in said


def test_a_server_that_marks_only_outside_mail_is_learnt_from_that(doctor, smtp, dovecot, judge):
    smtp.deliver = lambda to, raw: dovecot.deliver(to, raw.replace(b"Authentication-", b"X-"))
    assert "from an account elsewhere" in doctor(authserv_id=None)[1]
    assert "from an account elsewhere" in doctor(authserv_id="spf=*")[1]
    dovecot.deliver(
        judge,
        b"Authentication-Results: spf=pass (sender IP is 192.0.2.1) smtp.mailfrom=example.net;\r\n"
        b" dmarc=pass action=none header.from=example.net;compauth=pass reason=100\r\n"
        b"From: ann@example.net\r\n\r\nHELP\r\n",
    )
    assert 'authserv_id = "spf=*"' in doctor(authserv_id=None)[1]
    assert doctor(authserv_id="spf=*") == (0, "")


def test_a_numbered_machine_is_suggested_with_its_siblings(doctor, smtp, dovecot):
    smtp.deliver = lambda to, raw: dovecot.deliver(to, raw.replace(b"mx.", b"mx-04."))
    assert 'authserv_id = "*.example.org"' in doctor(authserv_id=None)[1]


def test_each_config_in_the_manual_loads(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "providers.md").read_text(encoding="utf-8")
    found = []
    for example in re.findall(r"```toml\n(.*?)```", manual, re.DOTALL):
        (tmp_path / "config.toml").write_text(example)
        config = load_config(tmp_path / "config.toml")
        found.append((config.smtp.real_port, config.authserv_id))
    assert found == [
        (465, "mx.google.com"),
        (465, "*.messagingengine.com"),
        (587, "spf=*"),
        (25, None),
    ]


def test_what_is_wrong_on_this_machine_is_named(doctor, dovecot, judge, tmp_path):
    (tmp_path / "secret").write_text(dovecot.accounts[judge])
    (tmp_path / "secret").chmod(0o644)
    imap = {"password": None, "password_file": "secret", "idle": False}
    code, said = doctor(imap, database="absent/games.db", gamesmasters=[judge])
    assert code == 1
    for words in ("folder that exists", "judge's own address", "chmod 600", "imap.idle is off"):
        assert words in said


def test_the_sandbox_passes(sandbox, judge, tmp_path):
    path = write_config(tmp_path, sandbox.imap_settings(judge), sandbox.smtp_settings())
    result = CliRunner().invoke(main, ["doctor", "--config", str(path)])
    assert result.exit_code == 0
    assert "It reached INBOX" in result.output


def test_a_missing_config_is_named(tmp_path):
    result = CliRunner().invoke(main, ["doctor", "--config", str(tmp_path / "absent.toml")])
    assert result.exit_code == 2
    assert "absent.toml" in result.output
