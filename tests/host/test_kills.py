"""SIGKILL at any moment loses nothing and doubles nothing."""

import json
import subprocess
import sys
import threading
from collections import Counter
from contextlib import contextmanager
from itertools import count

import pytest
from click.testing import CliRunner

from tests.host.club import BLUE, GM, RED
from tests.host.town import eventually
from turnpost.cli import main
from turnpost.host.store import journal, outbox
from turnpost.sandbox.setup import JUDGE

KILLS = 200


@pytest.fixture
def killing(town, pytestconfig):
    @contextmanager
    def run(*plan, most=None):
        """Yields the deaths so far. After `most` of them, the daemon is left to live."""
        command = [sys.executable, "-m", "tests.host.killer", town.config_file, *plan]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        deaths = Counter()
        with subprocess.Popen(command, cwd=pytestconfig.rootpath, **pipes) as killer:

            def tally():
                for line in killer.stdout:
                    deaths[line.decode().strip()] += 1
                    if deaths.total() == most:
                        killer.stdin.write(b"enough\n")

            reader = threading.Thread(target=tally)
            reader.start()
            try:
                yield deaths
            finally:
                killer.stdin.close()
                reader.join()
        assert killer.returncode == 0

    return run


def play_turn(town, turn, reports):
    """A second DELETE would take another order, and a second PRESS would show."""
    town.send(RED, "Dig 1\nDig 2\nWatch 5", reports[RED])
    town.send(RED, "DELETE 1\nPRESS TO blue: ahoy\nREADY", town.expect(RED, "receipt", turn))
    town.send(BLUE, "Dig 5\nREADY", town.expect(BLUE, "press", turn))
    town.expect(BLUE, "receipt", turn)
    town.expect(RED, "receipt", turn)
    town.send(RED, "Dig 7", town.expect(RED, "interrupt", turn))
    town.expect(RED, "receipt", turn)
    town.expect(GM, "interrupt", turn)
    town.send(GM, "APPROVE", town.expect(GM, "draft", turn))
    published = town.expect(GM, "notice", turn + 1)
    reports = town.reports(turn + 1)
    holes = [json.loads(report.files["report.json"])["holes"] for report in reports.values()]
    assert holes == [{"red": [2, 7]}, {"blue": [5]}]
    return {**reports, GM: published}


def play(town, enough):
    letters = town.begin()
    for turn in count(1):
        letters |= play_turn(town, turn, letters)
        if enough():
            break
    town.send(GM, "END", letters[GM])
    for reader in (GM, RED, BLUE):
        assert town.expect(reader, "notice").says("called it off")
        assert "chronicle" in town.expect(reader, "notice").subject


def outbox_size(db):
    return db["outbox"].count


def audit(town):
    """Every letter that was due has been expected, and so has come. There must be no other."""
    written = len(town.servers.letters(JUDGE))
    eventually(lambda: town.stored(journal.count, "handled") >= written)
    eventually(lambda: not town.stored(outbox.count, "waiting"))
    assert town.surplus() == [], "a letter was handled twice"
    assert town.stored(journal.count, "handled") == written
    assert CliRunner().invoke(main, ["verify", "--config", str(town.config_file)]).exit_code == 0


def test_killed_at_every_boundary_of_every_step(town, killing):
    with killing("boundaries") as deaths:
        play(town, enough=lambda: True)
        audit(town)
    # Handling a letter is a step, and so is marking one as sent.
    steps = len(town.servers.letters(JUDGE)) + town.stored(outbox_size)
    assert deaths["after a commit"] > steps and deaths["before a commit"] > steps
    assert town.repeats >= deaths["after a send"] > 0


def test_killed_200_times_at_random(town, killing):
    with killing("random", most=KILLS) as deaths:
        play(town, enough=lambda: deaths.total() >= KILLS)
        audit(town)


def test_the_audit_catches_a_judge_that_marks_a_letter_in_a_second_transaction(town, killing):
    town.send(GM, "HELP")
    with killing("boundaries", "broken", most=20):
        town.expect(GM, "notice")
        with pytest.raises(AssertionError, match="handled twice"):
            audit(town)
