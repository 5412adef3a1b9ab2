"""A letter or a turn that ends the process is given up. One that was merely in hand never is."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path

import pytest

from tests.host.club import BLUE, GM, RED, kinds
from tests.host.town import eventually
from turnpost.host import crash_guard, judge
from turnpost.host.store import journal
from turnpost.post.mailbox import Arrival, Cursor

# Every new interpreter loads this. Each line of the plan strikes once, at the place that it names.
FAULTS = """
import os, pathlib, signal, time
from treasure.game import Treasure
from turnpost.post import mime

def rig(owner, name, plan=pathlib.Path(__file__).with_name("plan")):
    real = getattr(owner, name)
    def rigged(*arguments):
        first, _, rest = plan.read_text().partition("\\n")
        if first.startswith(name):
            plan.write_text(rest)
            time.sleep(600 if first.endswith("hangs") else 0)
            os.kill(os.getpid(), signal.SIGKILL)
        return real(*arguments)
    setattr(owner, name, rigged)

rig(Treasure, "read_orders"), rig(Treasure, "resolve"), rig(mime, "parse_head")
"""
ONE_LIFE = """
import pathlib, sys
from turnpost.host import config, crash_guard, judge
crash_guard.LONGEST_STEP, now = map(float, sys.argv[2:])
judge = judge.Judge(config.load_config(pathlib.Path(sys.argv[1])), lambda: now)
judge.handle_next() or judge.tick(now)
"""


@pytest.fixture
def plan(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(FAULTS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    return lambda *faults: (tmp_path / "plan").write_text("\n".join(faults))


def die_and_restart(club, longest_step=300):
    """A judge in a process of its own meets the plan's first fault."""
    club.judge.close()
    command = [sys.executable, "-c", ONE_LIFE, club.config_file, str(longest_step), str(club.now)]
    assert subprocess.run(command, capture_output=True).returncode != 0
    club.open()


def test_a_letter_that_kills_the_judge_is_set_aside_and_the_next_is_handled(game, plan):
    game.faults_expected = True
    game.post(RED, "Dig 1", game.last(RED))
    game.post(BLUE, "Dig 2", game.last(BLUE))
    plan(*["read_orders"] * 3)
    die_and_restart(game)
    assert kinds(game.work()) == {RED: ["error"], GM: ["error"], BLUE: ["receipt"]}
    assert game.orders("red") is None and game.last(GM).says("it crashes the judge")


def test_a_letter_that_was_only_unlucky_is_handled_once(game, plan):
    game.post(RED, "Dig 1\nPRESS TO blue: ahoy", game.last(RED))
    plan(*["read_orders"] * 2)  # even its first rehearsal is killed
    die_and_restart(game)
    assert kinds(game.work()) == {RED: ["receipt"], BLUE: ["press"]}


def test_a_turn_that_hangs_ends_the_judge_and_then_halts_its_own_game(game, plan, monkeypatch):
    game.faults_expected = True
    game.post(GM, "PROCESS", game.last(GM))
    game.judge.handle_next()
    plan(*["resolve hangs"] * 3)
    die_and_restart(game, longest_step=0.3)
    monkeypatch.setattr(crash_guard, "LONGEST_STEP", 0.3)
    monkeypatch.setattr(crash_guard, "_end_if_hung", lambda seconds: None)  # not in this process
    assert game.work()[GM][-1].says("has stopped this game")
    assert game.reply(GM, "RESUME") and game.match().stage == "draft"


def test_a_judge_that_is_stopped_in_a_rehearsal_blames_nothing(game, plan, tmp_path):
    game.post(RED, "Dig 1", game.last(RED))
    plan("parse_head", "parse_head hangs")
    die_and_restart(game)
    with ThreadPoolExecutor(1) as thread:
        step = thread.submit(game.judge.handle_next)
        eventually(lambda: not (tmp_path / "plan").read_text())
        game.judge.crash_guard.stop()
        assert isinstance(step.exception(), crash_guard.Stopped)
    assert kinds(game.work()) == {RED: ["receipt"]}


@pytest.mark.parametrize("error", [ValueError, SystemExit])
def test_a_known_writer_hears_of_a_letter_set_aside_even_with_no_token(game, monkeypatch, error):
    def broken(*arguments):
        raise error

    game.faults_expected = True
    monkeypatch.setattr("treasure.game.Treasure.read_orders", broken)
    assert game.write(RED, "Dig 1").says("a fault of its own in your last letter")
    assert game.last(GM).says("its writer has been told")


def test_two_letters_with_fatal_headers_in_one_poll_do_not_take_turns(club, monkeypatch):
    step_file = Path(f"{club.judge.services.config.database}-step")

    def die(raw):
        raise KeyboardInterrupt(step_file.read_bytes())

    monkeypatch.setattr(judge, "read_headers", die)
    monkeypatch.setattr(crash_guard.CrashGuard, "_dies", lambda self, step: True)
    at = datetime.fromtimestamp(club.now, UTC)
    mailbox = [Arrival("INBOX", Cursor(1, uid), at, b"%d" % uid, 1) for uid in (1, 2)]
    for _life in range(3):
        try:
            club.judge.receive(mailbox[journal.count(club.judge.db, "new") :])
        except KeyboardInterrupt as death:
            club.judge.close()
            step_file.write_bytes(death.args[0])
            club.open()
    assert journal.count(club.judge.db, "new") == 2
