"""What every command owes a person who mistypes it or stops it."""

import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from turnpost.cli import main


def run(*words):
    return CliRunner().invoke(main, words)


def test_the_list_of_commands_cuts_no_line_short():
    listing = run("-h").output.partition("Commands:")[2]
    assert "verify" in listing and "..." not in listing


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["chek"], "Did you mean 'check'?"),
        (["init", "--config", "new.toml", "--gm", "Judge@example.org"], "judge's own address"),
        (["init", "--config", "config.toml/more/config.toml"], "more: Not a directory."),
        (["backup", "absent/"], "There is no folder absent."),
        (["backup", "absent/copy.db"], "There is no folder absent."),
        (["sandbox", "."], "is not a sandbox's"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_file(words, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config.toml").touch()
    done = run(*words)
    assert (done.exit_code, cause in done.stderr) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["config.toml"]


def test_ctrl_c_does_not_exit_as_a_refusal_does():
    with subprocess.Popen(
        [sys.executable, "-m", "turnpost", "adjudicate", "diplomacy"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a runner may ignore it
    ) as process:
        process.stdin.write(b'{"phase": "S1901M", "units": {"france": ["A par"]}, "orders": {}}\n')
        process.stdin.flush()
        assert b"F1901M" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read().strip()) == (130, b"Stopped.")
